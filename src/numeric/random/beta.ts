// Cheng, "Generating beta variates with nonintegral shape parameters", 1978.
import type { RandomStream } from "./stream.ts";

const LOG_FOUR = 1.3862944;

function scaledOdds(shape: number, logOdds: number): number {
  return Math.min(shape * Math.exp(logOdds), Number.MAX_VALUE);
}

/** Algorithm BB, for shapes above 1. Gives `w` such that `w / (large + w)` has shapes `small, large`. */
function drawBothAboveOne(stream: RandomStream, small: number, large: number): number {
  const total = small + large;
  const spread = Math.sqrt((total - 2) / (2 * small * large - total));
  for (;;) {
    const first = stream.uniform();
    const z = first * first * stream.uniform();
    const logOdds = spread * Math.log(first / (1 - first));
    const w = scaledOdds(small, logOdds);
    const r = (small + 1 / spread) * logOdds - LOG_FOUR;
    const squeeze = small + r - w;
    if (squeeze + 2.609438 >= 5 * z) return w;
    const logZ = Math.log(z);
    // Negated, so that shapes whose product overflows are accepted rather than tried for ever.
    if (squeeze > logZ || !(r + total * Math.log(total / (large + w)) < logZ)) return w;
  }
}

/** Algorithm BC. Gives `w` such that `w / (small + w)` has shapes `large, small`. */
function drawOneAtMostOne(stream: RandomStream, small: number, large: number): number {
  const total = small + large;
  const gap = 1 + large - small;
  const lowerLimit = (gap * (0.0138889 + 0.0416667 * small)) / (large / small - 0.777778);
  const upperLimit = 0.25 + (0.5 + 0.25 / gap) * small;
  for (;;) {
    const first = stream.uniform();
    const second = stream.uniform();
    const z = first * first * second;
    const certain = first >= 0.5 && z <= 0.25;
    if (first < 0.5 ? 0.25 * second + z - first * second >= lowerLimit : !certain && z >= upperLimit)
      continue;
    const logOdds = (1 / small) * Math.log(first / (1 - first));
    const w = scaledOdds(large, logOdds);
    if (certain || total * (Math.log(total / (small + w)) + logOdds) - LOG_FOUR >= Math.log(z)) return w;
  }
}

export function drawBeta(stream: RandomStream, a: number, b: number): number {
  if (!(a >= 0 && b >= 0)) return NaN;
  if (a === Infinity && b === Infinity) return 0.5;
  if (a === 0 && b === 0) return stream.uniform() < 0.5 ? 0 : 1;
  if (a === Infinity || b === 0) return 1;
  if (b === Infinity || a === 0) return 0;
  const small = Math.min(a, b);
  const large = Math.max(a, b);
  if (small <= 1) {
    const w = drawOneAtMostOne(stream, small, large);
    return (a === small ? small : w) / (small + w);
  }
  const w = drawBothAboveOne(stream, small, large);
  return (a === small ? w : large) / (large + w);
}
