import { roundHalfEven } from "../rounding.ts";
import { isNearlyWhole, LOG_ROOT_TWO_PI } from "./elementary.ts";
import { gamma, logGamma, STIRLING_THRESHOLD, stirlingError } from "./gamma.ts";

export function logBeta(a: number, b: number): number {
  const small = Math.min(a, b);
  const large = Math.max(a, b);
  if (!(small >= 0)) return NaN;
  if (small === 0) return Infinity;
  if (large === Infinity) return -Infinity;
  const total = small + large;
  if (large < STIRLING_THRESHOLD) {
    return small < 1e-300
      ? logGamma(small) + logGamma(large) - logGamma(total)
      : Math.log(gamma(small) * (gamma(large) / gamma(total)));
  }
  // Stirling's formula, with the large terms cancelled by hand.
  const shared = stirlingError(large) - stirlingError(total) + (large - 0.5) * Math.log1p(-small / total);
  if (small < STIRLING_THRESHOLD) return logGamma(small) + small - small * Math.log(total) + shared;
  const smallPart = stirlingError(small) + small * Math.log(small / total) - Math.log(small) / 2;
  return LOG_ROOT_TWO_PI + smallPart + shared;
}

export function beta(a: number, b: number): number {
  return a > 0 && b > 0 && a + b < 171 ? (gamma(a) / gamma(a + b)) * gamma(b) : Math.exp(logBeta(a, b));
}

/** `log(abs(choose(n, k)))`; `k` is rounded. */
export function logChoose(n: number, k: number): number {
  const count = roundHalfEven(k);
  if (count < 2) return count < 0 ? -Infinity : count === 0 ? 0 : Math.log(Math.abs(n));
  if (n < 0) return logChoose(count - n - 1, count);
  const whole = isNearlyWhole(n);
  const size = whole ? Math.round(n) : n;
  if (whole && size - count < 2) return logChoose(size, size - count);
  if (size < count - 1) return logGamma(size + 1) - logGamma(count + 1) - logGamma(size - count + 1);
  return -Math.log(size + 1) - logBeta(size - count + 1, count + 1);
}

/** The binomial coefficient for any real `n`; `k` is rounded. */
export function choose(n: number, k: number): number {
  const count = roundHalfEven(k);
  if (count < 0) return 0;
  const whole = isNearlyWhole(n);
  if (whole && n >= 0 && Math.round(n) - count < count) return choose(Math.round(n), Math.round(n) - count);
  let value = 1;
  if (count < 30) {
    for (let j = 1; j <= count; j++) value *= (n - (j - 1)) / j;
  } else {
    const negativeFactors = n < 0 ? count : Math.max(count - 1 - Math.floor(n), 0);
    value = (negativeFactors % 2 === 1 ? -1 : 1) * Math.exp(logChoose(n, count));
  }
  return whole ? roundHalfEven(value) : value;
}
