import fc from "fast-check";
import {
  CholeskyDecomposition,
  determinant,
  EigenvalueDecomposition,
  Matrix,
  SingularValueDecomposition,
} from "ml-matrix";
import { describe, expect, it } from "vitest";
import { cholesky, pivotedCholesky } from "../../src/numeric/linear/cholesky.ts";
import { type Dense, dense, identity, selectColumns, transpose } from "../../src/numeric/linear/dense.ts";
import { generalEigen } from "../../src/numeric/linear/general-eigen.ts";
import { decomposeLU, logDeterminant, solveLU } from "../../src/numeric/linear/lu.ts";
import { multiply } from "../../src/numeric/linear/multiply.ts";
import { decomposeQR, leastSquares } from "../../src/numeric/linear/qr.ts";
import { singularValueDecomposition } from "../../src/numeric/linear/svd.ts";
import { symmetricEigen } from "../../src/numeric/linear/symmetric-eigen.ts";

const RUNS = { seed: 1, numRuns: 25 };
const side = fc.integer({ min: 1, max: 75 });

/** Small integers, so that zeros, ties and singular matrices all occur. */
const matrixOf = (rows: number, columns: number) =>
  fc
    .array(fc.integer({ min: -4, max: 4 }), { minLength: rows * columns, maxLength: rows * columns })
    .map((values) => dense(rows, columns, Float64Array.from(values)));
const anyMatrix = fc.tuple(side, side).chain(([rows, columns]) => matrixOf(rows, columns));
const reference = ({ rows, columns, values }: Dense) => Matrix.from1DArray(columns, rows, values).transpose();
const holds = (check: (matrix: Dense) => void) => fc.assert(fc.property(anyMatrix, check), RUNS);

function expectClose(actual: ArrayLike<number>, expected: ArrayLike<number>): void {
  expect(actual.length).toBe(expected.length);
  expect(Math.max(...Array.from(actual, (value, i) => Math.abs(value - expected[i])))).toBeLessThan(1e-8);
}

function scaleColumns({ rows, columns, values }: Dense, factors: Float64Array): Dense {
  return dense(
    rows,
    columns,
    values.map((value, i) => value * factors[Math.floor(i / rows)]),
  );
}

function positiveDefinite(matrix: Dense): Dense {
  const result = multiply(matrix, matrix, { transposeLeft: true });
  for (let i = 0; i < result.rows; i++) result.values[i + i * result.rows] += 1;
  return result;
}

describe("dense linear algebra, beside ml-matrix", () => {
  it("multiplies", () =>
    holds((matrix) => {
      const expected = reference(matrix).mmul(reference(matrix).transpose()).to1DArray();
      expectClose(multiply(matrix, matrix, { transposeRight: true }).values, expected);
      expectClose(multiply(matrix, transpose(matrix)).values, expected);
    }));

  it("solves systems and finds determinants", () =>
    holds((matrix) => {
      const system = positiveDefinite(matrix);
      const lu = decomposeLU(system);
      expectClose(solveLU(lu, system).values, identity(system.rows).values);
      expectClose([logDeterminant(lu).logModulus], [Math.log(determinant(reference(system)))]);
    }));

  it("finds Cholesky factors", () =>
    holds((matrix) => {
      const system = positiveDefinite(matrix);
      const expected = new CholeskyDecomposition(reference(system)).lowerTriangularMatrix.to1DArray();
      expectClose((cholesky(system) as Dense).values, expected);
      const { factor, order } = pivotedCholesky(system, -1);
      const permuted = selectColumns(transpose(selectColumns(system, order)), order);
      expectClose(multiply(factor, factor, { transposeLeft: true }).values, permuted.values);
    }));

  it("leaves residuals orthogonal to the design", () =>
    holds((design) => {
      const response = dense(
        design.rows,
        1,
        Float64Array.from({ length: design.rows }, (_, i) => Math.sin(i)),
      );
      const residuals = dense(design.rows, 1);
      const storage = {
        factors: design.values.slice(),
        effects: response.values.slice(),
        residuals: residuals.values,
      };
      leastSquares({ design, responses: response, roots: undefined, tolerance: 1e-7 }, storage);
      expectClose(
        multiply(design, residuals, { transposeLeft: true }).values,
        new Float64Array(design.columns),
      );
    }));

  it("moves a dependent column to the end", () => {
    const { rank, order } = decomposeQR(dense(3, 3, Float64Array.of(1, 1, 1, 2, 2, 2, 1, 2, 4)), 1e-7);
    expect([rank, ...order]).toEqual([2, 0, 2, 1]);
  });

  it("decomposes symmetric matrices", () =>
    holds((matrix) => {
      const system = multiply(matrix, matrix, { transposeLeft: true });
      const { values, vectors } = symmetricEigen(system);
      expectClose(values, new EigenvalueDecomposition(reference(system)).realEigenvalues.reverse());
      expectClose(
        multiply(scaleColumns(vectors, values), vectors, { transposeRight: true }).values,
        system.values,
      );
    }));

  it("finds singular values and vectors", () =>
    holds((matrix) => {
      const { values, left, right } = singularValueDecomposition(matrix, "thin");
      const expected = new SingularValueDecomposition(reference(matrix), { autoTranspose: true }).diagonal;
      expectClose(values, expected.slice(0, values.length));
      expectClose(
        multiply(scaleColumns(left, values), right, { transposeRight: true }).values,
        matrix.values,
      );
      const basis = singularValueDecomposition(matrix, "full").left;
      expectClose(multiply(basis, basis, { transposeLeft: true }).values, identity(matrix.rows).values);
    }));

  it("gives a rotation its conjugate eigenvalues", () => {
    const { values } = generalEigen(dense(2, 2, Float64Array.of(0, 1, -1, 0)));
    expectClose([...values.real, ...values.imaginary], [0, 0, 1, -1]);
  });
});
