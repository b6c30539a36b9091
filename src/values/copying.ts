/** Making one value from another. */

import { Attributes, namesAttribute } from "./attributes.ts";
import { listVector } from "./constructors.ts";
import { RError } from "./errors.ts";
import { Closure } from "./functions.ts";
import { namesVectorOf } from "./inspection.ts";
import { Call } from "./language.ts";
import { S4Object } from "./objects.ts";
import { box } from "./scalar.ts";
import { hold, share } from "./sharing.ts";
import type { Result, Value } from "./value.ts";
import { type AnyVector, allocate, isList, type Storage, Vector, type VectorType } from "./vector.ts";

type Numbers = Float64Array | Int32Array | Uint8Array;

/** A private copy that can be changed. A list's elements are shared, not copied. */
export function copyVector<Copied extends AnyVector>(vector: Copied): Copied;
export function copyVector(vector: AnyVector): Vector<VectorType> {
  const { type, length, attributes, data } = vector;
  if (ArrayBuffer.isView(data)) {
    const copy = allocate(type, length, attributes);
    (copy.data as Numbers).set(data);
    return copy;
  }
  if (isList(vector)) for (const item of vector.data) hold(item);
  return new Vector(type, length, data.slice() as Storage[VectorType], attributes, null, 0);
}

/**
 * Lengthens, in place, a vector that nothing else holds. Room doubles, so appending one element at a time
 * is linear overall. The caller fills the new elements of an atomic vector and mends the attributes.
 */
export function growVector(vector: Vector<VectorType>, length: number): void {
  const { data } = vector;
  if (ArrayBuffer.isView(data)) {
    const cells = vector.type === "complex" ? 2 * length : length;
    if (vector.reserve === null || vector.reserve.length < cells) {
      vector.reserve = allocate(vector.type, Math.max(length, 2 * vector.length, 32)).data;
      (vector.reserve as Numbers).set(data);
    }
    vector.storage = (vector.reserve as Numbers).subarray(0, cells);
  } else {
    const filler = allocate(vector.type, length - vector.length).data;
    for (const item of filler) (data as unknown[]).push(item);
  }
  vector.length = length;
}

/** The same value with other attributes, in constant time. An environment is changed in place, as in R. */
export function withAttributes<Original extends Value>(
  value: Original,
  attributes: Attributes | null,
): Original;
export function withAttributes(value: Value, attributes: Attributes | null): Value {
  if (value.attributes === attributes) return value;
  switch (value.type) {
    case "NULL":
      throw new RError("attempt to set an attribute on NULL");
    case "symbol":
      throw new RError("cannot set attribute on a 'symbol' object");
    case "language":
      return new Call(value.callee, value.args, value.names, attributes, value.position);
    case "closure":
      return new Closure(value.definition, value.environment, attributes);
    case "builtin":
      return value.withAttributes(attributes);
    case "S4":
      return new S4Object(attributes);
    case "environment":
    case "externalptr":
      value.attributes = attributes;
      return value;
    default: {
      // The two vectors have one storage, so neither may change in place again.
      const { type, length, storage, first, step } = share(value);
      const twin = new Vector(type, length, storage, attributes, first, step);
      twin.spelling = value.spelling;
      return share(twin as AnyVector);
    }
  }
}

/** Sets or (for NULL) removes one attribute, unchecked. */
export function withAttribute<Original extends Value>(
  value: Original,
  name: string,
  entry: Result,
): Original {
  return withAttributes(value, Attributes.with(value.attributes, name, entry));
}

/** A named list written as a literal. Undefined fields are left out. */
export function namedList(fields: Record<string, Result | undefined>): Vector<"list"> {
  const names: string[] = [];
  const items: Value[] = [];
  for (const [name, field] of Object.entries(fields)) {
    if (field === undefined) continue;
    names.push(name);
    items.push(box(field));
  }
  return listVector(items, namesAttribute(names));
}

/** A vector's names as the only attribute of another, with no copy of them. */
export function onlyNames(value: Value): Attributes | null {
  const names = namesVectorOf(value);
  return names && Attributes.with(null, "names", withAttributes(names, null));
}
