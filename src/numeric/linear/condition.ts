// Estimates of the reciprocal condition number, in the 1-norm unless said otherwise.
import { Block } from "./block.ts";
import { type Dense, largestPosition, scaleRange, withSign } from "./dense.ts";
import type { LU } from "./lu.ts";
import { firstZeroOnDiagonal, substitute, type Triangle } from "./triangular.ts";
import { reserve } from "./workspace.ts";

/** The largest sum of absolute values in a column. */
export function oneNorm({ rows, columns, values }: Dense): number {
  let norm = 0;
  for (let j = 0; j < columns; j++) norm = Math.max(norm, absoluteSum(values, j * rows, rows));
  return norm;
}

function absoluteSum(values: Float64Array, start = 0, length = values.length): number {
  let sum = 0;
  for (let i = start; i < start + length; i++) sum += Math.abs(values[i]);
  return sum;
}

/** `norm` is that of the matrix before it was factored; `byRows` asks for the infinity norm. */
export function reciprocalCondition({ factors }: LU, norm: number, byRows = false): number {
  const triangles = [{ upper: false, unitDiagonal: true }, { upper: true }];
  return 1 / inverseNorm(factors, triangles, byRows) / norm || 0;
}

/**
 * A crude bound above the condition number: by Hadamard's inequality, no cofactor exceeds norm^(size - 1).
 */
export function conditionBound({ factors: { rows: size, values } }: LU, norm: number): number {
  let bound = size;
  for (let i = 0; i < size; i++) bound *= norm / Math.abs(values[i + i * size]);
  return bound;
}

export function triangularReciprocalCondition(
  matrix: Dense,
  upper: boolean,
  norm: number,
  byRows: boolean,
): number {
  return 1 / inverseNorm(matrix, [{ upper }], byRows) / norm || 0;
}

/** The norm of the inverse of a product of triangles, from a few solves (Hager 1984; Higham 1988). */
function inverseNorm(factors: Dense, triangles: Triangle[], byRows: boolean): number {
  const size = factors.rows;
  if (firstZeroOnDiagonal(factors, size) >= 0) return Number.POSITIVE_INFINITY;
  const [system, x, signs] = reserve(factors.values, size, size);
  const reversed = triangles.map((triangle) => ({ ...triangle, transposed: true })).reverse();
  const solve = (transposed: boolean) => {
    for (const triangle of transposed === byRows ? triangles : reversed)
      substitute(new Block(system, size, size), triangle, new Block(x, size, 1));
    return absoluteSum(x);
  };
  x.fill(1 / size);
  let estimate = solve(false);
  if (size === 1) return estimate;
  for (let round = 0, column = -1; round < 4; round++) {
    if (x.every((value, i) => (value > 0 ? 1 : -1) === signs[i])) break;
    for (let i = 0; i < size; i++) x[i] = signs[i] = x[i] > 0 ? 1 : -1;
    solve(true);
    const steepest = largestPosition(x, 0, size);
    if (column >= 0 && x[column] === Math.abs(x[steepest])) break;
    column = steepest;
    x.fill(0)[column] = 1;
    const previous = estimate;
    estimate = solve(false);
    if (estimate <= previous) break;
  }
  for (let i = 0; i < size; i++) x[i] = (i % 2 ? -1 : 1) * (1 + i / (size - 1));
  return Math.max(estimate, (2 * solve(false)) / (3 * size));
}

/**
 * The older estimate for a triangular matrix that `kappa` reports (Cline, Moler, Stewart and Wilkinson 1979).
 */
export function lookAheadReciprocalCondition(matrix: Dense, upper: boolean): number {
  const size = matrix.rows;
  if (firstZeroOnDiagonal(matrix, size) >= 0) return 0;
  const [system, x] = reserve(matrix.values, size);
  let norm = 0;
  let target = 1;
  for (let step = 0; step < size; step++) {
    const k = upper ? step : size - 1 - step;
    norm = Math.max(
      norm,
      upper ? absoluteSum(system, k * size, k + 1) : absoluteSum(system, k + k * size, size - k),
    );
    // Solve the transposed system, choosing each right-hand side of 1 or -1 to make the solution grow.
    if (x[k] !== 0) target = withSign(1, -x[k]);
    const [first, end] = upper ? [k + 1, size] : [0, k];
    const growth = (side: number) => {
      let sum = Math.abs(side - x[k]);
      for (let j = first; j < end; j++)
        sum += Math.abs(x[j] + ((side - x[k]) / system[k + k * size]) * system[k + j * size]);
      return sum;
    };
    x[k] = ((growth(target) < growth(-target) ? -target : target) - x[k]) / system[k + k * size];
    for (let j = first; j < end; j++) x[j] += x[k] * system[k + j * size];
  }
  scaleRange(x, 0, size, 1 / absoluteSum(x));
  substitute(new Block(system, size, size), { upper }, new Block(x, size, 1));
  return 1 / absoluteSum(x) / norm;
}
