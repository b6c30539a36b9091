// The SIMD kernels work on WebAssembly memory, so a routine copies its operands there and its results out.
import { kernelBytes } from "./kernels.generated.ts";

interface Kernels {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };
  dot(length: number, x: number, y: number): number;
  addScaled(length: number, factor: number, x: number, y: number): void;
  fusedDot(length: number, x: number, y: number): number;
  fusedAddScaled(length: number, factor: number, x: number, y: number): void;
  rotateColumns(rows: number, start: number, stride: number, count: number, rotations: number): void;
  multiplyPacked(
    rows: number,
    columns: number,
    depth: number,
    left: number,
    right: number,
    product: number,
  ): void;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernels };
};

/** An array that the kernels can reach. Its address is a field because reading `byteOffset` is a slow call. */
export type Scratch = Float64Array & { address: number };

const PAGE_BYTES = 65536;

// Nothing is kept here from one routine to the next, so interpreters can share it.
let kernels: Kernels;

/** Zeroed arrays of the given lengths. They last until the next call, which reuses their memory. */
export function reserve(...lengths: number[]): Scratch[] {
  kernels ??= new WebAssembly.Instance(new WebAssembly.Module(kernelBytes())).exports;
  const { memory } = kernels;
  const missing = 8 * lengths.reduce((sum, length) => sum + length + 1, 0) - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  const { buffer } = memory;
  let offset = 0;
  return lengths.map((length) => {
    const array = new Float64Array(buffer, offset, length).fill(0) as Scratch;
    array.address = offset;
    offset += 8 * (length + (length % 2));
    return array;
  });
}

export function dot(length: number, x: Scratch, xStart: number, y: Scratch, yStart: number): number {
  return kernels.dot(length, x.address + 8 * xStart, y.address + 8 * yStart);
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
  kernels.addScaled(length, factor, x.address + 8 * xStart, y.address + 8 * yStart);
}

export const fusedDot: typeof dot = (length, x, xStart, y, yStart) =>
  kernels.fusedDot(length, x.address + 8 * xStart, y.address + 8 * yStart);

export const fusedAddScaled: typeof addScaled = (length, factor, x, xStart, y, yStart) =>
  kernels.fusedAddScaled(length, factor, x.address + 8 * xStart, y.address + 8 * yStart);

/** Euclidean length, rescaled only when the squares would overflow or vanish. */
export function euclideanNorm(length: number, x: Scratch, start: number): number {
  const squares = dot(length, x, start, x, start);
  if (squares > 1e-280 && squares < 1e280) return Math.sqrt(squares);
  return x.subarray(start, start + length).reduce((norm, value) => Math.hypot(norm, value), 0);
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
  kernels.rotateColumns(rows, matrix.address + 8 * first * rows, direction * rows, count, rotations.address);
}

export function multiplyPacked(
  rows: number,
  columns: number,
  depth: number,
  left: Scratch,
  right: Scratch,
  product: Scratch,
): void {
  kernels.multiplyPacked(rows, columns, depth, left.address, right.address, product.address);
}

/** How many columns of this length to work on together, so that they stay in the processor's nearest cache. */
export function columnsPerPanel(rows: number): number {
  return Math.max(4, Math.floor(3000 / rows));
}
