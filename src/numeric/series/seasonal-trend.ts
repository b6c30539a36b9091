/** STL: Cleveland, Cleveland, McRae and Terpenning (1990). */
import { median } from "../order-statistics.ts";
import { bisquareWeights } from "../smoothing/lowess.ts";

export interface Window {
  width: number;
  degree: number;
  jump: number;
}

/** A local fit at position `at` to the window that starts at `left`. */
function estimate(
  y: Float64Array,
  { width, degree }: Window,
  at: number,
  left: number,
  robustness?: Float64Array,
): number | undefined {
  const right = Math.min(left + width, y.length) - 1;
  const reach = Math.max(at - left, right - at) + Math.max(0, (width - y.length) >> 1);
  let [total, first, second, height, moment] = [0, 0, 0, 0, 0];
  for (let j = left; j <= right; j++) {
    const offset = j - at;
    const ratio = offset === 0 ? 0 : Math.abs(offset) / reach;
    if (ratio > 0.999) continue;
    const nearness = ratio <= 0.001 ? 1 : 1 - ratio * ratio * ratio;
    const weight = nearness * nearness * nearness * (robustness ? robustness[j] : 1);
    total += weight;
    first += weight * offset;
    second += weight * offset * offset;
    height += weight * y[j];
    moment += weight * offset * y[j];
  }
  if (total <= 0) return undefined;
  const centre = first / total;
  const spread = second / total - centre * centre;
  const sloped = degree > 0 && Math.sqrt(spread) > 0.001 * (y.length - 1);
  return (height - (sloped ? (centre * (moment - centre * height)) / spread : 0)) / total;
}

/** Fits at every `jump`-th position and interpolates between. */
function smooth(y: Float64Array, window: Window, robustness?: Float64Array): Float64Array {
  const last = y.length - 1;
  const result = y.slice();
  let left = 0;
  for (let step = 0, previous = -1; previous < last; step += Math.max(1, Math.min(window.jump, last))) {
    const at = Math.min(step, last);
    // A final short jump keeps the window before it.
    if (step <= last) left = Math.max(0, Math.min(at - (window.width >> 1), y.length - window.width));
    result[at] = estimate(y, window, at, left, robustness) ?? y[at];
    for (let j = previous + 1; j < at; j++)
      result[j] = result[previous] + ((result[at] - result[previous]) / (at - previous)) * (j - previous);
    previous = at;
  }
  return result;
}

/** Smooths each season's own series, and extends it by a period at both ends. */
function smoothSeasons(
  y: Float64Array,
  period: number,
  window: Window,
  robustness?: Float64Array,
): Float64Array {
  const result = new Float64Array(y.length + 2 * period);
  for (let season = 0; season < period; season++) {
    const count = Math.ceil((y.length - season) / period);
    const pick = (values: Float64Array) => new Float64Array(count).map((_, i) => values[season + i * period]);
    const [values, weights] = [pick(y), robustness && pick(robustness)];
    const fitted = smooth(values, window, weights);
    const before = estimate(values, window, -1, 0, weights) ?? fitted[0];
    const after =
      estimate(values, window, count, Math.max(0, count - window.width), weights) ?? fitted[count - 1];
    for (const [i, value] of [before, ...fitted, after].entries()) result[season + i * period] = value;
  }
  return result;
}

function movingAverage(y: Float64Array, width: number): Float64Array {
  let total = y.subarray(0, width - 1).reduce((sum, value) => sum + value, 0);
  return y.subarray(width - 1).map((value, i) => {
    total += value - (i > 0 ? y[i - 1] : 0);
    return total / width;
  });
}

export function seasonalTrend(
  y: Float64Array,
  period: number,
  [seasonWindow, trendWindow, lowPassWindow]: Window[],
  inner: number,
  outer: number,
) {
  let trend: Float64Array = new Float64Array(y.length);
  let seasonal = trend;
  let weights: Float64Array | undefined;
  for (let round = 0; ; round++) {
    for (let pass = 0; pass < inner; pass++) {
      const cycles = smoothSeasons(
        trend.map((level, i) => y[i] - level),
        period,
        seasonWindow,
        weights,
      );
      const drift = smooth([period, period, 3].reduce(movingAverage, cycles), lowPassWindow);
      seasonal = drift.map((level, i) => cycles[period + i] - level);
      trend = smooth(
        seasonal.map((effect, i) => y[i] - effect),
        trendWindow,
        weights,
      );
    }
    if (round >= outer) return { seasonal, trend, weights: weights ?? y.map(() => 1) };
    const sizes = y.map((value, i) => Math.abs(value - (trend[i] + seasonal[i])));
    weights = bisquareWeights(sizes, 6 * median(sizes.slice()));
  }
}
