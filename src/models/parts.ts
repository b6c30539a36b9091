/** What a fitting function takes from a model frame. */
import type { Invocation } from "../builtin/index.ts";
import { coerce } from "../ops/coerce.ts";
import { extentsOf, isMatrix, marginOf } from "../ops/matrices.ts";
import { rowLabelVector } from "../tables/row-names.ts";
import {
  attributeOf,
  type Context,
  dimOf,
  fieldOf,
  isFactor,
  isNumeric,
  type ListVector,
  listVector,
  NULL,
  namesAttribute,
  rowCountOf,
  type Value,
  withAttribute,
  withAttributes,
} from "../values/index.ts";
import { categoriesOf } from "./contrasts.ts";
import { designMatrix } from "./design.ts";
import { columnNameOf, flagOf, variablesIn } from "./terms.ts";

export type ResponseType = "any" | "numeric" | "double";

export function responseOf(frame: ListVector, type: ResponseType, context: Context): Value {
  if (!flagOf(attributeOf(frame, "terms"), "response")) return NULL;
  let values = frame.data[0];
  if (type !== "any" && isFactor(values))
    context.warn(`using type = "${type}" with a factor response will be ignored`);
  else if (type !== "any") values = withAttributes(coerce(values, "double", context), values.attributes);
  if (values.attributes?.classes?.[0] === "AsIs") values = withAttribute(values, "class", NULL);
  if (dimOf(values) && extentsOf(values)[1] === 1)
    values = withAttributes(values, values.attributes?.without("dim", "dimnames") ?? null);
  if (rowCountOf(frame) === 0) return values;
  if (!isMatrix(values)) return withAttribute(values, "names", rowLabelVector(frame));
  if (marginOf(values, 0) !== NULL) return values;
  return withAttribute(values, "dimnames", listVector([rowLabelVector(frame), marginOf(values, 1)]));
}

/** The sum of the offset argument and every offset() term, or NULL. */
export function offsetOf(frame: ListVector, context: Context): Value {
  const positions = attributeOf(attributeOf(frame, "terms"), "offset");
  let total = fieldOf(frame, "(offset)") ?? NULL;
  for (const position of positions.type === "integer" ? positions.data : []) {
    total =
      total === NULL ? frame.data[position - 1] : context.invoke("+", [total, frame.data[position - 1]]);
  }
  return total === NULL || isNumber(total) ? total : context.fail("'offset' must be numeric");
}

const isNumber = (column: Value) => isNumeric(column) && column.type !== "logical" && !isFactor(column);

/** The levels of each factor among the predictors. */
export function predictorLevels(terms: Value, frame: ListVector, context: Context): Value {
  const predictors = variablesIn(terms).slice(flagOf(terms, "response") ? 1 : 0);
  const names: string[] = [];
  const found: Value[] = [];
  for (const name of predictors.map(columnNameOf)) {
    const column = fieldOf(frame, name) ?? NULL;
    const factor = column.type === "logical" ? undefined : categoriesOf(column, context);
    if (factor === undefined) continue;
    names.push(name);
    found.push(attributeOf(factor, "levels"));
  }
  return predictors.length === 0 ? NULL : listVector(found, namesAttribute(names));
}

export function partsOf(frame: ListVector, contrasts: Value, type: ResponseType, call: Invocation) {
  const terms = attributeOf(frame, "terms");
  const response = responseOf(frame, type, call);
  const weights = fieldOf(frame, "(weights)") ?? NULL;
  if (weights !== NULL && !isNumber(weights)) call.fail("'weights' must be a numeric vector");
  const offset = offsetOf(frame, call);
  const design = designMatrix(terms, frame, contrasts, call);
  return {
    terms,
    response,
    design,
    weights: withAttributes(weights, null),
    offset: extentsOf(offset)[1] > 1 ? offset : withAttributes(offset, null),
    contrasts: attributeOf(design, "contrasts"),
    xlevels: predictorLevels(terms, frame, call),
    "na.action": attributeOf(frame, "na.action"),
  };
}
