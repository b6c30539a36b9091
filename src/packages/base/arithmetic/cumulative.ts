/** Running sums, products and extremes. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import * as complex from "../../../numeric/complex.ts";
import { cumulativeProduct, cumulativeSum } from "../../../numeric/summation.ts";
import { asDoubles, coerce } from "../../../ops/coerce.ts";
import {
  allocate,
  allocateIntegers,
  complexVector,
  fillNA,
  integerVector,
  isNA,
  MAX_INTEGER,
  NA_INTEGER,
  onlyNames,
} from "../../../values/index.ts";

type Accumulate = (values: Float64Array, into: Float64Array) => void;

/** `sign` is 1 for the maximum and -1 for the minimum. A NaN is carried to the end. */
function runningExtreme(values: Float64Array, into: Float64Array, sign: number): void {
  let best = -Infinity;
  for (let index = 0; index < values.length; index++) {
    const signed = sign * values[index];
    if (signed > best || signed !== signed) best = signed;
    into[index] = sign * best;
  }
}

/** Returns how many totals there were before the first that is NA or too large. */
function runningIntegerTotal(values: Int32Array, into: Int32Array): number {
  let index = 0;
  for (let total = 0; index < values.length && values[index] !== NA_INTEGER; index++) {
    total += values[index];
    if (total > MAX_INTEGER || total < -MAX_INTEGER) break;
    into[index] = total;
  }
  return index;
}

function integerTotals(values: Int32Array, call: Invocation): Int32Array {
  const totals = allocateIntegers(values.length);
  const end = runningIntegerTotal(values, totals);
  if (end === values.length) return totals;
  if (values[end] !== NA_INTEGER) call.warn("integer overflow in 'cumsum'; use 'cumsum(as.numeric(.))'");
  return totals.fill(NA_INTEGER, end);
}

/** Everything after a NaN is NaN, and everything after an NA is NA. */
function spreadMissing(values: Float64Array, into: Float64Array): void {
  const firstNaN = values.findIndex(Number.isNaN);
  if (firstNaN < 0) return;
  into.fill(Number.NaN, firstNaN);
  const firstNA = values.findIndex((_, index) => isNA(values, index));
  if (firstNA >= 0) fillNA(into, firstNA);
}

function cumulative(name: string, help: string, accumulate: Accumulate, onComplex?: typeof complex.add) {
  return builtin(`${name}(x)`, {
    help,
    args: { x: arg.any },
    dispatch: "Math",
    run({ x }, call) {
      const attributes = onlyNames(x);
      if (x.type === "complex") {
        const step = onComplex ?? call.fail(`'${name}' not defined for complex numbers`);
        const totals = x.toArray();
        for (let index = 1; index < totals.length; index++) {
          const [before, z] = [totals[index - 1], totals[index]];
          totals[index] = before && z && step(before, z);
        }
        return complexVector(totals, attributes);
      }
      const isWhole = x.type === "integer" || x.type === "logical";
      if (isWhole && name === "cumsum") return integerVector(integerTotals(x.data, call), attributes);
      const values = asDoubles(x, call);
      const result = allocate("double", values.length, attributes);
      const { data } = result;
      accumulate(values, data);
      if (Number.isNaN(data[data.length - 1])) spreadMissing(values, data);
      return isWhole && name !== "cumprod" ? coerce(result, "integer", call) : result;
    },
  });
}

export const cumulatives = [
  cumulative("cumsum", "The running total.", cumulativeSum, complex.add),
  cumulative("cumprod", "The running product.", cumulativeProduct, complex.multiply),
  cumulative("cummax", "The largest value so far.", (values, into) => runningExtreme(values, into, 1)),
  cumulative("cummin", "The smallest value so far.", (values, into) => runningExtreme(values, into, -1)),
];
