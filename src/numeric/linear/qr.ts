// Householder QR that detects rank by moving negligible columns to the end, so that the others keep their
// order, as a linear model needs (Dongarra et al., LINPACK Users' Guide, chapter 9).

import { type Arithmetic, arithmeticFor } from "./arithmetic.ts";
import { type Dense, dense, identityOrder, scaleRange, swap, swapColumns, withSign } from "./dense.ts";
import { substitute } from "./triangular.ts";
import { reserve, type Scratch } from "./workspace.ts";

/** The compact form: R in the upper triangle, and each reflector's tail below the diagonal. */
export interface CompactQR {
  factors: Dense;
  /** The first entry of each reflector. */
  heads: Float64Array;
  rank: number;
}

export interface QR extends CompactQR {
  /** The original column that ended in each position. */
  order: Int32Array;
}

export interface LeastSquares {
  qr: QR;
  /** In pivoted order, with zeros beyond the rank. */
  coefficients: Dense;
}

export function decomposeQR(matrix: Dense, tolerance: number): QR {
  const [values] = reserve(matrix.values.length);
  values.set(matrix.values);
  const qr = factorize(
    values,
    matrix.rows,
    matrix.columns,
    tolerance,
    arithmeticFor(matrix.rows, matrix.columns),
  );
  return { ...qr, factors: dense(matrix.rows, matrix.columns, values.slice()) };
}

/**
 * Regresses each column of `responses` on `design`, overwriting `design` with its compact decomposition and
 * `responses` with the effects Q'y. `residuals` is filled if it is given.
 */
export function leastSquares(
  design: Dense,
  responses: Dense,
  tolerance: number,
  residuals?: Float64Array,
  arithmetic = arithmeticFor(design.rows, design.columns),
): LeastSquares {
  const { rows, columns } = design;
  const [values, targets, solution] = reserve(
    rows * columns,
    responses.values.length,
    columns * responses.columns,
  );
  values.set(design.values);
  targets.set(responses.values);
  const qr = factorize(values, rows, columns, tolerance, arithmetic);
  applyReflectors(values, qr, targets, true, arithmetic);
  design.values.set(values);
  responses.values.set(targets);
  for (let j = 0; j < responses.columns; j++) {
    for (let i = 0; i < qr.rank; i++) solution[i + j * columns] = targets[i + j * rows];
    substitute(values, rows, qr.rank, { upper: true }, solution, j * columns);
    targets.fill(0, j * rows, j * rows + qr.rank);
  }
  if (residuals) {
    applyReflectors(values, qr, targets, false, arithmetic);
    residuals.set(targets);
  }
  return {
    qr: { ...qr, factors: design },
    coefficients: dense(columns, responses.columns, solution.slice()),
  };
}

/** Qy, or Q'y. */
export function multiplyByQ(qr: CompactQR, matrix: Dense, transposed: boolean): Dense {
  const [values, targets] = reserve(qr.factors.values.length, matrix.values.length);
  values.set(qr.factors.values);
  targets.set(matrix.values);
  applyReflectors(
    values,
    qr,
    targets,
    transposed,
    arithmeticFor(matrix.rows, Math.max(qr.rank, matrix.columns)),
  );
  return dense(matrix.rows, matrix.columns, targets.slice());
}

/** Decomposes `values` in place. */
function factorize(
  values: Scratch,
  rows: number,
  columns: number,
  tolerance: number,
  arithmetic: Arithmetic,
): QR {
  const factors = dense(rows, columns, values);
  const order = identityOrder(columns);
  // Until a column is reduced, its head holds the length of what remains of it.
  const heads = new Float64Array(columns);
  const limits: number[] = [];
  for (let j = 0; j < columns; j++) {
    heads[j] = arithmetic.norm(rows, values, j * rows);
    limits.push((heads[j] || 1) * tolerance);
  }
  let kept = columns;
  for (let k = 0; k < Math.min(rows, columns); k++) {
    for (; k < kept && heads[k] < limits[order[k]]; kept--) {
      for (let j = k + 1; j < columns; j++) {
        swapColumns(factors, j - 1, j);
        swap(heads, j - 1, j);
        swap(order, j - 1, j);
      }
    }
    if (k < rows - 1) reduceColumn(values, rows, k, heads, arithmetic);
  }
  return { factors, heads, order, rank: Math.min(kept, rows) };
}

function reduceColumn(
  values: Scratch,
  rows: number,
  k: number,
  heads: Float64Array,
  arithmetic: Arithmetic,
): void {
  const diagonal = k + k * rows;
  const length = rows - k;
  const norm = withSign(arithmetic.norm(length, values, diagonal), values[diagonal] || 1);
  if (norm === 0) return;
  scaleRange(values, diagonal, length, 1 / norm);
  values[diagonal] += 1;
  for (let j = k + 1; j < heads.length; j++) {
    const start = k + j * rows;
    reflect(length, values, diagonal, values, start, arithmetic);
    if (heads[j] === 0) continue;
    const remaining = 1 - (values[start] / heads[j]) ** 2;
    // Updating a length is cheap, but loses its digits when little of the column is left.
    heads[j] =
      remaining < 1e-6 ? arithmetic.norm(length - 1, values, start + 1) : heads[j] * Math.sqrt(remaining);
  }
  heads[k] = values[diagonal];
  values[diagonal] = -norm;
}

function reflect(
  length: number,
  reflector: Scratch,
  head: number,
  target: Scratch,
  start: number,
  arithmetic: Arithmetic,
): void {
  const factor = -arithmetic.dot(length, reflector, head, target, start) / reflector[head];
  arithmetic.addScaled(length, factor, reflector, head, target, start);
}

/** Multiplies the columns of `targets` in place by Q, or by its transpose. */
function applyReflectors(
  values: Scratch,
  qr: CompactQR,
  targets: Scratch,
  transposed: boolean,
  arithmetic: Arithmetic,
): void {
  const { rows } = qr.factors;
  const count = Math.min(qr.rank, rows - 1);
  for (let step = 0; step < count; step++) {
    const k = transposed ? step : count - 1 - step;
    if (qr.heads[k] === 0) continue;
    const diagonal = k + k * rows;
    const held = values[diagonal];
    values[diagonal] = qr.heads[k];
    for (let start = k; start < targets.length; start += rows)
      reflect(rows - k, values, diagonal, targets, start, arithmetic);
    values[diagonal] = held;
  }
}
