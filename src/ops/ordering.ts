/** Stable ordering by several keys: a most-significant-digit radix sort on 32-bit words. */
import { compareText } from "../text/collation.ts";
import {
  type AtomicVector,
  allocateDoubles,
  allocateIntegers,
  MAX_INTEGER,
  NA_INTEGER,
} from "../values/index.ts";
import { consecutive, gatherIntegers } from "./gather.ts";
import { distinctValues, exactIntegers } from "./hashing.ts";
import type { Labels } from "./subscripts.ts";

export interface OrderOptions {
  /** One flag for all keys, or one for each. */
  readonly decreasing?: boolean | readonly boolean[];
  readonly missingFirst?: boolean;
  /** Order text by code point, as the C locale and GNU R's radix method do. */
  readonly bytewise?: boolean;
}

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

  constructor(private readonly words: readonly Int32Array[]) {
    const { length } = words[0];
    this.order = consecutive(length);
    this.current = allocateIntegers(length);
    this.current.set(words[0]);
    this.spareOrder = length > INSERTION_LIMIT ? allocateIntegers(length) : this.order;
    this.spareWords = length > INSERTION_LIMIT ? allocateIntegers(length) : this.order;
    this.sort(0, length, 0, 0);
  }

  private followsOnLaterWords(a: number, b: number, level: number): boolean {
    for (let later = level + 1; later < this.words.length; later++) {
      const words = this.words[later];
      if (words[a] !== words[b]) return words[a] > words[b];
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
    for (let index = start; index < end; index++) current[index] = words[order[index]];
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
    for (let bucket = 0, from = start; bucket < buckets; from = ends[bucket++]) {
      if (ends[bucket] - from > 1) this.sort(from, ends[bucket], next, depth + 1);
    }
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
function doubleWords(data: Float64Array, decreasing: boolean, missingFirst: boolean): Int32Array[] {
  const halves = new Int32Array(data.buffer, data.byteOffset, 2 * data.length);
  const high = allocateIntegers(data.length);
  const low = allocateIntegers(data.length);
  const direction = decreasing ? -1 : 0;
  for (let index = 0; index < data.length; index++) {
    const value = data[index];
    if (value !== value) high[index] = missingFirst ? NA_INTEGER : MAX_INTEGER;
    else {
      const top = value === 0 ? 0 : halves[2 * index + 1];
      const negative = top >> 31;
      high[index] = top ^ (negative & MAX_INTEGER) ^ direction;
      low[index] = halves[2 * index] ^ negative ^ NA_INTEGER ^ direction;
    }
  }
  return [high, low];
}

/**
 * Each double's place between the least and the greatest, or null if some are not finite. Sorting on this
 * first fills the buckets evenly, which the bits of an exponent do not.
 */
function scaledWords(data: Float64Array, decreasing: boolean): Int32Array | null {
  let least = Infinity;
  let greatest = -Infinity;
  for (let index = 0; index < data.length; index++) {
    const value = data[index];
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    if (value !== value) return null;
  }
  const scale = (decreasing ? -(2 ** 30) : 2 ** 30) / (greatest - least);
  if (scale === 0 || !Number.isFinite(scale)) return null;
  const words = allocateIntegers(data.length);
  for (let index = 0; index < data.length; index++) words[index] = (data[index] - least) * scale;
  return words;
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

function wordsOf(
  key: AtomicVector,
  leading: boolean,
  decreasing: boolean,
  options: OrderOptions,
): Int32Array[] {
  const { missingFirst = false, bytewise = false } = options;
  switch (key.type) {
    case "double": {
      const whole = exactIntegers(key.data);
      if (whole !== null && !whole.includes(NA_INTEGER))
        return [integerWords(whole, decreasing, missingFirst)];
      const exact = doubleWords(key.data, decreasing, missingFirst);
      const scaled = leading && key.length > INSERTION_LIMIT ? scaledWords(key.data, decreasing) : null;
      return scaled ? [scaled, ...exact] : exact;
    }
    case "complex":
      return [0, 1].flatMap((part) => doubleWords(complexPart(key.data, part), decreasing, missingFirst));
    case "character": {
      const { ids, firsts } = distinctValues(key);
      const { data } = key;
      const ranks = textRanks(
        Array.from(firsts, (position) => data[position]),
        bytewise,
      );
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
  const words: Int32Array[] = [];
  keys.forEach((key, index) => {
    words.push(
      ...wordsOf(key, index === 0, typeof decreasing === "boolean" ? decreasing : decreasing[index], options),
    );
  });
  return new RadixSort(words).order;
}
