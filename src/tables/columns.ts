/** Reading and changing the rows of one column, which may be a classed vector, a matrix or a data frame. */

import { automaticRowNames } from "../ops/attributes.ts";
import { asCharacter } from "../ops/coerce.ts";
import { assignSubset } from "../ops/indexing/assign-subset.ts";
import { consecutive, copyRun, gather, oneBased, recycledPositions, slice } from "../ops/indexing/gather.ts";
import type { Labels } from "../ops/indexing/subscripts.ts";
import { gatherNamed, subset } from "../ops/indexing/subset.ts";
import { fillMissing } from "../ops/reshaping.ts";
import {
  type AnyVector,
  Attributes,
  allocate,
  attributeOf,
  box,
  type CharacterVector,
  type Context,
  characterVector,
  type DataFrame,
  dimOf,
  type Factor,
  type IntegerVector,
  inherits,
  isAtomic,
  isDataFrame,
  isFactor,
  isObject,
  isVector,
  lengthOf,
  listVector,
  namesOf,
  rowCountOf,
  type Value,
} from "../values/index.ts";

/** A plain data frame, with automatic row names if `rows` is a count. */
export function dataFrame(columns: readonly Value[], names: Labels | null, rows: number | Value): DataFrame {
  const attributes = Attributes.from([
    ["names", names === null ? undefined : characterVector(names.slice())],
    ["class", "data.frame"],
    ["row.names", typeof rows === "number" ? automaticRowNames(rows) : rows],
  ]);
  return listVector(columns, attributes) as DataFrame;
}

export function columnNames(frame: Value): Labels {
  return namesOf(frame) ?? new Array<string>(lengthOf(frame)).fill("");
}

/** Whether the value is indexed by row and column. */
export function isTwoDimensional(column: Value): boolean {
  return column.attributes !== null && (dimOf(column)?.length === 2 || inherits(column, "data.frame"));
}

/** `NROW`. */
export function heightOf(column: Value, context: Context): number {
  if (column.attributes === null) return lengthOf(column);
  if (inherits(column, "data.frame")) return rowCountOf(column);
  if (column.type === "list" && isObject(column))
    return Number((context.invoke("NROW", [column]) as IntegerVector).at(0));
  return dimOf(column)?.[0] ?? lengthOf(column);
}

/** A factor of no subclass, whose methods are known. */
export function isPlainFactor(column: Value): column is Factor {
  const classes = column.attributes?.classes;
  if (column.type !== "integer" || classes?.at(-1) !== "factor") return false;
  return classes.length === 1 || (classes.length === 2 && classes[0] === "ordered");
}

/** A factor's labels, and any other value as it is. */
export function withoutLevels<Column extends Value>(
  column: Column,
  context: Context,
): Column | CharacterVector {
  return isFactor(column) ? asCharacter(column, context) : column;
}

function takeCodes(factor: Factor, rows: Int32Array): Value {
  const kept = factor.attributes?.only("contrasts", "levels", "class") ?? null;
  const codes = gatherNamed<IntegerVector>(factor, rows);
  const names = attributeOf(codes, "names");
  codes.attributes =
    codes.attributes === null ? kept : Attributes.from([["names", names], ...(kept?.entries() ?? [])]);
  return codes;
}

/** `column[rows]`, with NA for a row that does not exist. */
export function takeRows(column: Value, rows: Int32Array, context: Context): Value {
  if (column.attributes === null && isVector(column)) return gather(column, rows);
  if (isPlainFactor(column)) return takeCodes(column, rows);
  if (!isTwoDimensional(column)) {
    return isObject(column)
      ? context.invoke("[", [column, oneBased(rows)])
      : subset(column, [oneBased(rows)], true, context);
  }
  const height = heightOf(column, context);
  const subscript = oneBased(rows.map((row) => (row < height ? row : -1)));
  return context.invoke("[", [column, subscript, undefined, false], ["", "", "", "drop"]);
}

export function recycleRows(column: Value, rows: number, context: Context): Value {
  return takeRows(column, recycledPositions(heightOf(column, context), rows), context);
}

/** The column with NA added to make up `rows`. */
export function padRows(column: Value, rows: number, context: Context): Value {
  if (!isAtomic(column) || column.attributes !== null || rows < column.length)
    return takeRows(column, consecutive(rows), context);
  const padded = allocate(column.type, rows);
  copyRun(padded, 0, column, 0, column.length);
  fillMissing(padded, column.length);
  return padded;
}

/** `column[rows] <- value`, on a copy unless the column `isNew` and nothing else holds it. */
export function putRows(column: Value, rows: Value, value: Value, context: Context, isNew = false): Value {
  const subscripts = isTwoDimensional(column) ? [rows, box(true)] : [rows];
  if (!isObject(column))
    return assignSubset(column, subscripts, value, isNew && isVector(column) && column.holders <= 1, context);
  return context.invoke("[<-", [column, ...subscripts, value], ["", ...subscripts.map(() => ""), "value"]);
}

/** The plain vectors that make up some columns, with any matrix or data frame among them spread out. */
export function atomicColumns(columns: readonly Value[], context: Context): AnyVector[] {
  return columns.flatMap((column) => {
    if (!isVector(column)) return context.fail(`invalid 'type' (${column.type}) of argument`);
    if (isDataFrame(column)) return atomicColumns(column.data, context);
    if (inherits(column, "POSIXlt")) return [context.invoke("as.POSIXct", [column]) as AnyVector];
    const dim = dimOf(column);
    return dim?.length === 2
      ? Array.from({ length: dim[1] }, (_, index) => slice(column, index * dim[0], dim[0]))
      : [column];
  });
}
