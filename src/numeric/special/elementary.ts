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
