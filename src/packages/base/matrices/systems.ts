/** Linear systems, determinants and Cholesky factors. */
import { arg, builtin, generic, type Invocation, invalidArgument, reader } from "../../../builtin/index.ts";
import { cholesky, pivotedCholesky } from "../../../numeric/linear/cholesky.ts";
import {
  conditionBound,
  lookAheadReciprocalCondition,
  oneNorm,
  reciprocalCondition,
  triangularReciprocalCondition,
} from "../../../numeric/linear/condition.ts";
import { allFinite, type Dense, identity } from "../../../numeric/linear/dense.ts";
import { decomposeLU, logDeterminant, solveLU } from "../../../numeric/linear/lu.ts";
import {
  firstZeroOnDiagonal,
  inverseFromFactor,
  solveTriangular,
} from "../../../numeric/linear/triangular.ts";
import { gather } from "../../../ops/indexing/gather.ts";
import {
  denseOf,
  extentsOf,
  fromEmbedding,
  isMatrix,
  labelPair,
  marginOf,
  matrixOf,
  realEmbedding,
  realMatrixOf,
} from "../../../ops/matrices.ts";
import {
  Attributes,
  attributesOf,
  box,
  doubleVector,
  integer,
  integerVector,
  isNumeric,
  isVector,
  NULL,
  namedList,
  type Value,
  withAttribute,
  withAttributes,
} from "../../../values/index.ts";

/** `as.matrix(value)`. */
const asMatrix = reader((result, _name, call) => {
  const value = box(result);
  return isMatrix(value) ? value : call.invoke("as.matrix", [value]);
});

function requireNumbers(x: Value, name: string, call: Invocation): void {
  if (!isNumeric(x) && x.type !== "complex") call.fail(`'${name}' must be a numeric matrix`);
}

function solveChecked(system: Dense, targets: Dense, tolerance: number, call: Invocation): Dense {
  const lu = decomposeLU(system);
  const zero = firstZeroOnDiagonal(lu.factors, system.rows) + 1;
  if (zero > 0) call.fail(`Lapack routine dgesv: system is exactly singular: U[${zero},${zero}] = 0`);
  const norm = oneNorm(system);
  const isInDoubt =
    tolerance > 0 && allFinite(system.values) && !(conditionBound(lu, norm) * tolerance < 0.5);
  const reciprocal = isInDoubt ? reciprocalCondition(lu, norm) : 1;
  if (reciprocal < tolerance) {
    const shown = call.invoke("sprintf", ["%g", reciprocal]);
    call.fail(
      `system is computationally singular: reciprocal condition number = ${isVector(shown) && shown.at(0)}`,
    );
  }
  return solveLU(lu, targets);
}

export const solve = generic("solve(a, b, ...)", "Solve a system of linear equations, or invert a matrix.");

export const solveDefault = builtin("solve.default(a, b, tol = .Machine$double.eps, LINPACK = FALSE, ...)", {
  help: "Solve a %*% x = b, or invert a.",
  args: {
    a: asMatrix,
    b: arg.optional(arg.any),
    tol: arg.optional(arg.number),
    LINPACK: arg.unsupported,
    dots: arg.ignored,
  },
  run({ a, b, tol = Number.EPSILON }, call) {
    requireNumbers(a, "a", call);
    const [size, columns] = extentsOf(a);
    if (size === 0) call.fail("'a' is 0-diml");
    if (size !== columns) call.fail(`'a' (${size} x ${columns}) must be square`);
    const targets = b ?? matrixOf(identity(size), labelPair(NULL, marginOf(a, 0)));
    requireNumbers(targets, "b", call);
    const [rows, count] = extentsOf(targets);
    if (count === 0) call.fail("no right-hand side in 'b'");
    if (rows !== size) call.fail(`'b' (${rows} x ${count}) must be compatible with 'a' (${size} x ${size})`);
    const dimnames = labelPair(marginOf(a, 1), marginOf(targets, 1));
    const solution =
      a.type === "complex" || targets.type === "complex"
        ? fromEmbedding(
            solveChecked(realEmbedding(a, call), realEmbedding(targets, call), tol, call),
            count,
            dimnames,
          )
        : matrixOf(solveChecked(denseOf(a, call), denseOf(targets, call), tol, call), dimnames);
    return isMatrix(targets) ? solution : withAttributes(solution, attributesOf({ names: marginOf(a, 1) }));
  },
});

export const determinant = builtin("determinant.matrix(x, logarithm = TRUE, ...)", {
  help: "The determinant of a matrix, as its sign and modulus.",
  args: { x: arg.any, logarithm: arg.flag, dots: arg.ignored },
  run({ x, logarithm }, call) {
    if (extentsOf(x)[0] !== extentsOf(x)[1]) call.fail("'x' must be a square matrix");
    if (x.type === "complex") call.fail("'determinant' not currently defined for complex matrices");
    requireNumbers(x, "a", call);
    const lu = decomposeLU(denseOf(x, call));
    const { logModulus, sign } = logDeterminant(lu);
    const pivots = () => lu.factors.values.filter((_, cell) => cell % (lu.factors.rows + 1) === 0);
    const size = logarithm ? logModulus : Math.abs(pivots().reduce((product, pivot) => product * pivot, 1));
    const modulus = doubleVector([size], attributesOf({ logarithm }));
    return withAttribute(namedList({ modulus, sign: integer(sign) }), "class", "det");
  },
});

export const chol = generic("chol(x, ...)", "The Cholesky factor of a positive definite matrix.");

export const cholDefault = builtin("chol.default(x, pivot = FALSE, LINPACK = FALSE, tol = -1, ...)", {
  help: "The Cholesky factor of a positive definite matrix.",
  args: { x: asMatrix, pivot: arg.flag, LINPACK: arg.unsupported, tol: arg.number, dots: arg.ignored },
  run({ x, pivot, tol }, call) {
    if (x.type === "complex") call.fail("complex matrices not permitted at present");
    requireNumbers(x, "a", call);
    const matrix = denseOf(x, call);
    if (matrix.rows !== matrix.columns) call.fail("'a' must be a square matrix");
    if (matrix.rows === 0) call.fail("'a' must have dims > 0");
    if (!pivot) {
      const factor = cholesky(matrix);
      if (typeof factor === "number")
        return call.fail(`the leading minor of order ${factor} is not positive`);
      return doubleVector(factor.values, x.attributes);
    }
    const { factor, order, rank } = pivotedCholesky(matrix, tol);
    if (rank < matrix.rows) call.warn("the matrix is either rank-deficient or not positive definite");
    const labels = marginOf(x, 1);
    const dimnames = labelPair(marginOf(x, 0), isVector(labels) ? gather(labels, order) : NULL);
    const pivoted = Attributes.with(
      Attributes.with(x.attributes, "dimnames", dimnames),
      "pivot",
      integerVector(order.map((column) => column + 1)),
    );
    return doubleVector(factor.values, Attributes.with(pivoted, "rank", integer(rank)));
  },
});

export const chol2inv = builtin("chol2inv(x, size = NCOL(x), LINPACK = FALSE)", {
  help: "Invert a matrix, given its Cholesky factor.",
  args: { x: asMatrix, size: arg.optional(arg.wholeNumber), LINPACK: arg.unsupported },
  run({ x, size = extentsOf(x)[1] }, call) {
    requireNumbers(x, "a", call);
    const factor = realMatrixOf(x, call);
    if (size < 1) call.fail("'size' argument must be a positive integer");
    if (size > factor.columns) call.fail(`'size' cannot exceed ncol(x) = ${factor.columns}`);
    if (size > factor.rows) call.fail(`'size' cannot exceed nrow(x) = ${factor.rows}`);
    const zero = firstZeroOnDiagonal(factor, size) + 1;
    if (zero > 0) call.fail(`element (${zero}, ${zero}) is zero, so the inverse cannot be computed`);
    return matrixOf(inverseFromFactor(factor, size));
  },
});

export const backsolve = builtin("backsolve(r, x, k = ncol(r), upper.tri = TRUE, transpose = FALSE)", {
  help: "Solve a triangular system.",
  args: {
    r: asMatrix,
    x: arg.any,
    k: arg.optional(arg.wholeNumber),
    "upper.tri": arg.flag,
    transpose: arg.flag,
  },
  run({ r, x, k = extentsOf(r)[1], "upper.tri": upper, transpose: transposed }, call) {
    const [system, targets] = [realMatrixOf(r, call), realMatrixOf(x, call)];
    if (k < 1 || k > Math.min(system.rows, system.columns, targets.rows)) call.fail(invalidArgument("k"));
    const zero = firstZeroOnDiagonal(system, k) + 1;
    if (zero > 0) call.fail(`singular matrix in 'backsolve'. First zero in diagonal [${zero}]`);
    const solution = solveTriangular(system, k, targets, { upper, transposed });
    return isMatrix(x) ? matrixOf(solution) : doubleVector(solution.values);
  },
});

export const conditionEstimates = [
  builtin(".reciprocalCondition(x, norm, byRows, triangle)", {
    help: "Estimate the reciprocal condition number of a square matrix with the given norm.",
    args: { x: arg.any, norm: arg.number, byRows: arg.flag, triangle: arg.string },
    run({ x, norm, byRows, triangle }, call) {
      const matrix = realMatrixOf(x, call);
      if (triangle === "") return reciprocalCondition(decomposeLU(matrix), norm, byRows);
      return triangularReciprocalCondition(matrix, triangle === "U", norm, byRows);
    },
  }),
  builtin(".lookAheadCondition(x, upper)", {
    help: "Estimate the reciprocal condition number of a triangular matrix, as kappa() does.",
    args: { x: arg.any, upper: arg.flag },
    run: ({ x, upper }, call) => lookAheadReciprocalCondition(realMatrixOf(x, call), upper),
  }),
];
