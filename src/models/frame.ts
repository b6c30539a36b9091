/** Model frames: evaluated variables as a data frame that remembers its terms. */

import { maskPositions } from "../ops/indexing/subscripts.ts";
import { extentsOf, isMatrix, marginOf } from "../ops/matrices.ts";
import { hasMissing, missingFlags } from "../ops/missingness.ts";
import { columnNames, heightOf } from "../tables/columns.ts";
import {
  Attributes,
  allocateIntegers,
  attributeOf,
  attributesOf,
  Call,
  type Context,
  characterVector,
  inherits,
  integerVector,
  isAtomic,
  isCompactRowNames,
  isDataFrame,
  isFactor,
  type ListVector,
  lengthOf,
  listVector,
  NULL,
  namesAttribute,
  namesOf,
  rowCountOf,
  symbol,
  typeName,
  type Value,
  withAttribute,
  withAttributes,
} from "../values/index.ts";
import { columnNameOf, flagOf, variablesIn } from "./terms.ts";

/** `extras`, such as weights, become columns named in parentheses. */
export function frameOf(
  terms: Value,
  data: Value,
  variables: readonly Value[],
  extras: ListVector,
  context: Context,
): ListVector {
  const names = variablesIn(terms).map(columnNameOf);
  const columns = variables.slice();
  for (const [index, extra] of extras.data.entries()) {
    if (extra === NULL) continue;
    names.push(`(${namesOf(extras)?.[index] ?? ""})`);
    columns.push(extra);
  }
  for (const [index, column] of columns.entries()) {
    if (!isAtomic(column)) context.fail(`invalid type (${typeName(column)}) for variable '${names[index]}'`);
  }
  const rows = columns.length > 0 ? heightOf(columns[0], context) : rowCountOf(data);
  const misfit = columns.findIndex((column) => heightOf(column, context) !== rows);
  if (misfit >= 0) context.fail(`variable lengths differ (found for '${names[misfit]}')`);
  const cases = isDataFrame(data)
    ? attributeOf(data, "row.names")
    : flagOf(terms, "response")
      ? caseNamesOf(columns[0])
      : NULL;
  const rowNames =
    lengthOf(cases) === rows && !isCompactRowNames(cases) ? cases : integerVector([null, rows]);
  return listVector(
    columns,
    attributesOf({ names: characterVector(names), terms, "row.names": rowNames, class: "data.frame" }),
  );
}

function caseNamesOf(response: Value): Value {
  return isMatrix(response) ? marginOf(response, 0) : attributeOf(response, "names");
}

/** Records on the terms how to evaluate each variable on new data, and what kind of column it gave. */
export function completeTerms(
  terms: Value,
  variables: readonly Value[],
  frame: ListVector,
  context: Context,
): Value {
  let { attributes } = terms;
  if (attributeOf(terms, "predvars") === NULL) {
    const calls = variablesIn(terms).map((expression, index) => {
      const value = variables[index];
      const mayHaveState = expression.type === "language" && value.attributes !== null;
      return mayHaveState ? context.invoke("stats::makepredictcall", [value, expression]) : expression;
    });
    attributes = Attributes.with(attributes, "predvars", new Call(symbol("list"), calls));
  }
  const kinds = characterVector(
    frame.data.map((column) => kindOf(column, context)),
    namesAttribute(columnNames(frame)),
  );
  return withAttributes(terms, Attributes.with(attributes, "dataClasses", kinds));
}

export function kindOf(column: Value, context: Context): string {
  if (column.type === "logical" || column.type === "character") return column.type;
  if (isFactor(column)) return inherits(column, "ordered") ? "ordered" : "factor";
  const answer = context.dispatch("is.numeric", [column]);
  const isNumber =
    answer?.type === "logical" ? answer.at(0) : column.type === "double" || column.type === "integer";
  if (!isNumber) return "other";
  return isMatrix(column) ? `nmatrix.${extentsOf(column)[1]}` : "numeric";
}

/** The zero-based rows in which some atomic column has a missing value. */
export function incompleteRows(frame: ListVector): Int32Array {
  const rows = rowCountOf(frame);
  const gappy = frame.data.filter(isAtomic).filter((column) => hasMissing(column, false));
  if (gappy.length === 0) return allocateIntegers(0);
  const incomplete = allocateIntegers(rows);
  for (const column of gappy) {
    const missing = missingFlags(column);
    for (let start = 0; rows > 0 && start < missing.length; start += rows) {
      for (let row = 0; row < rows; row++) incomplete[row] |= missing[start + row];
    }
  }
  return maskPositions(incomplete, rows);
}

/** Taking rows strips a column of attributes such as a polynomial's constants, so they are put back. */
export function restoreColumns(reduced: ListVector, original: ListVector): ListVector {
  const columns = reduced.data.map((column, index) => {
    if (column === original.data[index]) return withoutTimes(column);
    const lost =
      withoutTimes(original.data[index]).attributes?.without("names", "dim", "dimnames")?.entries() ?? [];
    return lost.reduce(
      (restored, [name, value]) => withAttribute(restored, name, value),
      withoutTimes(column),
    );
  });
  return listVector(columns, reduced.attributes);
}

/** A time series that may have lost rows is no longer one. */
function withoutTimes(column: Value): Value {
  return inherits(column, "ts")
    ? withAttributes(column, column.attributes?.without("tsp", "class") ?? null)
    : column;
}
