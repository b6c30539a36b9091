import { Extended, productError, sumError } from "./extended.ts";
import { mean } from "./summation.ts";

/** A sample with its mean, rounded to a double as in GNU R. */
export interface Centred {
  readonly values: Float64Array;
  readonly mean: number;
}

export function centred(values: Float64Array): Centred {
  return { values, mean: mean(values) };
}

/** Past this length the roundings of single products average out, far below the last bit. */
const SHORT = 64;

/** The covariance to 64 bits, the precision that GNU R computes it in. */
function extendedCovariance(first: Centred, second: Centred): Extended {
  const { values: x, mean: xMean } = first;
  const { values: y, mean: yMean } = second;
  const short = x.length <= SHORT;
  let high = 0;
  let low = 0;
  for (let i = 0; i < x.length; i++) {
    const left = x[i] - xMean;
    const right = y[i] - yMean;
    const product = left * right;
    const next = high + product;
    low += sumError(high, product, next);
    high = next;
    if (short)
      low +=
        productError(left, right, product) +
        sumError(x[i], -xMean, left) * right +
        sumError(y[i], -yMean, right) * left;
  }
  return Math.abs(high) < 1e290 && !Number.isNaN(low)
    ? new Extended().set(high, low).divide(x.length - 1)
    : new Extended(high / (x.length - 1));
}

/** For samples of the same length, at least 2. */
export function covariance(first: Centred, second: Centred): number {
  return extendedCovariance(first, second).high;
}

export function variance(values: Float64Array): number {
  const sample = centred(values);
  return covariance(sample, sample);
}

/** The standard deviation as correlations use it, which is rounded once less than `sqrt(variance)`. */
export function spread(sample: Centred): number {
  const square = extendedCovariance(sample, sample);
  return square.high < 1e290 ? square.squareRoot().high : Math.sqrt(square.high);
}

/** The sum over all ordered pairs of the products of the signs of their differences (Kendall, 1938). */
export function concordance(x: Float64Array, y: Float64Array): number {
  let total = 0;
  for (let i = 1; i < x.length; i++) {
    const [xi, yi] = [x[i], y[i]];
    for (let j = 0; j < i; j++)
      total += (Number(xi > x[j]) - Number(xi < x[j])) * (Number(yi > y[j]) - Number(yi < y[j]));
  }
  return 2 * total;
}

/** Ranks from 1, with ties sharing their average, given the positions that sort `values`. */
export function midranks(values: Float64Array, order: Int32Array): Float64Array {
  const ranks = new Float64Array(values.length);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && values[order[end]] === values[order[start]]) end++;
    for (let i = start; i < end; i++) ranks[order[i]] = (start + end + 1) / 2;
  }
  return ranks;
}

/** The size of each group of two or more equal values, given the positions that sort them. */
export function tieSizes(values: Float64Array, order: Int32Array): number[] {
  const sizes: number[] = [];
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && values[order[end]] === values[order[start]]) end++;
    if (end - start > 1) sizes.push(end - start);
  }
  return sizes;
}
