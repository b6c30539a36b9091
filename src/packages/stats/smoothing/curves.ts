/** The loops behind `runmed`, `ksmooth` and `smooth.spline`. */
import { arg, builtin } from "../../../builtin/index.ts";
import { findMinimum } from "../../../numeric/optimise/brent.ts";
import { kernelAverages, runningMedian } from "../../../numeric/smoothing/running.ts";
import { SmoothingSpline } from "../../../numeric/smoothing/smoothing-spline.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { doubleVector, integer, namedList } from "../../../values/index.ts";

export const medians = builtin(".runningMedian(y, width)", {
  help: "Running medians, with the ends kept.",
  args: { y: arg.double, width: arg.count },
  run: ({ y, width }) => doubleVector(runningMedian(y.data, width)),
});

export const averages = builtin(".kernelAverages(x, y, points, bandwidth, normal)", {
  help: "Kernel-weighted means at some points.",
  args: { x: arg.double, y: arg.double, points: arg.double, bandwidth: arg.number, normal: arg.flag },
  run: ({ x, y, points, bandwidth, normal }) =>
    doubleVector(kernelAverages(x.data, y.data, points.data, bandwidth, normal)),
});

export const penalised = builtin(".penalisedSpline(knots, x, y, weights, lambda, spar, search, criterion)", {
  help: "A smoothing spline with a given penalty, or with the best in the interval and tolerance of `search`.",
  args: {
    knots: arg.double,
    x: arg.double,
    y: arg.double,
    weights: arg.double,
    lambda: arg.nullable(arg.number),
    spar: arg.nullable(arg.number),
    search: arg.double,
    criterion: arg.function,
  },
  run({ knots, x, y, weights, lambda, spar, search, criterion }, call) {
    const spline = new SmoothingSpline(knots.data, x.data, y.data, weights.data);
    const { ratio } = spline;
    const penaltyAt = (place: number) => ratio * 256 ** (3 * place - 1);
    const described = (penalty: number, place?: number, steps = 0) => {
      const { coefficients, fitted, leverages } = spline.fit(penalty);
      return namedList({
        ratio,
        lambda: penalty,
        spar: place,
        steps: integer(steps),
        coef: doubleVector(coefficients),
        y: doubleVector(fitted),
        lev: doubleVector(leverages),
      });
    };
    if (lambda !== undefined) return described(lambda);
    if (spar !== undefined) return described(penaltyAt(spar), spar);
    const tried: number[] = [];
    const score = (place: number) => {
      tried.push(place);
      return asDoubles(call.invoke(criterion, [described(penaltyAt(place))]), call)[0];
    };
    const best = findMinimum(score, search.data[0], search.data[1], search.data[2]).x;
    // As in GNU R, the fit that is kept is the last one tried.
    return described(penaltyAt(tried[tried.length - 1]), best, tried.length);
  },
});
