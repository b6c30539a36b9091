/** Arithmetic, comparison and `!`, which need no call unless an operand has a class. */
import {
  ARITHMETIC_OPERATORS,
  type ArithmeticOperator,
  applySign,
  arithmetic,
  plainArithmetic,
  scalarArithmetic,
} from "../../ops/operators/arithmetic.ts";
import {
  COMPARISON_OPERATORS,
  type ComparisonOperator,
  compare,
  plainComparison,
  scalarComparison,
} from "../../ops/operators/comparison.ts";
import { negate } from "../../ops/operators/logic.ts";
import {
  box,
  type Call,
  DOTS,
  type Environment,
  hold,
  isObject,
  MISSING,
  type Result,
  type RFunction,
  release,
  unbox,
} from "../../values/index.ts";
import { CallSite } from "./calls.ts";
import type { Form, Scope } from "./scope.ts";

/** Whether the call has just this many arguments, all written out and none named. */
export function hasPlainArguments(call: Call, count: number): boolean {
  return (
    call.args.length === count && call.names === null && !call.args.includes(DOTS) && call.args[0] !== MISSING
  );
}

/** Calls base's function for a form, with the first and last arguments that the form has evaluated. */
type Fallback = (environment: Environment, first: Result, last?: Result) => Result;

export function fallbackFor(name: string, call: Call, scope: Scope): Fallback {
  let site: CallSite | undefined;
  let original: RFunction | undefined;
  return (environment, first, last) => {
    site ??= new CallSite(call, scope);
    original ??= scope.interpreter.packages.functionNamed(name);
    return site.invoke(original, environment, null, first, last);
  };
}

export type BinaryOperation = (left: Result, right: Result, environment: Environment) => Result;

export function arithmeticOperation(operator: ArithmeticOperator, call: Call, scope: Scope): BinaryOperation {
  const fallback = fallbackFor(operator.name, call, scope);
  const reuse = !scope.interpreter.alwaysCopy;
  return (left, right, environment) => {
    const scalar = scalarArithmetic(operator, left, right);
    if (scalar !== undefined) return scalar;
    const plain = plainArithmetic(operator, left, right, reuse);
    if (plain !== undefined) return plain.length === 1 ? unbox(plain) : plain;
    const x = box(left);
    const y = box(right);
    if (isObject(x) || isObject(y)) return fallback(environment, left, right);
    return unbox(arithmetic(operator, x, y, scope.context(call, environment), reuse));
  };
}

export function comparisonOperation(operator: ComparisonOperator, call: Call, scope: Scope): BinaryOperation {
  const fallback = fallbackFor(operator.name, call, scope);
  return (left, right, environment) => {
    const simple = scalarComparison(operator, left, right) ?? plainComparison(operator, left, right);
    if (simple !== undefined) return unbox(simple);
    const x = box(left);
    const y = box(right);
    if (isObject(x) || isObject(y)) return fallback(environment, left, right);
    return unbox(compare(operator, x, y, scope.context(call, environment)));
  };
}

function binaryForm(operationFor: (call: Call, scope: Scope) => BinaryOperation): Form {
  return (call, scope) => {
    if (!hasPlainArguments(call, 2)) return undefined;
    const { interpreter } = scope;
    const leftNode = scope.node(call.args[0]);
    const rightNode = scope.node(call.args[1]);
    const operation = operationFor(call, scope);
    return (environment) => {
      const left = leftNode(environment);
      hold(left);
      const right = rightNode(environment);
      release(left);
      interpreter.visible = true;
      return operation(left, right, environment);
    };
  };
}

/** `-x` or `!x`. */
export function unaryOperation(
  sign: "-" | "!",
  call: Call,
  scope: Scope,
): (operand: Result, environment: Environment) => Result {
  const isMinus = sign === "-";
  const fallback = fallbackFor(sign, call, scope);
  return (operand, environment) => {
    if (typeof operand === "number" && isMinus) return -operand;
    if (typeof operand === "boolean" && !isMinus) return !operand;
    const x = box(operand);
    if (isObject(x) || x === MISSING) return fallback(environment, operand);
    const context = scope.context(call, environment);
    return unbox(isMinus ? applySign("-", x, context) : negate(x, context));
  };
}

const unary =
  (sign: "-" | "!"): Form =>
  (call, scope) => {
    if (!hasPlainArguments(call, 1)) return undefined;
    const operandNode = scope.node(call.args[0]);
    const operation = unaryOperation(sign, call, scope);
    return (environment) => {
      const operand = operandNode(environment);
      scope.interpreter.visible = true;
      return operation(operand, environment);
    };
  };

export const OPERATOR_FORMS: Record<string, Form> = Object.fromEntries([
  ...ARITHMETIC_OPERATORS.map((operator): [string, Form] => {
    const binary = binaryForm((call, scope) => arithmeticOperation(operator, call, scope));
    return [
      operator.name,
      operator.name === "-" ? (...code) => binary(...code) ?? unary("-")(...code) : binary,
    ];
  }),
  ...COMPARISON_OPERATORS.map((operator) => [
    operator.name,
    binaryForm((call, scope) => comparisonOperation(operator, call, scope)),
  ]),
  ["!", unary("!")],
]);
