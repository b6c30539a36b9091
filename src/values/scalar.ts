/** Scalars without attributes travel unboxed through the evaluator. NA never does. */
import { NA_INTEGER } from "./missing.ts";
import type { Result, Value } from "./value.ts";
import { type AnyVector, type AtomicVector, Vector } from "./vector.ts";

export class ScalarInteger {
  constructor(readonly value: number) {}
}

/** A number is a double, a boolean a logical and a string a character scalar. */
export type Scalar = number | boolean | string | ScalarInteger;

export function integer(value: number): ScalarInteger {
  return new ScalarInteger(value | 0);
}

/** Undefined for a value that is not unboxed. */
export function scalarTypeOf(result: Result): "logical" | "integer" | "double" | "character" | undefined {
  if (typeof result === "number") return "double";
  if (typeof result === "object") return result instanceof ScalarInteger ? "integer" : undefined;
  return typeof result === "string" ? "character" : "logical";
}

export function box(result: Scalar): AtomicVector;
export function box(result: Result): Value;
export function box(result: Result): Value {
  if (typeof result === "object") {
    return result instanceof ScalarInteger ? new Vector("integer", 1, null, null, result.value, 0) : result;
  }
  if (typeof result === "number") return new Vector("double", 1, null, null, result, 0);
  if (typeof result === "string") return new Vector("character", 1, [result], null, null, 0);
  return new Vector("logical", 1, null, null, result ? 1 : 0, 0);
}

/** An atomic vector's element, or undefined if it has no unboxed form or the vector is a list. */
export function scalarAt(vector: AnyVector, index: number): Scalar | undefined {
  const lazy = (vector.first ?? 0) + index * vector.step;
  switch (vector.type) {
    case "double": {
      if (vector.storage === null) return index === 0 ? (vector.first ?? 0) : lazy;
      const element = vector.storage[index];
      return element === element ? element : undefined;
    }
    case "integer": {
      const element = vector.storage === null ? lazy : vector.storage[index];
      return element === NA_INTEGER ? undefined : new ScalarInteger(element | 0);
    }
    case "logical": {
      const element = vector.storage === null ? lazy : vector.storage[index];
      return element === NA_INTEGER ? undefined : element !== 0;
    }
    case "character":
      return vector.data[index] ?? undefined;
    default:
      return undefined;
  }
}

export function unbox(result: Result): Result {
  if (result instanceof Vector && result.length === 1 && result.attributes === null) {
    return scalarAt(result, 0) ?? result;
  }
  return result;
}
