import { polynomial } from "../special/elementary.ts";
import type { RandomStream } from "./stream.ts";

// The most precise of the paper's three sets of coefficients. With another, about one draw in 100,000 differs.
const QUOTIENT_AT_ZERO = [
  0.0416666664, 0.0208333723, 0.0079849875, 0.0015746717, -0.0003349403, 0.0003340332, 0.0006053049,
  -0.0004701849, 0.000171032,
];
const QUOTIENT_SERIES = [
  0.333333333, -0.249999949, 0.199999867, -0.166677482, 0.142873973, -0.124385581, 0.11036831, -0.112750886,
  0.104089866,
];

/** Algorithm GS of Ahrens and Dieter, "Computer methods for sampling from gamma, beta...", 1974. */
function drawSmallShape(stream: RandomStream, shape: number): number {
  const bound = 1 + 0.36787944117144233 * shape;
  for (;;) {
    const position = bound * stream.uniform();
    const inTail = position >= 1;
    const x = inTail ? -Math.log((bound - position) / shape) : Math.exp(Math.log(position) / shape);
    if (stream.exponential() >= (inTail ? (1 - shape) * Math.log(x) : x)) return x;
  }
}

/** The logarithm of the target density over the normal one, at the normal deviate `t`. */
function logQuotient(t: number, shape: number, root: number): number {
  const atZero = polynomial(QUOTIENT_AT_ZERO, 1 / shape) / shape;
  const v = t / (root + root);
  if (Math.abs(v) <= 0.25) return atZero + 0.5 * t * t * polynomial(QUOTIENT_SERIES, v) * v;
  return atZero - root * t + 0.25 * t * t + (2 * shape - 1) * Math.log(1 + v);
}

function laplaceHat(shape: number, root: number): { centre: number; spread: number; height: number } {
  const square = shape - 0.5;
  if (shape <= 3.686)
    return {
      centre: 0.463 + root + 0.178 * square,
      spread: 1.235,
      height: 0.195 / root - 0.079 + 0.16 * root,
    };
  if (shape <= 13.022)
    return { centre: 1.654 + 0.0076 * square, spread: 1.68 / root + 0.275, height: 0.062 / root + 0.024 };
  return { centre: 1.77, spread: 0.75, height: 0.1515 / root };
}

function drawUnderHat(stream: RandomStream, shape: number, root: number): number {
  const { centre, spread, height } = laplaceHat(shape, root);
  for (;;) {
    const distance = stream.exponential();
    const signed = 2 * stream.uniform() - 1;
    const t = signed < 0 ? centre - spread * distance : centre + spread * distance;
    if (t < -0.71874483771719) continue;
    const excess = Math.expm1(logQuotient(t, shape, root));
    if (excess > 0 && height * Math.abs(signed) <= excess * Math.exp(distance - 0.5 * t * t)) return t;
  }
}

/** Algorithm GD of Ahrens and Dieter, "Generating gamma variates by a modified rejection technique", 1982. */
function drawLargeShape(stream: RandomStream, shape: number): number {
  const root = Math.sqrt(shape - 0.5);
  const t = stream.normal();
  const x = root + 0.5 * t;
  if (t >= 0) return x * x;
  const u = stream.uniform();
  if ((5.656854 - root * 12) * u <= t * t * t) return x * x;
  if (x > 0 && Math.log(1 - u) <= logQuotient(t, shape, root)) return x * x;
  const replacement = root + 0.5 * drawUnderHat(stream, shape, root);
  return replacement * replacement;
}

export function drawGamma(stream: RandomStream, shape: number, scale: number): number {
  if (!(shape > 0 && scale > 0))
    return (shape === 0 || scale === 0) && !Number.isNaN(shape + scale) ? 0 : NaN;
  if (shape === Infinity || scale === Infinity) return Infinity;
  return scale * (shape < 1 ? drawSmallShape(stream, shape) : drawLargeShape(stream, shape));
}

export function drawChiSquared(stream: RandomStream, df: number): number {
  return df < Infinity ? drawGamma(stream, df / 2, 2) : NaN;
}
