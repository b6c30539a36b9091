import { type Context, isObject, lengthOf, type Value } from "../values/index.ts";
import { asDoubles } from "./coerce.ts";

/** `length(x)`, with dispatch. */
export function dispatchedLength(x: Value, context: Context): number {
  const length = isObject(x) ? context.dispatch("length", [x]) : undefined;
  return length === undefined ? lengthOf(x) : asDoubles(length, context)[0];
}
