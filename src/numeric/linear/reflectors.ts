// Reflectors I - scale * vv' whose vector starts with an implied 1. The signs of eigenvectors and singular
// vectors rest on this convention (Anderson et al., LAPACK Users' Guide, 5.4).

import { Block } from "./block.ts";
import { type Dense, dense, identityOrder, swap, swapColumns, withSign } from "./dense.ts";
import { substitute } from "./triangular.ts";
import { addScaled, dot, euclideanNorm, scaleVector } from "./vectors.ts";
import { reserve, type Scratch } from "./workspace.ts";

/** How many reflectors are applied together, where there are enough columns to gain by it. */
const PANEL = 32;
/** A vector shorter than this may have lost digits to underflow, or have no reciprocal. */
const TINY = 2 ** -900;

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
  if (Math.abs(reflected) < TINY) {
    scaleVector(length, 1 / TINY, x, start);
    const scale = makeReflector(length, x, start);
    x[start] *= TINY;
    return scale;
  }
  scaleVector(length - 1, 1 / (first - reflected), x, start + 1);
  x[start] = reflected;
  return (reflected - first) / reflected;
}

/** Applies the reflector whose implied 1 is at `head` to every column of `target`. */
function reflectColumns(scale: number, vector: Scratch, head: number, target: Block): void {
  const { cells, rows, columns } = target;
  for (let j = 0; j < columns && scale !== 0; j++) {
    const top = target.indexOf(0, j);
    const factor = -scale * (cells[top] + dot(rows - 1, vector, head + 1, cells, top + 1));
    cells[top] += factor;
    addScaled(rows - 1, factor, vector, head + 1, cells, top + 1);
  }
}

/**
 * Applies the reflectors whose tails lie below the diagonal of `panel`, which it spoils, as I - V inverse(T)
 * V'. T is the upper triangle of V'V with the reciprocal scales on its diagonal (Joffrain et al. 2006).
 */
function reflectTogether(
  panel: Block,
  scales: Float64Array,
  target: Block,
  transposed: boolean,
  room: Scratch,
): void {
  const count = panel.columns;
  for (let k = 0; k < count; k++) {
    panel.cells.fill(0, panel.indexOf(0, k), panel.indexOf(scales[k] === 0 ? panel.rows : k, k));
    if (scales[k] !== 0) panel.cells[panel.indexOf(k, k)] = 1;
  }
  room.fill(0);
  const triangle = new Block(room, count, count);
  const weights = new Block(room, count, target.columns, count, count * count);
  triangle.addProduct(1, panel, panel, { transposeLeft: true, upperOnly: true });
  for (let k = 0; k < count; k++) room[k + k * count] = 1 / (scales[k] || 1);
  weights.addProduct(1, panel, target, { transposeLeft: true });
  substitute(triangle, { upper: true, transposed, byReciprocals: true }, weights);
  target.addProduct(-1, panel, weights);
}

/** `matrix` may have fewer rows than the reflectors, and is then continued with zeros. */
export function multiplyByReflectors(
  { factors, scales, shift }: Reflectors,
  matrix: Dense,
  transposed = false,
): Dense {
  const { rows } = factors;
  const { columns } = matrix;
  const width = Math.min(columns, scales.length) >= 2 * PANEL ? PANEL : 1;
  const [product, vectors, room] = reserve(rows * columns, rows * width, width * (width + columns));
  const target = new Block(product, rows, columns);
  target.part(0, 0, matrix.rows).load(matrix);
  const panels = Math.ceil(scales.length / width);
  for (let step = 0; step < panels; step++) {
    const first = width * (transposed ? step : panels - 1 - step);
    const top = first + shift;
    const panel = new Block(vectors, rows - top, Math.min(width, scales.length - first)).load(
      factors,
      top,
      first,
    );
    if (width === 1) reflectColumns(scales[first], vectors, 0, target.part(top, 0));
    else reflectTogether(panel, scales.subarray(first), target.part(top, 0), transposed, room);
  }
  return dense(rows, columns, product.slice());
}

/** QR by reflectors. With `pivoting`, the longest remaining column goes first (Businger and Golub 1965). */
export function householderQR(matrix: Dense, pivoting: boolean): Reflectors & { order: Int32Array } {
  const { rows, columns } = matrix;
  const [values] = reserve(matrix.values);
  const whole = new Block(values, rows, columns);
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
    reflectColumns(scales[k], values, diagonal, whole.part(k, k + 1));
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
