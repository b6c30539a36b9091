// Cholesky factors A = R'R from the upper triangle of A (Higham, Accuracy and Stability, chapter 10).

import { Block, splitPoint } from "./block.ts";
import {
  type Dense,
  dense,
  identityOrder,
  mirrorUpperTriangle,
  swap,
  swapColumns,
  UNIT_ROUNDOFF,
} from "./dense.ts";
import { LARGEST_UNBLOCKED, substitute } from "./triangular.ts";
import { dot } from "./vectors.ts";
import { reserve } from "./workspace.ts";

const TRANSPOSED_FACTOR = { upper: true, transposed: true };

/** The factor, or the order of the first leading minor that is not positive. */
export function cholesky({ rows: size, values }: Dense): Dense | number {
  const [factor] = reserve(values);
  const finished = factorize(new Block(factor, size, size));
  return finished < size ? finished + 1 : withZerosBelow(dense(size, size, factor), size);
}

/** Works in place, by halves (Gustavson 1997). Returns the number of positive leading minors. */
function factorize(matrix: Block): number {
  if (matrix.rows <= LARGEST_UNBLOCKED) return factorizeByColumns(matrix);
  const half = splitPoint(matrix.rows);
  const finished = factorize(matrix.part(0, 0, half, half));
  if (finished < half) return finished;
  const border = matrix.part(0, half, half);
  const rest = matrix.part(half, half);
  substitute(matrix, TRANSPOSED_FACTOR, border);
  rest.addProduct(-1, border, border, { transposeLeft: true, upperOnly: true });
  return half + factorize(rest);
}

function factorizeByColumns(matrix: Block): number {
  const { cells, rows: size } = matrix;
  for (let k = 0; k < size; k++) {
    substitute(matrix, TRANSPOSED_FACTOR, matrix.part(0, k, k, 1));
    const top = matrix.indexOf(0, k);
    const pivot = cells[top + k] - dot(k, cells, top, cells, top);
    if (!(pivot > 0)) return k;
    cells[top + k] = Math.sqrt(pivot);
  }
  return size;
}

/** A copy of the upper triangle's first `rank` rows. */
function withZerosBelow({ rows: size, values }: Dense, rank: number): Dense {
  for (let j = 0; j < size; j++) values.fill(0, Math.min(j + 1, rank) + j * size, (j + 1) * size);
  return dense(size, size, values.slice());
}

export interface PivotedCholesky {
  factor: Dense;
  order: Int32Array;
  rank: number;
}

/** Takes the largest pivot each time, and stops at `tolerance` (a negative one asks for the default). */
export function pivotedCholesky(matrix: Dense, tolerance: number): PivotedCholesky {
  const size = matrix.rows;
  const [values, pivots] = reserve(matrix.values, size);
  const factor = dense(size, size, values);
  mirrorUpperTriangle(factor);
  for (let j = 0; j < size; j++) pivots[j] = values[j + j * size];
  const limit = tolerance < 0 ? size * UNIT_ROUNDOFF * pivots.reduce((a, b) => Math.max(a, b), 0) : tolerance;
  const order = identityOrder(size);
  let rank = 0;
  for (; rank < size; rank++) {
    let best = rank;
    for (let j = rank + 1; j < size; j++) if (pivots[j] > pivots[best]) best = j;
    if (!(pivots[best] > (rank === 0 ? 0 : limit))) break;
    swapColumns(factor, rank, best);
    for (let j = 0; j < size; j++) swap(values, rank + j * size, best + j * size);
    swap(pivots, rank, best);
    swap(order, rank, best);
    const diagonal = Math.sqrt(pivots[rank]);
    values[rank + rank * size] = diagonal;
    for (let j = rank + 1; j < size; j++) {
      const cell = rank + j * size;
      values[cell] = (values[cell] - dot(rank, values, rank * size, values, j * size)) / diagonal;
      pivots[j] -= values[cell] ** 2;
    }
  }
  return { factor: withZerosBelow(factor, rank), order, rank };
}
