/** Tidy evaluation: quosures, which are code with its environment, and masks, which put columns in scope. */

import { elementAsValue } from "../ops/coerce.ts";
import type { Invocation } from "../runtime/invocation.ts";
import {
  attributeOf,
  attributesOf,
  Call,
  characterVector,
  Environment,
  inherits,
  isList,
  isVector,
  Lineage,
  listVector,
  namesOf,
  type Result,
  symbol,
  unbox,
  type Value,
} from "../values/index.ts";

const QUOSURE_CLASS = ["quosure", "formula"];
const MASK = ".__mask__";

export function isQuosure(value: Value): boolean {
  return value.type === "language" && inherits(value, "quosure");
}

export function quosure(code: Value, environment: Environment): Value {
  if (isQuosure(code)) return code;
  environment.captured = true;
  const attributes = attributesOf({
    class: characterVector([...QUOSURE_CLASS]),
    ".Environment": environment,
  });
  return new Call(symbol("~"), [code], null, attributes);
}

/** The code of a quosure and where it belongs. Other code belongs in `fallback`. */
export function openQuosure(value: Value, fallback: Environment): [Value, Environment] {
  if (value.type !== "language" || !isQuosure(value)) return [value, fallback];
  const home = attributeOf(value, ".Environment");
  return openQuosure(value.args[0], home.type === "environment" ? home : fallback);
}

export function maskOfColumns(data: Value): Environment {
  const mask = Environment.create(null);
  if (!isVector(data)) return mask;
  namesOf(data)?.forEach((name, index) => {
    if (name && !mask.has(name))
      mask.bind(name, isList(data) ? data.data[index] : elementAsValue(data, index));
  });
  return mask;
}

export function maskInScope(scope: Environment): Environment | undefined {
  const mask = scope.find(MASK);
  return mask?.type === "environment" ? mask : undefined;
}

/**
 * Where masked code runs: it sees the mask's variables, then those of `home`. One mask serves quosures from
 * many homes, so each gets a view that shares the mask's slots. Assignments stay out of the mask.
 */
export function maskedScope(mask: Environment, home: Environment, call: Invocation): Environment {
  const view = new Environment(home, mask.lastingLayout(), mask.slots, new Lineage());
  view.traits = mask.traits;
  view.captured = true;
  const scope = Environment.create(view);
  scope.bind(MASK, mask);
  scope.bind("~", call.interpreter.packages.functionNamed("rlang:::.maskedTilde"));
  scope.bind(".data", listVector([mask], attributesOf({ class: "rlang_data_pronoun" })));
  scope.bind(".env", listVector([home], attributesOf({ class: "rlang_ctxt_pronoun" })));
  return scope;
}

/** Evaluates a quosure, or bare code that belongs in `fallback`. */
export function evaluateMasked(
  code: Value,
  mask: Environment,
  fallback: Environment,
  call: Invocation,
): Result {
  const [bare, home] = openQuosure(code, fallback);
  call.interpreter.visible = true;
  if (bare.type !== "language" && bare.type !== "symbol") return unbox(bare);
  return call.onStack(maskedScope(mask, home, call), (scope) => call.interpreter.evaluate(bare, scope));
}
