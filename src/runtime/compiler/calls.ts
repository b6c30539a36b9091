/** Compiled calls: the arguments are compiled, and a few builtins are applied to scalars on the spot. */
import {
  Builtin,
  type Call,
  Closure,
  DOTS,
  Environment,
  MISSING,
  NO_DOTS,
  type RFunction,
  RPromise,
  unbox,
  type Value,
  Vector,
} from "../../values/index.ts";

import { runFrame } from "../frames.ts";
import { codeOf, type FunctionCode } from "../function-code.ts";
import { Invocation, type Native, takesValues } from "../invocation.ts";
import { CallSite } from "../tree/calls.ts";
import { type Finish, SHORTCUTS } from "./shortcuts.ts";
import { type Operand, type Unit, type Use, withFastPaths } from "./unit.ts";
import { writeOptional } from "./variables.ts";

/** What the name of a function means at present, if that can be told without running any code. */
function expectedCallee(name: string, { sample }: Unit): RFunction | undefined {
  for (let holder = sample.holderOf(name); holder !== undefined; holder = holder.parent?.holderOf(name)) {
    const binding = holder.binding(name);
    const value = binding instanceof RPromise ? binding.value : binding;
    if (value instanceof Closure || value instanceof Builtin) return value;
  }
  return undefined;
}

function writePromise(code: Value, unit: Unit): string {
  if (code === MISSING || (code.type !== "symbol" && code.type !== "language"))
    return unit.refer(unbox(code));
  const evaluate = unit.function([], false, () =>
    unit.line(`return ${unit.expression(code, "result").name};`),
  );
  return `new RPromise(${unit.refer(code)}, environment, ${evaluate}, undefined, false)`;
}

function writeBuiltinCall(
  site: CallSite,
  callee: string,
  expected: Native,
  unit: Unit,
  target: string,
  use: Use,
): void {
  const { call } = site;
  const operands: Operand[] = [];
  const writeFrom = (index: number): void => {
    operands.push(writeOptional(call.args[index], unit));
    if (index + 1 < call.args.length) unit.holding(operands[index], () => writeFrom(index + 1));
  };
  if (call.args.length > 0) writeFrom(0);
  unit.setVisibility(use, true);
  const writePaths = (finish: Finish) => {
    const shortcut = SHORTCUTS.get(expected.name);
    if (
      shortcut === undefined ||
      call.names !== null ||
      expected !== unit.scope.interpreter.base.get(expected.name)
    )
      return;
    unit.block(`if (${callee} === ${unit.refer(expected)})`, () => shortcut(operands, unit, finish));
  };
  const values = operands.map(({ name }) => name);
  withFastPaths(unit, target, writePaths, `${unit.refer(site)}.applyTo(${callee}, [${values}], environment)`);
}

/** The slots of a new frame, if they can be written out: no `...`, and arguments that are sure to match. */
function slotsFor(call: Call, code: FunctionCode, args: readonly string[], unit: Unit): string | undefined {
  const { formals } = code.definition;
  const plan = code.matcher.plan(call.names, args.length);
  if (plan.conflict !== null || plan.leftovers.length > 0 || code.usesDispatchVariables) return undefined;
  if (call.args.some((argument) => argument === MISSING || unbox(argument) instanceof Vector))
    return undefined;
  const filled = plan.sources.map((source, formal) =>
    formal === formals.dotsIndex ? unit.refer(NO_DOTS) : source < 0 ? "undefined" : args[source],
  );
  const locals = new Array<string>(code.layout.slots.size - filled.length).fill("undefined");
  // The trailing hole gives the array the representation that `blankSlots` gives.
  return `[${[...filled, ...locals, ","].join(",")}]`;
}

function writeLazyCall(
  call: Call,
  callee: string,
  expected: RFunction | undefined,
  unit: Unit,
  target: string,
): void {
  const args = call.args.map((code) => unit.temporary(writePromise(code, unit)));
  const rest = `${unit.refer(call.names)}, ${unit.refer(call)}, environment, null`;
  const invocation = unit.temporary(
    `new ${unit.refer(Invocation)}(interpreter, ${callee}, [${args}], ${rest})`,
  );
  const code = expected?.type === "closure" ? codeOf(expected.definition, unit.scope.interpreter) : undefined;
  const slots = code && slotsFor(call, code, args, unit);
  if (code !== undefined && slots !== undefined) {
    unit.block(`if (${callee}.definition === ${unit.refer(code.definition)})`, () => {
      const lineage = `${unit.refer(code)}.lineageWithin(${callee}.environment)`;
      const frame = unit.temporary(
        `new ${unit.refer(Environment)}(${callee}.environment, ${unit.refer(code.layout)}, ${slots}, ${lineage})`,
      );
      code.matcher.plan(call.names, args.length).sources.forEach((source, formal) => {
        if (source >= 0 || formal === code.definition.formals.dotsIndex) return;
        unit.line(`${frame}.slots[${formal}] = ${unit.refer(code)}.defaultFor(${formal}, ${frame});`);
      });
      unit.line(`${target} = ${unit.refer(runFrame)}(${invocation}, ${frame}, ${unit.refer(code)});`);
    });
    unit.line("else");
  }
  unit.line(`${target} = ${invocation}.run();`);
}

/** More arguments than this are data, not code worth compiling. */
const MOST_ARGUMENTS = 16;

export function writeCall(call: Call, unit: Unit, target: string, use: Use): void {
  const site = new CallSite(call, unit.scope);
  const callee = unit.temporary(`${unit.refer(site)}.callee(environment)`);
  const general = `${target} = ${unit.refer(site)}.invoke(${callee}, environment);`;
  if (call.args.includes(DOTS) || call.args.length > MOST_ARGUMENTS) {
    unit.line(general);
    return;
  }
  const expected = expectedCallee(call.calleeName, unit);
  if (expected !== undefined && takesValues(expected)) {
    unit.block(`if (${callee} === ${unit.refer(expected)} || ${unit.refer(takesValues)}(${callee}))`, () =>
      writeBuiltinCall(site, callee, expected as Native, unit, target, use),
    );
  } else {
    unit.block(`if (!${unit.refer(takesValues)}(${callee}))`, () =>
      writeLazyCall(call, callee, expected, unit, target),
    );
  }
  unit.line(`else ${general}`);
}
