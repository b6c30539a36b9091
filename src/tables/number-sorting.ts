/** Sorting bare numbers, which is quicker than ordering them because no positions move with them. */

import { consecutive } from "../ops/indexing/gather.ts";

import { accumulate, boundsOf } from "../ops/radix-sort.ts";
import {
  allocateDoubles,
  allocateIntegers,
  doubleVector,
  integerVector,
  NA_INTEGER,
  type Value,
} from "../values/index.ts";
import { countIds } from "./grouping.ts";

const INSERTION_LIMIT = 24;
const MOST_BUCKETS = 2048;
/** Numbers still crowded together after this many passes are left to the engine's comparison sort. */
const MOST_PASSES = 4;

function writeCounted(counts: Int32Array, least: number, result: Int32Array): void {
  for (let offset = 0, filled = 0; offset < counts.length; offset++) {
    for (let left = counts[offset]; left > 0; left--) result[filled++] = least + offset;
  }
}

/** Sorts by counting each value, or gives null if there is an NA or the values are too spread out. */
function countingSort(data: Int32Array): Int32Array | null {
  const { least, greatest } = boundsOf(data, data.length);
  if (data.length === 0 || least === NA_INTEGER || greatest - least >= 2 * data.length) return null;
  const result = allocateIntegers(data.length);
  writeCounted(countIds(data, greatest - least + 1, least), least, result);
  return result;
}

function insertionSort(data: Float64Array, start: number, end: number): void {
  for (let next = start + 1; next < end; next++) {
    const value = data[next];
    let slot = next;
    for (; slot > start && data[slot - 1] > value; slot--) data[slot] = data[slot - 1];
    data[slot] = value;
  }
}

/** Leaves the least and the greatest of the first `count` values in `bounds`. Returns false if any is NaN. */
function findBounds(values: Float64Array, count: number, bounds: Float64Array): boolean {
  bounds[0] = Infinity;
  bounds[1] = -Infinity;
  for (let index = 0; index < count; index++) {
    const value = values[index];
    if (value < bounds[0]) bounds[0] = value;
    if (value > bounds[1]) bounds[1] = value;
    if (value !== value) return false;
  }
  return true;
}

/** Sorts by spreading numbers over equally wide buckets, and each crowded bucket over narrower ones. */
class BucketSort {
  readonly sorted: Float64Array;
  private readonly bounds = new Float64Array(2);
  /** A crowded bucket's numbers, on their way back into `sorted`. */
  private spare: Float64Array = new Float64Array(0);
  /** One table of bucket boundaries for each depth of recursion. */
  private readonly tables: Int32Array[] = [];

  constructor(length: number) {
    this.sorted = allocateDoubles(length);
  }

  /** Writes the first `count` values, in order, to `sorted` from `start`. Returns false if any is NaN. */
  sort(values: Float64Array, count: number, start: number, depth: number): boolean {
    const { sorted, bounds } = this;
    if (!findBounds(values, count, bounds)) return false;
    const buckets = Math.min(MOST_BUCKETS, 2 * count);
    const scale = (buckets - 1) / (bounds[1] - bounds[0]);
    if (depth === MOST_PASSES || scale === 0 || !Number.isFinite(scale)) {
      sorted.set(values.subarray(0, count), start);
      if (bounds[0] < bounds[1]) sorted.subarray(start, start + count).sort();
      return true;
    }
    this.tables[depth] ??= allocateIntegers(Math.min(MOST_BUCKETS, 2 * sorted.length) + 1);
    const ends = this.tables[depth].fill(0, 0, buckets + 1);
    countBuckets(values, count, bounds[0], scale, ends);
    accumulate(ends, buckets, start);
    fillBuckets(values, count, bounds[0], scale, ends, sorted);
    this.finishBuckets(ends, buckets, start, depth);
    return true;
  }

  /** Neighbouring small buckets are nearly in order, so one insertion sort finishes them all. */
  private finishBuckets(ends: Int32Array, buckets: number, start: number, depth: number): void {
    let pending = start;
    for (let bucket = 0, from = start; bucket < buckets; from = ends[bucket++]) {
      const count = ends[bucket] - from;
      if (count <= INSERTION_LIMIT) continue;
      insertionSort(this.sorted, pending, from);
      if (this.spare.length < count) this.spare = allocateDoubles(Math.min(2 * count, this.sorted.length));
      this.spare.set(this.sorted.subarray(from, from + count));
      this.sort(this.spare, count, from, depth + 1);
      pending = from + count;
    }
    insertionSort(this.sorted, pending, ends[buckets - 1]);
  }
}

function countBuckets(
  values: Float64Array,
  count: number,
  least: number,
  scale: number,
  counts: Int32Array,
): void {
  for (let index = 0; index < count; index++) counts[(((values[index] - least) * scale) | 0) + 1]++;
}

/** `next` holds where each bucket starts, and afterwards where it ends. */
function fillBuckets(
  values: Float64Array,
  count: number,
  least: number,
  scale: number,
  next: Int32Array,
  sorted: Float64Array,
): void {
  for (let index = 0; index < count; index++)
    sorted[next[((values[index] - least) * scale) | 0]++] = values[index];
}

/** A sorted copy, or null if there is a NaN. */
export function sortDoubles(data: Float64Array): Float64Array | null {
  if (data.length > INSERTION_LIMIT) {
    const sorter = new BucketSort(data.length);
    return sorter.sort(data, data.length, 0, 0) ? sorter.sorted : null;
  }
  const sorted = allocateDoubles(data.length);
  for (let index = 0; index < data.length; index++) {
    if (data[index] !== data[index]) return null;
    sorted[index] = data[index];
  }
  insertionSort(sorted, 0, data.length);
  return sorted;
}

/** The elements in order, or null where the general ordering is needed, as it is for missing values. */
export function sortNumbers(x: Value, decreasing: boolean): Value | null {
  const sorted =
    x.type === "double" ? sortDoubles(x.data) : x.type === "integer" ? countingSort(x.data) : null;
  if (sorted === null) return null;
  if (decreasing) sorted.reverse();
  return sorted instanceof Float64Array ? doubleVector(sorted) : integerVector(sorted);
}

/** Moves the element of rank `target` into place within a range, by Hoare's FIND (1961). */
function find(keys: Float64Array, order: Int32Array, start: number, end: number, target: number): void {
  for (let left = start, right = end; left < right; ) {
    const pivot = keys[target];
    let [low, high] = [left, right];
    while (low <= high) {
      while (keys[low] < pivot) low++;
      while (keys[high] > pivot) high--;
      if (low > high) break;
      const [key, position] = [keys[low], order[low]];
      keys[low] = keys[high];
      order[low++] = order[high];
      keys[high] = key;
      order[high--] = position;
    }
    if (high < target) left = low;
    if (target < low) right = high;
  }
}

/** Positions that put the keys at the sorted `targets` in place and leave the others as GNU R does. */
export function partialOrder(keys: Float64Array, targets: Int32Array): Int32Array {
  const moved = keys.slice();
  const order = consecutive(keys.length);
  const place = (wanted: Int32Array, start: number, end: number): void => {
    if (wanted.length === 0 || end <= start) return;
    const middle = Math.max(
      0,
      wanted.findLastIndex((target) => target <= (start + end) >> 1),
    );
    find(moved, order, start, end, wanted[middle]);
    place(wanted.subarray(0, middle), start, wanted[middle] - 1);
    place(wanted.subarray(middle + 1), wanted[middle] + 1, end);
  };
  place(targets, 0, keys.length - 1);
  return order;
}
