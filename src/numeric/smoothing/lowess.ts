/** Robust locally weighted regression on one sorted predictor (Cleveland 1979). */
import { median } from "../order-statistics.ts";

const cube = (x: number) => x * x * x;

/** The local line's height at point `at`, using the neighbours from `left` on. */
function localLine(
  x: Float64Array,
  y: Float64Array,
  robustness: Float64Array,
  weights: Float64Array,
  at: number,
  left: number,
  right: number,
): number {
  const reach = Math.max(x[at] - x[left], x[right] - x[at]);
  let total = 0;
  let end = left;
  for (; end < x.length; end++) {
    const distance = Math.abs(x[end] - x[at]);
    if (distance > 0.999 * reach && x[end] > x[at]) break;
    const nearness =
      distance <= 0.001 * reach ? 1 : distance <= 0.999 * reach ? cube(1 - cube(distance / reach)) : 0;
    weights[end] = nearness * robustness[end];
    total += weights[end];
  }
  if (total <= 0) return y[at];
  let centre = 0;
  let spread = 0;
  let height = 0;
  for (let j = left; j < end; j++) {
    weights[j] /= total;
    centre += weights[j] * x[j];
  }
  for (let j = left; j < end; j++) spread += weights[j] * (x[j] - centre) * (x[j] - centre);
  const sloped = reach > 0 && Math.sqrt(spread) > 0.001 * (x[x.length - 1] - x[0]);
  const tilt = sloped ? (x[at] - centre) / spread : 0;
  for (let j = left; j < end; j++) height += weights[j] * (tilt * (x[j] - centre) + 1) * y[j];
  return height;
}

/** Fits at points about `delta` apart, and joins those fits by lines. */
function smoothOnce(
  x: Float64Array,
  y: Float64Array,
  robustness: Float64Array,
  width: number,
  delta: number,
): Float64Array {
  const size = x.length;
  const [fitted, weights] = [new Float64Array(size), new Float64Array(size)];
  for (let at = 0, last = -1, left = 0; last < size - 1; ) {
    while (left + width < size && x[at] - x[left] > x[left + width] - x[at]) left++;
    fitted[at] = localLine(x, y, robustness, weights, at, left, left + width - 1);
    for (let j = last + 1; j < at; j++) {
      const share = (x[j] - x[last]) / (x[at] - x[last]);
      fitted[j] = share * fitted[at] + (1 - share) * fitted[last];
    }
    last = at;
    let next = at + 1;
    for (; next < size && x[next] <= x[at] + delta; next++)
      if (x[next] === x[at]) [fitted[next], last] = [fitted[at], next];
    at = Math.max(last + 1, next - 1);
  }
  return fitted;
}

/** Tukey's bisquare of residuals measured against `cutoff`. */
export function bisquareWeights(sizes: Float64Array, cutoff: number): Float64Array {
  const weights = new Float64Array(sizes.length);
  for (let i = 0; i < sizes.length; i++) {
    const nearness = 1 - (sizes[i] / cutoff) * (sizes[i] / cutoff);
    weights[i] = sizes[i] <= 0.001 * cutoff ? 1 : sizes[i] <= 0.999 * cutoff ? nearness * nearness : 0;
  }
  return weights;
}

export function lowess(
  x: Float64Array,
  y: Float64Array,
  span: number,
  rounds: number,
  delta: number,
): Float64Array {
  if (x.length < 2) return y.slice();
  const width = Math.max(2, Math.min(x.length, Math.floor(span * x.length + 1e-7)));
  let fitted = smoothOnce(x, y, new Float64Array(x.length).fill(1), width, delta);
  for (let round = 0; round < rounds; round++) {
    const sizes = fitted.map((value, i) => Math.abs(y[i] - value));
    const cutoff = 6 * median(sizes.slice());
    if (cutoff < (1e-7 * sizes.reduce((total, size) => total + size)) / x.length) break;
    fitted = smoothOnce(x, y, bisquareWeights(sizes, cutoff), width, delta);
  }
  return fitted;
}
