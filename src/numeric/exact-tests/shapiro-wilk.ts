// Royston, "Remark AS R94: a remark on Algorithm AS 181, the W-test for normality", 1995.
import { centred, covariance, spread } from "../moments.ts";
import { polynomial } from "../special/elementary.ts";
import { normalIntegral, probit } from "../special/normal-integral.ts";
import { Tail } from "../special/tail.ts";
import { sum } from "../summation.ts";

/** What to add to the outermost weight and the next, as polynomials in `1 / sqrt(size)`. */
const END_CORRECTIONS = [
  [0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
  [0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
];

function sumOfSquares(values: Float64Array): number {
  return sum(values.map((value) => value * value));
}

/** The weight of each order statistic. */
function weightsFor(size: number): Float64Array {
  if (size === 3) return Float64Array.of(-1, 0, 1);
  const scores = new Float64Array(size >> 1).map((_, rank) => -probit((rank + 0.625) / (size + 0.25)));
  const length = Math.sqrt(2 * sumOfSquares(scores));
  const ends = scores
    .slice(0, size > 5 ? 2 : 1)
    .map((score, rank) => score / length + polynomial(END_CORRECTIONS[rank], 1 / Math.sqrt(size)));
  const scale = Math.sqrt((0.5 - sumOfSquares(ends)) / sumOfSquares(scores.slice(ends.length)));
  const weights = new Float64Array(size);
  for (let rank = 0; rank < scores.length; rank++) {
    weights[size - 1 - rank] = rank < ends.length ? ends[rank] : scores[rank] * scale;
    weights[rank] = -weights[size - 1 - rank];
  }
  return weights;
}

/** W for a sorted sample of at least three values, not all equal. */
export function shapiroStatistic(sorted: Float64Array): number {
  const range = sorted[sorted.length - 1] - sorted[0];
  const sample = centred(sorted.map((value) => (value - sorted[0]) / range));
  const weights = centred(weightsFor(sorted.length));
  return Math.min(1, (covariance(weights, sample) / (spread(weights) * spread(sample))) ** 2);
}

export function shapiroPValue(statistic: number, size: number): number {
  if (size === 3) return Math.max(0, (6 / Math.PI) * (Math.asin(Math.sqrt(statistic)) - Math.PI / 3));
  const shortfall = Math.log(1 - statistic);
  const beyond = (deviate: number, at: number, centre: number[], logSpread: number[]) =>
    normalIntegral((deviate - polynomial(centre, at)) / Math.exp(polynomial(logSpread, at)), Tail.UPPER);
  if (size > 11)
    return beyond(
      shortfall,
      Math.log(size),
      [-1.5861, -0.31082, -0.083751, 0.0038915],
      [-0.4803, -0.082676, 0.0030302],
    );
  const bound = 0.459 * size - 2.273;
  if (shortfall >= bound) return 1e-99;
  return beyond(
    -Math.log(bound - shortfall),
    size,
    [0.544, -0.39978, 0.025054, -6.714e-4],
    [1.3822, -0.77857, 0.062767, -0.0020322],
  );
}
