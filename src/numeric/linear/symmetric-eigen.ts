// Householder tridiagonalisation, then implicit QL iteration (Golub and Van Loan, Matrix Computations, 8.3).
import {
  ConvergenceError,
  type Dense,
  dense,
  identity,
  identityOrder,
  scaleRange,
  selectColumns,
  UNIT_ROUNDOFF,
  withSign,
} from "./dense.ts";
import { makeReflector, multiplyByReflectors, type Reflectors } from "./reflectors.ts";
import { givens, symmetricPair } from "./rotations.ts";
import { addScaled, dot, reserve, rotateColumns, type Scratch } from "./workspace.ts";

interface Tridiagonal {
  diagonal: Float64Array;
  offDiagonal: Float64Array;
}

export interface SymmetricEigen {
  /** In decreasing order. */
  values: Float64Array;
  /** Without columns when only values were asked for. */
  vectors: Dense;
}

/** Decomposes the symmetric matrix whose lower triangle is given. */
export function symmetricEigen(matrix: Dense, withVectors = true): SymmetricEigen {
  const { reflectors, ...tridiagonal } = tridiagonalize(matrix);
  const isPair = matrix.rows === 2;
  const { values, vectors } = isPair ? solvePair(tridiagonal) : solveTridiagonal(tridiagonal, withVectors);
  return { values, vectors: withVectors ? multiplyByReflectors(reflectors, vectors) : dense(matrix.rows, 0) };
}

function tridiagonalize(matrix: Dense): Tridiagonal & { reflectors: Reflectors } {
  const size = matrix.rows;
  const [values, update] = reserve(size * size, size);
  values.set(matrix.values);
  const offDiagonal = new Float64Array(size);
  const scales = new Float64Array(size - 1);
  for (let k = 0; k < size - 1; k++) {
    const head = k + 1 + k * size;
    scales[k] = makeReflector(size - k - 1, values, head);
    offDiagonal[k] = values[head];
    values[head] = 1;
    if (scales[k] !== 0) reflectBothSides(values, size, k, scales[k], update);
  }
  const diagonal = offDiagonal.map((_, i) => values[i + i * size]);
  return {
    diagonal,
    offDiagonal,
    reflectors: { factors: dense(size, size, values.slice()), scales, shift: 1 },
  };
}

/** Applies the reflector in column k to the trailing lower triangle, as an update of rank two. */
function reflectBothSides(values: Scratch, size: number, k: number, scale: number, update: Scratch): void {
  const vector = k * size;
  const first = k + 1;
  update.fill(0);
  for (let j = first; j < size; j++) {
    update[j] += dot(size - j, values, j + j * size, values, vector + j);
    addScaled(size - j - 1, values[vector + j], values, j + 1 + j * size, update, j + 1);
  }
  scaleRange(update, first, size - first, scale);
  const correction = -0.5 * scale * dot(size - first, update, first, values, vector + first);
  addScaled(size - first, correction, values, vector + first, update, first);
  for (let j = first; j < size; j++) {
    addScaled(size - j, -update[j], values, vector + j, values, j + j * size);
    addScaled(size - j, -values[vector + j], update, j, values, j + j * size);
  }
}

function solvePair({ diagonal, offDiagonal }: Tridiagonal): SymmetricEigen {
  const { larger, smaller, cosine, sine } = symmetricPair(diagonal[0], offDiagonal[0], diagonal[1]);
  const order = larger >= smaller ? [0, 1] : [1, 0];
  const vectors = selectColumns(dense(2, 2, Float64Array.of(cosine, sine, -sine, cosine)), order);
  return { values: Float64Array.from(order, (index) => [larger, smaller][index]), vectors };
}

function solveTridiagonal(matrix: Tridiagonal, withVectors: boolean): SymmetricEigen {
  const { diagonal, offDiagonal } = matrix;
  const size = diagonal.length;
  const rows = withVectors ? size : 0;
  const [vectors, rotations] = reserve(rows * size, 2 * size);
  vectors.set(identity(rows, size).values);
  const isNegligible = (i: number) =>
    Math.abs(offDiagonal[i]) <= UNIT_ROUNDOFF * (Math.abs(diagonal[i]) + Math.abs(diagonal[i + 1]));
  for (let top = 0, sweeps = 0; top < size; ) {
    let bottom = top;
    while (bottom < size - 1 && !isNegligible(bottom)) bottom++;
    if (bottom === top) top++;
    else if (sweeps++ > 60 * size) throw new ConvergenceError();
    else {
      sweepUpwards(matrix, top, bottom, rotations);
      rotateColumns(vectors, rows, bottom, -1, bottom - top, rotations);
    }
  }
  for (let j = 0; j < rows; j++) orient(vectors.subarray(j * rows, (j + 1) * rows));
  const order = identityOrder(size).sort((a, b) => diagonal[b] - diagonal[a] || b - a);
  const values = Float64Array.from(order, (index) => diagonal[index]);
  return { values, vectors: selectColumns(dense(rows, size, vectors), order) };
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

/**
 * GNU R builds each vector of the tridiagonal matrix outwards from a 1 at its largest entry
 * (Dhillon and Parlett 2004), so that entry is positive.
 */
function orient(vector: Float64Array): void {
  let largest = 0;
  for (const entry of vector) if (Math.abs(entry) >= Math.abs(largest) * (1 - 1e-13)) largest = entry;
  if (largest < 0) scaleRange(vector, 0, vector.length, -1);
}
