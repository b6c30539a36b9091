/** Running sums, products and extremes. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import * as complex from "../../../numeric/complex.ts";
import { cumulativeProduct, cumulativeSum } from "../../../numeric/summation.ts";
import { fitsInteger } from "../../../ops/arithmetic.ts";
import { asDoubles, coerce } from "../../../ops/coerce.ts";
import {
  allocate,
  complexVector,
  type DoubleVector,
  fillNA,
  type IntegerVector,
  isNA,
  onlyNames,
} from "../../../values/index.ts";

type Accumulate = (values: Float64Array, into: Float64Array) => void;

function running(pick: (best: number, next: number) => number): Accumulate {
  return (values, into) => {
    for (let index = 0; index < values.length; index++)
      into[index] = index === 0 ? values[0] : pick(into[index - 1], values[index]);
  };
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
      const values = asDoubles(x, call);
      const result = allocate("double", values.length, attributes);
      const { data } = result;
      accumulate(values, data);
      // Everything after the first missing value is missing in the same way.
      if (Number.isNaN(data[data.length - 1])) {
        const first = values.findIndex(Number.isNaN);
        if (first >= 0 && isNA(values, first)) fillNA(data, first);
        else if (first >= 0) data.fill(Number.NaN, first);
      }
      return (x.type === "integer" || x.type === "logical") && name !== "cumprod"
        ? asIntegers(result, call)
        : result;
    },
  });
}

function asIntegers(totals: DoubleVector, call: Invocation): IntegerVector {
  const { data } = totals;
  let end = 0;
  while (end < data.length && fitsInteger(data[end])) end++;
  if (end < data.length && !Number.isNaN(data[end]))
    call.warn("integer overflow in 'cumsum'; use 'cumsum(as.numeric(.))'");
  fillNA(data, end);
  return coerce(totals, "integer", call);
}

export const cumulatives = [
  cumulative("cumsum", "The running total.", cumulativeSum, complex.add),
  cumulative("cumprod", "The running product.", cumulativeProduct, complex.multiply),
  cumulative("cummax", "The largest value so far.", running(Math.max)),
  cumulative("cummin", "The smallest value so far.", running(Math.min)),
];
