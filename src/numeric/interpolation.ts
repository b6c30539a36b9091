// Knots `x` are in increasing order.

/** The last knot that is at most `point`, or the first when there is none. */
function intervalOf(x: Float64Array, point: number): number {
  let low = 0;
  for (let high = x.length; high - low > 1; ) {
    const middle = (low + high) >>> 1;
    if (point < x[middle]) high = middle;
    else low = middle;
  }
  return low;
}

/** Interpolates within the knots: linearly, or by steps that give `rightShare` to the knot on the right. */
export function interpolate(x: Float64Array, y: Float64Array, point: number, rightShare?: number): number {
  const left = intervalOf(x, point);
  if (point === x[left]) return y[left];
  if (rightShare === undefined)
    return y[left] + (y[left + 1] - y[left]) * ((point - x[left]) / (x[left + 1] - x[left]));
  return (
    (rightShare === 1 ? 0 : y[left] * (1 - rightShare)) + (rightShare === 0 ? 0 : y[left + 1] * rightShare)
  );
}

/** From each knot on, the curve is `y + linear t + quadratic t^2 + cubic t^3`. */
export interface CubicPieces {
  readonly linear: Float64Array;
  readonly quadratic: Float64Array;
  readonly cubic: Float64Array;
}

export type SplineEnds = "fmm" | "natural" | "periodic";

/** Solves a symmetric tridiagonal system by elimination. */
function solveTridiagonal(
  diagonal: Float64Array,
  offDiagonal: Float64Array,
  right: Float64Array,
): Float64Array {
  const pivots = diagonal.slice();
  const solution = right.slice();
  const last = pivots.length - 1;
  for (let i = 1; i <= last; i++) {
    const multiplier = offDiagonal[i - 1] / pivots[i - 1];
    pivots[i] -= multiplier * offDiagonal[i - 1];
    solution[i] -= multiplier * solution[i - 1];
  }
  for (let i = last; i >= 0; i--)
    solution[i] = (solution[i] - (i < last ? offDiagonal[i] * solution[i + 1] : 0)) / pivots[i];
  return solution;
}

/** A sixth of the second derivative at each of at least three knots. */
function curvatures(
  x: Float64Array,
  widths: Float64Array,
  slopes: Float64Array,
  ends: SplineEnds,
): Float64Array {
  const last = x.length - 1;
  const diagonal = x.map((_, i) => 2 * (widths[(i + last - 1) % last] + widths[i % last]));
  const bends = x.map((_, i) => slopes[i % last] - slopes[(i + last - 1) % last]);
  if (ends === "fmm") {
    // The ends follow the cubics through the outer four points (Forsythe, Malcolm and Moler, 1977).
    const third = (i: number) =>
      (bends[i + 2] / (x[i + 3] - x[i + 1]) - bends[i + 1] / (x[i + 2] - x[i])) / (x[i + 3] - x[i]);
    [bends[0], bends[last]] =
      last > 2 ? [third(0) * widths[0] ** 2, -third(last - 3) * widths[last - 1] ** 2] : [0, 0];
    [diagonal[0], diagonal[last]] = [-widths[0], -widths[last - 1]];
    return solveTridiagonal(diagonal, widths, bends);
  }
  const solveInner = (right: Float64Array) =>
    solveTridiagonal(diagonal.subarray(1, last), widths.subarray(1), right);
  const natural = new Float64Array(x.length);
  natural.set(solveInner(bends.subarray(1, last)), 1);
  if (ends === "natural") return natural;
  // Adds the response to a unit curvature at both ends, in the amount that closes the curve smoothly.
  const load = new Float64Array(last - 1);
  load[0] -= widths[0];
  load[last - 2] -= widths[last - 1];
  const response = new Float64Array(x.length).fill(1);
  response.set(solveInner(load), 1);
  const atSeam = (values: Float64Array) => widths[0] * values[1] + widths[last - 1] * values[last - 1];
  const amount = (bends[0] - atSeam(natural)) / (diagonal[0] + atSeam(response));
  return natural.map((value, i) => value + amount * response[i]);
}

export function fitSpline(x: Float64Array, y: Float64Array, ends: SplineEnds): CubicPieces {
  const last = x.length - 1;
  const [linear, quadratic, cubic] = [0, 0, 0].map(() => new Float64Array(x.length));
  if (last < 1) return { linear, quadratic, cubic };
  const widths = x.subarray(1).map((knot, i) => knot - x[i]);
  const slopes = widths.map((width, i) => (y[i + 1] - y[i]) / width);
  const sigma = last > 1 ? curvatures(x, widths, slopes, ends) : new Float64Array(2);
  for (let i = 0; i < last; i++) {
    linear[i] = slopes[i] - widths[i] * (sigma[i + 1] + 2 * sigma[i]);
    quadratic[i] = 3 * sigma[i];
    cubic[i] = (sigma[i + 1] - sigma[i]) / widths[i];
  }
  linear[last] = slopes[last - 1] + widths[last - 1] * (sigma[last - 1] + 2 * sigma[last]);
  quadratic[last] = 3 * sigma[last];
  cubic[last] = ends === "natural" ? 0 : cubic[ends === "fmm" ? last - 1 : 0];
  return { linear, quadratic, cubic };
}
