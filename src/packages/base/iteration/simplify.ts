/** Turning the results of repeated calls into a vector, matrix or array. */
import type { Invocation } from "../../../builtin/index.ts";
import { concatenate } from "../../../ops/combine.ts";
import { scalarNumber } from "../../../ops/operators/arithmetic.ts";
import {
  allocate,
  allocateArray,
  attributeOf,
  box,
  characterVector,
  dimnamesOf,
  dimOf,
  lengthOf,
  listVector,
  NULL,
  namesAttribute,
  namesOf,
  type Result,
  scalarTypeOf,
  shapeAttributes,
  type Value,
  withAttributes,
} from "../../../values/index.ts";

type Labels = readonly (string | null)[] | null;

export function boxEach(results: readonly Result[]): Value[] {
  const values = allocateArray<Value>(results.length, NULL);
  for (let index = 0; index < results.length; index++) values[index] = box(results[index]);
  return values;
}

/** Undefined unless the results are unboxed scalars of one type, as they mostly are. */
function stackScalars(results: readonly Result[]): Value | undefined {
  const type = results.length > 0 ? scalarTypeOf(results[0]) : undefined;
  if (type === undefined) return undefined;
  for (let index = 1; index < results.length; index++)
    if (scalarTypeOf(results[index]) !== type) return undefined;
  if (type === "character") return characterVector(results.slice() as string[]);
  const stacked = allocate(type, results.length);
  const { data } = stacked;
  for (let index = 0; index < results.length; index++) data[index] = scalarNumber(results[index]) ?? 0;
  return stacked;
}

/** All the results end to end, with no attributes. */
export function stack(results: readonly Result[], call: Invocation): Value {
  return stackScalars(results) ?? concatenate(boxEach(results), call);
}

const countOf = (result: Result) => (typeof result === "object" ? lengthOf(box(result)) : 1);
const labelVector = (labels: Labels) => (labels ? characterVector(labels.slice()) : NULL);

/** Undefined if the results differ in length. With `higher`, matrices stack into an array. */
export function simplify(
  results: readonly Result[],
  names: Labels,
  higher: boolean,
  call: Invocation,
): Value | undefined {
  if (results.length === 0) return undefined;
  const scalars = stackScalars(results);
  if (scalars !== undefined) return withAttributes(scalars, namesAttribute(names));
  const length = countOf(results[0]);
  if (length === 0 || results.some((result) => countOf(result) !== length)) return undefined;
  const first = box(results[0]);
  if (length === 1) {
    const list = listVector(boxEach(results), namesAttribute(names));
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
