import { type Dense, dense, identity, upperTriangle } from "./dense.ts";
import { multiply } from "./multiply.ts";
import { addScaled, columnsPerPanel, dot, reserve, type Scratch } from "./workspace.ts";

/** Which triangle of a matrix holds a system, and how to read it. */
export interface Triangle {
  upper: boolean;
  transposed?: boolean;
  unitDiagonal?: boolean;
  /** Multiply by the reciprocals of the diagonal, as GNU R does when there are several right-hand sides. */
  byReciprocals?: boolean;
}

/** Solves in place for the `size` unknowns at `start` of `x`, with the leading block of `matrix`. */
export function substitute(
  matrix: Scratch,
  rows: number,
  size: number,
  triangle: Triangle,
  x: Scratch,
  start: number,
): void {
  for (let step = 0; step < size; step++) substituteOne(matrix, rows, size, triangle, x, start, step);
}

/** One step of `substitute`, which finds one unknown. */
export function substituteOne(
  matrix: Scratch,
  rows: number,
  size: number,
  { upper, transposed = false, unitDiagonal = false, byReciprocals = false }: Triangle,
  x: Scratch,
  start: number,
  step: number,
): void {
  const j = upper === transposed ? step : size - 1 - step;
  const first = upper ? 0 : j + 1;
  const length = upper ? j : size - first;
  if (transposed) x[start + j] -= dot(length, matrix, first + j * rows, x, start + first);
  if (x[start + j] === 0) return;
  if (byReciprocals) x[start + j] *= 1 / matrix[j + j * rows];
  else if (!unitDiagonal) x[start + j] /= matrix[j + j * rows];
  if (!transposed) addScaled(length, -x[start + j], matrix, first + j * rows, x, start + first);
}

/** Solves in place for every column of `x`, reading the matrix once for each panel of them. */
export function substituteColumns(matrix: Scratch, size: number, triangle: Triangle, x: Scratch): void {
  const panel = size * columnsPerPanel(size);
  for (let first = 0; first < x.length; first += panel) {
    const end = Math.min(first + panel, x.length);
    for (let step = 0; step < size; step++) {
      for (let start = first; start < end; start += size)
        substituteOne(matrix, size, size, triangle, x, start, step);
    }
  }
}

/** Solves with the leading `size` rows and columns of `matrix` and the leading `size` rows of `targets`. */
export function solveTriangular(matrix: Dense, size: number, targets: Dense, triangle: Triangle): Dense {
  const [system, solution] = reserve(size * size, size * targets.columns);
  copyLeadingRows(matrix, size, size, system);
  copyLeadingRows(targets, size, targets.columns, solution);
  substituteColumns(system, size, triangle, solution);
  return dense(size, targets.columns, solution.slice());
}

function copyLeadingRows({ rows, values }: Dense, size: number, columns: number, target: Float64Array): void {
  if (size === rows) {
    target.set(values.subarray(0, size * columns));
    return;
  }
  for (let j = 0; j < columns; j++) {
    for (let i = 0; i < size; i++) target[i + j * size] = values[i + j * rows];
  }
}

/** The position of the first zero among the leading `size` diagonal entries, or -1. */
export function firstZeroOnDiagonal({ rows, values }: Dense, size: number): number {
  for (let i = 0; i < size; i++) if (values[i + i * rows] === 0) return i;
  return -1;
}

/** The inverse of R'R, given the upper triangular R. */
export function inverseFromFactor(factor: Dense, size: number): Dense {
  const inverse = solveTriangular(upperTriangle(factor, size), size, identity(size), { upper: true });
  return multiply(inverse, inverse, false, true);
}
