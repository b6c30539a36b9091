import { INVERSE_ROOT_TWO_PI, NEGLIGIBLE, polynomial } from "./elementary.ts";
import { halfDeviance, logGamma1p } from "./gamma.ts";
import { scaledNormalTail } from "./normal-integral.ts";
import { poissonTerm } from "./saddle-point.ts";
import type { Tail } from "./tail.ts";

/** Taylor coefficients of the first three terms of Temme's expansion (DLMF 8.12.12). */
const UNIFORM_TERMS = [
  [
    -1 / 3,
    1 / 12,
    -2 / 135,
    1 / 864,
    1 / 2835,
    -139 / 777600,
    1 / 25515,
    -571 / 261273600,
    -281 / 151559100,
    163879 / 197522841600,
  ],
  [-1 / 540, -1 / 288, 1 / 378, -77 / 77760, 1 / 4860, -1 / 2488320, -2743 / 151559100],
  [25 / 6048, -139 / 51840, 1 / 1296],
];

/** Temme, "The asymptotic expansion of the incomplete gamma functions", 1979. */
function uniformExpansion(x: number, shape: number, tail: Tail): number {
  const exponent = halfDeviance(shape, x);
  const side = x < shape ? -1 : 1;
  const eta = side * Math.sqrt((2 * exponent) / shape);
  const series = UNIFORM_TERMS.reduceRight((total, term) => total / shape + polynomial(term, eta), 0);
  const scaled =
    scaledNormalTail(Math.sqrt(2 * exponent)) + (side * series * INVERSE_ROOT_TWO_PI) / Math.sqrt(shape);
  return (side < 0 ? tail : tail.opposite).fromLogLower(Math.log(scaled) - exponent);
}

/** The logarithm of the lower tail for `x < 1`, accurate even when a tiny shape puts it near zero. */
function logLowerNearZero(x: number, shape: number): number {
  let total = 0;
  for (let n = 1, term = -x; Math.abs(term) > Math.abs(total) * NEGLIGIBLE; term *= -x / ++n) {
    total += term / (shape + n);
  }
  return shape * Math.log(x) - logGamma1p(shape) + Math.log1p(shape * total);
}

/** The lower tail over the Poisson term (DLMF 8.7.1). */
function lowerSeries(x: number, shape: number): number {
  let total = 1;
  for (let n = 1, term = 1; term > total * NEGLIGIBLE; n++) {
    term *= x / (shape + n);
    total += term;
  }
  return total;
}

/** The upper tail over the Poisson term: Legendre's continued fraction, by Lentz's method. */
function upperFraction(x: number, shape: number): number {
  let value = x - shape + 1;
  let forward = value;
  let backward = 0;
  for (let n = 1, change = 0; Math.abs(change - 1) > Number.EPSILON; n++) {
    const numerator = n * (shape - n);
    const denominator = x - shape + 2 * n + 1;
    backward = 1 / (denominator + numerator * backward);
    forward = denominator + numerator / forward;
    change = forward * backward;
    value *= change;
  }
  return shape / value;
}

/** The regularised incomplete gamma function, for a positive shape. */
export function incompleteGamma(x: number, shape: number, tail: Tail): number {
  if (x === Infinity) return tail.atEnd;
  if (x <= 0 || shape === Infinity) return tail.atStart;
  if (x < 1 && shape < 1) return tail.fromLogLower(logLowerNearZero(x, shape));
  if (shape > 1e4 && Math.abs(x - shape) < 0.1 * shape) return uniformExpansion(x, shape, tail);
  const lower = x < shape;
  const ratio = lower ? lowerSeries(x, shape) : upperFraction(x, shape);
  if (tail.log && tail.lower === lower) return poissonTerm(shape, x, true) + Math.log(ratio);
  return (lower ? tail : tail.opposite).fromLower(poissonTerm(shape, x, false) * ratio);
}
