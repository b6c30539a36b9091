/** Making vectors. Each constructor takes over the array it is given, so do not use that array again. */

import type { Attributes } from "./attributes.ts";
import { MAX_INTEGER } from "./missing.ts";
import type { Value } from "./value.ts";
import {
  allocate,
  type CharacterVector,
  type Complex,
  type ComplexVector,
  type DoubleVector,
  type Element,
  type IntegerVector,
  type ListType,
  type LogicalVector,
  type RawVector,
  Vector,
  type VectorOf,
  type VectorType,
} from "./vector.ts";

/** A vector whose element at each index is `element(index)`, with `null` for NA. */
export function generate<Type extends VectorType>(
  type: Type,
  length: number,
  element: (index: number) => Element[Type],
  attributes: Attributes | null = null,
): VectorOf<Type> {
  const vector: VectorOf<Type> = allocate(type, length, attributes);
  for (let index = 0; index < length; index++) vector.put(index, element(index));
  return vector;
}

export function logicalVector(
  data: Int32Array | readonly (boolean | null)[],
  attributes: Attributes | null = null,
): LogicalVector {
  if (data instanceof Int32Array) return new Vector("logical", data.length, data, attributes, null, 0);
  return generate("logical", data.length, (index) => data[index], attributes);
}

export function integerVector(
  data: Int32Array | readonly (number | null)[],
  attributes: Attributes | null = null,
): IntegerVector {
  if (data instanceof Int32Array) return new Vector("integer", data.length, data, attributes, null, 0);
  return generate("integer", data.length, (index) => data[index], attributes);
}

export function doubleVector(
  data: Float64Array | readonly (number | null)[],
  attributes: Attributes | null = null,
): DoubleVector {
  if (data instanceof Float64Array) return new Vector("double", data.length, data, attributes, null, 0);
  return generate("double", data.length, (index) => data[index], attributes);
}

export function complexVector(
  data: Float64Array | readonly (Complex | null)[],
  attributes: Attributes | null = null,
): ComplexVector {
  if (data instanceof Float64Array) return new Vector("complex", data.length / 2, data, attributes, null, 0);
  return generate("complex", data.length, (index) => data[index], attributes);
}

export function characterVector(
  data: (string | null)[],
  attributes: Attributes | null = null,
): CharacterVector {
  return new Vector("character", data.length, data, attributes, null, 0);
}

export function rawVector(data: Uint8Array, attributes: Attributes | null = null): RawVector {
  return new Vector("raw", data.length, data, attributes, null, 0);
}

/** A list, expression vector or pairlist. */
export function listOfType(type: ListType, items: readonly Value[], attributes: Attributes | null = null) {
  for (const item of items) if (item instanceof Vector) item.holders++;
  return new Vector(type, items.length, items, attributes, null, 0) as VectorOf<ListType>;
}

export function listVector(items: readonly Value[], attributes: Attributes | null = null): Vector<"list"> {
  return listOfType("list", items, attributes) as Vector<"list">;
}

/** `first`, `first + step`, ... without storage until `data` is read. Integer when every element fits. */
export function rangeVector(first: number, length: number, step: 1 | -1 = 1): IntegerVector | DoubleVector {
  const last = first + (length - 1) * step;
  const fits = Number.isInteger(first) && Math.abs(first) <= MAX_INTEGER && Math.abs(last) <= MAX_INTEGER;
  return fits
    ? new Vector("integer", length, null, null, first | 0, step)
    : new Vector("double", length, null, null, first, step);
}

/** A length-one NA. */
export function missingScalar<Type extends "logical" | "integer" | "double" | "complex" | "character">(
  type: Type,
): VectorOf<Type> {
  return generate(type, 1, () => null);
}
