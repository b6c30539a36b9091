// Singular value decomposition through bidiagonal form (Golub and Kahan 1965), after a QR step for
// long matrices (Chan 1982). The route depends on shape as in LAPACK, so that signs agree with GNU R's.
import type { Bidiagonal, SVD } from "./bidiagonal-svd.ts";
import {
  blockDiagonal,
  type Dense,
  dense,
  magnitudeOf,
  scaleRange,
  transpose,
  UNDERFLOWING,
  upperTriangle,
} from "./dense.ts";
import { solveLower, solveUpper } from "./divided-svd.ts";
import { householderQR, makeReflector, multiplyByReflectors, type Reflectors } from "./reflectors.ts";
import { addScaled, scaleVector } from "./vectors.ts";
import { kernels, reserve, type Scratch } from "./workspace.ts";

/** Which vectors of one side to compute: none, one per singular value, or a complete basis. */
export type Extent = "none" | "thin" | "full";

/** The values are in decreasing order. */
export function singularValueDecomposition(matrix: Dense, left: Extent, right: Extent = left): SVD {
  const isWide = matrix.rows < matrix.columns;
  const tall = isWide ? transpose(matrix) : matrix;
  const isLong = tall.rows >= Math.floor((tall.columns * 11) / 6);
  if (!isLong)
    return isWide
      ? swapSides(decomposeTall(tall, right, left, true))
      : decomposeTall(tall, left, right, false);
  const qr = householderQR(tall, false);
  const triangle = upperTriangle(qr.factors, tall.columns);
  const core = decomposeTall(isWide ? transpose(triangle) : triangle, left, right, false);
  return isWide
    ? { ...core, right: expand(qr, core.right, right) }
    : { ...core, left: expand(qr, core.left, left) };
}

function swapSides({ values, left, right }: SVD): SVD {
  return { values, left: right, right: left };
}

/** `wasWide` says that the caller's matrix is the transpose, whose bidiagonal form is the lower one. */
function decomposeTall(matrix: Dense, leftExtent: Extent, rightExtent: Extent, wasWide: boolean): SVD {
  const unit = magnitudeOf(matrix.values);
  const { left, right, ...bidiagonal } = bidiagonalize(matrix, unit);
  const withVectors = leftExtent !== "none" || rightExtent !== "none";
  const core = wasWide ? swapSides(solveLower(bidiagonal, withVectors)) : solveUpper(bidiagonal, withVectors);
  scaleRange(core.values, 0, matrix.columns, unit);
  return {
    values: core.values,
    left: expand(left, core.left, leftExtent),
    right: expand(right, core.right, rightExtent),
  };
}

/** Takes the vectors of a reduced problem back through the reflectors that reduced it. */
function expand(reflectors: Reflectors, vectors: Dense, extent: Extent): Dense {
  if (extent === "none") return vectors;
  const basis = extent === "full" ? blockDiagonal(vectors, dense(0, 0), reflectors.factors.rows) : vectors;
  return multiplyByReflectors(reflectors, basis);
}

/** Alternate reflections from the left and right. Each from the right is made during the next pass. */
function bidiagonalize(matrix: Dense, unit: number): Bidiagonal & { left: Reflectors; right: Reflectors } {
  const { rows, columns } = matrix;
  const [values, rowVectors, owed, image] = reserve(matrix.values, columns * columns, rows, rows);
  scaleVector(values.length, 1 / unit, values, 0);
  const [diagonal, leftScales] = [new Float64Array(columns), new Float64Array(columns)];
  const [offDiagonal, rightScales] = [new Float64Array(columns - 1), new Float64Array(columns - 1)];
  for (let k = 0; k < columns; k++) {
    const corner = k + k * rows;
    addScaled(rows - k, 1, owed, k, values, corner);
    leftScales[k] = makeReflector(rows - k, values, corner);
    diagonal[k] = values[corner];
    if (k === columns - 1) break;
    values[corner] = 1;
    reflectFromLeft({ values, rowVectors, owed, image }, k, leftScales[k]);
    const head = k + 1 + k * columns;
    const lead = rowVectors[head];
    rightScales[k] = makeReflector(columns - k - 1, rowVectors, head);
    offDiagonal[k] = rowVectors[head];
    owed.fill(0);
    if (Math.abs(offDiagonal[k]) < UNDERFLOWING) rightScales[k] = 0;
    if (rightScales[k] === 0) continue;
    // `image` was summed over the row before it became a reflector, so it lacks the scaling and the leading
    // 1.
    addScaled(rows - k - 1, -rightScales[k] / (lead - offDiagonal[k]), image, k + 1, owed, k + 1);
    addScaled(rows - k - 1, -rightScales[k], values, corner + rows + 1, owed, k + 1);
  }
  return {
    diagonal,
    offDiagonal,
    left: { factors: dense(rows, columns, values.slice()), scales: leftScales, shift: 0 },
    right: { factors: dense(columns, columns, rowVectors.slice()), scales: rightScales, shift: 1 },
  };
}

interface Reduction {
  values: Scratch;
  /** The reflectors from the right, as columns. */
  rowVectors: Scratch;
  /** What the last of those has yet to add to each column, times its entry for that column. */
  owed: Scratch;
  /** The columns beyond the next, each times its entry in the current row. */
  image: Scratch;
}

/** Applies the reflector in column k to the later columns, and copies row k into `rowVectors`. */
function reflectFromLeft({ values, rowVectors, owed, image }: Reduction, k: number, scale: number): void {
  const rows = image.length;
  const columns = values.length / rows;
  const vector = values.address + 8 * (k + k * rows);
  image.fill(0);
  for (let j = k + 1; j < columns; j++) {
    const top = k + j * rows;
    const column = values.address + 8 * top;
    const share = k > 0 ? rowVectors[j + (k - 1) * columns] : 0;
    const factor = -scale * kernels().updateAndDot(rows - k, column, share, owed.address + 8 * k, vector);
    const entry = values[top] + factor;
    rowVectors[j + k * columns] = entry;
    kernels().updateAndAccumulate(
      rows - k,
      column,
      factor,
      vector,
      j > k + 1 ? entry : 0,
      image.address + 8 * k,
    );
  }
}
