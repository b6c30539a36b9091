/** Joining two data frames by their keys, with the rows in the order that GNU R's `merge` gives. */

import { distinctValues } from "../ops/hashing.ts";
import { consecutive, gatherIntegers, recycledPositions } from "../ops/indexing/gather.ts";
import { matchValues } from "../ops/matching.ts";
import {
  allocateIntegers,
  type Context,
  integerVector,
  type ListVector,
  NULL,
  type Value,
} from "../values/index.ts";
import { atomicColumns, dataFrame, takeRows } from "./columns.ts";
import { orderOf } from "./factors.ts";
import { countIds, inversePermutation, joinRows, type RowPairs } from "./grouping.ts";
import { bindRows } from "./row-binding.ts";

/** One data frame's part in a join. */
export interface Side {
  readonly rows: number;
  readonly keys: readonly Value[];
  readonly others: readonly Value[];
  readonly keepsUnmatched: boolean;
}

export interface JoinOptions {
  readonly sort: boolean;
  /** Keys that match nothing, or NULL. */
  readonly incomparables: Value;
}

function insertAtGap(ids: Int32Array, order: Int32Array, gap: number): void {
  for (let next = gap; next < ids.length; next++) {
    const id = ids[next];
    const row = order[next];
    let slot = next;
    for (; slot >= gap && ids[slot - gap] > id; slot -= gap) {
      ids[slot] = ids[slot - gap];
      order[slot] = order[slot - gap];
    }
    ids[slot] = id;
    order[slot] = row;
  }
}

/**
 * Shell's sort (1959) with Knuth's gaps, in place, returning where each id came from. It is not stable, and
 * the way that it shuffles ties is the order of the rows that GNU R's `merge` gives.
 */
function shellOrder(ids: Int32Array): Int32Array {
  const order = consecutive(ids.length);
  let gap = 1;
  while (gap <= ids.length / 9) gap = 3 * gap + 1;
  for (; gap > 0; gap = Math.floor(gap / 3)) insertAtGap(ids, order, gap);
  return order;
}

/** One value for each row. GNU R joins several keys as text, which decides the order of the result. */
function keyValues({ keys }: Side, context: Context): Value {
  if (keys.length === 1) return keys[0];
  return context.invoke("paste", [...keys, "\r"], [...keys.map(() => ""), "sep"]);
}

/** Gives -1 for each id that is not `kept`, in place. */
function keepIds(ids: Int32Array, kept: Int32Array): Int32Array {
  for (let row = 0; row < ids.length; row++) if (ids[row] < 0 || kept[ids[row]] === 0) ids[row] = -1;
  return ids;
}

interface Matches extends RowPairs {
  readonly onlyLeft: Int32Array;
  readonly onlyRight: Int32Array;
}

/** The rows that share a key, by sorted key or else by its first appearance on the left, and the rest. */
function matchRows(leftKey: Value, rightKey: Value, options: JoinOptions, context: Context): Matches {
  const { ids, firsts } = distinctValues(atomicColumns([leftKey], context)[0]);
  const distinct = takeRows(leftKey, firsts, context);
  const found = matchValues(rightKey, distinct, context);
  const shared = countIds(found, firsts.length);
  if (options.incomparables !== NULL) {
    matchValues(distinct, options.incomparables, context).forEach((position, id) => {
      if (position >= 0) shared[id] = 0;
    });
  }
  const [leftIds, rightIds] = [keepIds(ids, shared), keepIds(found, shared)];
  const [leftRows, rightRows] = [shellOrder(leftIds), shellOrder(rightIds)];
  let pairs = joinRows(leftIds, rightIds, firsts.length);
  if (options.sort) {
    const ranks = gatherIntegers(
      inversePermutation(orderOf([distinct], context)),
      gatherIntegers(leftIds, pairs.left),
    );
    pairs = reordered(pairs, orderOf([integerVector(ranks)], context));
  }
  return {
    left: gatherIntegers(leftRows, pairs.left),
    right: gatherIntegers(rightRows, pairs.right),
    onlyLeft: leftRows.subarray(0, leftIds.lastIndexOf(-1) + 1),
    onlyRight: rightRows.subarray(0, rightIds.lastIndexOf(-1) + 1),
  };
}

function reordered({ left, right }: RowPairs, order: Int32Array): RowPairs {
  return { left: gatherIntegers(left, order), right: gatherIntegers(right, order) };
}

function takeAll(columns: readonly Value[], rows: Int32Array, context: Context): Value[] {
  return columns.map((column) => takeRows(column, rows, context));
}

/** The matched pairs and then the unmatched rows of each side, which pair with -1. */
function withUnmatched({ left, right, onlyLeft, onlyRight }: Matches): RowPairs {
  if (onlyLeft.length + onlyRight.length === 0) return { left, right };
  const all = () => allocateIntegers(left.length + onlyLeft.length + onlyRight.length).fill(-1);
  const pairs = { left: all(), right: all() };
  pairs.left.set(left);
  pairs.left.set(onlyLeft, left.length);
  pairs.right.set(right);
  pairs.right.set(onlyRight, right.length + onlyLeft.length);
  return pairs;
}

/** The left side's keys, and below them those of rows that only the right side has. */
function joinedKeys(
  left: Side,
  right: Side,
  rows: Int32Array,
  onlyRight: Int32Array,
  context: Context,
): readonly Value[] {
  if (onlyRight.length === 0) return takeAll(left.keys, rows, context);
  const frameOf = ({ keys }: Side, chosen: Int32Array) =>
    dataFrame(takeAll(keys, chosen, context), null, chosen.length);
  const parts = [frameOf(left, rows.subarray(0, rows.length - onlyRight.length)), frameOf(right, onlyRight)];
  return (bindRows(parts, null, { makeRowNames: false, stringsAsFactors: false }, context) as ListVector)
    .data;
}

export interface Joined {
  /** The keys, the left side's other columns, and the right side's. */
  readonly columns: Value[];
  readonly rows: number;
}

export function joinByKeys(left: Side, right: Side, options: JoinOptions, context: Context): Joined {
  const matches = matchRows(keyValues(left, context), keyValues(right, context), options, context);
  const onlyLeft = left.keepsUnmatched ? matches.onlyLeft : allocateIntegers(0);
  const onlyRight = right.keepsUnmatched ? matches.onlyRight : allocateIntegers(0);
  let pairs = withUnmatched({ left: matches.left, right: matches.right, onlyLeft, onlyRight });
  let keys = joinedKeys(left, right, pairs.left, onlyRight, context);
  // An outer join is sorted by the keys themselves, not by their text.
  const isOuter = left.keepsUnmatched || right.keepsUnmatched;
  if (options.sort && isOuter && (keys.length > 1 || pairs.left !== matches.left)) {
    const order = orderOf(keys, context);
    keys = takeAll(keys, order, context);
    pairs = reordered(pairs, order);
  }
  const columns = [
    ...keys,
    ...takeAll(left.others, pairs.left, context),
    ...takeAll(right.others, pairs.right, context),
  ];
  return { columns, rows: pairs.left.length };
}

/** Every left row with every right row, the left varying fastest. */
export function joinAll(left: Side, right: Side, context: Context): Joined {
  const rows = left.rows * right.rows;
  const leftRows = recycledPositions(left.rows, rows);
  const rightRows = consecutive(rows).map((row) => row / left.rows);
  return {
    columns: [...takeAll(left.others, leftRows, context), ...takeAll(right.others, rightRows, context)],
    rows,
  };
}
