// The kernels for vectors, each of which is a stretch of an array in the workspace.
import { kernels, type Scratch } from "./workspace.ts";

export function dot(length: number, x: Scratch, xStart: number, y: Scratch, yStart: number): number {
  return kernels().dot(length, x.address + 8 * xStart, y.address + 8 * yStart);
}

/** y += factor * x */
export function addScaled(
  length: number,
  factor: number,
  x: Scratch,
  xStart: number,
  y: Scratch,
  yStart: number,
): void {
  kernels().addScaled(length, factor, x.address + 8 * xStart, y.address + 8 * yStart);
}

export const fusedDot: typeof dot = (length, x, xStart, y, yStart) =>
  kernels().fusedDot(length, x.address + 8 * xStart, y.address + 8 * yStart);

export const fusedAddScaled: typeof addScaled = (length, factor, x, xStart, y, yStart) =>
  kernels().fusedAddScaled(length, factor, x.address + 8 * xStart, y.address + 8 * yStart);

export function scaleVector(length: number, factor: number, x: Scratch, start: number): void {
  kernels().scale(length, factor, x.address + 8 * start);
}

/** Multiplies each column of `matrix` by `factors`, cell by cell. */
export function scaleRows(matrix: Scratch, factors: Scratch): void {
  for (let start = 0; start < matrix.length; start += factors.length)
    kernels().multiplyElements(factors.length, factors.address, matrix.address + 8 * start);
}

/** Euclidean length, rescaled only when the squares would overflow or vanish. */
export function euclideanNorm(length: number, x: Scratch, start: number): number {
  const squares = dot(length, x, start, x, start);
  if (squares > 1e-280 && squares < 1e280) return Math.sqrt(squares);
  let norm = 0;
  for (let i = start; i < start + length; i++) if (x[i] !== 0) norm = Math.hypot(norm, x[i]);
  return norm;
}

/** Rotates columns `first` and `first + direction`, then the next two, and so on for `count` rotations. */
export function rotateColumns(
  matrix: Scratch,
  rows: number,
  first: number,
  direction: number,
  count: number,
  rotations: Scratch,
): void {
  kernels().rotateColumns(
    rows,
    matrix.address + 8 * first * rows,
    direction * rows,
    count,
    rotations.address,
  );
}
