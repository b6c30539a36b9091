/** The fitting behind `lowess` and `loess`. */
import { arg, builtin } from "../../../builtin/index.ts";
import { columnViews } from "../../../numeric/linear/dense.ts";
import { evaluateSmoother, localSmoother } from "../../../numeric/smoothing/loess.ts";
import { bisquareWeights, lowess } from "../../../numeric/smoothing/lowess.ts";
import { denseOf } from "../../../ops/matrices.ts";
import { doubleVector, type IntegerVector, namedList, shapeAttributes } from "../../../values/index.ts";

export const lowessFit = builtin(".lowessFit(x, y, f, iter, delta)", {
  help: "Robust local lines through points sorted by x.",
  args: { x: arg.double, y: arg.double, f: arg.number, iter: arg.count, delta: arg.number },
  run: ({ x, y, f, iter, delta }) => doubleVector(lowess(x.data, y.data, f, iter, delta)),
});

export const bisquare = builtin(".bisquareWeights(sizes, cutoff)", {
  help: "Robustness weights for absolute residuals.",
  args: { sizes: arg.double, cutoff: arg.number },
  run: ({ sizes, cutoff }) => doubleVector(bisquareWeights(sizes.data, cutoff)),
});

export const localFit = builtin(
  ".localFit(x, y, weights, points, span, degree, local, unsquared, cell, operator)",
  {
    help: "A loess surface at some points.",
    args: {
      x: arg.double,
      y: arg.double,
      weights: arg.double,
      points: arg.double,
      span: arg.number,
      degree: arg.count,
      local: arg.integer,
      unsquared: arg.integer,
      cell: arg.nullable(arg.number),
      operator: arg.flag,
    },
    run({ x, y, weights, points, local, unsquared, operator, ...settings }, call) {
      const axes = (given: IntegerVector) => Array.from(given.data, (axis) => axis - 1);
      const model = {
        ...settings,
        columns: columnViews(denseOf(x, call)),
        weights: weights.data,
        localAxes: axes(local),
        unsquared: axes(unsquared),
      };
      const found = evaluateSmoother(
        localSmoother(model, y.data),
        columnViews(denseOf(points, call)),
        y.length,
        operator,
      );
      return namedList({
        fitted: doubleVector(found.fitted),
        leverages: doubleVector(found.leverages),
        operator: doubleVector(
          found.operator.values,
          shapeAttributes([found.operator.rows, found.operator.columns]),
        ),
      });
    },
  },
);
