/** STL: Cleveland, Cleveland, McRae and Terpenning (1990). */
import { median } from "../order-statistics.ts";
import { bisquareWeights, LocalLine } from "../smoothing/lowess.ts";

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
  const line = new LocalLine();
  for (let j = left; j <= right; j++)
    line.add(j - at, y[j], j === at ? 0 : Math.abs(j - at) / reach, robustness ? robustness[j] : 1);
  return line.mass > 0 ? line.intercept(degree > 0 ? 0.001 * (y.length - 1) : Infinity) : undefined;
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

function everyNth(values: Float64Array, start: number, step: number): Float64Array {
  const picked = new Float64Array(Math.ceil((values.length - start) / step));
  for (let i = 0; i < picked.length; i++) picked[i] = values[start + i * step];
  return picked;
}

function difference(values: Float64Array, subtracted: Float64Array): Float64Array {
  const result = new Float64Array(subtracted.length);
  for (let i = 0; i < result.length; i++) result[i] = values[i] - subtracted[i];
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
    const values = everyNth(y, season, period);
    const weights = robustness && everyNth(robustness, season, period);
    const count = values.length;
    const fitted = smooth(values, window, weights);
    const before = estimate(values, window, -1, 0, weights) ?? fitted[0];
    const after =
      estimate(values, window, count, Math.max(0, count - window.width), weights) ?? fitted[count - 1];
    result[season] = before;
    for (let i = 0; i < count; i++) result[season + (i + 1) * period] = fitted[i];
    result[season + (count + 1) * period] = after;
  }
  return result;
}

function movingAverage(y: Float64Array, width: number): Float64Array {
  let total = y.subarray(0, width - 1).reduce((sum, value) => sum + value, 0);
  const averages = new Float64Array(y.length - width + 1);
  for (let i = 0; i < averages.length; i++) {
    total += y[i + width - 1] - (i > 0 ? y[i - 1] : 0);
    averages[i] = total / width;
  }
  return averages;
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
      const cycles = smoothSeasons(difference(y, trend), period, seasonWindow, weights);
      const drift = smooth([period, period, 3].reduce(movingAverage, cycles), lowPassWindow);
      seasonal = difference(cycles.subarray(period), drift);
      trend = smooth(difference(y, seasonal), trendWindow, weights);
    }
    if (round >= outer) return { seasonal, trend, weights: weights ?? y.map(() => 1) };
    const sizes = y.map((value, i) => Math.abs(value - (trend[i] + seasonal[i])));
    weights = bisquareWeights(sizes, 6 * median(sizes.slice()));
  }
}
