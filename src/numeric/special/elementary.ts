import { productError, sumError } from "../extended.ts";

export const LOG_PI = 1.1447298858494002;
export const LOG_ROOT_TWO_PI = 0.9189385332046728;
export const ROOT_TWO_PI = 2.5066282746310007;
export const INVERSE_ROOT_TWO_PI = 0.3989422804014327;
export const EULER_GAMMA = 0.5772156649015329;
export const SMALLEST_NORMAL = 2.2250738585072014e-308;
/** A term this much smaller than its sum no longer changes it. */
export const NEGLIGIBLE = 2 ** -56;

/** Horner's rule, with the constant term first. */
export function polynomial(coefficients: readonly number[], x: number): number {
  let value = coefficients[coefficients.length - 1];
  for (let i = coefficients.length - 2; i >= 0; i--) value = value * x + coefficients[i];
  return value;
}

/** `log(1 - exp(x))` (Maechler, "Accurately Computing log(1 - exp(-|a|))", 2012). */
export function logOneMinusExp(x: number): number {
  return x > -Math.LN2 ? Math.log(-Math.expm1(x)) : Math.log1p(-Math.exp(x));
}

/** `log(exp(left) + exp(right))`. */
export function logOfSum(left: number, right: number): number {
  const larger = Math.max(left, right);
  return Number.isFinite(larger) ? larger + Math.log1p(Math.exp(-Math.abs(left - right))) : larger;
}

/** `log(1 + x) - x`, without cancellation near zero. */
export function log1pMinusX(x: number): number {
  if (Math.abs(x) > 0.5) return Math.log1p(x) - x;
  const ratio = x / (2 + x);
  return 2 * atanhRemainder(ratio) - x * ratio;
}

/** `atanh(x) - x` for `x` within a third of zero: its series, in four strands that do not wait on each other. */
export function atanhRemainder(x: number): number {
  const x2 = x * x;
  const x4 = x2 * x2;
  const x8 = x4 * x4;
  const first = 1 / 3 + x8 * (1 / 11 + x8 * (1 / 19 + x8 * (1 / 27 + x8 * (1 / 35))));
  const second = 1 / 5 + x8 * (1 / 13 + x8 * (1 / 21 + x8 * (1 / 29)));
  const third = 1 / 7 + x8 * (1 / 15 + x8 * (1 / 23 + x8 * (1 / 31)));
  const fourth = 1 / 9 + x8 * (1 / 17 + x8 * (1 / 25 + x8 * (1 / 33)));
  return x * x2 * (first + (x2 * second + x4 * (third + x2 * fourth)));
}

/** The leading 32 bits of log(2), whose multiples are exact, and the rest. */
const LOG_TWO_HIGH = 0.6931471803691238;
const LOG_TWO_LOW = 1.9082149292705877e-10;

/**
 * The logarithm of a probability, correctly rounded in all but rare cases, as the C library's is and
 * `Math.log` is not. With it normal draws equal GNU R's in the last bit.
 */
export function roundedLog(p: number): number {
  if (!(p > 2 ** -30)) return Math.log(p);
  const doublings = Math.clz32(p * Math.SQRT2 * 2 ** 30) - 1;
  const scaled = p * (1 << doublings);
  // log(scaled) = 2 atanh(ratio), with the rounding of the ratio carried along.
  const total = scaled + 1;
  const ratio = (scaled - 1) / total;
  const product = ratio * total;
  const lost =
    scaled - 1 - product - productError(ratio, total, product) - ratio * sumError(scaled, 1, total);
  const high = 2 * ratio - doublings * LOG_TWO_HIGH;
  const low = sumError(2 * ratio, -doublings * LOG_TWO_HIGH, high) - doublings * LOG_TWO_LOW;
  return high + (low + 2 * (lost / total + atanhRemainder(ratio)));
}

/** `sin(pi * x)`, exact at multiples of a half. */
export function sinPi(x: number): number {
  const whole = Math.round(x);
  return (whole % 2 === 0 ? 1 : -1) * Math.sin(Math.PI * (x - whole)) + 0;
}

/** `cos(pi * x)`, exact at multiples of a half. */
export function cosPi(x: number): number {
  return sinPi(0.5 - Math.abs(x % 2));
}

/** GNU R's test for a count: within 1e-9 of a whole number, relatively. */
export function isNearlyWhole(x: number): boolean {
  return !(Math.abs(x - Math.round(x)) > 1e-9 * Math.max(1, Math.abs(x)));
}
