/** Stable ordering by several keys, each turned into words whose order as integers is the order wanted. */

import { compareText } from "../text/collation.ts";
import {
  type AtomicVector,
  allocateDoubles,
  allocateIntegers,
  MAX_INTEGER,
  NA_INTEGER,
} from "../values/index.ts";
import { distinctValues, exactIntegers } from "./hashing.ts";
import { gather, gatherIntegers } from "./indexing/gather.ts";
import type { Labels } from "./indexing/subscripts.ts";
import { radixOrder, type Words } from "./radix-sort.ts";

export interface OrderOptions {
  /** One flag for all keys, or one for each. */
  readonly decreasing?: boolean | readonly boolean[];
  readonly missingFirst?: boolean;
  /** Order text by code point, as the C locale and GNU R's radix method do. */
  readonly bytewise?: boolean;
}

const scratch = new Float64Array(1);
const scratchHalves = new Int32Array(scratch.buffer);

const SCALED_RANGE = 2 ** 30 - 8;

function integerWords(data: Int32Array, decreasing: boolean, missingFirst: boolean): Int32Array {
  if (!decreasing && (missingFirst || !data.includes(NA_INTEGER))) return data;
  // NA is the least integer: negating leaves it there, and subtracting one wraps it round to the greatest.
  const words = allocateIntegers(data.length);
  const offset = missingFirst ? 0 : 1;
  for (let index = 0; index < data.length; index++) {
    words[index] = ((decreasing ? 0 - data[index] : data[index]) - offset) | 0;
  }
  return words;
}

/** A double's two halves, with the bits of negative numbers flipped so that they order as signed integers. */
function exactWords(data: Float64Array, decreasing: boolean, missingFirst: boolean): Words[] {
  const direction = decreasing ? -1 : 0;
  const high = (position: number) => {
    if (data[position] !== data[position]) return missingFirst ? NA_INTEGER : MAX_INTEGER;
    scratch[0] = data[position] + 0;
    return scratchHalves[1] ^ ((scratchHalves[1] >> 31) & MAX_INTEGER) ^ direction;
  };
  const low = (position: number) => {
    if (data[position] !== data[position]) return 0;
    scratch[0] = data[position] + 0;
    return scratchHalves[0] ^ (scratchHalves[1] >> 31) ^ NA_INTEGER ^ direction;
  };
  return [high, low];
}

/** Widens `bounds`, the least and the greatest, to take in every finite number. */
function includeFinite(data: Float64Array, bounds: Float64Array): void {
  for (let index = 0; index < data.length; index++) {
    const value = data[index];
    if (value < bounds[0] && value !== -Infinity) bounds[0] = value;
    if (value > bounds[1] && value !== Infinity) bounds[1] = value;
  }
}

/**
 * Each double's place between the least and the greatest that are finite. Sorting on this first fills the
 * buckets evenly, which the bits of an exponent do not, and leaves few ties for the exact words to break.
 */
function scaledWords(data: Float64Array, decreasing: boolean, missingFirst: boolean): Int32Array {
  const bounds = Float64Array.of(Number.MAX_VALUE, -Number.MAX_VALUE);
  includeFinite(data, bounds);
  const least = bounds[0];
  const exactScale = SCALED_RANGE / (bounds[1] - least);
  const scale = exactScale > 0 && exactScale < Infinity ? exactScale : 0;
  const [origin, direction] = decreasing ? [SCALED_RANGE, -1] : [0, 1];
  const words = allocateIntegers(data.length);
  for (let index = 0; index < data.length; index++) {
    const value = data[index];
    // A number less itself is zero only if it is finite.
    const place = value - value === 0 ? ((value - least) * scale) | 0 : value < 0 ? -1 : SCALED_RANGE + 1;
    if (value === value) words[index] = origin + Math.imul(direction, place);
    else words[index] = missingFirst ? -2 : SCALED_RANGE + 2;
  }
  return words;
}

function doubleWords(data: Float64Array, decreasing: boolean, missingFirst: boolean): Words[] {
  const whole = exactIntegers(data);
  if (whole !== null && !whole.includes(NA_INTEGER)) return [integerWords(whole, decreasing, missingFirst)];
  return [scaledWords(data, decreasing, missingFirst), ...exactWords(data, decreasing, missingFirst)];
}

function compareBytewise(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

const ROUGH_ORDER_FROM = 2000;
const LEADING_WORDS = 3;

/** Nearly the bytewise order, from each string's first characters, packed four to a word at seven bits each. */
function roughOrder(strings: Labels): Int32Array {
  const words = Array.from({ length: LEADING_WORDS }, () => allocateIntegers(strings.length).fill(0));
  for (let index = 0; index < strings.length; index++) {
    const text = strings[index] ?? "";
    const length = Math.min(text.length, 4 * LEADING_WORDS);
    for (let place = 0; place < length; place++)
      words[place >> 2][index] |= Math.min(text.charCodeAt(place), 127) << (21 - 7 * (place & 3));
  }
  return radixOrder(words[0], words.slice(1));
}

/** The rank of each of some distinct strings, with NA kept. */
function textRanks(distinct: Labels, bytewise: boolean): Int32Array {
  const compare = bytewise ? compareBytewise : compareText;
  const present: number[] = [];
  // The engine's sort finds the runs that are in order already, and so needs few comparisons.
  const rough = bytewise && distinct.length >= ROUGH_ORDER_FROM ? roughOrder(distinct) : null;
  for (let place = 0; place < distinct.length; place++) {
    const index = rough === null ? place : rough[place];
    if (distinct[index] !== null) present.push(index);
  }
  present.sort((a, b) => compare(distinct[a] as string, distinct[b] as string));
  const ranks = allocateIntegers(distinct.length).fill(NA_INTEGER);
  for (let rank = 0; rank < present.length; rank++) ranks[present[rank]] = rank;
  return ranks;
}

function complexPart(data: Float64Array, part: number): Float64Array {
  const parts = allocateDoubles(data.length / 2);
  for (let index = 0; index < parts.length; index++) {
    const missing = Number.isNaN(data[2 * index]) || Number.isNaN(data[2 * index + 1]);
    parts[index] = missing ? Number.NaN : data[2 * index + part];
  }
  return parts;
}

function wordsOf(key: AtomicVector, decreasing: boolean, options: OrderOptions): Words[] {
  const { missingFirst = false, bytewise = false } = options;
  switch (key.type) {
    case "double":
      return doubleWords(key.data, decreasing, missingFirst);
    case "complex":
      return [0, 1].flatMap((part) => doubleWords(complexPart(key.data, part), decreasing, missingFirst));
    case "character": {
      const { ids, firsts } = distinctValues(key);
      const ranks = textRanks(gather(key, firsts).data, bytewise);
      return [gatherIntegers(integerWords(ranks, decreasing, missingFirst), ids)];
    }
    default:
      return [
        integerWords(key.type === "raw" ? Int32Array.from(key.data) : key.data, decreasing, missingFirst),
      ];
  }
}

/** The zero-based positions that put rows of equally long keys in order. Ties keep their order. */
export function orderRows(keys: readonly AtomicVector[], options: OrderOptions = {}): Int32Array {
  const { decreasing = false } = options;
  const words: Words[] = [];
  keys.forEach((key, index) => {
    words.push(...wordsOf(key, typeof decreasing === "boolean" ? decreasing : decreasing[index], options));
  });
  return radixOrder(words[0] as Int32Array, words.slice(1));
}
