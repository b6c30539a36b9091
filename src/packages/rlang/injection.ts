/** Capturing arguments, and carrying out the `!!`, `!!!`, `{{ }}` and `:=` in them. */
import type { Invocation } from "../../builtin/index.ts";
import { elementAsValue } from "../../ops/coerce.ts";
import { dotsPosition, findDots } from "../../runtime/lookup.ts";
import { openQuosure, quosure } from "../../tables/masks.ts";
import {
  type Binding,
  box,
  Call,
  callOf,
  type Environment,
  isCallTo,
  isList,
  isObject,
  isVector,
  NULL,
  namesOf,
  RPromise,
  symbol,
  unbox,
  type Value,
  valueOfBinding,
} from "../../values/index.ts";

export type Entry = readonly [name: string, value: Value];

/** The operators that R binds tighter than `!`, but that `!!` is meant to bind tighter than. */
const PRECEDENCE = new Map([
  ...["<", ">", "<=", ">=", "==", "!="].map((name) => [name, 1] as const),
  ["+", 2],
  ["-", 2],
  ["*", 3],
  ["/", 3],
  [":", 5],
]);

function precedenceOf(code: Value): number {
  if (code.type !== "language" || code.args.length !== 2) return 0;
  return PRECEDENCE.get(code.calleeName) ?? (code.calleeName.startsWith("%") ? 4 : 0);
}

/** What follows this many `!`. */
export function afterBangs(code: Value, count: number): Value | undefined {
  if (count === 0) return code;
  return isCallTo(code, "!") && code.args.length === 1 ? afterBangs(code.args[0], count - 1) : undefined;
}

function joinOnLeft(outer: Call, right: Value): Call {
  const precedence = precedenceOf(right);
  if (right.type !== "language" || precedence === 0 || precedence > precedenceOf(outer))
    return new Call(outer.callee, [outer.args[0], right]);
  return new Call(right.callee, [joinOnLeft(outer, right.args[0]), right.args[1]]);
}

/** R reads `a - !!b - c` as `a - !!(b - c)`. This regroups it as `(a - (!!b)) - c`. */
function tightenBangs(code: Value): Value {
  const operand = afterBangs(code, 2);
  if (operand?.type === "language" && precedenceOf(operand) > 0) {
    const left = tightenBangs(callOf("!", callOf("!", operand.args[0])));
    return new Call(operand.callee, [left, operand.args[1]]);
  }
  if (code.type !== "language" || precedenceOf(code) === 0) return code;
  const right = tightenBangs(code.args[1]);
  return right === code.args[1] ? code : joinOnLeft(code, right);
}

function embraced(code: Value): string | undefined {
  const inner = isCallTo(code, "{") && code.args.length === 1 ? code.args[0] : NULL;
  const name = isCallTo(inner, "{") && inner.args.length === 1 ? inner.args[0] : NULL;
  return name.type === "symbol" ? name.name : undefined;
}

export function emptyEnvironment(call: Invocation): Environment {
  return call.interpreter.base.parent ?? call.interpreter.base;
}

/** The code of an argument and where it was written. An argument that was used already stands for its value. */
export function writtenAs(binding: Binding, call: Invocation): [Value, Environment] {
  if (!(binding instanceof RPromise) || binding.value !== undefined)
    return [box(valueOfBinding(binding)), emptyEnvironment(call)];
  const { expression, environment } = binding;
  const position = expression.type === "symbol" ? dotsPosition(expression.name) : 0;
  const forwarded = position > 0 ? findDots(environment)?.args[position - 1] : undefined;
  return forwarded === undefined ? [expression, environment] : writtenAs(forwarded, call);
}

export function variableNamed(name: string, frame: Environment, call: Invocation): Binding {
  const position = dotsPosition(name);
  const binding = position > 0 ? findDots(frame)?.args[position - 1] : frame.holderOf(name)?.binding(name);
  return binding ?? call.fail(`object '${name}' not found`);
}

export function captureVariable(name: string, frame: Environment, call: Invocation): Value {
  const [code, home] = writtenAs(variableNamed(name, frame, call), call);
  return quosure(inject(code, home, call), home);
}

/** The elements that `!!!` spreads out. */
export function splicedEntries(value: Value, call: Invocation): Entry[] {
  if (value === NULL) return [];
  if (isCallTo(value, "{")) return value.args.map((statement) => ["", statement]);
  if (!isVector(value)) return [["", value]];
  if (isObject(value) && !isList(value)) return splicedEntries(call.invoke("as.list", [value]), call);
  const names = namesOf(value);
  return Array.from({ length: value.length }, (_, index) => [
    names?.[index] ?? "",
    isList(value) ? value.data[index] : elementAsValue(value, index),
  ]);
}

/** The name that the left of `:=` stands for. */
export function definedName(code: Value, home: Environment, call: Invocation): string {
  if (code.type === "character") {
    const template = code.data[0] ?? "NA";
    return template.includes("{") ? String(unbox(call.invoke("rlang::englue", [template, home]))) : template;
  }
  const [name] = openQuosure(inject(code, home, call), home);
  const text = name.type === "symbol" ? name.name : unbox(name);
  return typeof text === "string" ? text : call.fail("The LHS of `:=` must be a string or a symbol.");
}

function injectArguments(code: Call, home: Environment, call: Invocation): Value {
  const entries = code.args.flatMap((argument, index): Entry[] => {
    const spliced = afterBangs(argument, 3);
    if (spliced) return splicedEntries(call.evaluate(spliced, home), call);
    return [[code.names?.[index] ?? "", inject(argument, home, call)]];
  });
  const callee = inject(code.callee, home, call);
  const unchanged =
    entries.length === code.args.length && entries.every(([, value], index) => value === code.args[index]);
  if (unchanged && callee === code.callee) return code;
  const names = entries.some(([name]) => name !== "") ? entries.map(([name]) => name) : null;
  const args = entries.map(([, value]) => value);
  return new Call(callee, args, names, code.attributes, code.position);
}

/** The code with every injection done. Code that has none is returned as it is, and keeps its caches. */
export function inject(written: Value, home: Environment, call: Invocation): Value {
  if (written.type !== "language" || isObject(written)) return written;
  const code = tightenBangs(written) as Call;
  const unquoted = afterBangs(code, 2);
  if (unquoted && afterBangs(code, 3)) return call.fail("Can't use `!!!` at top level.");
  if (unquoted) return call.evaluate(unquoted, home);
  const [first, second] = code.args;
  if (code.calleeName === "(" && afterBangs(tightenBangs(first), 2)) return inject(first, home, call);
  const name = embraced(code);
  if (name !== undefined) return captureVariable(name, home, call);
  const isPronoun = code.calleeName === "[[" && first === symbol(".data") && second?.type === "symbol";
  const column = isPronoun ? home.find(second.name) : undefined;
  return column?.type === "character" ? callOf("[[", first, column) : injectArguments(code, home, call);
}
