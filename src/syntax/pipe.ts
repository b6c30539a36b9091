/** The native pipe, which the parser rewrites into an ordinary call. */
import { Call, isList, type Position, RSymbol, type Value } from "../values/index.ts";
import { binaryOperator } from "./operators.ts";
import { invalidCode } from "./syntax-error.ts";

/** The token `_`. It is not interned, so it differs from the name written in backticks. */
export const PLACEHOLDER = new RSymbol("_");

const EXTRACTORS = new Set(["$", "@", "[", "[["]);
const SYNTAX = new Set([...EXTRACTORS, ..."function if for while repeat break next return ( { !".split(" ")]);

export function hasPlaceholder(value: Value): boolean {
  if (value.type === "language") return hasPlaceholder(value.callee) || value.args.some(hasPlaceholder);
  return isList(value) ? value.data.some(hasPlaceholder) : value === PLACEHOLDER;
}

/** `_$a[1]` with the input in place of `_`, or undefined if the code is no such chain. */
function fillExtraction(code: Value, input: Value): Value | undefined {
  if (code.type !== "language" || !EXTRACTORS.has(code.calleeName) || code.args.length === 0)
    return undefined;
  const head = code.args[0] === PLACEHOLDER ? input : fillExtraction(code.args[0], input);
  return head && new Call(code.callee, code.args.with(0, head), code.names, null, code.position);
}

/** `input |> target`, where the target begins at `offset`. */
export function pipeInto(input: Value, target: Value, offset: number, position: Position): Value {
  const rejection = (kind: string, summary: string) => invalidCode(position.source, offset, kind, summary);
  if (target.type !== "language") {
    throw rejection("RHSnotFnCall", "The pipe operator requires a function call as RHS");
  }
  const { callee, calleeName, args, names } = target;
  const extraction = fillExtraction(target, input);
  if (extraction !== undefined) return extraction;
  if (hasPlaceholder(callee)) {
    throw rejection("placeholderInRHSFn", "pipe placeholder cannot be used in the RHS function");
  }
  const slot = args.indexOf(PLACEHOLDER);
  if (slot >= 0) {
    if (!names?.[slot])
      throw rejection("placeholderNotNamed", "pipe placeholder can only be used as a named argument");
    if (args.includes(PLACEHOLDER, slot + 1)) {
      throw rejection("tooManyPlaceholders", "pipe placeholder may only appear once");
    }
    return new Call(callee, args.with(slot, input), names, null, position);
  }
  if (SYNTAX.has(calleeName) || (binaryOperator(calleeName) && calleeName[0] !== "%")) {
    throw rejection("unsupportedInPipe", `function '${calleeName}' not supported in RHS call of a pipe`);
  }
  return new Call(callee, [input, ...args], names && ["", ...names], null, position);
}
