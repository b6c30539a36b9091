/** Compiled calls: the arguments are compiled, and a few builtins are applied to scalars on the spot. */
import {
  type Call,
  DOTS,
  Environment,
  isCode,
  MISSING,
  NO_DOTS,
  promiseOf,
  type RFunction,
  unbox,
  type Value,
  Vector,
} from "../../values/index.ts";

import { runFrame } from "../frames.ts";
import { codeOf, type FunctionCode } from "../function-code.ts";
import { type Entry, Invocation, Native, takesValues } from "../invocation.ts";
import { CallSite, MOST_ARGUMENTS } from "../tree/calls.ts";
import { expectedCallee } from "./expectation.ts";
import { compileNumericCall } from "./numeric/call.ts";
import { SHORTCUTS } from "./shortcuts.ts";
import { type Finish, type Operand, type Unit, type Use, withFastPaths } from "./unit.ts";
import { writeOptional } from "./variables.ts";

function writePromise(code: Value, unit: Unit): string {
  if (!isCode(code)) return unit.refer(unbox(code));
  const evaluate = unit.function([], false, () =>
    unit.line(`return ${unit.expression(code, "result").name};`),
  );
  return `${unit.refer(promiseOf)}(${unit.refer(code)}, environment, ${evaluate})`;
}

function writeBuiltinCall(site: CallSite, builtin: Native, unit: Unit, target: string, use: Use): void {
  const { call } = site;
  const operands: Operand[] = [];
  const writeFrom = (index: number): void => {
    operands.push(writeOptional(call.args[index], unit));
    const rest = () => index + 1 < call.args.length && writeFrom(index + 1);
    if (call.args.slice(index + 1).some(isCode)) unit.holding(operands[index], rest);
    else rest();
  };
  if (call.args.length > 0) writeFrom(0);
  unit.setVisibility(use, true);
  const isBase = call.names === null && builtin === site.interpreter.base.get(builtin.name);
  const writePaths = (finish: Finish) => isBase && SHORTCUTS.get(builtin.name)?.(operands, unit, finish);
  const passed = [unit.refer(site), "environment", "null", ...operands.map(({ name }) => name)];
  const entry = builtin.entryFor(call);
  const awaited = unit.refer(new AwaitedEntry(builtin));
  withFastPaths(unit, target, writePaths, `${entry ? unit.refer(entry) : `${awaited}.entry`}(${passed})`);
}

/** Stands in for the entry of a builtin that is not yet busy enough to have one. */
class AwaitedEntry {
  constructor(private readonly builtin: Native) {}

  entry: Entry = (site, caller, method, ...values) => {
    this.entry = this.builtin.entryFor(site.call) ?? this.entry;
    return site.applyTo(this.builtin, values, caller, method);
  };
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

function writeGeneralCall(call: Call, unit: Unit, target: string, use: Use): void {
  const site = new CallSite(call, unit.scope);
  const callee = unit.temporary(`${unit.refer(site)}.callee(environment)`);
  const general = `${target} = ${unit.refer(site)}.runWith(${callee}, environment);`;
  if (call.args.includes(DOTS) || call.args.length > MOST_ARGUMENTS) {
    unit.line(general);
    return;
  }
  const expected = expectedCallee(call.calleeName, unit.sample);
  if (expected instanceof Native && (!expected.isLazy || expected.entryFor(call))) {
    unit.block(`if (${callee} === ${unit.refer(expected)})`, () =>
      writeBuiltinCall(site, expected, unit, target, use),
    );
  } else {
    unit.block(`if (!${unit.refer(takesValues)}(${callee}))`, () =>
      writeLazyCall(call, callee, expected, unit, target),
    );
  }
  unit.line(`else ${general}`);
}

export function writeCall(call: Call, unit: Unit, target: string, use: Use): void {
  const isClosure = expectedCallee(call.calleeName, unit.sample)?.type === "closure";
  const numeric = isClosure ? compileNumericCall(call, unit.sibling()) : undefined;
  if (numeric === undefined) {
    writeGeneralCall(call, unit, target, use);
    return;
  }
  const attempt = `(${target} = ${unit.refer(numeric)}.run(environment))`;
  unit.block(`if (--${unit.refer(numeric)}.pause < 0 && ${attempt} !== undefined)`, () =>
    unit.setVisibility(use, true),
  );
  unit.block("else", () => writeGeneralCall(call, unit, target, use));
}
