/** Compiled arithmetic, comparison and logic. The operations themselves come from the tables in `ops/`. */

import { ARITHMETIC_OPERATORS, type ArithmeticOperator } from "../../ops/operators/arithmetic.ts";
import { COMPARISON_OPERATORS, type ComparisonOperator } from "../../ops/operators/comparison.ts";
import {
  type Call,
  type Environment,
  isCode,
  MAX_INTEGER,
  type Result,
  type Value,
} from "../../values/index.ts";
import { operandTruth, shortCircuitResult } from "../tree/control.ts";
import {
  arithmeticOperation,
  comparisonOperation,
  hasPlainArguments,
  unaryOperation,
} from "../tree/operators.ts";
import { type Finish, forEachNumber, type Operand, type Template, type Unit, withFastPaths } from "./unit.ts";

function operandsOf({ args }: Call, unit: Unit): [Operand, Operand] {
  const left = unit.expression(args[0]);
  let right = left;
  if (!isCode(args[1])) return [left, unit.expression(args[1])];
  unit.holding(left, () => {
    right = unit.expression(args[1]);
  });
  return [left, right];
}

function arithmetic(operator: ArithmeticOperator): Template {
  return (call, unit, target, use) => {
    if (!hasPlainArguments(call, 2)) return operator.name === "-" && minus(call, unit, target, use);
    const [left, right] = operandsOf(call, unit);
    const writePaths = (finish: Finish) =>
      forEachNumber(unit, left, (x, xIsInteger) =>
        forEachNumber(unit, right, (y, yIsInteger) => {
          const exact = `${unit.refer(operator.onDoubles)}(${x}, ${y})`;
          if (!xIsInteger || !yIsInteger || !operator.keepsIntegers) return unit.line(finish(exact));
          const whole = unit.temporary(exact);
          unit.line(
            `if (${whole} >= ${-MAX_INTEGER} && ${whole} <= ${MAX_INTEGER}) ${finish(`new ScalarInteger(${whole} | 0)`)}`,
          );
        }),
      );
    const general = unit.refer(arithmeticOperation(operator, call, unit.scope));
    withFastPaths(unit, target, writePaths, `${general}(${left.name}, ${right.name}, environment)`);
    unit.setVisibility(use, true);
    return true;
  };
}

function comparison(operator: ComparisonOperator): Template {
  return (call, unit, target, use) => {
    if (!hasPlainArguments(call, 2)) return false;
    const [left, right] = operandsOf(call, unit);
    const writePaths = (finish: Finish) =>
      forEachNumber(unit, left, (x) =>
        forEachNumber(unit, right, (y) => {
          unit.line(
            `if (${x} === ${x} && ${y} === ${y}) ${finish(`${unit.refer(operator.holds)}(${x}, ${y})`)}`,
          );
        }),
      );
    const general = unit.refer(comparisonOperation(operator, call, unit.scope));
    withFastPaths(unit, target, writePaths, `${general}(${left.name}, ${right.name}, environment)`);
    unit.setVisibility(use, true);
    return true;
  };
}

/** `sign` means the same in R and JavaScript for an operand of the JavaScript `type`. */
function prefix(sign: "-" | "!", type: "number" | "boolean"): Template {
  return (call, unit, target, use) => {
    if (!hasPlainArguments(call, 1)) return false;
    const { name } = unit.expression(call.args[0]);
    const general = unit.refer(unaryOperation(sign, call, unit.scope));
    unit.line(
      `${target} = typeof ${name} === "${type}" ? ${sign}${name} : ${general}(${name}, environment);`,
    );
    unit.setVisibility(use, true);
    return true;
  };
}

const minus = prefix("-", "number");

function shortCircuit(decisive: boolean): Template {
  return (call, unit, target, use) => {
    if (call.args.length !== 2) return false;
    const truthOf = (side: "x" | "y", code: Value) => {
      const { name } = unit.expression(code);
      const general = (operand: Result, environment: Environment) =>
        operandTruth(operand, side, call, unit.scope, environment);
      return unit.temporary(
        `typeof ${name} === "boolean" ? ${name} : ${unit.refer(general)}(${name}, environment)`,
      );
    };
    const x = truthOf("x", call.args[0]);
    unit.line(`if (${x} === ${decisive}) ${target} = ${decisive};`);
    unit.block("else", () => {
      const y = truthOf("y", call.args[1]);
      unit.line(
        `${target} = ${x} !== null && ${y} !== null ? ${y} : ${unit.refer(shortCircuitResult)}(${x}, ${y}, ${decisive});`,
      );
    });
    unit.setVisibility(use, true);
    return true;
  };
}

export const OPERATOR_TEMPLATES: Record<string, Template> = {
  ...Object.fromEntries(ARITHMETIC_OPERATORS.map((operator) => [operator.name, arithmetic(operator)])),
  ...Object.fromEntries(COMPARISON_OPERATORS.map((operator) => [operator.name, comparison(operator)])),
  "!": prefix("!", "boolean"),
  "&&": shortCircuit(false),
  "||": shortCircuit(true),
};
