/** The fitting behind `smooth.spline`, whose R code checks the arguments and chooses the knots. */
import { arg, builtin } from "../../../builtin/index.ts";
import { findMinimum } from "../../../numeric/optimise/brent.ts";
import { roundHalfEven } from "../../../numeric/rounding.ts";
import { SmoothingSpline, smoothingSplineAt } from "../../../numeric/smoothing/smoothing-spline.ts";
import { mean, sum } from "../../../numeric/summation.ts";
import { orderRows } from "../../../ops/ordering.ts";
import {
  allocateDoubles,
  allocateIntegers,
  doubleVector,
  generate,
  integer,
  integerVector,
  namedList,
} from "../../../values/index.ts";

export const merging = builtin(".mergedObservations(x, y, weights, tolerance)", {
  help: "Merge observations with nearly the same x. `scatter` is the sum of squares that this loses.",
  args: { x: arg.double, y: arg.double, weights: arg.double, tolerance: arg.number },
  run({ x: { data: x }, y: { data: y }, weights: { data: weights }, tolerance }) {
    const centre = mean(x);
    const keys = allocateDoubles(x.length);
    for (let row = 0; row < x.length; row++) keys[row] = roundHalfEven((x[row] - centre) / tolerance);
    const order = orderRows([doubleVector(keys)]);
    const group = allocateIntegers(x.length);
    const places = allocateDoubles(x.length);
    const masses = allocateDoubles(x.length);
    const means = allocateDoubles(x.length);
    let count = 0;
    let scatter = 0;
    for (let start = 0, end = 0; start < x.length; start = end, count++) {
      let total = 0;
      do {
        masses[count] += weights[order[end]];
        total += weights[order[end]] * y[order[end]];
        group[order[end]] = count + 1;
      } while (++end < x.length && keys[order[end]] === keys[order[start]]);
      places[count] = x[order[start]];
      means[count] = masses[count] > 0 ? total / masses[count] : 0;
      for (let i = start; i < end; i++) scatter += weights[order[i]] * (y[order[i]] - means[count]) ** 2;
    }
    const merged = (values: Float64Array) => doubleVector(values.subarray(0, count));
    return namedList({
      x: merged(places),
      y: merged(means),
      w: merged(masses),
      group: integerVector(group),
      scatter,
    });
  },
});

/** The weighted sum of squared residuals, which are those of leaving each point out if `heldOut`. */
function residualSquares(
  { fitted, leverages }: SmoothingSpline,
  y: Float64Array,
  weights: Float64Array,
  heldOut: boolean,
): number {
  let total = 0;
  for (let i = 0; i < y.length; i++) {
    const residual = heldOut ? (y[i] - fitted[i]) / (1 - leverages[i]) : y[i] - fitted[i];
    total += weights[i] * residual * residual;
  }
  return total;
}

export const fitting = builtin(
  ".penalisedSpline(knots, x, y, weights, scatter, lambda, spar, df, cv, offset, cost, search)",
  {
    help: "A smoothing spline with a given penalty, or the best one within the limits of `search`.",
    args: {
      knots: arg.double,
      x: arg.double,
      y: arg.double,
      weights: arg.double,
      scatter: arg.number,
      lambda: arg.nullable(arg.number),
      spar: arg.nullable(arg.number),
      df: arg.nullable(arg.number),
      cv: arg.flag,
      offset: arg.number,
      cost: arg.number,
      search: arg.double,
    },
    run({
      knots,
      x,
      y: { data: y },
      weights: { data: weights },
      scatter,
      lambda,
      spar,
      df,
      cv,
      offset,
      cost,
      search,
    }) {
      const spline = new SmoothingSpline(knots.data, x.data, y, weights);
      const mass = sum(weights);
      const criterion = () => {
        const freedom = sum(spline.leverages);
        if (df !== undefined) return 3 + (df - freedom) ** 2;
        const squares = scatter + residualSquares(spline, y, weights, cv);
        return cv ? squares / y.length : squares / mass / (1 - (offset + cost * freedom) / mass) ** 2;
      };
      let penalty = lambda ?? NaN;
      let fits = 0;
      const scoreAt = (place: number) => {
        fits++;
        penalty = spline.ratio * 256 ** (3 * place - 1);
        spline.fit(penalty);
        return criterion();
      };
      const isSought = lambda === undefined && spar === undefined;
      // As in GNU R, a search reports its best `spar` and criterion, but keeps the fit that it tried last.
      const best = isSought
        ? findMinimum(scoreAt, search.data[0], search.data[1], search.data[2])
        : undefined;
      if (lambda !== undefined) spline.fit(lambda);
      else if (spar !== undefined) scoreAt(spar);
      return namedList({
        ratio: spline.ratio,
        lambda: penalty,
        spar: lambda === undefined ? (spar ?? best?.x) : undefined,
        steps: integer(isSought ? fits : 0),
        squares: residualSquares(spline, y, weights, false),
        criterion: best?.value ?? criterion(),
        coef: doubleVector(spline.coefficients.subarray(0, spline.size)),
        y: doubleVector(spline.fitted),
        lev: doubleVector(spline.leverages),
      });
    },
  },
);

export const prediction = builtin(".smoothingSplineAt(knots, coefficients, x, deriv)", {
  help: "The values or derivatives of a smoothing spline on the unit interval.",
  args: { knots: arg.double, coefficients: arg.double, x: arg.double, deriv: arg.count },
  run({ knots, coefficients, x, deriv }, call) {
    if (deriv > 3) call.fail("'deriv' must be between 0 and 3");
    const curve = smoothingSplineAt(knots.data, coefficients.data, deriv);
    return generate("double", x.length, (index) =>
      Number.isNaN(x.data[index]) ? x.at(index) : curve(x.data[index]),
    );
  },
});
