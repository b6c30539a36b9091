/** Replacing the dots in formulas. */
import { Call, callOf, isCallTo, type Value } from "../values/index.ts";
import { DOT } from "./expansion.ts";

/** The model operators, from the loosest to the tightest. */
const BINDING = new Map([
  ["+", 1],
  ["-", 1],
  ["*", 2],
  ["/", 2],
  ["%in%", 3],
  [":", 4],
  ["^", 5],
]);

function bindingOf(expression: Value): number | undefined {
  return expression.type === "language" ? BINDING.get(expression.calleeName) : undefined;
}

export function sumOf(operands: readonly Value[]): Value {
  return operands.reduce((sum, operand) => callOf("+", sum, operand));
}

/** Replaces `.` everywhere, with parentheses wherever the operators' precedence calls for them. */
export function replaceDot(expression: Value, replacement: Value, binding = 0): Value {
  if (expression === DOT)
    return (bindingOf(replacement) ?? Infinity) < binding ? callOf("(", replacement) : replacement;
  if (expression.type !== "language") return expression;
  const own = bindingOf(expression) ?? 0;
  const args = expression.args.map((operand, side) => {
    const isSubtracted = isCallTo(expression, "-") && side === expression.args.length - 1;
    return replaceDot(operand, replacement, isSubtracted ? own + 1 : own);
  });
  return new Call(expression.callee, args, expression.names);
}

/** Replaces `.` where it is a term, and not inside a function's arguments. */
export function spellOutDot(expression: Value, variables: readonly Value[], isOperand = false): Value {
  if (expression === DOT)
    return isOperand && variables.length > 1 ? callOf("(", sumOf(variables)) : sumOf(variables);
  if (expression.type !== "language" || (bindingOf(expression) === undefined && !isCallTo(expression, "(")))
    return expression;
  const areOperands = expression.calleeName !== "(";
  return new Call(
    expression.callee,
    expression.args.map((operand) => spellOutDot(operand, variables, areOperands)),
  );
}
