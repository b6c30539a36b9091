/** Selecting and replacing several doubles at once, in the cases that loops over small vectors live on. */
import {
  allocateDoubles,
  type DoubleVector,
  doubleVector,
  ENGINE_KEEPS_NA,
  MISSING,
  type Result,
  Vector,
} from "../../values/index.ts";
import { isUnlabelled, offsetOf } from "./cells.ts";

/** A row or column of a matrix. */
interface Line {
  readonly start: number;
  readonly stride: number;
  readonly length: number;
}

function lineOf(x: DoubleVector, row: Result, column: Result): Line | undefined {
  const rows = x.attributes?.rows ?? 0;
  if (rows === 0 || (row === MISSING) === (column === MISSING)) return undefined;
  const columns = x.length / rows;
  const offset = offsetOf(row === MISSING ? column : row);
  if (offset < 0 || offset >= (row === MISSING ? columns : rows)) return undefined;
  return row === MISSING
    ? { start: offset * rows, stride: 1, length: rows }
    : { start: offset, stride: rows, length: columns };
}

/** The subscript's numbers, if they are few and each names an existing element. */
function fewPositions(x: DoubleVector, subscript: Result): Float64Array | Int32Array | undefined {
  if (!(subscript instanceof Vector) || subscript.attributes !== null || subscript.length > 8)
    return undefined;
  if (
    (subscript.type !== "double" && subscript.type !== "integer") ||
    subscript.storage === null ||
    subscript === x
  )
    return undefined;
  const numbers = subscript.storage;
  for (let index = 0; index < numbers.length; index++)
    if (!(numbers[index] >= 1 && numbers[index] <= x.length)) return undefined;
  return numbers;
}

const isPlainDouble = (x: Result): x is DoubleVector =>
  ENGINE_KEEPS_NA && x instanceof Vector && x.type === "double" && x.storage !== null;

/** `x[i, ]`, `x[, j]` or `x[c(i, j)]`, where there are no names to keep. */
export function readSlice(x: Result, first: Result, second: Result | undefined): DoubleVector | undefined {
  if (!isPlainDouble(x) || !isUnlabelled(x)) return undefined;
  const { data } = x;
  if (second === undefined) {
    const positions = x.attributes === null ? fewPositions(x, first) : undefined;
    if (positions === undefined) return undefined;
    const picked = allocateDoubles(positions.length);
    for (let index = 0; index < picked.length; index++) picked[index] = data[(positions[index] | 0) - 1];
    return doubleVector(picked);
  }
  const line = lineOf(x, first, second);
  if (line === undefined) return undefined;
  const picked = allocateDoubles(line.length);
  for (let index = 0, offset = line.start; index < picked.length; index++, offset += line.stride)
    picked[index] = data[offset];
  return doubleVector(picked);
}

/** Assigns to such a slice in place, if `value` is doubles of just its length. */
export function writeSlice(x: Result, first: Result, second: Result | undefined, value: Result): boolean {
  if (!isPlainDouble(x) || !isPlainDouble(value) || value === x) return false;
  const { data } = x;
  const source = value.data;
  if (second === undefined) {
    const positions = fewPositions(x, first);
    if (positions?.length !== source.length) return false;
    for (let index = 0; index < source.length; index++) data[(positions[index] | 0) - 1] = source[index];
    return true;
  }
  const line = lineOf(x, first, second);
  if (line?.length !== source.length) return false;
  for (let index = 0, offset = line.start; index < source.length; index++, offset += line.stride)
    data[offset] = source[index];
  return true;
}
