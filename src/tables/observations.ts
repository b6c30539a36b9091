/** Vectors as the tidyverse sees them: a sequence of observations, which for a data frame are its rows. */

import { automaticRowNames } from "../ops/attributes.ts";
import { gather, gatherDoubles, gatherIntegers, zeroBased } from "../ops/indexing/gather.ts";
import {
  type AnyVector,
  Attributes,
  attributeOf,
  attributesOf,
  type Context,
  characterVector,
  dimOf,
  doubleVector,
  inherits,
  integerVector,
  isDataFrame,
  isVector,
  listVector,
  NULL,
  type Value,
} from "../values/index.ts";
import { takeRows } from "./columns.ts";

/** Classes whose attributes hold for any selection of elements, so that `[` need not be dispatched. */
const ELEMENTWISE = new Set([
  "factor",
  "ordered",
  "Date",
  "POSIXct",
  "difftime",
  "hms",
  "vctrs_list_of",
  "AsIs",
]);

/** Repeated row names get their position as a suffix. */
function sliceRowNames(frame: Value, rows: Int32Array, context: Context): Value {
  const names = attributeOf(frame, "row.names");
  if (names.type !== "character") return automaticRowNames(rows.length);
  const labels = gather(names, zeroBased(rows));
  if (new Set(labels.data).size === labels.length && !labels.data.includes(null)) return labels;
  return context.invoke("vctrs:::.uniqueNames", [labels]);
}

/** Unlike `[`, this leaves even one count a table. */
function sliceCounts(table: AnyVector, positions: Int32Array): Value {
  const counts = gather(table, positions);
  counts.attributes = attributesOf({ dim: integerVector([positions.length]), class: "table" });
  return counts;
}

/** The observations at one-based `rows`, missing where a row is NA. */
export function sliceObservations(x: Value, rows: Int32Array, context: Context): Value {
  if (x.attributes === null) {
    if (x.type === "double") return doubleVector(gatherDoubles(x.data, rows, 1));
    if (x.type === "integer") return integerVector(gatherIntegers(x.data, rows, 1));
  }
  if (x === NULL) return x;
  if (isDataFrame(x)) {
    const columns = x.toArray().map((column) => sliceObservations(column, rows, context));
    return listVector(columns, Attributes.with(x.attributes, "row.names", sliceRowNames(x, rows, context)));
  }
  const positions = zeroBased(rows);
  if (isVector(x) && dimOf(x)?.length === 1 && inherits(x, "table")) return sliceCounts(x, positions);
  const className = x.attributes?.classes?.[0];
  const isElementwise = className === undefined || ELEMENTWISE.has(className);
  if (!isVector(x) || dimOf(x) || !isElementwise) return takeRows(x, positions, context);
  const result = gather(x, positions);
  const names = attributeOf(x, "names");
  result.attributes = x.attributes?.without("tsp") ?? null;
  if (names.type === "character") {
    const labels = gather(names, positions).data.map((name) => name ?? "");
    result.attributes = Attributes.with(result.attributes, "names", characterVector(labels));
  }
  return result;
}
