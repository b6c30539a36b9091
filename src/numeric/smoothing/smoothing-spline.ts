/** Penalised cubic B-splines. A banded matrix is four arrays: the diagonal, then those above it. */
import { bSplinesAt } from "../b-splines.ts";

type Bands = Float64Array[];
const emptyBands = (size: number): Bands => [0, 1, 2, 3].map(() => new Float64Array(size + 3));

/** The four splines that do not vanish at x, and the index of the first. */
function activeSplines(knots: Float64Array, x: number, first: number, derivative: number): Float64Array {
  return bSplinesAt(knots.subarray(first, first + 8), 4, x, derivative);
}

/** Integrals of products of second derivatives. GNU R uses 0.333 for a third. */
function roughness(knots: Float64Array): Bands {
  const bands = emptyBands(knots.length - 4);
  for (let first = 0; first + 7 < knots.length; first++) {
    const [low, high] = [knots[first + 3], knots[first + 4]];
    const start = activeSplines(knots, low, first, 2);
    const rise = activeSplines(knots, high, first, 2).map((value, i) => value - start[i]);
    for (let i = 0; i < 4; i++)
      for (let j = i; j < 4; j++)
        bands[j - i][first + i] +=
          (high - low) *
          (start[i] * start[j] + (start[i] * rise[j] + start[j] * rise[i]) / 2 + rise[i] * rise[j] * 0.333);
  }
  return bands;
}

/** Solves by U'DU in place, and finds the bands of the inverse (Hutchinson and de Hoog 1985). */
function solveBanded(bands: Bands, target: Float64Array, inverse: Bands): void {
  const size = target.length - 3;
  for (let i = 0; i < size; i++) {
    if (!(bands[0][i] > 0)) throw new RangeError("smoothing parameter value too small or too large");
    for (let k = 1; k < 4; k++) {
      const ratio = bands[k][i] / bands[0][i];
      for (let m = k; m < 4; m++) bands[m - k][i + k] -= ratio * bands[m][i];
      target[i + k] -= ratio * target[i];
      bands[k][i] = ratio;
    }
  }
  for (const band of inverse) band.fill(0);
  for (let i = size - 1; i >= 0; i--) {
    target[i] /= bands[0][i];
    inverse[0][i] = 1 / bands[0][i];
    for (let k = 1; k < 4; k++) {
      target[i] -= bands[k][i] * target[i + k];
      for (let m = 1; m < 4; m++) inverse[k][i] -= bands[m][i] * inverse[Math.abs(k - m)][i + Math.min(k, m)];
      inverse[0][i] -= bands[k][i] * inverse[k][i];
    }
  }
}

/** The splines that do not vanish at a point, and the index of the first. */
interface Row {
  readonly first: number;
  readonly values: Float64Array;
}

/** For sorted x within the knots. */
export class SmoothingSpline {
  /** Compares the sizes of the data's term and the penalty. */
  readonly ratio: number;
  private readonly size: number;
  private readonly rows: Row[] = [];
  private readonly gram: Bands;
  private readonly penalty: Bands;
  private readonly moments: Float64Array;
  private readonly system: Bands;
  private readonly inverse: Bands;

  constructor(
    knots: Float64Array,
    x: Float64Array,
    y: Float64Array,
    private readonly weights: Float64Array,
  ) {
    const size = knots.length - 4;
    const [gram, moments] = [emptyBands(size), new Float64Array(size + 3)];
    for (let point = 0, first = 0; point < x.length; point++) {
      while (first < size - 4 && x[point] >= knots[first + 4]) first++;
      const values = activeSplines(knots, x[point], first, 0);
      for (let i = 0; i < 4; i++) {
        moments[first + i] += weights[point] * values[i] * y[point];
        for (let j = i; j < 4; j++) gram[j - i][first + i] += weights[point] * values[i] * values[j];
      }
      this.rows.push({ first, values });
    }
    const trace = (bands: Bands) => bands[0].subarray(2, size - 3).reduce((total, entry) => total + entry, 0);
    this.size = size;
    this.gram = gram;
    this.moments = moments;
    this.penalty = roughness(knots);
    this.system = emptyBands(size);
    this.inverse = emptyBands(size);
    this.ratio = trace(gram) / trace(this.penalty);
  }

  fit(lambda: number) {
    const { rows, gram, penalty, system, inverse, weights } = this;
    for (let k = 0; k < 4; k++) {
      for (let i = 0; i < system[k].length; i++) system[k][i] = gram[k][i] + lambda * penalty[k][i];
    }
    const coefficients = this.moments.slice();
    solveBanded(system, coefficients, inverse);
    const [fitted, leverages] = [new Float64Array(rows.length), new Float64Array(rows.length)];
    for (let point = 0; point < rows.length; point++) {
      const { first, values } = rows[point];
      for (let i = 0; i < 4; i++) {
        fitted[point] += values[i] * coefficients[first + i];
        for (let j = i; j < 4; j++)
          leverages[point] +=
            (i === j ? 1 : 2) * weights[point] * values[i] * values[j] * inverse[j - i][first + i];
      }
    }
    return { coefficients: coefficients.slice(0, this.size), fitted, leverages };
  }
}
