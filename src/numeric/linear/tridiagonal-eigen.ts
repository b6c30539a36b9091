// Eigenvalues and vectors of a symmetric tridiagonal matrix, in no particular order.
import {
  blockDiagonal,
  type Dense,
  dense,
  NO_CONVERGENCE,
  UNDERFLOWING,
  UNIT_ROUNDOFF,
  withSign,
} from "./dense.ts";
import { givens } from "./rotations.ts";
import { deflate, recombine, solveSecular } from "./secular.ts";
import { rotateColumns } from "./vectors.ts";
import { reserve, type Scratch } from "./workspace.ts";

/** Both have one entry for each row, so the last of `offDiagonal` is spare. */
export interface Tridiagonal {
  diagonal: Float64Array;
  offDiagonal: Float64Array;
}

const LARGEST_UNDIVIDED = 32;

/**
 * Implicit QL iteration (Golub and Van Loan, Matrix Computations, 8.3). Leaves the values in `diagonal` and
 * returns the vectors, which have no rows unless they are wanted.
 */
export function iterateQL(matrix: Tridiagonal, withVectors: boolean): Dense {
  const { diagonal, offDiagonal } = matrix;
  const size = diagonal.length;
  const rows = withVectors ? size : 0;
  const [vectors, rotations] = reserve(rows * size, 2 * size);
  for (let i = 0; i < rows; i++) vectors[i + i * rows] = 1;
  const isNegligible = (i: number) =>
    Math.abs(offDiagonal[i]) <=
    UNIT_ROUNDOFF * (Math.abs(diagonal[i]) + Math.abs(diagonal[i + 1])) + UNDERFLOWING;
  for (let top = 0, sweeps = 0; top < size; ) {
    let bottom = top;
    while (bottom < size - 1 && !isNegligible(bottom)) bottom++;
    if (bottom === top) top++;
    else if (sweeps++ > 60 * size) throw new RangeError(NO_CONVERGENCE);
    else {
      sweepUpwards(matrix, top, bottom, rotations);
      rotateColumns(vectors, rows, bottom, -1, bottom - top, rotations);
    }
  }
  return dense(rows, size, vectors.slice());
}

/** One implicit step with Wilkinson's shift, which chases a bulge from `bottom` to `top`. */
function sweepUpwards(
  { diagonal, offDiagonal }: Tridiagonal,
  top: number,
  bottom: number,
  rotations: Scratch,
): void {
  const slope = (diagonal[top + 1] - diagonal[top]) / (2 * offDiagonal[top]);
  let lead =
    diagonal[bottom] - diagonal[top] + offDiagonal[top] / (slope + withSign(Math.hypot(slope, 1), slope));
  let cosine = 1;
  let sine = 1;
  let change = 0;
  for (let i = bottom - 1, slot = 0; i >= top; i--) {
    const coupling = cosine * offDiagonal[i];
    const rotation = givens(lead, sine * offDiagonal[i]);
    cosine = rotations[slot++] = rotation.cosine;
    sine = rotations[slot++] = rotation.sine;
    offDiagonal[i + 1] = rotation.radius;
    const lower = diagonal[i + 1] - change;
    const mixed = (diagonal[i] - lower) * sine + 2 * cosine * coupling;
    change = sine * mixed;
    diagonal[i + 1] = lower + change;
    lead = cosine * mixed - coupling;
  }
  diagonal[top] -= change;
  offDiagonal[top] = lead;
  offDiagonal[bottom] = 0;
}

/** Divide and conquer (Cuppen 1981), with the same results as `iterateQL`. */
export function divideTridiagonal(matrix: Tridiagonal): Dense {
  const { diagonal, offDiagonal } = matrix;
  const size = diagonal.length;
  if (size <= LARGEST_UNDIVIDED) return iterateQL(matrix, true);
  const half = size >> 1;
  const coupling = offDiagonal[half - 1];
  diagonal[half - 1] -= Math.abs(coupling);
  diagonal[half] -= Math.abs(coupling);
  const solvePart = (start: number, end: number) =>
    divideTridiagonal({
      diagonal: diagonal.subarray(start, end),
      offDiagonal: offDiagonal.subarray(start, end),
    });
  const basis = blockDiagonal(solvePart(0, half), solvePart(half, size), size);
  const unit = Math.max(Math.abs(coupling), ...diagonal.map(Math.abs)) || 1;
  const strength = Math.sqrt(Math.abs(coupling) / unit);
  const poles = Array.from(diagonal, (value, column) => {
    const cell = half + column * size;
    const weight = strength * (basis.values[cell - 1] + Math.sign(coupling) * basis.values[cell]);
    return { value: value / unit, weight, column };
  });
  const { active, settled } = deflate(poles, [basis]);
  const { roots, vectors } = solveSecular(active, false);
  diagonal.set([...roots, ...settled.map(({ value }) => value)].map((value) => value * unit));
  return recombine(basis, half, active, vectors, settled);
}
