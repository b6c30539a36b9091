// Two grades of vector arithmetic for QR. A balanced design has effects that are zero, or that tie when
// printed, so its tables show the last bit: small problems get GNU R's exact rounding, and large ones speed.
import { productError, sumError } from "../extended.ts";
import { addScaled, dot, euclideanNorm, fusedAddScaled, fusedDot } from "./vectors.ts";
import type { Scratch } from "./workspace.ts";

export interface Arithmetic {
  readonly dot: typeof dot;
  readonly addScaled: typeof addScaled;
  readonly norm: typeof euclideanNorm;
}

export const FAST: Arithmetic = { dot, addScaled, norm: euclideanNorm };
const FAITHFUL: Arithmetic = { dot: fusedDot, addScaled: fusedAddScaled, norm: roundedNorm };

/** In rows times columns squared, which is about a millisecond. */
const MOST_FAITHFUL_WORK = 500_000;

export function arithmeticFor(rows: number, columns: number): Arithmetic {
  return rows * columns * columns <= MOST_FAITHFUL_WORK ? FAITHFUL : FAST;
}

/** GNU R finds lengths in extended precision. One Newton step on a compensated sum does as well. */
function roundedNorm(length: number, x: Scratch, start: number): number {
  let high = 0;
  let low = 0;
  for (let i = start; i < start + length; i++) {
    const square = x[i] * x[i];
    low += sumError(high, square, high + square) + productError(x[i], x[i], square);
    high += square;
  }
  if (!(high > 1e-280 && high < 1e280)) return euclideanNorm(length, x, start);
  const root = Math.sqrt(high + low);
  return root + (high - root * root - productError(root, root, root * root) + low) / (2 * root);
}
