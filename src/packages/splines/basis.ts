import { arg, builtin } from "../../builtin/index.ts";
import { bSplinesAt } from "../../numeric/b-splines.ts";
import { dense } from "../../numeric/linear/dense.ts";
import { matrixOf } from "../../ops/matrices.ts";

export const splineBasis = builtin(".splineBasis(knots, x, order, derivatives)", {
  help: "The B-splines on sorted knots, or their derivatives, with a row for each point.",
  args: { knots: arg.double, x: arg.double, order: arg.count, derivatives: arg.integer },
  run({ knots, x, order, derivatives }) {
    const basis = dense(x.length, knots.length - order);
    for (const [row, point] of x.data.entries()) {
      const values = bSplinesAt(knots.data, order, point, derivatives.data[row % derivatives.length]);
      for (let column = 0; column < values.length; column++)
        basis.values[row + column * x.length] = values[column];
    }
    return matrixOf(basis);
  },
});
