/** Doing costly element-wise work once for each distinct value. Long columns seldom have many. */
import type { AnyVector } from "../values/index.ts";
import { distinctRows } from "./hashing.ts";
import { gather, slice } from "./indexing/gather.ts";

const SHORTEST_SAMPLED = 512;

/**
 * By the birthday problem, a sample of 4 √n rows is expected to have this many repeats when a quarter of all
 * n are distinct.
 */
const FEWEST_REPEATS = 32;

/** Equal numbers spell equal strings, and are cheaper to compare. */
function keysOf(x: AnyVector): AnyVector {
  return x.spelling?.isElementwise ? x.spelling.numbers : x;
}

function isRepetitive(keys: readonly AnyVector[], rows: number): boolean {
  const size = Math.floor(4 * Math.sqrt(rows));
  const samples = keys.map((key) => slice(key, 0, size));
  return size - distinctRows(samples, size).firsts.length >= FEWEST_REPEATS;
}

/**
 * `compute(columns)`, for a computation that gives one element for each of `rows` rows, depends on that row
 * alone, and treats 0 like -0. It must neither read nor set attributes.
 */
export function mapDistinctRows<Column extends AnyVector, Mapped extends AnyVector>(
  columns: readonly Column[],
  rows: number,
  compute: (columns: readonly Column[], rows: number) => Mapped,
): Mapped {
  if (rows < SHORTEST_SAMPLED) return compute(columns, rows);
  const keys = columns.filter(({ length }) => length > 1).map(keysOf);
  if (keys.some(({ length }) => length !== rows) || !isRepetitive(keys, rows)) return compute(columns, rows);
  const { ids, firsts } = distinctRows(keys, rows);
  const distinct = columns.map((column) => (column.length > 1 ? gather(column, firsts) : column));
  return gather(compute(distinct, firsts.length), ids);
}

/** `mapDistinctRows` for one vector. */
export function mapDistinct<Source extends AnyVector, Mapped extends AnyVector>(
  x: Source,
  compute: (x: Source) => Mapped,
): Mapped {
  if (x.length < SHORTEST_SAMPLED) return compute(x);
  return mapDistinctRows([x], x.length, (columns) => compute(columns[0]));
}
