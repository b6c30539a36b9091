// Singular value decomposition through bidiagonal form (Golub and Kahan 1965), after a QR step for
// long matrices (Chan 1982). The route depends on shape as in LAPACK, so that signs agree with GNU R's.
import { type Bidiagonal, bidiagonalSVD, type SVD } from "./bidiagonal-svd.ts";
import { type Dense, dense, identity, scaleRange, transpose, UNIT_ROUNDOFF, upperTriangle } from "./dense.ts";
import {
  householderQR,
  makeReflector,
  multiplyByReflectors,
  type Reflectors,
  reflectColumns,
} from "./reflectors.ts";
import { givens, type Rotation } from "./rotations.ts";
import { addScaled, reserve } from "./workspace.ts";

/** Which vectors to compute: none, one per singular value, or complete bases. */
export type Extent = "none" | "thin" | "full";

/** Above this size GNU R divides and conquers. */
const LARGEST_UNDIVIDED = 25;

export function singularValueDecomposition(matrix: Dense, extent: Extent): SVD {
  const isWide = matrix.rows < matrix.columns;
  const tall = isWide ? transpose(matrix) : matrix;
  const isLong = tall.rows >= Math.floor((tall.columns * 11) / 6);
  if (!isLong)
    return isWide ? swapSides(decomposeTall(tall, extent, true)) : decomposeTall(tall, extent, false);
  const qr = householderQR(tall, false);
  const triangle = upperTriangle(qr.factors, tall.columns);
  const core = decomposeTall(isWide ? transpose(triangle) : triangle, extent, false);
  return isWide
    ? { ...core, right: expand(qr, core.right, extent) }
    : { ...core, left: expand(qr, core.left, extent) };
}

function swapSides({ values, left, right }: SVD): SVD {
  return { values, left: right, right: left };
}

/** `wasWide` says that the caller's matrix is the transpose, whose bidiagonal form is the lower one. */
function decomposeTall(matrix: Dense, extent: Extent, wasWide: boolean): SVD {
  const { left, right, ...bidiagonal } = bidiagonalize(matrix);
  const core = wasWide ? swapSides(solveLower(bidiagonal, extent)) : solveUpper(bidiagonal, extent);
  return {
    values: core.values,
    left: expand(left, core.left, extent),
    right: expand(right, core.right, extent),
  };
}

/** Takes the vectors of a reduced problem back through the reflectors that reduced it. */
function expand(reflectors: Reflectors, vectors: Dense, extent: Extent): Dense {
  if (extent === "none") return vectors;
  const { rows } = reflectors.factors;
  const size = vectors.rows;
  const padded = identity(rows, extent === "full" ? rows : size);
  for (let j = 0; j < size; j++)
    padded.values.set(vectors.values.subarray(j * size, (j + 1) * size), j * rows);
  return multiplyByReflectors(reflectors, padded);
}

function bidiagonalize(matrix: Dense): Bidiagonal & { left: Reflectors; right: Reflectors } {
  const { rows, columns } = matrix;
  const [values, rowVectors, image] = reserve(rows * columns, columns * columns, rows);
  values.set(matrix.values);
  const leftScales = new Float64Array(columns);
  const rightScales = new Float64Array(columns - 1);
  const offDiagonal = new Float64Array(columns - 1);
  for (let k = 0; k < columns; k++) {
    const corner = k + k * rows;
    leftScales[k] = makeReflector(rows - k, values, corner);
    reflectColumns(rows - k, leftScales[k], values, corner, values, corner + rows, rows);
    if (k === columns - 1) break;
    const vector = k * columns;
    for (let j = k + 1; j < columns; j++) rowVectors[vector + j] = values[k + j * rows];
    rightScales[k] = makeReflector(columns - k - 1, rowVectors, vector + k + 1);
    offDiagonal[k] = rowVectors[vector + k + 1];
    rowVectors[vector + k + 1] = 1;
    const below = rows - k - 1;
    image.fill(0);
    for (let j = k + 1; j < columns; j++)
      addScaled(below, rowVectors[vector + j], values, k + 1 + j * rows, image, 0);
    for (let j = k + 1; j < columns; j++) {
      addScaled(below, -rightScales[k] * rowVectors[vector + j], image, 0, values, k + 1 + j * rows);
    }
  }
  return {
    diagonal: leftScales.map((_, k) => values[k + k * rows]),
    offDiagonal,
    left: { factors: dense(rows, columns, values.slice()), scales: leftScales, shift: 0 },
    right: { factors: dense(columns, columns, rowVectors.slice()), scales: rightScales, shift: 1 },
  };
}

/** Rotates a lower bidiagonal matrix into an upper one, and the left vectors back. */
function solveLower(matrix: Bidiagonal, extent: Extent): SVD {
  const { diagonal, offDiagonal } = matrix;
  const rotations: Rotation[] = [];
  for (let i = 0; i < offDiagonal.length; i++) {
    const rotation = givens(diagonal[i], offDiagonal[i]);
    diagonal[i] = rotation.radius;
    offDiagonal[i] = rotation.sine * diagonal[i + 1];
    diagonal[i + 1] *= rotation.cosine;
    rotations.push(rotation);
  }
  const result = solveUpper(matrix, extent);
  const { rows, values } = result.left;
  for (let start = 0; start < values.length; start += rows) {
    for (let i = rows - 2; i >= 0; i--) {
      const { cosine, sine } = rotations[i];
      const upper = values[start + i];
      values[start + i] = cosine * upper - sine * values[start + i + 1];
      values[start + i + 1] = sine * upper + cosine * values[start + i + 1];
    }
  }
  return result;
}

function solveUpper(matrix: Bidiagonal, extent: Extent): SVD {
  const result = bidiagonalSVD(matrix, extent !== "none");
  const { rows, values } = result.left;
  for (let start = 0; start < values.length; start += rows) {
    if (dividedSign(values.subarray(start, start + rows)) > 0) continue;
    scaleRange(values, start, rows, -1);
    scaleRange(result.right.values, start, rows, -1);
  }
  return result;
}

/**
 * Divide and conquer (Gu and Eisenstat 1995) leaves a left vector negative in the row that joins the two
 * halves. A vector that is negligible there keeps the sign it had in its own half.
 */
function dividedSign(vector: Float64Array): number {
  if (vector.length <= LARGEST_UNDIVIDED) return 1;
  const middle = vector.length >> 1;
  if (Math.abs(vector[middle]) > 32 * UNIT_ROUNDOFF) return -Math.sign(vector[middle]);
  const upper = vector.subarray(0, middle);
  return dividedSign(upper.some((entry) => Math.abs(entry) > 1e-4) ? upper : vector.subarray(middle + 1));
}
