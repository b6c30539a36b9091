/** Compiled blocks, branches, loops and exits, which become JavaScript's own. */
import {
  type Call,
  DOTS,
  type Environment,
  NULL,
  type Result,
  type RSymbol,
  type Value,
} from "../../values/index.ts";
import { BREAK } from "../jumps.ts";
import { switchSelector, truthOf } from "../tree/control.ts";
import { caughtExit, itemAt, sequenceOf } from "../tree/loops.ts";
import { compileNumericLoop, FINISHED } from "./numeric/loop.ts";
import { CHECKPOINT, type Template, type Unit, type Use } from "./unit.ts";
import { writeStore } from "./variables.ts";

function writeTest(code: Value, call: Call, unit: Unit): string {
  const { name } = unit.expression(code);
  const general = (test: Result, environment: Environment) => truthOf(test, call, unit.scope, environment);
  return `(typeof ${name} === "boolean" ? ${name} : ${unit.refer(general)}(${name}, environment))`;
}

function writeInvisibleNull(unit: Unit, target: string, use: Use): void {
  if (use !== "effect") unit.line(`${target} = ${unit.refer(NULL)};`);
  unit.setVisibility(use, false);
}

const block: Template = ({ args }, unit, target, use) => {
  for (const statement of args.slice(0, -1)) unit.into(target, statement, "effect");
  unit.into(target, args.at(-1) ?? NULL, use);
  return true;
};

const parentheses: Template = ({ args }, unit, target, use) => {
  if (args.length !== 1 || args[0] === DOTS) return false;
  unit.into(target, args[0], "value");
  unit.setVisibility(use, true);
  return true;
};

const branch: Template = (call, unit, target, use) => {
  const [test, yes, no] = call.args;
  if (yes === undefined) return false;
  unit.block(`if ${writeTest(test, call, unit)}`, () => unit.into(target, yes, use));
  unit.block("else", () => (no ? unit.into(target, no, use) : writeInvisibleNull(unit, target, use)));
  return true;
};

const switchTemplate: Template = (call, unit, target, use) => {
  if (call.args.length === 0 || call.args.includes(DOTS)) return false;
  const { name } = unit.expression(call.args[0]);
  unit.block(`switch (${unit.refer(switchSelector(call, unit.scope))}(${name}, environment))`, () => {
    call.args.forEach((alternative, index) => {
      unit.line(`case ${index}:`);
      if (index === 0) writeInvisibleNull(unit, target, use);
      else unit.into(target, alternative, use);
      unit.line("break;");
    });
  });
  return true;
};

/** `writeStart` writes what begins each turn, and may leave the loop by its label. */
function writeLoop(head: string, body: Value, unit: Unit, writeStart: (label: string) => void): void {
  const outer = unit.loop;
  const label = unit.freshName();
  unit.block(`${label}: ${head}`, () => {
    unit.line(CHECKPOINT);
    writeStart(label);
    unit.loop = label;
    unit.block("try", () => unit.into("", body, "effect"));
    unit.line(
      `catch (thrown) { if (${unit.refer(caughtExit)}(thrown, environment) === ${unit.refer(BREAK)}) break; }`,
    );
  });
  unit.loop = outer;
}

/** Lets the loop go on as plain numbers for as long as it can. `index` is then the turn to take here. */
function writeNumericAttempt(loop: Call, sequence: string, index: string, label: string, unit: Unit): void {
  const numeric = compileNumericLoop(loop, unit.sibling());
  if (numeric === undefined) return;
  unit.block(`if (--${unit.refer(numeric)}.pause < 0)`, () => {
    unit.line(`${index} = ${unit.refer(numeric)}.run(environment, ${sequence}, ${index});`);
    unit.line(`if (${index} === ${FINISHED}) break ${label};`);
  });
}

/** The turns of a `for` loop from the index `start` on. */
export function writeTurns(call: Call, sequence: string, start: string, unit: Unit): void {
  const [variable, , body] = call.args;
  const index = unit.freshName();
  const isRange = unit.temporary(`${sequence}.type === "integer" && ${sequence}.storage === null`);
  const first = unit.temporary(`${sequence}.first | 0`);
  const step = unit.temporary(`${sequence}.step | 0`);
  writeLoop(
    `for (let ${index} = ${start}; ${index} < ${sequence}.length; ${index}++)`,
    body,
    unit,
    (label) => {
      writeNumericAttempt(call, sequence, index, label, unit);
      const item = unit.temporary(
        `${isRange} ? new ScalarInteger((${first} + ${index} * ${step}) | 0) : ${unit.refer(itemAt)}(${sequence}, ${index})`,
      );
      writeStore((variable as RSymbol).name, item, unit);
    },
  );
}

const forLoop: Template = (call, unit, target, use) => {
  const [variable, sequenceCode] = call.args;
  if (call.args.length !== 3 || variable.type !== "symbol") return false;
  const toSequence = (result: Result, environment: Environment) =>
    sequenceOf(result, call, unit.scope, environment);
  const sequence = unit.temporary(
    `${unit.refer(toSequence)}(${unit.expression(sequenceCode).name}, environment)`,
  );
  unit.block(`if (${sequence}.length === 0)`, () => writeStore(variable.name, unit.refer(NULL), unit));
  unit.holding({ name: sequence }, () => writeTurns(call, sequence, "0", unit));
  writeInvisibleNull(unit, target, use);
  return true;
};

export function writeConditionalLoop(call: Call, unit: Unit): void {
  writeLoop("for (;;)", call.args[call.args.length - 1], unit, (label) => {
    writeNumericAttempt(call, "null", unit.temporary("0"), label, unit);
    if (call.args.length > 1) unit.line(`if (!${writeTest(call.args[0], call, unit)}) break ${label};`);
  });
}

const conditionalLoop: Template = (call, unit, target, use) => {
  if (call.args.length === 0) return false;
  writeConditionalLoop(call, unit);
  writeInvisibleNull(unit, target, use);
  return true;
};

function loopExit(statement: "break" | "continue"): Template {
  return (_call, unit) => {
    if (unit.loop !== null) unit.line(`${statement} ${unit.loop};`);
    return unit.loop !== null;
  };
}

const returnTemplate: Template = ({ args }, unit) => {
  if (!unit.returns || args.length > 1) return false;
  const { name } = unit.expression(args[0] ?? NULL, "result");
  unit.line(unit.isBody ? `return ${name};` : `interpreter.returned = ${name}; return RETURN;`);
  return true;
};

export const CONTROL_TEMPLATES: Record<string, Template> = {
  "{": block,
  "(": parentheses,
  if: branch,
  switch: switchTemplate,
  for: forLoop,
  while: conditionalLoop,
  repeat: conditionalLoop,
  break: loopExit("break"),
  next: loopExit("continue"),
  return: returnTemplate,
};
