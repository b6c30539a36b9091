/** `&`, `|` and `!` in three-valued logic, and the truth of a condition. */
import { BinaryKernel } from "../../numeric/kernel.ts";
import {
  allocate,
  type Context,
  generate,
  isAtomic,
  isNumeric,
  type LogicalVector,
  lengthOf,
  NA_INTEGER,
  type Value,
} from "../../values/index.ts";
import { coerce } from "../coerce.ts";
import { recycledLength, resultAttributes } from "./operands.ts";

// TRUE is the lowest bit and NA the highest, so these need no branch that random data would mispredict.
const KERNELS = {
  "&": new BinaryKernel((x, y) => (x & y) | (((x & (y << 31)) | (y & (x << 31))) & NA_INTEGER)),
  "|": new BinaryKernel((x, y) => (x | y) & ~((x | y) << 31)),
};

function logicalOperand(value: Value, context: Context): LogicalVector {
  if (isNumeric(value) || value.type === "complex" || value.type === "NULL")
    return coerce(value, "logical", context);
  return context.fail("operations are possible only for numeric, logical or complex types");
}

export function logic(operator: "&" | "|", leftValue: Value, rightValue: Value, context: Context): Value {
  if (leftValue.type === "raw" && rightValue.type === "raw") {
    return generate("raw", recycledLength(leftValue, rightValue, context), (index) => {
      const x = leftValue.at(index % leftValue.length);
      const y = rightValue.at(index % rightValue.length);
      return operator === "&" ? x & y : x | y;
    });
  }
  const left = logicalOperand(leftValue, context);
  const right = logicalOperand(rightValue, context);
  const length = recycledLength(left, right, context);
  const result = allocate("logical", length, resultAttributes(left, right, length, "shape", context));
  if (length > 0) KERNELS[operator].run(result.data, left.data, right.data);
  return result;
}

export function negate(value: Value, context: Context): Value {
  if (value.type === "raw")
    return generate("raw", value.length, (index) => ~value.at(index), value.attributes);
  if (!isNumeric(value) && value.type !== "complex" && (value.type === "NULL" || lengthOf(value) > 0)) {
    return context.fail("invalid argument type");
  }
  const source = coerce(value, "logical", context).data;
  const attributes =
    value.type === "logical" ? value.attributes : value.attributes?.only("names", "dim", "dimnames");
  const result = allocate("logical", source.length, attributes);
  const target = result.data;
  for (let index = 0; index < source.length; index++) {
    target[index] = source[index] === NA_INTEGER ? NA_INTEGER : source[index] ^ 1;
  }
  return result;
}

/** The test of an `if` or `while`. */
export function conditionOf(value: Value, context: Context): boolean {
  const length = lengthOf(value);
  if (length > 1) return context.fail("the condition has length > 1");
  if (length === 0) return context.fail("argument is of length zero");
  const truth = isAtomic(value) ? coerce(value, "logical", context).at(0) : null;
  if (truth !== null) return truth;
  return context.fail(
    value.type === "logical"
      ? "missing value where TRUE/FALSE needed"
      : "argument is not interpretable as logical",
  );
}

/** One side of `&&` or `||`. */
export function shortCircuitOperand(
  value: Value,
  side: "x" | "y",
  operator: string,
  context: Context,
): boolean | null {
  if (!isNumeric(value) && value.type !== "complex")
    return context.fail(`invalid '${side}' type in 'x ${operator} y'`);
  if (value.length === 0) return null;
  if (value.length > 1) return context.fail(`'length = ${value.length}' in coercion to 'logical(1)'`);
  return coerce(value, "logical", context).at(0);
}
