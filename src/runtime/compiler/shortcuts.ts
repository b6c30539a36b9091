/** What compiled code does on the spot, with no call, when some of base's functions get plain arguments. */

import { MATH_FUNCTIONS } from "../../ops/operators/math.ts";
import { allocateDoubles, allocateIntegers, MAX_INTEGER, MISSING, NULL } from "../../values/index.ts";
import { type Finish, forEachNumber, isPlainVector, type Operand, type Unit } from "./unit.ts";

type Shortcut = (operands: readonly Operand[], unit: Unit, finish: Finish) => void;

const isInteger = ({ name }: Operand) => `${name}?.constructor === ScalarInteger`;
const isDouble = ({ name }: Operand) => `typeof ${name} === "number"`;
const isNumber = (operand: Operand) => `(${isDouble(operand)} || ${isInteger(operand)})`;
const numberOf = (operand: Operand) => `(${isDouble(operand)} ? ${operand.name} : ${operand.name}.value)`;
const all = (operands: readonly Operand[], test: (operand: Operand) => string) =>
  operands.map(test).join(" && ");

/** A shortcut for calls with one argument. */
function unary(write: (x: string, unit: Unit, finish: Finish) => string): Shortcut {
  return (operands, unit, finish) => {
    if (operands.length === 1) unit.line(write(operands[0].name, unit, finish));
  };
}

function extreme(name: "min" | "max"): Shortcut {
  return (operands, unit, finish) => {
    if (operands.length === 0) return;
    const best = `Math.${name}(${operands.map(numberOf)})`;
    unit.line(`if (${all(operands, isInteger)}) ${finish(`new ScalarInteger(${best} | 0)`)}`);
    unit.line(`if (${all(operands, isNumber)}) ${finish(best)}`);
  };
}

const combining: Shortcut = (operands, unit, finish) => {
  if (operands.length < 2) return;
  for (const [test, type, allocator] of [
    [isInteger, "integer", allocateIntegers],
    [isNumber, "double", allocateDoubles],
  ] as const) {
    unit.block(`if (${all(operands, test)})`, () => {
      const data = unit.temporary(`${unit.refer(allocator)}(${operands.length})`);
      for (const [index, operand] of operands.entries())
        unit.line(`${data}[${index}] = ${numberOf(operand)};`);
      unit.line(finish(`new Vector("${type}", ${operands.length}, ${data}, null, null, 0)`));
    });
  }
};

function extent(axis: 0 | 1): Shortcut {
  return unary((x, _unit, finish) => {
    const rows = `${x}.attributes.rows`;
    const count = axis === 0 ? rows : `${x}.length / ${rows}`;
    return `if (${isPlainVector(x)} && ${x}.attributes?.rows > 0) ${finish(`new ScalarInteger((${count}) | 0)`)}`;
  });
}

function mathematical(name: string, onDouble: (x: number) => number): Shortcut {
  return (operands, unit, finish) => {
    if (operands.length !== 1) return;
    forEachNumber(unit, operands[0], (number, isWhole) => {
      const result = unit.temporary(`${unit.refer(onDouble)}(${number})`);
      unit.line(
        `if (${result} === ${result}) ${finish(isWhole && name === "abs" ? `new ScalarInteger(${result})` : result)}`,
      );
    });
  };
}

function onTruths(operator: "&&" | "||"): Shortcut {
  return (operands, unit, finish) => {
    if (operands.length !== 2) return;
    const areTruths = all(operands, ({ name }) => `typeof ${name} === "boolean"`);
    unit.line(`if (${areTruths}) ${finish(`${operands[0].name} ${operator} ${operands[1].name}`)}`);
  };
}

export const SHORTCUTS: ReadonlyMap<string, Shortcut> = new Map([
  ...[...MATH_FUNCTIONS.values()].map(({ name, onDouble }) => [name, mathematical(name, onDouble)] as const),
  ["min", extreme("min")],
  ["max", extreme("max")],
  ["&", onTruths("&&")],
  ["|", onTruths("||")],
  ["c", combining],
  ["nrow", extent(0)],
  ["ncol", extent(1)],
  [
    "length",
    unary(
      (x, _unit, finish) =>
        `if (typeof ${x} !== "object") ${finish("new ScalarInteger(1)")}
     if (${isPlainVector(x)} && ${x}.length <= ${MAX_INTEGER}) ${finish(`new ScalarInteger(${x}.length | 0)`)}`,
    ),
  ],
  [
    "is.null",
    unary(
      (x, unit, finish) => `if (${x} !== ${unit.refer(MISSING)}) ${finish(`${x} === ${unit.refer(NULL)}`)}`,
    ),
  ],
  [
    "is.na",
    unary(
      (x, _unit, finish) =>
        `if (typeof ${x} !== "object" || ${x}.constructor === ScalarInteger) ${finish(`${x} !== ${x}`)}`,
    ),
  ],
]);
