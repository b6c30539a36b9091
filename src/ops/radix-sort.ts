/** A stable most-significant-digit radix sort of positions, by keys that are sequences of 32-bit words. */
import { allocateIntegers } from "../values/index.ts";
import { consecutive } from "./indexing/gather.ts";

/** A word for each position: stored, or computed on demand where few are expected to be needed. */
export type Words = Int32Array | ((position: number) => number);

const INSERTION_LIMIT = 20;
/** More buckets than this would not stay in the cache, but are worth it if one pass then finishes a word. */
const DIGIT_BITS = 11;
const FINAL_DIGIT_BITS = 16;

/** The extremes of the first `count` words. */
export function boundsOf(words: Int32Array, count: number): { least: number; greatest: number } {
  let least = 0x7fffffff;
  let greatest = -0x80000000;
  for (let index = 0; index < count; index++) {
    if (words[index] < least) least = words[index];
    if (words[index] > greatest) greatest = words[index];
  }
  return { least, greatest };
}

/** Turns the size of each bucket, stored one place on, into where the bucket starts. */
export function accumulate(table: Int32Array, buckets: number, start: number): void {
  for (let bucket = 0, total = start; bucket < buckets; bucket++) {
    total += table[bucket];
    table[bucket] = total;
  }
}

function bitsFor(range: number): number {
  return 32 - Math.clz32(range);
}

/** One distribution of `count` words into buckets, by the digit `(word - least) >>> shift`. */
interface Pass {
  readonly words: Int32Array;
  readonly count: number;
  readonly least: number;
  readonly shift: number;
  readonly buckets: number;
}

function planPass(words: Int32Array, count: number): Pass {
  const { least, greatest } = boundsOf(words, count);
  const rangeBits = bitsFor(greatest - least);
  const finishes = rangeBits <= Math.min(FINAL_DIGIT_BITS, bitsFor(count));
  const shift = finishes ? 0 : rangeBits - Math.min(DIGIT_BITS, bitsFor(count));
  return { words, count, least: least | 0, shift, buckets: (((greatest - least) >>> shift) + 1) | 0 };
}

function countDigits({ words, count, least, shift }: Pass, counts: Int32Array): void {
  for (let index = 0; index < count; index++) counts[((words[index] - least) >>> shift) + 1]++;
}

/** Stands for the positions 0, 1, 2, ... of the first pass. */
const NO_POSITIONS = new Int32Array(0);

class RadixSort {
  readonly order: Int32Array;
  /** The word being sorted on, for each entry of `order`. */
  private readonly current: Int32Array;
  /** A bucket's entries, on their way back into `order` and `current`. */
  private spareOrder: Int32Array;
  private spareWords: Int32Array;
  /** One table of bucket boundaries for each depth of recursion. */
  private readonly tables: Int32Array[] = [];

  constructor(
    first: Int32Array,
    private readonly later: readonly Words[],
  ) {
    const { length } = first;
    this.order = length > INSERTION_LIMIT ? allocateIntegers(length) : consecutive(length);
    this.current = allocateIntegers(length);
    this.spareOrder = this.spareWords = NO_POSITIONS;
    if (length > INSERTION_LIMIT) this.spread(planPass(first, length), NO_POSITIONS, 0, 0, 0);
    else {
      this.current.set(first);
      this.insertionSort(0, length, 0);
    }
  }

  private followsOnLaterWords(a: number, b: number, level: number): boolean {
    for (let next = level; next < this.later.length; next++) {
      const words = this.later[next];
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

  /** Moves each entry to its bucket. `next` holds where each bucket starts, and afterwards where it ends. */
  private distribute({ words, count, least, shift }: Pass, positions: Int32Array, next: Int32Array): void {
    const { order, current } = this;
    for (let index = 0; index < count; index++) {
      const slot = next[(words[index] - least) >>> shift]++;
      order[slot] = index < positions.length ? positions[index] : index;
      if (shift > 0) current[slot] = words[index];
    }
  }

  /** Sorts the pass's words and their positions into the entries from `start`. */
  private spread(pass: Pass, positions: Int32Array, start: number, level: number, depth: number): void {
    const { buckets, shift } = pass;
    if ((this.tables[depth]?.length ?? 0) <= buckets) this.tables[depth] = allocateIntegers(buckets + 1);
    const ends = this.tables[depth].fill(0, 0, buckets + 1);
    countDigits(pass, ends);
    accumulate(ends, buckets, start);
    this.distribute(pass, positions, ends);
    if (shift > 0) this.finishWord(ends, buckets, start, level, depth);
    else if (level < this.later.length) this.breakTies(ends, buckets, start, level, depth);
  }

  /** Neighbouring small buckets of one word are nearly in order, so one insertion sort finishes them all. */
  private finishWord(ends: Int32Array, buckets: number, start: number, level: number, depth: number): void {
    let pending = start;
    for (let bucket = 0, from = start; bucket < buckets; from = ends[bucket++]) {
      if (ends[bucket] - from <= INSERTION_LIMIT) continue;
      this.insertionSort(pending, from, level);
      pending = ends[bucket];
      this.sort(from, pending, level, depth + 1);
    }
    this.insertionSort(pending, ends[buckets - 1], level);
  }

  private breakTies(ends: Int32Array, buckets: number, start: number, level: number, depth: number): void {
    for (let bucket = 0, from = start; bucket < buckets; from = ends[bucket++]) {
      if (ends[bucket] - from <= 1) continue;
      this.loadWords(from, ends[bucket], this.later[level]);
      this.sort(from, ends[bucket], level + 1, depth + 1);
    }
  }

  private loadWords(start: number, end: number, words: Words): void {
    const { order, current } = this;
    for (let index = start; index < end; index++)
      current[index] = typeof words === "function" ? words(order[index]) : words[order[index]];
  }

  /** `level` is how many of the later words have been loaded. */
  private sort(start: number, end: number, level: number, depth: number): void {
    const count = end - start;
    if (count <= INSERTION_LIMIT) {
      this.insertionSort(start, end, level);
      return;
    }
    if (this.spareOrder.length < count) {
      this.spareOrder = allocateIntegers(Math.min(2 * count, this.order.length));
      this.spareWords = allocateIntegers(this.spareOrder.length);
    }
    this.spareOrder.set(this.order.subarray(start, end));
    this.spareWords.set(this.current.subarray(start, end));
    this.spread(planPass(this.spareWords, count), this.spareOrder, start, level, depth);
  }
}

const PACKED_BITS = 30;
const FEWEST_PACKED = 1000;

function packWords(
  high: Int32Array,
  highLeast: number,
  keptBits: number,
  low: Int32Array,
  lowLeast: number,
  droppedBits: number,
): Int32Array {
  const packed = allocateIntegers(high.length);
  for (let index = 0; index < packed.length; index++)
    packed[index] = ((high[index] - highLeast) << keptBits) | ((low[index] - lowLeast) >>> droppedBits);
  return packed;
}

/**
 * The positions in order of their words. A narrow first word takes in as much of the second as fits, since
 * fetching the second for each tie would miss the cache.
 */
export function radixOrder(first: Int32Array, later: readonly Words[]): Int32Array {
  const [second] = later;
  if (first.length < FEWEST_PACKED || !(second instanceof Int32Array))
    return new RadixSort(first, later).order;
  const [high, low] = [boundsOf(first, first.length), boundsOf(second, second.length)];
  const room = PACKED_BITS - bitsFor(high.greatest - high.least);
  if (room < DIGIT_BITS / 2) return new RadixSort(first, later).order;
  const needed = bitsFor(low.greatest - low.least);
  const kept = Math.min(room, needed);
  const packed = packWords(first, high.least, kept, second, low.least, needed - kept);
  return kept === needed ? radixOrder(packed, later.slice(1)) : new RadixSort(packed, later).order;
}
