// Householder QR that detects rank by moving negligible columns to the end, so that the others keep their
// order, as a linear model needs (Dongarra et al., LINPACK Users' Guide, chapter 9).

import { type Arithmetic, arithmeticFor, FAST } from "./arithmetic.ts";
import { Block } from "./block.ts";
import { type Dense, dense, identityOrder, swap, swapColumns, withSign } from "./dense.ts";
import { multiplyByReflectors, type Reflectors } from "./reflectors.ts";
import { substitute } from "./triangular.ts";
import { dot, scaleRows, scaleVector } from "./vectors.ts";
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
  /** Q'y. */
  effects: Dense;
}

export interface Regression {
  readonly design: Dense;
  readonly responses: Dense;
  /** What to multiply each row by first. */
  readonly roots: Float64Array | undefined;
  readonly tolerance: number;
}

/** The arrays that a fit fills. */
export interface FitStorage {
  readonly factors: Float64Array;
  readonly effects: Float64Array;
  readonly residuals: Float64Array | undefined;
}

export function decomposeQR({ rows, columns, values }: Dense, tolerance: number): QR {
  const [cells] = reserve(values);
  const qr = factorize(cells, rows, columns, tolerance, arithmeticFor(rows, columns));
  return { ...qr, factors: dense(rows, columns, cells.slice()) };
}

/** Regresses each column of the responses on the design. */
export function leastSquares(
  { design, responses, roots, tolerance }: Regression,
  storage: FitStorage,
): LeastSquares {
  const { rows, columns } = design;
  const count = responses.columns;
  const [values, targets, solution, multipliers] = reserve(
    design.values,
    responses.values,
    columns * count,
    roots ?? 0,
  );
  if (roots) scaleRows(values, multipliers);
  if (roots) scaleRows(targets, multipliers);
  requireFinite(values, "x");
  requireFinite(targets, "y");
  // Only reweighting does without residuals, and its weights already differ from GNU R's in the last bit.
  const arithmetic = storage.residuals ? arithmeticFor(rows, columns) : FAST;
  const qr = factorize(values, rows, columns, tolerance, arithmetic);
  applyReflectors(values, qr, targets, true, arithmetic);
  storage.factors.set(values);
  storage.effects.set(targets);
  const effects = dense(rows, count, storage.effects);
  const estimable = new Block(solution, qr.rank, count, columns).load(effects);
  substitute(new Block(values, rows, columns), { upper: true }, estimable);
  if (storage.residuals) {
    for (let j = 0; j < count; j++) targets.fill(0, j * rows, j * rows + qr.rank);
    applyReflectors(values, qr, targets, false, arithmetic);
    storage.residuals.set(targets);
  }
  qr.factors = dense(rows, columns, storage.factors);
  return { qr, coefficients: dense(columns, count, solution.slice()), effects };
}

function requireFinite(values: Scratch, name: string): void {
  const passes = Number.isFinite(dot(values.length, values, 0, values, 0)) || values.every(Number.isFinite);
  if (!passes) throw new RangeError(`NA/NaN/Inf in '${name}'`);
}

/** Qy, or Q'y. */
export function multiplyByQ(qr: CompactQR, matrix: Dense, transposed: boolean): Dense {
  const arithmetic = arithmeticFor(matrix.rows, Math.max(qr.rank, matrix.columns));
  if (arithmetic === FAST && matrix.columns >= qr.rank)
    return multiplyByReflectors(normalized(qr), matrix, transposed);
  const [values, targets] = reserve(qr.factors.values, matrix.values);
  applyReflectors(values, qr, targets, transposed, arithmetic);
  return dense(matrix.rows, matrix.columns, targets.slice());
}

/** The same reflectors with vectors that start with 1, which can be applied in blocks. */
function normalized({ factors: { rows, columns, values }, heads, rank }: CompactQR): Reflectors {
  const [cells] = reserve(values);
  const scales = heads.subarray(0, Math.min(rank, rows - 1));
  for (let k = 0; k < scales.length; k++) scaleVector(rows, 1 / (scales[k] || 1), cells, k * rows);
  return { factors: dense(rows, columns, cells.slice()), scales, shift: 0 };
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
  scaleVector(length, 1 / norm, values, diagonal);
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
