import {
  atanhRemainder,
  EULER_GAMMA,
  LOG_PI,
  LOG_ROOT_TWO_PI,
  log1pMinusX,
  polynomial,
  sinPi,
} from "./elementary.ts";

/** (-1)^k (zeta(k) - 1) / k from k = 2: Abramowitz and Stegun 6.1.33. */
const LOG_GAMMA_SERIES = [
  0.3224670334241132, -0.0673523010531981, 0.020580808427784546, -0.007385551028673986, 0.0028905103307415234,
  -0.001192753911703261, 0.0005096695247430425, -0.00022315475845357939, 9.945751278180853e-5,
  -4.492623673813314e-5, 2.050721277567069e-5, -9.439488275268397e-6, 4.374866789907488e-6,
  -2.039215753801366e-6, 9.55141213040742e-7, -4.492469198764566e-7, 2.1207184805554665e-7,
  -1.0043224823968099e-7, 4.7698101693639804e-8, -2.2711094608943164e-8, 1.0838659214896955e-8,
  -5.183475041970047e-9, 2.4836745438024785e-9, -1.1921401405860912e-9, 5.731367241678862e-10,
  -2.7595228851242334e-10,
];
/** The Stirling error at 1/2, 1, 3/2, ..., 10. */
const STIRLING_ERROR_AT_HALVES = [
  0.15342640972002736, 0.08106146679532726, 0.05481412105191765, 0.0413406959554093, 0.03316287351993629,
  0.02767792568499834, 0.023746163656297496, 0.020790672103765093, 0.018488450532673187, 0.016644691189821193,
  0.015134973221917378, 0.013876128823070748, 0.012810465242920227, 0.01189670994589177, 0.011104559758206917,
  0.010411265261972096, 0.009799416126158804, 0.009255462182712733, 0.008768700134139386, 0.00833056343336287,
];
const STIRLING_SERIES = [
  1 / 12,
  -1 / 360,
  1 / 1260,
  -1 / 1680,
  1 / 1188,
  -691 / 360360,
  1 / 156,
  -3617 / 122400,
];
/** From here on Stirling's series is good to the last bit. */
export const STIRLING_THRESHOLD = 10;
const ROOT_PI = 1.772453850905516;

/** `log(gamma(2 + x))` for `x` within a half of zero. */
function logGammaNearTwo(x: number): number {
  return x * (1 - EULER_GAMMA + x * polynomial(LOG_GAMMA_SERIES, x));
}

/** `log(gamma(1 + x))`, accurate for tiny `x`. */
export function logGamma1p(x: number): number {
  return Math.abs(x) <= 0.5 ? logGammaNearTwo(x) - Math.log1p(x) : logGamma(1 + x);
}

/** `log(n!)` minus the logarithm of Stirling's approximation to it. */
export function stirlingError(n: number): number {
  if (n > STIRLING_THRESHOLD) return polynomial(STIRLING_SERIES, 1 / (n * n)) / n;
  if (n > 0 && Number.isInteger(2 * n)) return STIRLING_ERROR_AT_HALVES[2 * n - 1];
  return logGamma1p(n) - (n + 0.5) * Math.log(n) + n - LOG_ROOT_TWO_PI;
}

/**
 * `x log(x / mean) + mean - x` without cancellation (Loader, "Fast and Accurate Computation of Binomial
 * Probabilities", 2000).
 */
export function halfDeviance(x: number, mean: number): number {
  const relativeGap = (x / 2 - mean / 2) / (x / 2 + mean / 2);
  if (Math.abs(relativeGap) < 0.25) return (x - mean) * relativeGap + x * (2 * atanhRemainder(relativeGap));
  const ratio = x / mean;
  const logRatio = ratio > 0 && ratio < Infinity ? Math.log(ratio) : Math.log(x) - Math.log(mean);
  return x * logRatio + (mean - x);
}

function logGammaByStirling(x: number): number {
  return (x - 0.5) * Math.log(x) - x + LOG_ROOT_TWO_PI + stirlingError(x);
}

/** Steps from the neighbourhood of 2, or from 1/2, by the functional equation. */
function gammaByRecurrence(x: number): number {
  const offset = x - Math.round(x);
  const half = offset === -0.5;
  let value = half ? ROOT_PI / 2 : Math.exp(logGammaNearTwo(offset));
  const steps = Math.round(x) - 2;
  for (let step = 0; step < steps; step++) value *= offset + (2 + step);
  for (let step = -1; step >= steps; step--) value /= offset + (2 + step);
  return value;
}

export function gamma(x: number): number {
  if (Number.isNaN(x)) return x;
  const whole = Number.isInteger(x);
  if (x <= 0 && (whole || x === -Infinity)) return NaN;
  if (Math.abs(x) <= STIRLING_THRESHOLD || (whole && x <= 50)) return gammaByRecurrence(x);
  if (x > 171.62) return Infinity;
  // GNU R also exponentiates here, so large factorials share its rounding.
  return x > 0 ? Math.exp(logGammaByStirling(x)) : -Math.PI / (x * sinPi(x) * gamma(-x));
}

/** `log(abs(gamma(x)))`. */
export function logGamma(x: number): number {
  if (!Number.isFinite(x)) return Math.abs(x);
  if (x <= 0 && Number.isInteger(x)) return Infinity;
  if (x > STIRLING_THRESHOLD) return logGammaByStirling(x);
  if (x < -STIRLING_THRESHOLD) return LOG_PI - Math.log(Math.abs(x * sinPi(x))) - logGammaByStirling(-x);
  if (Math.abs(x) < 0.5) return logGamma1p(x) - Math.log(Math.abs(x));
  if (Math.abs(x - 1) < 0.5) return logGamma1p(x - 1);
  return Math.abs(x - 2) < 0.5 ? logGammaNearTwo(x - 2) : Math.log(Math.abs(gammaByRecurrence(x)));
}

/** `log(gamma(x + step) / gamma(x))`, accurate however small the step is beside `x`. */
export function logGammaRatio(x: number, step: number): number {
  let shifted = x;
  let total = 0;
  for (; shifted <= STIRLING_THRESHOLD; shifted++) total -= Math.log1p(step / shifted);
  const logGrowth = Math.log1p(step / shifted);
  let power = 1 / shifted;
  for (let k = 0; k < STIRLING_SERIES.length; k++) {
    total += STIRLING_SERIES[k] * power * Math.expm1(-(2 * k + 1) * logGrowth);
    power /= shifted * shifted;
  }
  return total + shifted * log1pMinusX(step / shifted) + (step - 0.5) * logGrowth + step * Math.log(shifted);
}
