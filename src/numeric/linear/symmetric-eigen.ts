// Eigenvalues and vectors of a symmetric matrix, through Householder's tridiagonal form.
import {
  columnViews,
  type Dense,
  dense,
  identityOrder,
  magnitudeOf,
  scaleRange,
  selectColumns,
} from "./dense.ts";
import { makeReflector, multiplyByReflectors, type Reflectors } from "./reflectors.ts";
import { symmetricPair } from "./rotations.ts";
import { divideTridiagonal, iterateQL, type Tridiagonal } from "./tridiagonal-eigen.ts";
import { addScaled, dot, scaleVector } from "./vectors.ts";
import { kernels, reserve } from "./workspace.ts";

export interface SymmetricEigen {
  /** In decreasing order. */
  values: Float64Array;
  /** Without columns when only values were asked for. */
  vectors: Dense;
}

const SMALLEST_DIVIDED = 64;
const WIDEST_GRADING = 1e6;

/** Decomposes the symmetric matrix whose lower triangle is given. */
export function symmetricEigen(matrix: Dense, withVectors = true): SymmetricEigen {
  const size = matrix.rows;
  const unit = magnitudeOf(matrix.values);
  const { reflectors, ...tridiagonal } = tridiagonalize(matrix, unit);
  const { values, vectors } =
    size === 2 ? solvePair(tridiagonal) : solveTridiagonal(tridiagonal, withVectors, isWorthDividing(matrix));
  scaleRange(values, 0, size, unit);
  return { values, vectors: withVectors ? multiplyByReflectors(reflectors, vectors) : dense(size, 0) };
}

/** Dividing is faster, but loses the small values of a covariance matrix whose variables differ in scale. */
function isWorthDividing({ rows: size, values }: Dense): boolean {
  if (size < SMALLEST_DIVIDED) return false;
  const diagonal = Array.from({ length: size }, (_, i) => Math.abs(values[i + i * size])).filter(
    (entry) => entry > 0,
  );
  return Math.max(...diagonal) <= WIDEST_GRADING * Math.min(...diagonal);
}

/** Each reflector acts on both sides as an update of rank two, which is made during the next one's pass. */
function tridiagonalize(matrix: Dense, unit: number): Tridiagonal & { reflectors: Reflectors } {
  const size = matrix.rows;
  const [values, update, image] = reserve(matrix.values, size, size);
  scaleVector(values.length, 1 / unit, values, 0);
  const offDiagonal = new Float64Array(size);
  const scales = new Float64Array(size - 1);
  for (let k = 0; k < size; k++) {
    const corner = k + k * size;
    const previous = k > 0 ? corner - size : corner;
    addScaled(size - k, -update[k], values, previous, values, corner);
    addScaled(size - k, -values[previous], update, k, values, corner);
    const length = size - k - 1;
    if (length === 0) break;
    const head = corner + 1;
    scales[k] = makeReflector(length, values, head);
    offDiagonal[k] = values[head];
    values[head] = 1;
    const [rest, x, vector] = [head + size, previous + 1, head].map((cell) => values.address + 8 * cell);
    kernels().updateSymmetric(length, rest, size, x, update.address + 8 * (k + 1), vector, image.address);
    scaleVector(length, scales[k], image, 0);
    addScaled(length, -0.5 * scales[k] * dot(length, image, 0, values, head), values, head, image, 0);
    update.set(image.subarray(0, length), k + 1);
    image.fill(0);
  }
  const diagonal = offDiagonal.map((_, i) => values[i + i * size]);
  return {
    diagonal,
    offDiagonal,
    reflectors: { factors: dense(size, size, values.slice()), scales, shift: 1 },
  };
}

function solvePair({ diagonal, offDiagonal }: Tridiagonal): SymmetricEigen {
  const { larger, smaller, cosine, sine } = symmetricPair(diagonal[0], offDiagonal[0], diagonal[1]);
  const order = larger >= smaller ? [0, 1] : [1, 0];
  const vectors = selectColumns(dense(2, 2, Float64Array.of(cosine, sine, -sine, cosine)), order);
  return { values: Float64Array.from(order, (index) => [larger, smaller][index]), vectors };
}

function solveTridiagonal(matrix: Tridiagonal, withVectors: boolean, divide: boolean): SymmetricEigen {
  const { diagonal } = matrix;
  const vectors = withVectors && divide ? divideTridiagonal(matrix) : iterateQL(matrix, withVectors);
  for (const vector of columnViews(vectors)) orient(vector);
  const order = identityOrder(diagonal.length).sort((a, b) => diagonal[b] - diagonal[a] || b - a);
  return {
    values: Float64Array.from(order, (index) => diagonal[index]),
    vectors: selectColumns(vectors, order),
  };
}

/**
 * GNU R builds each vector of the tridiagonal matrix outwards from a 1 at its largest entry
 * (Dhillon and Parlett 2004), so that entry is positive.
 */
function orient(vector: Float64Array): void {
  let largest = 0;
  for (let i = 0; i < vector.length; i++)
    if (Math.abs(vector[i]) >= Math.abs(largest) * (1 - 1e-13)) largest = vector[i];
  if (largest < 0) scaleRange(vector, 0, vector.length, -1);
}
