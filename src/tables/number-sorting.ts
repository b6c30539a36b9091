/** Sorting bare numbers, which is quicker than ordering them because no positions move with them. */

import { consecutive } from "../ops/gather.ts";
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

/** Sorts by counting each value, or gives null if there is an NA or the values are too spread out. */
function countingSort(data: Int32Array): Int32Array | null {
  let least = data[0];
  let greatest = least;
  for (let index = 1; index < data.length; index++) {
    if (data[index] < least) least = data[index];
    if (data[index] > greatest) greatest = data[index];
  }
  if (least === NA_INTEGER || !(greatest - least < 2 * data.length)) return null;
  const counts = countIds(data, greatest - least + 1, least);
  const result = allocateIntegers(data.length);
  for (let offset = 0, filled = 0; offset < counts.length; offset++) {
    for (let left = counts[offset]; left > 0; left--) result[filled++] = least + offset;
  }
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

/** Moves a range into equally wide buckets and returns their ends, or null if it cannot be divided. */
function distribute(data: Float64Array, spare: Float64Array, start: number, end: number): Int32Array | null {
  let least = data[start];
  let greatest = least;
  for (let index = start + 1; index < end; index++) {
    if (data[index] < least) least = data[index];
    if (data[index] > greatest) greatest = data[index];
  }
  const buckets = Math.min(MOST_BUCKETS, end - start);
  const scale = (buckets - 1) / (greatest - least);
  if (scale === 0 || !Number.isFinite(scale)) return null;
  const ends = allocateIntegers(buckets + 1);
  for (let index = start; index < end; index++) ends[(((data[index] - least) * scale) | 0) + 1]++;
  ends[0] = start;
  for (let bucket = 1; bucket <= buckets; bucket++) ends[bucket] += ends[bucket - 1];
  for (let index = start; index < end; index++)
    spare[ends[((data[index] - least) * scale) | 0]++] = data[index];
  for (let index = start; index < end; index++) data[index] = spare[index];
  return ends;
}

function bucketSort(
  data: Float64Array,
  spare: Float64Array,
  start: number,
  end: number,
  passes: number,
): void {
  const ends = passes < MOST_PASSES ? distribute(data, spare, start, end) : null;
  if (ends === null) data.subarray(start, end).sort();
  else {
    for (let bucket = 0, from = start; bucket < ends.length; from = ends[bucket++]) {
      if (ends[bucket] - from > INSERTION_LIMIT) bucketSort(data, spare, from, ends[bucket], passes + 1);
    }
    // What is left out of order is within small buckets.
    insertionSort(data, start, end);
  }
}

function sortDoubles(data: Float64Array): Float64Array | null {
  for (let index = 0; index < data.length; index++) if (data[index] !== data[index]) return null;
  const sorted = allocateDoubles(data.length);
  sorted.set(data);
  if (data.length <= INSERTION_LIMIT) insertionSort(sorted, 0, data.length);
  else bucketSort(sorted, allocateDoubles(data.length), 0, data.length, 0);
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
