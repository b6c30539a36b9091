/** `== != < > <= >=`. */

import { BinaryKernel } from "../../numeric/kernel.ts";
import { deparse } from "../../syntax/deparse.ts";
import { compareText } from "../../text/collation.ts";
import {
  type AnyVector,
  type AtomicType,
  allocate,
  allocateIntegers,
  box,
  type Context,
  isAtomic,
  isList,
  isNumeric,
  isVector,
  NA_INTEGER,
  type Result,
  unbox,
  type Value,
  Vector,
} from "../../values/index.ts";
import { asDoubles, coerce, commonType } from "../coerce.ts";
import { scalarNumber } from "./arithmetic.ts";
import {
  leadingOperand,
  operandDoubles,
  plainDoubles,
  plainIntegers,
  recycledLength,
  resultAttributes,
} from "./operands.ts";

export class ComparisonOperator {
  readonly isEquality: boolean;
  readonly doubleKernel: BinaryKernel;
  readonly integerKernel: BinaryKernel;

  constructor(
    readonly name: string,
    readonly holds: (x: number, y: number) => boolean,
  ) {
    this.isEquality = name === "==" || name === "!=";
    this.doubleKernel = new BinaryKernel((x, y) => (x !== x || y !== y ? NA_INTEGER : +holds(x, y)));
    this.integerKernel = new BinaryKernel((x, y) =>
      x === NA_INTEGER || y === NA_INTEGER ? NA_INTEGER : +holds(x, y),
    );
  }

  onStrings(left: string, right: string): boolean {
    return this.holds(left === right ? 0 : this.isEquality ? 1 : compareText(left, right), 0);
  }
}

export const COMPARISON_OPERATORS: readonly ComparisonOperator[] = [
  new ComparisonOperator("==", (x, y) => x === y),
  new ComparisonOperator("!=", (x, y) => x !== y),
  new ComparisonOperator("<", (x, y) => x < y),
  new ComparisonOperator(">", (x, y) => x > y),
  new ComparisonOperator("<=", (x, y) => x <= y),
  new ComparisonOperator(">=", (x, y) => x >= y),
];

/** Undefined unless both operands are unboxed and the result is not NA. */
export function scalarComparison(
  operator: ComparisonOperator,
  left: Result,
  right: Result,
): boolean | undefined {
  if (typeof left === "string")
    return typeof right === "string" ? operator.onStrings(left, right) : undefined;
  const x = scalarNumber(left);
  const y = scalarNumber(right);
  return x === undefined || y === undefined || x !== x || y !== y ? undefined : operator.holds(x, y);
}

/** Undefined unless the operands are in the simple relation that `leadingOperand` describes. */
export function plainComparison(
  operator: ComparisonOperator,
  left: Result,
  right: Result,
): Value | undefined {
  const leading = leadingOperand(left, right);
  if (leading === undefined) return undefined;
  const truths = allocateIntegers(leading.length);
  const x = plainIntegers(left, 0);
  const y = x && plainIntegers(right, 1);
  if (x !== undefined && y !== undefined) operator.integerKernel.run(truths, x, y);
  else operator.doubleKernel.run(truths, plainDoubles(left, 0), plainDoubles(right, 1));
  return new Vector("logical", leading.length, truths, leading.attributes, null, 0);
}

function operandOf(value: Value, operator: ComparisonOperator, context: Context): AnyVector {
  if (isVector(value)) return value;
  if (value.type === "NULL") return allocate("logical", 0);
  if (value.type === "symbol") return box(value.name);
  if (value.type === "language") return box(deparse(value));
  return context.fail(`comparison (${operator.name}) is possible only for atomic and list types`);
}

/** A list is compared as the atomic vector that its items would make. */
function typeToCompare(operand: AnyVector): AtomicType {
  if (!isList(operand)) return operand.type;
  const types = operand.data.map((item) => (isAtomic(item) && item.length === 1 ? item.type : "character"));
  return types.reduce(commonType, "logical");
}

export function compare(
  operator: ComparisonOperator,
  leftValue: Value,
  rightValue: Value,
  context: Context,
): Value {
  const plain = plainComparison(operator, leftValue, unbox(rightValue));
  if (plain !== undefined) return plain;
  const left = operandOf(leftValue, operator, context);
  const right = operandOf(rightValue, operator, context);
  const length = recycledLength(left, right, context);
  const result = allocate("logical", length, resultAttributes(left, right, length, "shape", context));
  if (length === 0) return result;
  const type = commonType(typeToCompare(left), typeToCompare(right));
  if (type === "character") {
    compareStrings(
      operator,
      result.data,
      coerce(left, type, context).data,
      coerce(right, type, context).data,
    );
  } else if (type === "complex") {
    if (!operator.isEquality) return context.fail("invalid comparison with complex values");
    const lefts = coerce(left, type, context);
    const rights = coerce(right, type, context);
    for (let index = 0; index < length; index++) {
      const z = lefts.at(index % lefts.length);
      const w = rights.at(index % rights.length);
      result.put(index, z && w && operator.holds(+(z.real !== w.real || z.imaginary !== w.imaginary), 0));
    }
  } else if (isNumeric(left) && isNumeric(right) && left.type !== "double" && right.type !== "double") {
    operator.integerKernel.run(result.data, left.data, right.data);
  } else if (isNumeric(left) && isNumeric(right)) {
    operator.doubleKernel.run(result.data, operandDoubles(left, 0), operandDoubles(right, 1));
  } else {
    operator.doubleKernel.run(result.data, asDoubles(left, context), asDoubles(right, context));
  }
  return result;
}

type Strings = readonly (string | null)[];

function compareStrings(
  operator: ComparisonOperator,
  result: Int32Array,
  left: Strings,
  right: Strings,
): void {
  const whenSame = +operator.holds(0, 0);
  if (operator.isEquality && right.length === 1 && right[0] !== null) {
    // This loop does not branch on the answer, which is often as good as random.
    const wanted = right[0];
    for (let index = 0; index < result.length; index++)
      result[index] = left[index] === null ? NA_INTEGER : +(left[index] !== wanted) ^ whenSame;
    return;
  }
  for (let index = 0, leftIndex = 0, rightIndex = 0; index < result.length; index++) {
    const x = left[leftIndex];
    const y = right[rightIndex];
    if (x === null || y === null) result[index] = NA_INTEGER;
    else if (x === y) result[index] = whenSame;
    else result[index] = operator.isEquality ? 1 - whenSame : +operator.onStrings(x, y);
    if (++leftIndex === left.length) leftIndex = 0;
    if (++rightIndex === right.length) rightIndex = 0;
  }
}
