import { arg, builtin } from "../../builtin/index.ts";
import { activeSplines, knotInterval } from "../../numeric/b-splines.ts";
import { dense } from "../../numeric/linear/dense.ts";
import { matrixOf } from "../../ops/matrices.ts";

export const splineBasis = builtin(".splineBasis(knots, x, order, derivatives)", {
  help: "The B-splines on sorted knots, or their derivatives, with a row for each point.",
  args: { knots: arg.double, x: arg.double, order: arg.count, derivatives: arg.integer },
  run({ knots, x, order, derivatives }) {
    const basis = dense(x.length, knots.length - order);
    const values = new Float64Array(order);
    for (let row = 0; row < x.length; row++) {
      const point = x.data[row];
      const interval = knotInterval(knots.data, order, point);
      activeSplines(knots.data, order, interval, point, derivatives.data[row % derivatives.length], values);
      const first = interval - order + 1;
      for (let column = Math.max(first, 0); column <= interval && column < basis.columns; column++)
        basis.values[row + column * x.length] = values[column - first];
    }
    return matrixOf(basis);
  },
});
