/** QR, symmetric eigen and singular value decompositions. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { allFinite, type Dense, dense } from "../../../numeric/linear/dense.ts";
import { decomposeQR, multiplyByQ } from "../../../numeric/linear/qr.ts";
import { householderQR, multiplyByReflectors } from "../../../numeric/linear/reflectors.ts";
import { singularValueDecomposition } from "../../../numeric/linear/svd.ts";
import { symmetricEigen } from "../../../numeric/linear/symmetric-eigen.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { isMatrix, matrixOf, realMatrixOf } from "../../../ops/matrices.ts";
import { qrFields } from "../../../ops/qr.ts";
import {
  attributeOf,
  doubleVector,
  fieldOf,
  inherits,
  isList,
  NULL,
  namedList,
  type Value,
  withAttribute,
} from "../../../values/index.ts";

export const qr = builtin("qr.default(x, tol = 1e-07, LAPACK = FALSE, ...)", {
  help: "The QR decomposition of a matrix, with its rank.",
  args: { x: arg.any, tol: arg.number, LAPACK: arg.flag, dots: arg.ignored },
  run({ x, tol, LAPACK: pivotFully }, call) {
    const original = isMatrix(x) ? x : call.invoke("as.matrix", [x]);
    const matrix = realMatrixOf(original, call);
    if (!allFinite(matrix.values)) call.fail("NA/NaN/Inf in foreign function call (arg 1)");
    if (!pivotFully)
      return withAttribute(namedList(qrFields(decomposeQR(matrix, tol), original)), "class", "qr");
    const { factors, scales, order } = householderQR(matrix, true);
    const fields = namedList(qrFields({ factors, heads: scales, order, rank: scales.length }, original));
    return withAttribute(withAttribute(fields, "useLAPACK", true), "class", "qr");
  },
});

function applyQ(decomposition: Value, y: Value, transposed: boolean, call: Invocation): Value {
  if (!isList(decomposition) || !inherits(decomposition, "qr"))
    return call.fail("argument is not a QR decomposition");
  const field = (name: string) => fieldOf(decomposition, name) ?? NULL;
  const factors = realMatrixOf(field("qr"), call);
  const heads = asDoubles(field("qraux"), call);
  const [rank] = asDoubles(field("rank"), call);
  if (!(rank <= heads.length && heads.length <= factors.columns)) call.fail("invalid QR decomposition");
  const operand = isList(y) ? call.invoke("as.matrix", [y]) : y;
  const targets = realMatrixOf(operand, call);
  if (targets.rows !== factors.rows) call.fail("'qr' and 'y' must have the same number of rows");
  if (attributeOf(decomposition, "useLAPACK") !== NULL) {
    return matrixOf(
      multiplyByReflectors({ factors, scales: heads, shift: 0 }, targets, transposed),
      attributeOf(operand, "dimnames"),
    );
  }
  if (!allFinite(targets.values)) call.fail("NA/NaN/Inf in foreign function call (arg 5)");
  return doubleVector(multiplyByQ({ factors, heads, rank }, targets, transposed).values, operand.attributes);
}

export const productsWithQ = [false, true].map((transposed) =>
  builtin(`${transposed ? "qr.qty" : "qr.qy"}(qr, y)`, {
    help: `Multiply by the ${transposed ? "transposed " : ""}orthogonal factor of a QR decomposition.`,
    args: { qr: arg.any, y: arg.any },
    run: ({ qr, y }, call) => applyQ(qr, y, transposed, call),
  }),
);

export const eigen = builtin(".symmetricEigen(x, vectors)", {
  help: "The eigenvalues, and perhaps vectors, of a finite symmetric matrix.",
  args: { x: arg.any, vectors: arg.flag },
  run({ x, vectors: withVectors }, call) {
    const { values, vectors } = symmetricEigen(realMatrixOf(x, call), withVectors);
    return namedList({ values: doubleVector(values), vectors: matrixOf(vectors) });
  },
});

export const svd = builtin(".singularValueDecomposition(x, nu, nv)", {
  help: "The singular values of a finite matrix, with the leading left and right vectors.",
  args: { x: arg.any, nu: arg.count, nv: arg.count },
  run({ x, nu, nv }, call) {
    const matrix = realMatrixOf(x, call);
    const extentFor = (count: number) =>
      count === 0 ? "none" : count <= Math.min(matrix.rows, matrix.columns) ? "thin" : "full";
    const { values, left, right } = singularValueDecomposition(matrix, extentFor(nu), extentFor(nv));
    const leading = ({ rows, columns, values: cells }: Dense, count: number) =>
      count === 0
        ? undefined
        : matrixOf(
            count < columns ? dense(rows, count, cells.slice(0, rows * count)) : dense(rows, columns, cells),
          );
    return namedList({ d: doubleVector(values), u: leading(left, nu), v: leading(right, nv) });
  },
});
