/** Apart from the other decompositions, so that its library loads only when it is needed. */
import { arg, builtin } from "../../../builtin/index.ts";
import { dense } from "../../../numeric/linear/dense.ts";
import { generalEigen } from "../../../numeric/linear/general-eigen.ts";
import { complexMatrixOf, matrixOf, realMatrixOf } from "../../../ops/matrices.ts";
import { doubleVector, namedList, withAttributes } from "../../../values/index.ts";

export const eigen = builtin(".generalEigen(x)", {
  help: "The eigenvalues and vectors of a finite square matrix.",
  args: { x: arg.any },
  run({ x }, call) {
    const { values, vectors } = generalEigen(realMatrixOf(x, call));
    const { real, imaginary } = values;
    if (imaginary.every((part, index) => Math.abs(part) <= 10 * Number.EPSILON * Math.abs(real[index]))) {
      return namedList({ values: doubleVector(real), vectors: matrixOf(vectors.real) });
    }
    const roots = complexMatrixOf(dense(real.length, 1, real), dense(real.length, 1, imaginary));
    return namedList({
      values: withAttributes(roots, null),
      vectors: complexMatrixOf(vectors.real, vectors.imaginary),
    });
  },
});
