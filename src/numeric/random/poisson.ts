// Ahrens and Dieter, "Computer generation of Poisson deviates from modified normal distributions", 1982.
import { rememberingLast } from "../kernel.ts";
import { INVERSE_ROOT_TWO_PI, polynomial } from "../special/elementary.ts";
import { exponential } from "../special/exponential.ts";
import type { RandomStream } from "./stream.ts";

const LOG_SERIES = [-0.5, 0.3333333, -0.2500068, 0.2000118, -0.1661269, 0.1421878, -0.1384794, 0.125006];
const FACTORIALS = [1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880];

/** A probability as `factor * exp(exponent)`. */
interface Mass {
  readonly exponent: number;
  readonly factor: number;
}

function poissonMass(count: number, mean: number): Mass {
  if (count < 10) return { exponent: -mean, factor: mean ** count / FACTORIALS[count] };
  const leading = 1 / (12 * count);
  const correction = leading - 4.8 * leading * leading * leading;
  const v = (mean - count) / count;
  const exponent =
    Math.abs(v) <= 0.25
      ? count * v * v * polynomial(LOG_SERIES, v)
      : count * Math.log(1 + v) - (mean - count);
  return { exponent: exponent - correction, factor: INVERSE_ROOT_TWO_PI / Math.sqrt(count) };
}

/** The mass that the rounded-down normal puts on `count`. */
function normalMass(count: number, mean: number): Mass {
  const first = 1 / (24 * mean);
  const second = 0.3 * first * first;
  const third = (first * second) / 7;
  const hermite = [
    1 - first + 3 * second - 15 * third,
    first - 6 * second + 45 * third,
    second - 15 * third,
    third,
  ];
  const square = (count + 0.5 - mean) ** 2 / mean;
  return {
    exponent: -0.5 * square,
    factor: (INVERSE_ROOT_TWO_PI / Math.sqrt(mean)) * polynomial(hermite, square),
  };
}

function drawUnderHat(stream: RandomStream, mean: number): number {
  for (;;) {
    const distance = stream.exponential();
    const signed = 2 * stream.uniform() - 1;
    const t = signed < 0 ? 1.8 - distance : 1.8 + distance;
    if (t <= -0.6744) continue;
    const count = Math.floor(mean + Math.sqrt(mean) * t);
    const target = poissonMass(count, mean);
    const normal = normalMass(count, mean);
    const gap =
      target.factor * Math.exp(target.exponent + distance) -
      normal.factor * Math.exp(normal.exponent + distance);
    if ((0.1069 / mean) * Math.abs(signed) <= gap) return count;
  }
}

/** Algorithm PD, for a mean of at least 10. */
function drawLargeMean(stream: RandomStream, mean: number): number {
  const count = Math.floor(mean + Math.sqrt(mean) * stream.normal());
  if (count < 0) return drawUnderHat(stream, mean);
  if (count >= Math.floor(mean - 1.1484)) return count;
  const shortfall = mean - count;
  const u = stream.uniform();
  if (6 * mean * mean * u >= shortfall * shortfall * shortfall) return count;
  const target = poissonMass(count, mean);
  const normal = normalMass(count, mean);
  const accepted =
    normal.factor - u * normal.factor <= target.factor * Math.exp(target.exponent - normal.exponent);
  return accepted ? count : drawUnderHat(stream, mean);
}

const massAtZero = rememberingLast((mean) => exponential(-mean));

export function drawPoisson(stream: RandomStream, mean: number): number {
  if (!(mean > 0 && mean < Infinity)) return mean === 0 ? 0 : NaN;
  if (mean >= 10) return drawLargeMean(stream, mean);
  for (;;) {
    const u = stream.uniform();
    for (let count = 0, mass = massAtZero(mean), total = mass; count <= 35; total += mass) {
      if (u <= total) return count;
      mass *= mean / ++count;
    }
  }
}
