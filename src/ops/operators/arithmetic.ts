/** `+ - * / ^ %% %/%`. The tree, the compiler and the vector loops all work from the one table here. */

import * as complex from "../../numeric/complex.ts";
import { BinaryKernel } from "../../numeric/kernel.ts";
import { floorDivide, modulo, power } from "../../numeric/scalar-arithmetic.ts";
import {
  allocate,
  allocateDoubles,
  allocateIntegers,
  type Complex,
  type Context,
  type DoubleVector,
  doubleVector,
  ENGINE_KEEPS_NA,
  fillNA,
  integerVector,
  isFactor,
  isNA,
  isNumeric,
  MAX_INTEGER,
  NA_INTEGER,
  type NumericVector,
  type Result,
  restoreNA,
  ScalarInteger,
  type Value,
  Vector,
  type VectorOf,
} from "../../values/index.ts";
import { coerce } from "../coerce.ts";
import {
  isDouble,
  leadingOperand,
  operandDoubles,
  plainDoubles,
  plainIntegers,
  recycledLength,
  resultAttributes,
} from "./operands.ts";

export class ArithmeticOperator {
  readonly doubleKernel: BinaryKernel;
  /** Null if integers give a double. */
  readonly integerKernel: BinaryKernel | null;

  constructor(
    readonly name: string,
    readonly onDoubles: (x: number, y: number) => number,
    readonly keepsIntegers: boolean,
    readonly onComplex: ((z: Complex, w: Complex) => Complex) | null,
    /** Agrees with `onDoubles`, but may rely on its operands being integers. */
    onWholeNumbers = onDoubles,
  ) {
    this.doubleKernel = new BinaryKernel(onDoubles);
    const onIntegers = (x: number, y: number) => {
      const exact = onWholeNumbers(x, y);
      return x !== NA_INTEGER && y !== NA_INTEGER && fitsInteger(exact) ? exact : NA_INTEGER;
    };
    this.integerKernel = keepsIntegers ? new BinaryKernel(onIntegers) : null;
  }
}

export function fitsInteger(number: number): boolean {
  return number >= -MAX_INTEGER && number <= MAX_INTEGER;
}

export const ARITHMETIC_OPERATORS: readonly ArithmeticOperator[] = [
  new ArithmeticOperator("+", (x, y) => x + y, true, complex.add),
  new ArithmeticOperator("-", (x, y) => x - y, true, complex.subtract),
  new ArithmeticOperator("*", (x, y) => x * y, true, complex.multiply),
  new ArithmeticOperator("/", (x, y) => x / y, false, complex.divide),
  new ArithmeticOperator("^", power, false, complex.raise),
  new ArithmeticOperator("%%", modulo, true, null),
  new ArithmeticOperator("%/%", floorDivide, true, null, (x, y) => Math.floor(x / y)),
];

/** An unboxed double, integer or logical as a number. */
export function scalarNumber(operand: Result): number | undefined {
  if (typeof operand === "number") return operand;
  if (operand instanceof ScalarInteger) return operand.value;
  return typeof operand === "boolean" ? +operand : undefined;
}

/** Undefined unless both operands are unboxed numbers and the result is not NA. */
export function scalarArithmetic(
  operator: ArithmeticOperator,
  left: Result,
  right: Result,
): Result | undefined {
  const x = scalarNumber(left);
  const y = scalarNumber(right);
  if (x === undefined || y === undefined) return undefined;
  const result = operator.onDoubles(x, y);
  if (typeof left === "number" || typeof right === "number" || !operator.keepsIntegers) return result;
  return fitsInteger(result) ? new ScalarInteger(result | 0) : undefined;
}

/** Undefined unless the operands are in the simple relation that `leadingOperand` describes, and none overflows. */
export function plainArithmetic(
  operator: ArithmeticOperator,
  left: Result,
  right: Result,
  reuse: boolean,
): NumericVector | undefined {
  const leading = leadingOperand(left, right);
  if (leading === undefined) return undefined;
  const { length, attributes } = leading;
  if (operator.integerKernel !== null && !isDouble(left) && !isDouble(right)) {
    const whole = allocateIntegers(length);
    const x = plainIntegers(left, 0) as Int32Array;
    const y = plainIntegers(right, 1) as Int32Array;
    operator.integerKernel.run(whole, x, y);
    return overflowed(operator, whole, x, y) ? undefined : integerVector(whole, attributes);
  }
  const x = plainDoubles(left, 0);
  const y = plainDoubles(right, 1);
  const result = doubleResult(left, x, right, y, length, reuse);
  operator.doubleKernel.run(result.data, x, y);
  result.attributes = attributes;
  return result;
}

function operandOf(value: Value, context: Context): NumericVector | VectorOf<"complex"> {
  if (isNumeric(value) || value.type === "complex") return value;
  return value.type === "NULL"
    ? allocate("integer", 0)
    : context.fail("non-numeric argument to binary operator");
}

/** With `reuse`, an operand that nothing holds may become the result; only the evaluator can allow that. */
export function arithmetic(
  operator: ArithmeticOperator,
  leftValue: Value,
  rightValue: Value,
  context: Context,
  reuse = false,
): Value {
  const plain = plainArithmetic(operator, leftValue, rightValue, reuse);
  if (plain !== undefined) return plain;
  const left = operandOf(leftValue, context);
  const right = operandOf(rightValue, context);
  const length = recycledLength(left, right, context);
  const attributes = resultAttributes(left, right, length, "all", context);
  let result: VectorOf<"integer" | "double" | "complex">;
  if (left.type === "complex" || right.type === "complex") {
    result = complexArithmetic(operator, left, right, length, context);
  } else if (left.type !== "double" && right.type !== "double" && operator.integerKernel !== null) {
    result = allocate("integer", length);
    if (length > 0) operator.integerKernel.run(result.data, left.data, right.data);
    if (overflowed(operator, result.data, left.data, right.data)) {
      context.warn("NAs produced by integer overflow");
    }
  } else {
    result = doubleArithmetic(operator, left, right, length, reuse);
  }
  result.attributes =
    isFactor(leftValue) || isFactor(rightValue)
      ? (attributes?.without("class", "levels") ?? null)
      : attributes;
  return result;
}

function overflowed(
  { name }: ArithmeticOperator,
  result: Int32Array,
  left: Int32Array,
  right: Int32Array,
): boolean {
  if (name[0] === "%") return false;
  for (let index = 0; index < result.length; index++) {
    if (result[index] !== NA_INTEGER) continue;
    if (left[index % left.length] !== NA_INTEGER && right[index % right.length] !== NA_INTEGER) return true;
  }
  return false;
}

/** The vector that a result can overwrite: an operand that nothing holds, or the doubles made from integers. */
function spareVector(
  operand: Result,
  doubles: Float64Array,
  length: number,
  reuse: boolean,
): DoubleVector | undefined {
  // Restoring NA needs the operands as they were.
  if (!ENGINE_KEEPS_NA || length < 2 || doubles.length !== length || !(operand instanceof Vector))
    return undefined;
  if (operand.type !== "double") return doubleVector(doubles);
  return reuse && operand.holders === 0 ? operand : undefined;
}

function doubleResult(
  left: Result,
  x: Float64Array,
  right: Result,
  y: Float64Array,
  length: number,
  reuse: boolean,
): DoubleVector {
  return (
    spareVector(left, x, length, reuse) ??
    spareVector(right, y, length, reuse) ??
    doubleVector(allocateDoubles(length))
  );
}

function doubleArithmetic(
  operator: ArithmeticOperator,
  left: NumericVector,
  right: NumericVector,
  length: number,
  reuse: boolean,
): DoubleVector {
  if (length === 0) return allocate("double", 0);
  const x = operandDoubles(left, 0);
  const y = operandDoubles(right, 1);
  const result = doubleResult(left, x, right, y, length, reuse);
  operator.doubleKernel.run(result.data, x, y);
  if (!ENGINE_KEEPS_NA) for (const operand of [x, y]) restoreNA(result.data, operand);
  return result;
}

function complexArithmetic(
  operator: ArithmeticOperator,
  left: Value,
  right: Value,
  length: number,
  context: Context,
) {
  const operation = operator.onComplex ?? context.fail("invalid operation on complex numbers");
  const lefts = coerce(left, "complex", context);
  const rights = coerce(right, "complex", context);
  const result = allocate("complex", length);
  const [zs, ws, parts] = [lefts.data, rights.data, result.data];
  for (let at = 0, i = 0, j = 0; at < parts.length; at += 2) {
    if (isNA(zs, i) || isNA(zs, i + 1) || isNA(ws, j) || isNA(ws, j + 1)) fillNA(parts, at, at + 2);
    else {
      const { real, imaginary } = operation(
        { real: zs[i], imaginary: zs[i + 1] },
        { real: ws[j], imaginary: ws[j + 1] },
      );
      parts[at] = real;
      parts[at + 1] = imaginary;
    }
    i = i + 2 < zs.length ? i + 2 : 0;
    j = j + 2 < ws.length ? j + 2 : 0;
  }
  return result;
}

/** Unary `+` and `-`. */
export function applySign(sign: string, operand: Value, context: Context): Value {
  if (!isNumeric(operand) && operand.type !== "complex")
    return context.fail("invalid argument to unary operator");
  const signed = operand.type === "logical" ? coerce(operand, "integer", context) : operand;
  if (sign === "+") return signed;
  const negated = allocate(signed.type, signed.length, signed.attributes);
  const source = signed.data;
  const target = negated.data;
  // The integer NA is its own negative in 32 bits.
  for (let index = 0; index < source.length; index++) target[index] = -source[index];
  if (!ENGINE_KEEPS_NA && target instanceof Float64Array && source instanceof Float64Array)
    restoreNA(target, source);
  return negated;
}
