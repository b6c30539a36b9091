// Gaussian elimination with partial pivoting (Golub and Van Loan, Matrix Computations, 3.4).
import { type Dense, dense, identityOrder, largestPosition, scaleRange, swap } from "./dense.ts";
import { substitute } from "./triangular.ts";
import { addScaled, reserve } from "./workspace.ts";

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
  const [factors] = reserve(size * size);
  factors.set(matrix.values);
  const order = identityOrder(size);
  let sign = 1;
  for (let k = 0; k < size; k++) {
    const diagonal = k + k * size;
    const pivot = largestPosition(factors, diagonal, (k + 1) * size) - k * size;
    if (pivot !== k) {
      for (let j = 0; j < size; j++) swap(factors, k + j * size, pivot + j * size);
      swap(order, k, pivot);
      sign = -sign;
    }
    if (factors[diagonal] === 0) continue;
    const below = size - k - 1;
    scaleRange(factors, diagonal + 1, below, 1 / factors[diagonal]);
    for (let j = k + 1; j < size; j++) {
      addScaled(below, -factors[k + j * size], factors, diagonal + 1, factors, k + 1 + j * size);
    }
  }
  return { factors: dense(size, size, factors.slice()), order, sign };
}

export function solveLU({ factors, order }: LU, targets: Dense): Dense {
  const size = factors.rows;
  const [system, solution] = reserve(size * size, size * targets.columns);
  system.set(factors.values);
  for (let start = 0; start < solution.length; start += size) {
    for (let i = 0; i < size; i++) solution[start + i] = targets.values[start + order[i]];
    substitute(system, size, size, { upper: false, unitDiagonal: true }, solution, start);
    substitute(system, size, size, { upper: true }, solution, start);
  }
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
