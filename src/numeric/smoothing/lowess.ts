/** Robust locally weighted regression on one sorted predictor (Cleveland 1979). */
import { median } from "../order-statistics.ts";

/** The weighted sums from which a straight line is fitted, with x measured from the point of interest. */
export class LocalLine {
  mass = 0;
  private first = 0;
  private second = 0;
  private height = 0;
  private moment = 0;

  /** `ratio` is the point's distance as a share of the window's reach. */
  add(offset: number, y: number, ratio: number, robustness: number): void {
    if (ratio > 0.999) return;
    const nearness = ratio <= 0.001 ? 1 : 1 - ratio * ratio * ratio;
    const weight = nearness * nearness * nearness * robustness;
    this.mass += weight;
    this.first += weight * offset;
    this.second += weight * offset * offset;
    this.height += weight * y;
    this.moment += weight * offset * y;
  }

  /** The line is level unless the points' standard deviation exceeds `leastSpread`. */
  intercept(leastSpread: number): number {
    const { mass, height, moment } = this;
    const centre = this.first / mass;
    const spread = this.second / mass - centre * centre;
    const isSloped = Math.sqrt(spread) > leastSpread;
    return (height - (isSloped ? (centre * (moment - centre * height)) / spread : 0)) / mass;
  }
}

/** The local line's height at point `at`, using the neighbours from `left` on. */
function heightAt(
  x: Float64Array,
  y: Float64Array,
  robustness: Float64Array,
  at: number,
  left: number,
  right: number,
): number {
  const reach = Math.max(x[at] - x[left], x[right] - x[at]);
  const line = new LocalLine();
  for (let j = left; j < x.length; j++) {
    const offset = x[j] - x[at];
    if (offset > reach) break;
    line.add(offset, y[j], offset === 0 ? 0 : Math.abs(offset) / reach, robustness[j]);
  }
  return line.mass > 0 ? line.intercept(0.001 * (x[x.length - 1] - x[0])) : y[at];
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
  const fitted = new Float64Array(size);
  for (let at = 0, last = -1, left = 0; last < size - 1; ) {
    while (left + width < size && x[at] - x[left] > x[left + width] - x[at]) left++;
    fitted[at] = heightAt(x, y, robustness, at, left, left + width - 1);
    for (let j = last + 1; j < at; j++) {
      const share = (x[j] - x[last]) / (x[at] - x[last]);
      fitted[j] = share * fitted[at] + (1 - share) * fitted[last];
    }
    last = at;
    let next = at + 1;
    for (; next < size && x[next] === x[at]; last = next++) fitted[next] = fitted[at];
    while (next < size && x[next] <= x[at] + delta) next++;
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
  const sizes = new Float64Array(x.length);
  for (let round = 0; round < rounds; round++) {
    let total = 0;
    for (let i = 0; i < sizes.length; i++) {
      sizes[i] = Math.abs(y[i] - fitted[i]);
      total += sizes[i];
    }
    const cutoff = 6 * median(sizes.slice());
    if (cutoff < (1e-7 * total) / x.length) break;
    fitted = smoothOnce(x, y, bisquareWeights(sizes, cutoff), width, delta);
  }
  return fitted;
}
