// After DiDonato and Morris, "Significant digit computation of the incomplete beta function ratios", 1992.
import { rememberingLast } from "../kernel.ts";
import { logBeta } from "./beta.ts";
import { NEGLIGIBLE } from "./elementary.ts";
import { logGamma1p, logGammaRatio } from "./gamma.ts";
import { binomialTerm } from "./saddle-point.ts";
import type { Tail } from "./tail.ts";

const MOST_STEPS = 1e7;

const logBetaOfShapes = rememberingLast(logBeta);

/** `log(x^a y^b / beta(a, b))`, where `y = 1 - x`. */
export function logBetaKernel(x: number, y: number, a: number, b: number): number {
  if (a > 2 && b > 2) return binomialTerm(a, b, x, y, true) + Math.log(a * (b / (a + b)));
  const logPowers = x < y ? a * Math.log(x) + b * Math.log1p(-x) : a * Math.log1p(-y) + b * Math.log(y);
  return logPowers - logBetaOfShapes(a, b);
}

/** The power series, as a logarithm that stays accurate when a tiny `a` puts it near zero. */
function logLowerBySeries(x: number, a: number, b: number): number {
  let total = 0;
  for (
    let n = 1, term = (1 - b) * x;
    Math.abs(term) > Math.abs(total) * NEGLIGIBLE;
    term *= (1 - b / ++n) * x
  ) {
    total += term / (a + n);
  }
  return a * Math.log(x) - logGamma1p(a) + logGammaRatio(b, a) + Math.log1p(a * total);
}

/** The kernel over the lower tail, by Lentz's method. This form does not cancel when `x` is near 1. */
function continuedFraction(x: number, y: number, a: number, b: number): number {
  const shortfall = a * y - b * x + 1;
  let value = (a / (a + 1)) * shortfall;
  let forward = value;
  let backward = 0;
  for (let n = 1, change = 0; Math.abs(change - 1) > Number.EPSILON && n < MOST_STEPS; n++) {
    const width = a + (2 * n - 1);
    const shared = n * (b - n) * x;
    const numerator = ((a + (n - 1)) / width) * (((a + b + (n - 1)) * x) / width) * shared;
    const denominator = n + shared / width + ((a + n) / (width + 2)) * (shortfall + n * (1 + y));
    backward = 1 / (denominator + numerator * backward);
    forward = denominator + numerator / forward;
    change = forward * backward;
    value *= change;
  }
  return value;
}

function logLowerTail(x: number, y: number, a: number, b: number): number {
  if (a < 0.1) return logLowerBySeries(x, a, b);
  return logBetaKernel(x, y, a, b) - Math.log(continuedFraction(x, y, a, b));
}

/** The regularised incomplete beta function, for finite positive shapes. The caller gives `y = 1 - x`. */
export function incompleteBeta(x: number, y: number, a: number, b: number, tail: Tail): number {
  if (x <= 0) return tail.atStart;
  if (y <= 0) return tail.atEnd;
  if (x === y && a === b) return tail.fromLower(0.5);
  return x * (b + 1) < y * (a + 1)
    ? tail.fromLogLower(logLowerTail(x, y, a, b))
    : tail.fromLogUpper(logLowerTail(y, x, b, a));
}
