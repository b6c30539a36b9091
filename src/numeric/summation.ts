// GNU R accumulates in 80-bit floats. Compensated summation (Ogita, Rump and Oishi, 2005) nearly always
// rounds to the same double and is faster than imitating them, so imitation is kept for short
// vectors whose rounding is in doubt and for cancellation, where compensation is visibly too exact.
// A missing value gives some NaN: the caller tells NA from NaN.
import { Extended, sumError } from "./extended.ts";

/** Up to this length, a result in doubt is worth imitating. */
export const EXACT_LENGTH = 2048;
const EXTENDED_EPSILON = 2 ** -64;
const CANCELLATION = 2 ** -24;
const LARGEST_EXTENDED = 1e290;
const HEADROOM = 2 ** 128;
const PRODUCT_RANGE = 2 ** 400;
const LARGEST_SCALE = 42;

/** Whether every number within `doubt` of `high + low` rounds to the same double. */
function roundsSafely(high: number, low: number, doubt: number): boolean {
  return high + (low + doubt) === high + (low - doubt);
}

function needsImitation(length: number, total: number, magnitude: number): boolean {
  return length <= EXACT_LENGTH || Math.abs(total) < magnitude * CANCELLATION;
}

/** The sum as GNU R holds it before rounding to a double. Values must be finite and below 1e290. */
export function extendedSum(values: Float64Array, length = values.length): Extended {
  return new Extended().addEach(values, 0, length);
}

/** Applies `reduce` to values that are not finite, or so large that a partial sum may overflow. */
function reduceHuge(values: Float64Array, reduce: (values: Float64Array) => number): number {
  let infinite = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) infinite += values[i];
  return infinite === 0 ? reduce(values.map((value) => value / HEADROOM)) * HEADROOM : infinite;
}

/** The sum as `high + low`, and the sum of the absolute values. */
function compensatedSum(
  values: Float64Array,
  length: number,
): { high: number; low: number; magnitude: number } {
  let high = 0;
  let low = 0;
  let magnitude = 0;
  for (let i = 0; i < length; i++) {
    const value = values[i];
    const next = high + value;
    low += sumError(high, value, next);
    magnitude += Math.abs(value);
    high = next;
  }
  return { high, low, magnitude };
}

export function sum(values: Float64Array, length = values.length): number {
  const { high, low, magnitude } = compensatedSum(values, length);
  if (!(magnitude < LARGEST_EXTENDED)) return reduceHuge(values.subarray(0, length), sum);
  // Many roundings all but never go the same way.
  const roundings = Math.min(length, 64 + length / 32);
  if (roundsSafely(high, low, roundings * magnitude * EXTENDED_EPSILON)) return high + low;
  return needsImitation(length, high, magnitude) ? extendedSum(values, length).high : high + low;
}

/** The mean as `colMeans` takes it: the sum is divided before it is rounded, and not refined. */
export function onePassMean(values: Float64Array, length: number): number {
  if (length === 0 || length > EXACT_LENGTH) return sum(values, length) / length;
  const total = extendedSum(values, length);
  // So small a divisor cannot bring a double's quotient near enough to a tie for two roundings to show.
  if (total.low === 0) return total.high / length;
  return Math.abs(total.high) < LARGEST_EXTENDED ? total.divide(length).high : sum(values, length) / length;
}

/** GNU R refines the mean by the mean of the residuals. */
function twoPassMean(values: Float64Array): number {
  const estimate = extendedSum(values).divide(values.length);
  const residuals = new Extended();
  const residual = new Extended();
  for (let i = 0; i < values.length; i++) {
    residual.set(-estimate.high, -estimate.low).add(values[i]);
    residuals.add(residual.high, residual.low);
  }
  residuals.divide(values.length);
  return estimate.add(residuals.high, residuals.low).high;
}

export function mean(values: Float64Array): number {
  const length = values.length;
  if (length === 0) return Number.NaN;
  const { high, low, magnitude } = compensatedSum(values, length);
  if (!(magnitude < LARGEST_EXTENDED)) return reduceHuge(values, mean);
  const estimate = new Extended().set(high, low).divide(length);
  // The residuals' partial sums wander like a random walk, so their roundings average out to this.
  const doubt = (4 * magnitude * EXTENDED_EPSILON) / length;
  if (roundsSafely(estimate.high, estimate.low, doubt)) return estimate.high;
  return needsImitation(length, high, magnitude) ? twoPassMean(values) : estimate.high;
}

/** `into` may be `values` itself. */
export function cumulativeSum(values: Float64Array, into: Float64Array): void {
  let exactLength = 0;
  const limit = Math.min(values.length, EXACT_LENGTH);
  while (exactLength < limit && Math.abs(values[exactLength]) < LARGEST_EXTENDED) exactLength++;
  compensatedTotals(values, into, exactLength, new Extended().addEach(values, 0, exactLength, into));
}

function compensatedTotals(values: Float64Array, into: Float64Array, start: number, soFar: Extended): void {
  let { high, low } = soFar;
  for (let i = start; i < values.length; i++) {
    const value = values[i];
    const next = high + value;
    if (next - next === 0) low += sumError(high, value, next);
    high = next;
    into[i] = high + low;
  }
}

/** A product with the 80-bit format's precision, which survives leaving the range of doubles. */
class RunningProduct {
  private readonly significand = new Extended(1);
  /** The product is `significand * PRODUCT_RANGE ** scale`. */
  private scale = 0;

  /** Whether the product has left even the 80-bit range, from where GNU R's does not come back. */
  get isSettled(): boolean {
    return Math.abs(this.scale) > LARGEST_SCALE;
  }

  /** Takes the factors from `start` on for as long as no rescaling is needed. Returns the index of the next. */
  multiplyPlainly(values: Float64Array, start: number, totals: Float64Array | null): number {
    if (totals !== null && this.scale !== 0) return start;
    return this.significand.multiplyEach(values, start, PRODUCT_RANGE, totals);
  }

  multiply(value: number): void {
    const { significand } = this;
    const plain = significand.high * Math.sign(value);
    if (plain === 0 || !Number.isFinite(plain) || !Number.isFinite(value)) {
      significand.high *= value;
      return;
    }
    let factor = value;
    for (; Math.abs(factor) > PRODUCT_RANGE; this.scale++) factor /= PRODUCT_RANGE;
    for (; Math.abs(factor) < 1 / PRODUCT_RANGE; this.scale--) factor *= PRODUCT_RANGE;
    const size = Math.abs(significand.multiply(factor).high);
    if (size > PRODUCT_RANGE || size < 1 / PRODUCT_RANGE) {
      significand.multiply(size > 1 ? 1 / PRODUCT_RANGE : PRODUCT_RANGE);
      this.scale += size > 1 ? 1 : -1;
    }
  }

  value(): number {
    let result = this.significand.high;
    const step = this.scale > 0 ? PRODUCT_RANGE : 1 / PRODUCT_RANGE;
    for (let steps = Math.min(Math.abs(this.scale), 4); steps > 0; steps--) result *= step;
    return result;
  }
}

export function product(values: Float64Array): number {
  const running = new RunningProduct();
  let i = running.multiplyPlainly(values, 0, null);
  while (i < values.length && !running.isSettled) {
    running.multiply(values[i]);
    i = running.multiplyPlainly(values, i + 1, null);
  }
  let result = running.value();
  for (; i < values.length; i++) result *= values[i];
  return result;
}

/** `into` may be `values` itself. */
export function cumulativeProduct(values: Float64Array, into: Float64Array): void {
  const running = new RunningProduct();
  for (let i = running.multiplyPlainly(values, 0, into); i < values.length; ) {
    running.multiply(values[i]);
    into[i] = running.value();
    i = running.multiplyPlainly(values, i + 1, into);
  }
}
