/** Compiles hot function bodies and loops. Whatever has no template is left to the tree. */
import {
  type AnyVector,
  type Call,
  type Environment,
  type Result,
  symbol,
  unbox,
  type Value,
} from "../../values/index.ts";
import type { Sentinel } from "../jumps.ts";
import { Lookup } from "../lookup.ts";
import { callNode } from "../tree/calls.ts";
import type { Scope, Step } from "../tree/scope.ts";
import { writeCall } from "./calls.ts";
import { CONTROL_TEMPLATES, writeConditionalLoop, writeTurns } from "./control.ts";
import { INDEXING_TEMPLATES } from "./indexing.ts";
import { OPERATOR_TEMPLATES } from "./operators.ts";
import { type Operand, type Template, Unit, type Use } from "./unit.ts";
import { writeRead } from "./variables.ts";

const TEMPLATES = new Map<string, Template>(
  Object.entries({ ...CONTROL_TEMPLATES, ...INDEXING_TEMPLATES, ...OPERATOR_TEMPLATES }),
);

/** The value of the call if its name no longer means base's function, and otherwise undefined. */
function diversion(call: Call, scope: Scope): (environment: Environment) => Result | undefined {
  const lookup = new Lookup(symbol(call.calleeName));
  const original = scope.interpreter.base.get(call.calleeName);
  const ordinary = callNode(call, scope);
  return (environment) => (lookup.function(environment) === original ? undefined : ordinary(environment));
}

function writeTreeStep(call: Call, unit: Unit, target: string): void {
  const step = unit.scope.step(call, { returns: unit.returns, loops: false });
  unit.line(`${target} = ${unit.refer(step)}(environment);`);
  if (unit.returns) unit.line(`if (${target} === RETURN) return RETURN;`);
}

function writeExpression(code: Value, unit: Unit, use: Use): Operand {
  if (code.type !== "language") {
    unit.setVisibility(use, true);
    if (code.type === "symbol") return writeRead(code, unit);
    const constant = unbox(code);
    return { name: unit.refer(constant), constant };
  }
  const target = unit.temporary();
  const template = TEMPLATES.get(code.calleeName);
  if (template !== undefined) {
    const diverted = `(${target} = ${unit.refer(diversion(code, unit.scope))}(environment))`;
    unit.block(`if (!${unit.refer(code.callee)}.shadowed || ${diverted} === undefined)`, () => {
      if (!template(code, unit, target, use)) writeTreeStep(code, unit, target);
    });
  } else if (unit.scope.hasForm(code.callee)) writeTreeStep(code, unit, target);
  else writeCall(code, unit, target, use);
  return { name: target };
}

/** Code for frames with the layout of `sample`. */
export function compileBody(body: Value, scope: Scope, sample: Environment): Step | undefined {
  const unit = new Unit(scope, sample, true, writeExpression);
  unit.isBody = true;
  return unit.finish(
    unit.function([], true, () => unit.line(`return ${unit.expression(body, "result").name};`)),
  );
}

/** Runs the rest of a loop. Only a `for` loop has a sequence, and an index to go on from. */
export type CompiledLoop = (
  environment: Environment,
  sequence?: AnyVector,
  start?: number,
) => Sentinel | undefined;

export function compileLoop(
  loop: Call,
  scope: Scope,
  sample: Environment,
  returns: boolean,
): CompiledLoop | undefined {
  const unit = new Unit(scope, sample, returns, writeExpression);
  const write = () =>
    loop.args.length === 3 ? writeTurns(loop, "sequence", "start", unit) : writeConditionalLoop(loop, unit);
  return unit.finish(unit.function(["sequence", "start"], returns, write));
}
