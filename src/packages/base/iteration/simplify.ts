/** Turning the results of repeated calls into a vector, matrix or array. */
import type { Invocation } from "../../../builtin/index.ts";
import { combine } from "../../../ops/combine.ts";
import {
  allocateDoubles,
  attributeOf,
  box,
  characterVector,
  dimnamesOf,
  dimOf,
  doubleVector,
  lengthOf,
  listVector,
  NULL,
  namesAttribute,
  namesOf,
  type Result,
  ScalarInteger,
  shapeAttributes,
  type Value,
  withAttributes,
} from "../../../values/index.ts";

type Labels = readonly (string | null)[] | null;

/** All the results end to end, with no attributes. */
export function stack(results: readonly Result[], call: Invocation): Value {
  if (results.length > 0 && results.every((result) => typeof result === "number")) {
    const doubles = allocateDoubles(results.length);
    doubles.set(results);
    return doubleVector(doubles);
  }
  return combine(
    results.map((result) => box(result)),
    null,
    { recursive: false, useNames: false },
    call,
  );
}

const countOf = (result: Result) => (typeof result === "object" ? lengthOf(box(result)) : 1);
const isBare = (result: Result) => typeof result !== "object" || result instanceof ScalarInteger;
const labelVector = (labels: Labels) => (labels ? characterVector(labels.slice()) : NULL);

/** Undefined if the results differ in length. With `higher`, matrices stack into an array. */
export function simplify(
  results: readonly Result[],
  names: Labels,
  higher: boolean,
  call: Invocation,
): Value | undefined {
  if (results.length === 0) return undefined;
  if (results.every(isBare)) return withAttributes(stack(results, call), namesAttribute(names));
  const length = countOf(results[0]);
  if (length === 0 || results.some((result) => countOf(result) !== length)) return undefined;
  const first = box(results[0]);
  if (length === 1) {
    const list = listVector(
      results.map((result) => box(result)),
      namesAttribute(names),
    );
    const flat = call.invoke("unlist", [list, false]);
    return lengthOf(flat) === results.length ? flat : undefined;
  }
  const all = stack(results, call);
  if (lengthOf(all) !== length * results.length) return undefined;
  const dim = higher ? dimOf(first) : null;
  const isArray = dim !== null && results.every((result) => dimOf(box(result))?.join() === dim.join());
  const inner = isArray ? Array.from(dim, (_, axis) => dimnamesOf(first, axis)) : [namesOf(first)];
  const axisNames = isArray ? namesOf(attributeOf(first, "dimnames")) : null;
  const labels = [...inner, names];
  const dimnames = labels.some(Boolean)
    ? listVector(labels.map(labelVector), namesAttribute(axisNames && [...axisNames, ""]))
    : NULL;
  return withAttributes(all, shapeAttributes([...(isArray ? dim : [length]), results.length], dimnames));
}
