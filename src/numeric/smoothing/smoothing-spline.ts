/**
 * Penalised cubic B-splines. A symmetric banded matrix is stored by rows of four, each starting at the
 * diagonal, with three rows of zeros at the end so that no loop needs a special case.
 */
import { activeSplines, knotInterval } from "../b-splines.ts";

const ORDER = 4;

const emptyBands = (size: number) => new Float64Array(ORDER * (size + 3));

/** Integrals of products of second derivatives. GNU R uses 0.333 for a third. */
function roughness(knots: Float64Array): Float64Array {
  const bands = emptyBands(knots.length - ORDER);
  const start = new Float64Array(ORDER);
  const rise = new Float64Array(ORDER);
  for (let first = 0; first + 7 < knots.length; first++) {
    const low = knots[first + 3];
    const high = knots[first + 4];
    if (low === high) continue;
    activeSplines(knots, ORDER, first + 3, low, 2, start);
    activeSplines(knots, ORDER, first + 3, high, 2, rise);
    for (let i = 0; i < ORDER; i++) rise[i] -= start[i];
    for (let i = 0; i < ORDER; i++)
      for (let j = i; j < ORDER; j++)
        bands[ORDER * (first + i) + j - i] +=
          (high - low) *
          (start[i] * start[j] + (start[i] * rise[j] + start[j] * rise[i]) / 2 + rise[i] * rise[j] * 0.333);
  }
  return bands;
}

/** Factors `bands` as U'DU in place, and applies the same elimination to `target`. */
function eliminate(bands: Float64Array, target: Float64Array, size: number): void {
  for (let i = 0, at = 0; i < size; i++, at += ORDER) {
    const pivot = bands[at];
    if (!(pivot > 0)) throw new RangeError("smoothing parameter value too small or too large");
    const first = bands[at + 1] / pivot;
    const second = bands[at + 2] / pivot;
    const third = bands[at + 3] / pivot;
    bands[at + 4] -= first * bands[at + 1];
    bands[at + 5] -= first * bands[at + 2];
    bands[at + 6] -= first * bands[at + 3];
    bands[at + 8] -= second * bands[at + 2];
    bands[at + 9] -= second * bands[at + 3];
    bands[at + 12] -= third * bands[at + 3];
    target[i + 1] -= first * target[i];
    target[i + 2] -= second * target[i];
    target[i + 3] -= third * target[i];
    bands[at + 1] = first;
    bands[at + 2] = second;
    bands[at + 3] = third;
  }
}

/** Finishes solving, and turns the factors into the bands of the inverse (Hutchinson and de Hoog 1985). */
function substitute(bands: Float64Array, target: Float64Array, size: number): void {
  for (let i = size - 1, at = ORDER * i; i >= 0; i--, at -= ORDER) {
    const first = bands[at + 1];
    const second = bands[at + 2];
    const third = bands[at + 3];
    target[i] =
      target[i] / bands[at] - first * target[i + 1] - second * target[i + 2] - third * target[i + 3];
    bands[at + 1] = -first * bands[at + 4] - second * bands[at + 5] - third * bands[at + 6];
    bands[at + 2] = -first * bands[at + 5] - second * bands[at + 8] - third * bands[at + 9];
    bands[at + 3] = -first * bands[at + 6] - second * bands[at + 9] - third * bands[at + 12];
    bands[at] = 1 / bands[at] - first * bands[at + 1] - second * bands[at + 2] - third * bands[at + 3];
  }
}

/** GNU R leaves out the first two and last three entries. */
function innerTrace(bands: Float64Array, size: number): number {
  let total = 0;
  for (let i = 2; i < size - 3; i++) total += bands[ORDER * i];
  return total;
}

/** For sorted x within the knots. The results are those of the latest call of `fit`. */
export class SmoothingSpline {
  /** Compares the sizes of the data's term and the penalty. */
  readonly ratio: number;
  /** The number of coefficients. */
  readonly size: number;
  readonly coefficients: Float64Array;
  readonly fitted: Float64Array;
  readonly leverages: Float64Array;
  /** For each point, the index of the first spline that does not vanish, and the four values from there. */
  private readonly firsts: Int32Array;
  private readonly basis: Float64Array;
  private readonly gram: Float64Array;
  private readonly penalty: Float64Array;
  private readonly moments: Float64Array;
  private readonly system: Float64Array;

  constructor(
    knots: Float64Array,
    x: Float64Array,
    y: Float64Array,
    private readonly weights: Float64Array,
  ) {
    const size = knots.length - ORDER;
    this.size = size;
    this.coefficients = new Float64Array(size + 3);
    this.fitted = new Float64Array(x.length);
    this.leverages = new Float64Array(x.length);
    this.firsts = new Int32Array(x.length);
    this.basis = new Float64Array(ORDER * x.length);
    this.gram = emptyBands(size);
    this.moments = new Float64Array(size + 3);
    this.penalty = roughness(knots);
    this.system = emptyBands(size);
    this.accumulate(knots, x, y);
    this.ratio = innerTrace(this.gram, size) / innerTrace(this.penalty, size);
  }

  private accumulate(knots: Float64Array, x: Float64Array, y: Float64Array): void {
    const { size, firsts, basis, gram, moments, weights } = this;
    const values = new Float64Array(ORDER);
    for (let point = 0, first = 0; point < x.length; point++) {
      while (first < size - ORDER && x[point] >= knots[first + ORDER]) first++;
      firsts[point] = first;
      activeSplines(knots, ORDER, first + 3, x[point], 0, values);
      for (let i = 0; i < ORDER; i++) {
        const weighted = weights[point] * values[i];
        basis[ORDER * point + i] = values[i];
        moments[first + i] += weighted * y[point];
        for (let j = i; j < ORDER; j++) gram[ORDER * (first + i) + j - i] += weighted * values[j];
      }
    }
  }

  fit(lambda: number): void {
    const { size, gram, penalty, system, coefficients } = this;
    for (let i = 0; i < system.length; i++) system[i] = gram[i] + lambda * penalty[i];
    coefficients.set(this.moments);
    eliminate(system, coefficients, size);
    substitute(system, coefficients, size);
    this.evaluate();
  }

  private evaluate(): void {
    const { firsts, basis, coefficients, system: inverse, weights, fitted, leverages } = this;
    for (let point = 0; point < firsts.length; point++) {
      const first = firsts[point];
      const at = ORDER * first;
      const a = basis[ORDER * point];
      const b = basis[ORDER * point + 1];
      const c = basis[ORDER * point + 2];
      const d = basis[ORDER * point + 3];
      fitted[point] =
        a * coefficients[first] +
        b * coefficients[first + 1] +
        c * coefficients[first + 2] +
        d * coefficients[first + 3];
      leverages[point] =
        weights[point] *
        (a * (a * inverse[at] + 2 * (b * inverse[at + 1] + c * inverse[at + 2] + d * inverse[at + 3])) +
          b * (b * inverse[at + 4] + 2 * (c * inverse[at + 5] + d * inverse[at + 6])) +
          c * (c * inverse[at + 8] + 2 * d * inverse[at + 9]) +
          d * d * inverse[at + 12]);
    }
  }
}

/** A fitted curve on the unit interval, or a derivative of it. Beyond the interval it is a straight line. */
export function smoothingSplineAt(knots: Float64Array, coefficients: Float64Array, derivative: number) {
  const values = new Float64Array(ORDER);
  const within = (x: number, wanted: number) => {
    const interval = Math.max(ORDER - 1, Math.min(knotInterval(knots, ORDER, x), coefficients.length - 1));
    activeSplines(knots, ORDER, interval, x, wanted, values);
    let total = 0;
    for (let i = 0; i < ORDER; i++) total += values[i] * coefficients[interval - 3 + i];
    return total;
  };
  return (x: number): number => {
    const nearest = Math.min(1, Math.max(0, x));
    if (x === nearest || derivative === 1) return within(nearest, derivative);
    return derivative === 0 ? within(nearest, 0) + (x - nearest) * within(nearest, 1) : 0;
  };
}
