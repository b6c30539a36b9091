// Eigenvalues and vectors of a real matrix that is not symmetric, normalised as GNU R normalises them.
import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { type Dense, dense, identityOrder, scaleRange, selectColumns } from "./dense.ts";

export interface GeneralEigen {
  /** By decreasing modulus; of a conjugate pair, the one above the real axis first. */
  values: { real: Float64Array; imaginary: Float64Array };
  vectors: { real: Dense; imaginary: Dense };
}

export function generalEigen({ rows: size, values }: Dense): GeneralEigen {
  const decomposition = new EigenvalueDecomposition(Matrix.from1DArray(size, size, values).transpose());
  const { realEigenvalues, imaginaryEigenvalues, eigenvectorMatrix } = decomposition;
  const real = dense(size, size);
  const imaginary = dense(size, size);
  for (let j = 0; j < size; j++) {
    // A conjugate pair shares two columns: the real part, then the imaginary part.
    const side = Math.sign(imaginaryEigenvalues[j]);
    const first = side < 0 ? j - 1 : j;
    const realPart = eigenvectorMatrix.getColumn(first);
    const imaginaryPart = realPart.map((_, i) =>
      side === 0 ? 0 : side * eigenvectorMatrix.get(i, first + 1),
    );
    normalize(realPart, imaginaryPart, side !== 0);
    real.values.set(realPart, j * size);
    imaginary.values.set(imaginaryPart, j * size);
  }
  if (size === 2 && imaginaryEigenvalues[0] === 0) orientPair(values, realEigenvalues, real.values);
  const moduli = realEigenvalues.map((value, j) => Math.hypot(value, imaginaryEigenvalues[j]));
  const order = identityOrder(size).sort((a, b) => moduli[b] - moduli[a] || a - b);
  const sorted = (parts: number[]) => Float64Array.from(order, (index) => parts[index]);
  return {
    values: { real: sorted(realEigenvalues), imaginary: sorted(imaginaryEigenvalues) },
    vectors: { real: selectColumns(real, order), imaginary: selectColumns(imaginary, order) },
  };
}

/** Scales to length 1, and turns a complex vector so that its largest entry is real and positive. */
function normalize(real: number[], imaginary: number[], isComplex: boolean): void {
  const moduli = real.map((value, i) => Math.hypot(value, imaginary[i]));
  const length = Math.hypot(...moduli);
  const largest = moduli.indexOf(Math.max(...moduli));
  const turn = 1 / moduli[largest];
  const [cosine, sine] = isComplex ? [real[largest] * turn, imaginary[largest] * turn] : [1, 0];
  for (let i = 0; i < real.length; i++) {
    const rotated = cosine * real[i] + sine * imaginary[i];
    imaginary[i] = i === largest ? 0 : (cosine * imaginary[i] - sine * real[i]) / length;
    real[i] = rotated / length;
  }
}

/**
 * The signs that LAPACK's standard form of a 2 x 2 block gives (Bai and Demmel 1993): one vector leads, along
 * the axis whose diagonal entry is nearer its eigenvalue, and the other follows it anticlockwise.
 */
function orientPair([a, c, b, d]: Float64Array, roots: number[], vectors: Float64Array): void {
  // A lower triangular matrix has its axes exchanged first.
  const axis = b === 0 && c !== 0 ? 1 : 0;
  const side = b === 0 || c === 0 || a >= d ? 1 : -1;
  const target = b === 0 || c === 0 ? [a, d][axis] : side > 0 ? Math.max(...roots) : Math.min(...roots);
  const leader = Math.abs(roots[0] - target) <= Math.abs(roots[1] - target) ? 0 : 2;
  const follower = 2 - leader;
  if (side * vectors[leader + axis] < 0) scaleRange(vectors, leader, 2, -1);
  const turn = vectors[leader] * vectors[follower + 1] - vectors[leader + 1] * vectors[follower];
  if (turn < 0 === (axis === 0)) scaleRange(vectors, follower, 2, -1);
}
