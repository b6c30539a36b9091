// Gaussian elimination with partial pivoting, by halves of the columns (Toledo 1997). Within a narrow panel,
// operations come in the order of GNU R's OpenBLAS, so that small systems show the same rounding.

import { Block, splitPoint } from "./block.ts";
import { type Dense, dense, identityOrder, largestPosition, swap } from "./dense.ts";
import { LARGEST_UNBLOCKED, substitute } from "./triangular.ts";
import { addScaled, scaleVector } from "./vectors.ts";
import { reserve, type Scratch } from "./workspace.ts";

export interface LU {
  /** U on and above the diagonal, and the multipliers of L below it. */
  factors: Dense;
  /** The original row that ended in each position. */
  order: Int32Array;
  /** The determinant of the permutation. */
  sign: number;
}

const MULTIPLIERS = { upper: false, unitDiagonal: true };

export function decomposeLU({ rows: size, values }: Dense): LU {
  const [factors, sums] = reserve(values, size);
  const pivots = new Int32Array(size);
  factorize(new Block(factors, size, size), pivots, sums);
  const order = identityOrder(size);
  let sign = 1;
  for (let k = 0; k < size; k++) {
    swap(order, k, k + pivots[k]);
    if (pivots[k] !== 0) sign = -sign;
  }
  return { factors: dense(size, size, factors.slice()), order, sign };
}

/** Works in place. `pivots` gets how far below the diagonal each pivot was found. */
function factorize(panel: Block, pivots: Int32Array, sums: Scratch): void {
  if (panel.columns <= LARGEST_UNBLOCKED) {
    for (let k = 0; k < panel.columns; k++) pivots[k] = eliminate(panel, k, sums);
    return;
  }
  const half = splitPoint(panel.columns);
  const [earlier, later] = [pivots.subarray(0, half), pivots.subarray(half)];
  const multipliers = panel.part(half, 0, panel.rows - half, half);
  const border = panel.part(0, half, half);
  const rest = panel.part(half, half);
  factorize(panel.part(0, 0, panel.rows, half), earlier, sums);
  exchangeRows(panel.part(0, half), earlier);
  substitute(panel, MULTIPLIERS, border);
  rest.addProduct(-1, multipliers, border);
  factorize(rest, later, sums);
  exchangeRows(multipliers, later);
}

function exchangeRows(block: Block, pivots: Int32Array): void {
  for (let j = 0; j < block.columns; j++) {
    const top = block.indexOf(0, j);
    for (let k = 0; k < pivots.length; k++) swap(block.cells, top + k, top + k + pivots[k]);
  }
}

/** Subtracts from a column what the finished columns before it account for, and then takes its pivot. */
function eliminate(panel: Block, column: number, sums: Scratch): number {
  const { cells, rows } = panel;
  const top = panel.indexOf(0, column);
  for (let k = 0; k < rows; k++) {
    cells[top + k] -= sums[k];
    sums[k] = 0;
    if (k < column) addScaled(rows - k - 1, cells[top + k], cells, panel.indexOf(k + 1, k), sums, k + 1);
  }
  const diagonal = top + column;
  const pivot = largestPosition(cells, diagonal, top + rows) - diagonal;
  for (let j = 0; j < panel.columns; j++)
    swap(cells, panel.indexOf(column, j), panel.indexOf(column + pivot, j));
  if (cells[diagonal] !== 0) scaleVector(rows - column - 1, 1 / cells[diagonal], cells, diagonal + 1);
  return pivot;
}

export function solveLU({ factors, order }: LU, { rows: size, columns, values }: Dense): Dense {
  const [cells, solution] = reserve(factors.values, size * columns);
  for (let start = 0; start < solution.length; start += size) {
    for (let i = 0; i < size; i++) solution[start + i] = values[start + order[i]];
  }
  const system = new Block(cells, size, size);
  const x = new Block(solution, size, columns);
  substitute(system, MULTIPLIERS, x);
  substitute(system, { upper: true, byReciprocals: columns > 1 }, x);
  return dense(size, columns, solution.slice());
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
