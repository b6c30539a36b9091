/** R values as plain JavaScript data. */
import {
  type AnyVector,
  type Context,
  type DataFrame,
  dimOf,
  inherits,
  isDataFrame,
  isList,
  isVector,
  namesOf,
  rowCountOf,
  typeName,
  type Value,
} from "../../values/index.ts";
import type { RValue } from "./api.ts";

/** `Object.fromEntries` defines its properties, so even `__proto__` is an ordinary name. */
function recordOf(names: readonly (string | null)[], items: readonly RValue[]): RValue {
  return Object.fromEntries(names.map((name, index) => [name ?? "NA", items[index]]));
}

/** Factors, dates and times read better as their labels than as their codes. */
function itemsOf(x: AnyVector, context: Context): RValue[] {
  if (isDataFrame(x)) return rowsOf(x, context);
  const isLabelled = ["factor", "Date", "POSIXt"].some((name) => inherits(x, name));
  const plain = isLabelled ? (context.invoke("as.character", [x]) as AnyVector) : x;
  if (isList(plain)) return plain.data.map((item) => fromR(item, context));
  const items: RValue[] =
    plain.type === "complex" ? plain.toArray().map((z) => z && { ...z }) : plain.toArray();
  const dim = dimOf(x);
  if (dim?.length !== 2) return items;
  return Array.from({ length: dim[0] }, (_, row) =>
    Array.from({ length: dim[1] }, (_, column) => items[row + column * dim[0]]),
  );
}

function rowsOf(frame: DataFrame, context: Context): RValue[] {
  const names = namesOf(frame) ?? [];
  const columns = frame.data.map((column) => (isVector(column) ? itemsOf(column, context) : []));
  return Array.from({ length: rowCountOf(frame) }, (_, row) =>
    recordOf(
      names,
      columns.map((column) => column[row] ?? null),
    ),
  );
}

export function fromR(value: Value, context: Context): RValue {
  if (value.type === "NULL") return null;
  if (value.type === "raw") return value.data.slice();
  if (!isVector(value)) throw new TypeError(`an R value of type ${typeName(value)} has no JavaScript form`);
  const items = itemsOf(value, context);
  if (isDataFrame(value) || dimOf(value)?.length === 2) return items;
  const names = inherits(value, "POSIXlt") ? null : namesOf(value);
  if (names?.every(Boolean) && new Set(names).size === names.length) return recordOf(names, items);
  return items.length === 1 && !isList(value) ? items[0] : items;
}
