/** The loops behind `runmed`, `ksmooth` and `smooth.spline`. */
import { arg, builtin } from "../../../builtin/index.ts";
import { kernelAverages, runningMedian } from "../../../numeric/smoothing/running.ts";
import { smoothingSpline } from "../../../numeric/smoothing/smoothing-spline.ts";
import { doubleVector, namedList } from "../../../values/index.ts";

export const medians = builtin(".running_median(y, width)", {
  help: "Running medians, with the ends kept.",
  args: { y: arg.double, width: arg.count },
  run: ({ y, width }) => doubleVector(runningMedian(y.data, width)),
});

export const averages = builtin(".kernel_averages(x, y, points, bandwidth, normal)", {
  help: "Kernel-weighted means at some points.",
  args: { x: arg.double, y: arg.double, points: arg.double, bandwidth: arg.number, normal: arg.flag },
  run: ({ x, y, points, bandwidth, normal }) =>
    doubleVector(kernelAverages(x.data, y.data, points.data, bandwidth, normal)),
});

export const penalised = builtin(".penalised_spline(knots, x, y, weights, penalty, relative)", {
  help: "A smoothing spline. A relative penalty is measured against the data's term.",
  args: {
    knots: arg.double,
    x: arg.double,
    y: arg.double,
    weights: arg.double,
    penalty: arg.number,
    relative: arg.flag,
  },
  run({ knots, x, y, weights, penalty, relative }) {
    const { ratio, fit } = smoothingSpline(knots.data, x.data, y.data, weights.data);
    const lambda = relative ? ratio * penalty : penalty;
    const { coefficients, fitted, leverages } = fit(lambda);
    return namedList({
      ratio,
      lambda,
      coef: doubleVector(coefficients),
      y: doubleVector(fitted),
      lev: doubleVector(leverages),
    });
  },
});
