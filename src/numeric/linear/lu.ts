// Gaussian elimination with partial pivoting, a column at a time (Golub and Van Loan, Matrix Computations,
// 3.4). Operations come in the order of GNU R's OpenBLAS, so that small systems show the same rounding.

import { type Dense, dense, identityOrder, largestPosition, scaleRange, swap } from "./dense.ts";
import { substituteColumns } from "./triangular.ts";
import { addScaled, reserve, type Scratch } from "./workspace.ts";

export interface LU {
  /** U on and above the diagonal, and the multipliers of L below it. */
  factors: Dense;
  /** The original row that ended in each position. */
  order: Int32Array;
  /** The determinant of the permutation. */
  sign: number;
}

export function decomposeLU(matrix: Dense): LU {
  const size = matrix.rows;
  const [factors, sums] = reserve(size * size, size);
  factors.set(matrix.values);
  const order = identityOrder(size);
  let sign = 1;
  for (let k = 0; k < size; k++) {
    eliminate(factors, size, k, sums);
    const diagonal = k + k * size;
    const pivot = largestPosition(factors, diagonal, (k + 1) * size) - k * size;
    if (pivot !== k) {
      for (let j = 0; j < size; j++) swap(factors, k + j * size, pivot + j * size);
      swap(order, k, pivot);
      sign = -sign;
    }
    if (factors[diagonal] !== 0) scaleRange(factors, diagonal + 1, size - k - 1, 1 / factors[diagonal]);
  }
  return { factors: dense(size, size, factors.slice()), order, sign };
}

/** Subtracts from a column what the finished columns before it account for. */
function eliminate(factors: Scratch, size: number, column: number, sums: Scratch): void {
  sums.fill(0);
  for (let k = 0; k < size; k++) {
    factors[k + column * size] -= sums[k];
    if (k < column)
      addScaled(size - k - 1, factors[k + column * size], factors, k + 1 + k * size, sums, k + 1);
  }
}

export function solveLU({ factors, order }: LU, targets: Dense): Dense {
  const size = factors.rows;
  const [system, solution] = reserve(size * size, size * targets.columns);
  system.set(factors.values);
  for (let start = 0; start < solution.length; start += size) {
    for (let i = 0; i < size; i++) solution[start + i] = targets.values[start + order[i]];
  }
  substituteColumns(system, size, { upper: false, unitDiagonal: true }, solution);
  substituteColumns(system, size, { upper: true, byReciprocals: targets.columns > 1 }, solution);
  return dense(size, targets.columns, solution.slice());
}

/** The determinant as a sign and the logarithm of its size, which cannot overflow. */
export function logDeterminant({ factors, sign }: LU): { logModulus: number; sign: number } {
  let logModulus = 0;
  for (let i = 0; i < factors.rows; i++) {
    const pivot = factors.values[i + i * factors.rows];
    if (pivot === 0) return { logModulus: Number.NEGATIVE_INFINITY, sign: 1 };
    if (pivot < 0) sign = -sign;
    logModulus += Math.log(Math.abs(pivot));
  }
  return { logModulus, sign };
}
