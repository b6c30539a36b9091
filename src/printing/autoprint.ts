import type { Context, Value } from "../values/index.ts";

/** Prints a value as the top level does: an S4 object by `show`, and any other by `print`. */
export function autoprint(value: Value, context: Context): void {
  context.invoke(value.attributes?.isS4 ? "methods::show" : "print", [value]);
}
