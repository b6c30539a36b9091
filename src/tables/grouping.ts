/** Dividing rows into groups, and pairing the rows of two tables. Positions and ids are zero-based. */
import { gather, gatherIntegers } from "../ops/gather.ts";
import { type Distinct, distinctRows } from "../ops/hashing.ts";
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

/** The rows of each group, in order. Rows whose id is not among the `count` from `base` are in none. */
export function groupMembers(ids: Int32Array, count: number, base = 0): Int32Array[] {
  const ends = countIds(ids, count, base);
  let total = 0;
  for (let group = 0; group < count; group++) {
    const size = ends[group];
    ends[group] = total;
    total += size;
  }
  const rows = allocateIntegers(total);
  for (let row = 0; row < ids.length; row++) {
    const id = ids[row];
    if (id >= base && id < base + count) rows[ends[id - base]++] = row;
  }
  const members: Int32Array[] = [];
  for (let group = 0, start = 0; group < count; start = ends[group++])
    members.push(rows.subarray(start, ends[group]));
  return members;
}

export interface RowPairs {
  readonly left: Int32Array;
  readonly right: Int32Array;
}

/** Every pair of rows with one id, ordered by left row and then right. A negative id pairs with nothing. */
export function joinRows(leftIds: Int32Array, rightIds: Int32Array, count: number): RowPairs {
  const partners = groupMembers(rightIds, count);
  const total = leftIds.reduce((sum, id) => sum + (id < 0 ? 0 : partners[id].length), 0);
  const left = allocateIntegers(total);
  const right = allocateIntegers(total);
  for (let row = 0, filled = 0; row < leftIds.length; row++) {
    if (leftIds[row] < 0) continue;
    const rows = partners[leftIds[row]];
    for (let index = 0; index < rows.length; index++) {
      left[filled] = row;
      right[filled++] = rows[index];
    }
  }
  return { left, right };
}
