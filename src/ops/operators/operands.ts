/** What binary operators share: the result's length and attributes. */
import {
  type AnyVector,
  Attributes,
  attributeOf,
  type Context,
  dimOf,
  ENGINE_KEEPS_NA,
  isLayoutAttribute,
  isNumeric,
  NA_INTEGER,
  NULL,
  type NumericVector,
  type Result,
  ScalarInteger,
  type Value,
  Vector,
} from "../../values/index.ts";
import { doublesOf } from "../coerce.ts";

export function recycledLength(left: AnyVector, right: AnyVector, context: Context): number {
  if (left.length === right.length) return left.length;
  const shorter = Math.min(left.length, right.length);
  const longer = Math.max(left.length, right.length);
  if (shorter === 0) return 0;
  if (longer % shorter !== 0) context.warn("longer object length is not a multiple of shorter object length");
  return longer;
}

function sameNumbers(first: ArrayLike<number>, second: ArrayLike<number>): boolean {
  for (let index = 0; index < first.length; index++) if (first[index] !== second[index]) return false;
  return first.length === second.length;
}

function checkConformity(left: AnyVector, right: AnyVector, context: Context): void {
  const leftDim = dimOf(left);
  const rightDim = dimOf(right);
  if (leftDim && rightDim && !sameNumbers(leftDim, rightDim)) context.fail("non-conformable arrays");
  const leftTimes = attributeOf(left, "tsp");
  const rightTimes = attributeOf(right, "tsp");
  if (
    leftTimes.type === "double" &&
    rightTimes.type === "double" &&
    !sameNumbers(leftTimes.data, rightTimes.data)
  ) {
    context.fail("non-conformable time-series");
  }
}

/** GNU R copies names and shape after the other attributes, and the order shows when they are printed. */
export function withShapeLast(attributes: Attributes): Attributes | null {
  const { names } = attributes;
  const last = names.findLastIndex((name) => !isLayoutAttribute(name));
  if (!names.some((name, index) => index < last && isLayoutAttribute(name))) return attributes;
  const entries = attributes.entries();
  const layout = entries.filter(([name]) => isLayoutAttribute(name));
  return Attributes.from(
    [...entries.filter(([name]) => !isLayoutAttribute(name)), ...layout],
    attributes.isS4,
  );
}

/**
 * Arithmetic keeps all the attributes of operands as long as the result, with the left one's winning.
 * Comparison and logic keep only names, shape and times.
 */
export function resultAttributes(
  left: AnyVector,
  right: AnyVector,
  length: number,
  keep: "all" | "shape",
  context: Context,
): Attributes | null {
  if (left.attributes === null && right.attributes === null) return null;
  if (left.attributes !== null && right.attributes !== null) checkConformity(left, right, context);
  const kept = (operand: AnyVector): Attributes | null => {
    if (operand.attributes === null) return null;
    if (operand.length !== length) {
      if (length === 0 || dimOf(operand) === null) return null;
      if (operand.length === 1 && keep === "all") {
        context.warn(
          "Recycling array of length 1 in array-vector arithmetic is deprecated.\n  Use c() or as.vector() instead.",
        );
        return null;
      }
      return context.fail(`dims [product ${operand.length}] do not match the length of object [${length}]`);
    }
    if (operand.attributes.isOnlyLayout) return operand.attributes;
    if (keep === "all") return withShapeLast(operand.attributes);
    const timed = attributeOf(operand, "tsp") !== NULL;
    return operand.attributes.only("names", "dim", "dimnames", ...(timed ? ["tsp", "class"] : []));
  };
  const fromLeft = kept(left);
  const fromRight = kept(right);
  if (fromLeft === null || fromRight === null || fromLeft === fromRight) return fromLeft ?? fromRight;
  if (fromLeft.isOnlyShape && fromRight.isOnlyShape) return fromLeft;
  const merged = new Map<string, Value>([...fromRight.entries(), ...fromLeft.entries()]);
  if (merged.has("dim")) merged.delete("names");
  return Attributes.from(merged, fromLeft.isS4 || fromRight.isS4);
}

const SCALAR_CELLS = [new Float64Array(1), new Float64Array(1)];

/** An operand's elements, for a kernel to read at once. A boxed scalar borrows the cell for its side. */
export function operandDoubles(operand: NumericVector, side: 0 | 1): Float64Array {
  if (operand.storage !== null || operand.length !== 1) return doublesOf(operand);
  SCALAR_CELLS[side][0] = operand.first ?? 0;
  return SCALAR_CELLS[side];
}

function isPlainScalar(operand: Result): boolean {
  return typeof operand === "number" || operand instanceof ScalarInteger;
}

function isPlainVector(operand: Result): operand is NumericVector {
  if (!(operand instanceof Vector) || !isNumeric(operand)) return false;
  return operand.attributes === null || operand.attributes.isOnlyLayout;
}

/**
 * Most operations pair numbers that have at most names and a shape with a scalar, or with numbers laid out alike.
 * For those this is the operand whose length and attributes the result takes, and nothing can go wrong.
 */
export function leadingOperand(left: Result, right: Result): NumericVector | undefined {
  if (!ENGINE_KEEPS_NA) return undefined;
  if (!isPlainVector(left)) return isPlainScalar(left) && isPlainVector(right) ? right : undefined;
  if (!isPlainVector(right)) return isPlainScalar(right) ? left : undefined;
  if (left.length !== right.length) return undefined;
  if (right.attributes === null || right.attributes === left.attributes) return left;
  if (left.attributes === null) return right;
  const { rows, isOnlyShape } = right.attributes;
  return isOnlyShape && rows > 0 && rows === left.attributes.rows ? left : undefined;
}

/** Whether an operand of such an operation is of type double. */
export function isDouble(operand: Result): boolean {
  return typeof operand === "number" || (operand instanceof Vector && operand.type === "double");
}

/** The elements of an operand of such an operation. Those of a vector of integers are a new array. */
export function plainDoubles(operand: Result, side: 0 | 1): Float64Array {
  if (operand instanceof Vector) return doublesOf(operand as NumericVector);
  SCALAR_CELLS[side][0] = typeof operand === "number" ? operand : (operand as ScalarInteger).value;
  return SCALAR_CELLS[side];
}

const INTEGER_CELLS = [new Int32Array(1), new Int32Array(1)];

/** Undefined for doubles, unless they are a scalar that is a whole number. */
export function plainIntegers(operand: Result, side: 0 | 1): Int32Array | undefined {
  if (operand instanceof Vector) return operand.type === "double" ? undefined : (operand.data as Int32Array);
  const number = typeof operand === "number" ? operand : (operand as ScalarInteger).value;
  INTEGER_CELLS[side][0] = number;
  return INTEGER_CELLS[side][0] === number && number !== NA_INTEGER ? INTEGER_CELLS[side] : undefined;
}
