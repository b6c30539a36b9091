// Reflectors I - scale * vv' whose vector starts with an implied 1. The signs of eigenvectors and singular
// vectors rest on this convention (Anderson et al., LAPACK Users' Guide, 5.4).

import { type Dense, dense, identityOrder, scaleRange, swap, swapColumns, withSign } from "./dense.ts";
import { addScaled, columnsPerPanel, dot, euclideanNorm, reserve, type Scratch } from "./workspace.ts";

/** A product of reflectors. The tail of the k-th lies in column k, below row `k + shift`. */
export interface Reflectors {
  factors: Dense;
  scales: Float64Array;
  shift: number;
}

/** Overwrites a vector with its reflection's first entry and the reflector's tail; returns the scale. */
export function makeReflector(length: number, x: Scratch, start: number): number {
  const tailNorm = euclideanNorm(length - 1, x, start + 1);
  if (tailNorm === 0) return 0;
  const first = x[start];
  const reflected = -withSign(Math.hypot(first, tailNorm), first);
  scaleRange(x, start + 1, length - 1, 1 / (first - reflected));
  x[start] = reflected;
  return (reflected - first) / reflected;
}

/** Reflects the `length` entries at `start` of `target`, and those of every later column. */
export function reflectColumns(
  length: number,
  scale: number,
  vector: Scratch,
  head: number,
  target: Scratch,
  start: number,
  rows: number,
  end = target.length,
): void {
  if (scale === 0) return;
  for (; start < end; start += rows) {
    const factor = -scale * (target[start] + dot(length - 1, vector, head + 1, target, start + 1));
    target[start] += factor;
    addScaled(length - 1, factor, vector, head + 1, target, start + 1);
  }
}

export function multiplyByReflectors(
  { factors, scales, shift }: Reflectors,
  matrix: Dense,
  transposed = false,
): Dense {
  const { rows } = factors;
  const [vectors, product] = reserve(factors.values.length, matrix.values.length);
  vectors.set(factors.values);
  product.set(matrix.values);
  const panel = rows * columnsPerPanel(rows);
  for (let start = 0; start < product.length; start += panel) {
    const end = Math.min(start + panel, product.length);
    for (let step = 0; step < scales.length; step++) {
      const k = transposed ? step : scales.length - 1 - step;
      const first = k + shift;
      reflectColumns(rows - first, scales[k], vectors, first + k * rows, product, start + first, rows, end);
    }
  }
  return dense(rows, matrix.columns, product.slice());
}

/** QR by reflectors. With `pivoting`, the longest remaining column goes first (Businger and Golub 1965). */
export function householderQR(matrix: Dense, pivoting: boolean): Reflectors & { order: Int32Array } {
  const { rows, columns } = matrix;
  const [values] = reserve(rows * columns);
  values.set(matrix.values);
  const scales = new Float64Array(Math.min(rows, columns));
  const order = identityOrder(columns);
  for (let k = 0; k < scales.length; k++) {
    if (pivoting) {
      const longest = longestColumn(values, rows, columns, k);
      swapColumns(dense(rows, columns, values), k, longest);
      swap(order, k, longest);
    }
    const diagonal = k + k * rows;
    scales[k] = makeReflector(rows - k, values, diagonal);
    reflectColumns(rows - k, scales[k], values, diagonal, values, diagonal + rows, rows);
  }
  return { factors: dense(rows, columns, values.slice()), scales, shift: 0, order };
}

function longestColumn(values: Scratch, rows: number, columns: number, first: number): number {
  let longest = first;
  let greatest = -1;
  for (let j = first; j < columns; j++) {
    const norm = euclideanNorm(rows - first, values, first + j * rows);
    if (norm > greatest) [longest, greatest] = [j, norm];
  }
  return longest;
}
