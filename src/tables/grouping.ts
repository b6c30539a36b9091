/** Dividing rows into groups, and pairing the rows of two tables. Positions and ids are zero-based. */

import { type Distinct, distinctRows } from "../ops/hashing.ts";
import { gather, gatherIntegers } from "../ops/indexing/gather.ts";
import { type OrderOptions, orderRows } from "../ops/ordering.ts";
import { type AtomicVector, allocateIntegers } from "../values/index.ts";

export function inversePermutation(order: Int32Array): Int32Array {
  const inverse = allocateIntegers(order.length);
  for (let rank = 0; rank < order.length; rank++) inverse[order[rank]] = rank;
  return inverse;
}

/** The distinct rows of some columns, numbered in sorted order. Only the distinct rows are sorted. */
export function sortedGroups(columns: readonly AtomicVector[], options: OrderOptions = {}): Distinct {
  const { ids, firsts } = distinctRows(columns, columns[0].length);
  const order = orderRows(
    columns.map((column) => gather(column, firsts)),
    options,
  );
  return { ids: gatherIntegers(inversePermutation(order), ids), firsts: gatherIntegers(firsts, order) };
}

/** How often each of `base`, `base + 1`, ... occurs. Other ids, such as NA, are not counted. */
export function countIds(ids: Int32Array, count: number, base = 0): Int32Array {
  const counts = allocateIntegers(count);
  for (let row = 0; row < ids.length; row++) {
    const id = ids[row];
    if (id >= base && id < base + count) counts[id - base]++;
  }
  return counts;
}

/** Puts each row at the `next` place of its group. */
function placeRows(ids: Int32Array, base: number, next: Int32Array, rows: Int32Array): void {
  for (let row = 0; row < ids.length; row++) {
    const id = ids[row];
    if (id >= base && id - base < next.length) rows[next[id - base]++] = row;
  }
}

/** The rows sorted by group, and where each group starts among them, with one more entry for the end. */
function sortByGroup(ids: Int32Array, count: number, base: number): { rows: Int32Array; starts: Int32Array } {
  const next = countIds(ids, count, base);
  const starts = allocateIntegers(count + 1);
  for (let group = 0; group < count; group++) {
    starts[group + 1] = starts[group] + next[group];
    next[group] = starts[group];
  }
  const rows = allocateIntegers(starts[count]);
  placeRows(ids, base, next, rows);
  return { rows, starts };
}

/** The rows of each group, in order. Rows whose id is not among the `count` from `base` are in none. */
export function groupMembers(ids: Int32Array, count: number, base = 0): Int32Array[] {
  const { rows, starts } = sortByGroup(ids, count, base);
  const members: Int32Array[] = [];
  for (let group = 0; group < count; group++) members.push(rows.subarray(starts[group], starts[group + 1]));
  return members;
}

export interface RowPairs {
  readonly left: Int32Array;
  readonly right: Int32Array;
}

/** Every pair of rows with one id, ordered by left row and then right. A negative id pairs with nothing. */
export function joinRows(leftIds: Int32Array, rightIds: Int32Array, count: number): RowPairs {
  const { rows, starts } = sortByGroup(rightIds, count, 0);
  let total = 0;
  for (let row = 0; row < leftIds.length; row++) {
    const id = leftIds[row];
    if (id >= 0) total += starts[id + 1] - starts[id];
  }
  const left = allocateIntegers(total);
  const right = allocateIntegers(total);
  for (let row = 0, filled = 0; row < leftIds.length; row++) {
    const id = leftIds[row];
    if (id < 0) continue;
    for (let index = starts[id]; index < starts[id + 1]; index++) {
      left[filled] = row;
      right[filled++] = rows[index];
    }
  }
  return { left, right };
}
