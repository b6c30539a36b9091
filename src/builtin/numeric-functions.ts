/** R's rules for mathematical functions of several numeric arguments, such as `beta` and `pgamma`. */
import { doublesOf } from "../ops/coerce.ts";
import type { Invocation } from "../runtime/invocation.ts";
import {
  allocate,
  box,
  type DoubleVector,
  isFactor,
  isNumeric,
  type NumericVector,
  type Result,
  restoreNA,
} from "../values/index.ts";

export function numericOperand(result: Result, message: string, call: Invocation): NumericVector {
  const value = box(result);
  return isNumeric(value) && !isFactor(value) ? value : call.fail(message);
}

/**
 * Has `fill` compute a result as long as the longest operand, whose attributes it takes. Missing operands
 * give missing results, and any other NaN a warning.
 */
export function applyNumeric(
  operands: readonly NumericVector[],
  call: Invocation,
  fill: (result: Float64Array, columns: Float64Array[]) => void,
): DoubleVector {
  let longest = operands[0];
  for (const operand of operands) {
    if (operand.length === 0)
      return allocate("double", 0, operands[0].length === 0 ? operands[0].attributes : null);
    if (operand.length > longest.length) longest = operand;
  }
  const result = allocate("double", longest.length, longest.attributes);
  const { data } = result;
  const columns = operands.map(doublesOf);
  fill(data, columns);
  if (!hasNaN(data)) return result;
  for (const column of columns) restoreNA(data, column);
  const wasMissing = (index: number) => columns.some((column) => Number.isNaN(column[index % column.length]));
  if (data.some((value, index) => Number.isNaN(value) && !wasMissing(index))) call.warn("NaNs produced");
  return result;
}

export function hasNaN(values: Float64Array): boolean {
  for (let index = 0; index < values.length; index++) if (values[index] !== values[index]) return true;
  return false;
}
