/** Stable ordering by several keys: a most-significant-digit radix sort on 32-bit words. */

import { compareText } from "../text/collation.ts";
import {
  type AtomicVector,
  allocateDoubles,
  allocateIntegers,
  MAX_INTEGER,
  NA_INTEGER,
} from "../values/index.ts";
import { consecutive, gather, gatherIntegers } from "./gather.ts";
import { distinctValues, exactIntegers } from "./hashing.ts";
import type { Labels } from "./subscripts.ts";

export interface OrderOptions {
  /** One flag for all keys, or one for each. */
  readonly decreasing?: boolean | readonly boolean[];
  readonly missingFirst?: boolean;
  /** Order text by code point, as the C locale and GNU R's radix method do. */
  readonly bytewise?: boolean;
}

/** A word for each position: stored, or computed on demand where few are expected to be needed. */
type Words = Int32Array | ((position: number) => number);

const scratch = new Float64Array(1);
const scratchHalves = new Int32Array(scratch.buffer);

const SCALED_RANGE = 2 ** 30 - 8;
const INSERTION_LIMIT = 20;
/** More buckets than this would not stay in the cache, but are worth it if one pass then finishes a word. */
const DIGIT_BITS = 11;
const FINAL_DIGIT_BITS = 20;

/** Counts each digit, leaving in `starts` where its bucket starts. */
function countDigits(
  starts: Int32Array,
  words: Int32Array,
  { start, end, least, shift, buckets }: Pass,
): void {
  for (let bucket = 0; bucket <= buckets; bucket++) starts[bucket] = 0;
  for (let index = start; index < end; index++) starts[((words[index] - least) >>> shift) + 1]++;
  starts[0] = start;
  for (let bucket = 1; bucket < buckets; bucket++) starts[bucket] += starts[bucket - 1];
}

/** One distribution of a range into buckets, by the digit `(word - least) >>> shift`. */
interface Pass {
  readonly start: number;
  readonly end: number;
  readonly least: number;
  readonly shift: number;
  readonly buckets: number;
}

function planPass(words: Int32Array, start: number, end: number): Pass {
  let least = words[start];
  let greatest = least;
  for (let index = start + 1; index < end; index++) {
    if (words[index] < least) least = words[index];
    if (words[index] > greatest) greatest = words[index];
  }
  const rangeBits = 32 - Math.clz32(greatest - least);
  const sizeBits = 32 - Math.clz32(end - start);
  const finishes = rangeBits <= Math.min(FINAL_DIGIT_BITS, sizeBits);
  const shift = finishes ? 0 : rangeBits - Math.min(DIGIT_BITS, sizeBits);
  return { start, end, least, shift, buckets: ((greatest - least) >>> shift) + 1 };
}

function copyRange(target: Int32Array, source: Int32Array, start: number, end: number): void {
  if (end - start > 200) target.set(source.subarray(start, end), start);
  else for (let index = start; index < end; index++) target[index] = source[index];
}

class RadixSort {
  readonly order: Int32Array;
  /** The word being sorted on, for each entry of `order`. */
  private readonly current: Int32Array;
  private readonly spareOrder: Int32Array;
  private readonly spareWords: Int32Array;
  /** One table of bucket boundaries for each depth of recursion. */
  private readonly tables: Int32Array[] = [];

  constructor(
    private readonly words: readonly Words[],
    length: number,
  ) {
    this.order = consecutive(length);
    this.current = allocateIntegers(length);
    this.loadWords(0, length, 0);
    this.spareOrder = length > INSERTION_LIMIT ? allocateIntegers(length) : this.order;
    this.spareWords = length > INSERTION_LIMIT ? allocateIntegers(length) : this.order;
    this.sort(0, length, 0, 0);
  }

  private followsOnLaterWords(a: number, b: number, level: number): boolean {
    for (let later = level + 1; later < this.words.length; later++) {
      const words = this.words[later];
      const difference = typeof words === "function" ? words(a) - words(b) : words[a] - words[b];
      if (difference !== 0) return difference > 0;
    }
    return false;
  }

  private insertionSort(start: number, end: number, level: number): void {
    const { order, current } = this;
    for (let next = start + 1; next < end; next++) {
      const word = current[next];
      const position = order[next];
      let slot = next;
      for (; slot > start; slot--) {
        const before = current[slot - 1];
        if (before < word || (before === word && !this.followsOnLaterWords(order[slot - 1], position, level)))
          break;
        current[slot] = before;
        order[slot] = order[slot - 1];
      }
      current[slot] = word;
      order[slot] = position;
    }
  }

  /** Moves each entry to its bucket, after which `ends` holds where each bucket ends. */
  private distribute(ends: Int32Array, { start, end, least, shift }: Pass): void {
    const { order, current, spareOrder, spareWords } = this;
    for (let index = start; index < end; index++) {
      const slot = ends[(current[index] - least) >>> shift]++;
      spareOrder[slot] = order[index];
      if (shift > 0) spareWords[slot] = current[index];
    }
    copyRange(order, spareOrder, start, end);
    if (shift > 0) copyRange(current, spareWords, start, end);
  }

  private loadWords(start: number, end: number, level: number): void {
    const { order, current } = this;
    const words = this.words[level];
    if (level === 0 && typeof words !== "function") current.set(words);
    else if (typeof words === "function")
      for (let index = start; index < end; index++) current[index] = words(order[index]);
    else for (let index = start; index < end; index++) current[index] = words[order[index]];
  }

  private sort(start: number, end: number, level: number, depth: number): void {
    if (end - start <= INSERTION_LIMIT) {
      this.insertionSort(start, end, level);
      return;
    }
    const pass = planPass(this.current, start, end);
    const { buckets, shift } = pass;
    if ((this.tables[depth]?.length ?? 0) <= buckets) this.tables[depth] = allocateIntegers(buckets + 1);
    const ends = this.tables[depth];
    if (buckets === 1) ends[0] = end;
    else {
      countDigits(ends, this.current, pass);
      this.distribute(ends, pass);
    }
    const next = shift === 0 ? level + 1 : level;
    if (next === this.words.length) return;
    if (next > level) this.loadWords(start, end, next);
    // Neighbouring small buckets of one word are nearly in order, so one insertion sort finishes them all.
    const longestLeft = next > level ? 1 : INSERTION_LIMIT;
    let pending = start;
    for (let bucket = 0, from = start; bucket < buckets; from = ends[bucket++]) {
      if (ends[bucket] - from <= longestLeft) continue;
      if (next === level) this.insertionSort(pending, from, level);
      this.sort(from, ends[bucket], next, depth + 1);
      pending = ends[bucket];
    }
    if (next === level) this.insertionSort(pending, end, level);
  }
}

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

/**
 * Each double's place between the least and the greatest that are finite. Sorting on this first fills the
 * buckets evenly, which the bits of an exponent do not, and leaves few ties for the exact words to break.
 */
function scaledWords(data: Float64Array, decreasing: boolean, missingFirst: boolean): Int32Array {
  let least = Number.MAX_VALUE;
  let greatest = -Number.MAX_VALUE;
  for (let index = 0; index < data.length; index++) {
    const value = data[index];
    if (value < least && value !== -Infinity) least = value;
    if (value > greatest && value !== Infinity) greatest = value;
  }
  const exactScale = SCALED_RANGE / (greatest - least);
  const scale = exactScale > 0 && exactScale < Infinity ? exactScale : 0;
  const words = allocateIntegers(data.length);
  for (let index = 0; index < data.length; index++) {
    const value = data[index];
    // A number less itself is zero only if it is finite.
    const place = value - value === 0 ? ((value - least) * scale) | 0 : value < 0 ? -1 : SCALED_RANGE + 1;
    if (value === value) words[index] = decreasing ? SCALED_RANGE - place : place;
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

/** The rank of each of some distinct strings, with NA kept. */
function textRanks(distinct: Labels, bytewise: boolean): Int32Array {
  const compare = bytewise ? compareBytewise : compareText;
  const present: number[] = [];
  for (let index = 0; index < distinct.length; index++) if (distinct[index] !== null) present.push(index);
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
  return new RadixSort(words, keys[0].length).order;
}
