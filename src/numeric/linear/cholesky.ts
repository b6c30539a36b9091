// Cholesky factors A = R'R from the upper triangle of A (Higham, Accuracy and Stability, chapter 10).

import {
  type Dense,
  dense,
  identityOrder,
  swap,
  swapColumns,
  UNIT_ROUNDOFF,
  upperTriangle,
} from "./dense.ts";
import { substituteOne } from "./triangular.ts";
import { columnsPerPanel, dot, reserve } from "./workspace.ts";

/** The factor, or the order of the first leading minor that is not positive. */
export function cholesky(matrix: Dense): Dense | number {
  const size = matrix.rows;
  const [factor] = reserve(size * size);
  factor.set(matrix.values);
  const triangle = { upper: true, transposed: true };
  const panel = columnsPerPanel(size);
  for (let first = 0; first < size; first += panel) {
    const end = Math.min(first + panel, size);
    for (let k = 0; k < end; k++) {
      if (k >= first) {
        const pivot = factor[k + k * size] - dot(k, factor, k * size, factor, k * size);
        if (!(pivot > 0)) return k + 1;
        factor[k + k * size] = Math.sqrt(pivot);
      }
      for (let j = Math.max(first, k + 1); j < end; j++)
        substituteOne(factor, size, j, triangle, factor, j * size, k);
    }
  }
  return upperTriangle(dense(size, size, factor), size);
}

export interface PivotedCholesky {
  factor: Dense;
  order: Int32Array;
  rank: number;
}

/** Takes the largest pivot each time, and stops at `tolerance` (a negative one asks for the default). */
export function pivotedCholesky(matrix: Dense, tolerance: number): PivotedCholesky {
  const size = matrix.rows;
  const [values, pivots] = reserve(size * size, size);
  const factor = dense(size, size, values);
  for (let j = 0; j < size; j++) {
    for (let i = 0; i <= j; i++) values[i + j * size] = values[j + i * size] = matrix.values[i + j * size];
    pivots[j] = values[j + j * size];
  }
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
  for (let j = rank; j < size; j++) values.fill(0, rank + j * size, (j + 1) * size);
  return { factor: upperTriangle(factor, size), order, rank };
}
