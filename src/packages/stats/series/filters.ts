/**
 * The loops behind filters, correlograms, decompositions and state-space models. Their R code checks the
 * arguments.
 */
import { arg, builtin } from "../../../builtin/index.ts";
import { columnViews } from "../../../numeric/linear/dense.ts";
import { autocovariances } from "../../../numeric/series/arma.ts";
import { holtWinters } from "../../../numeric/series/exponential-smoothing.ts";
import { convolutionFilter, laggedProduct, recursiveFilter } from "../../../numeric/series/filters.ts";
import { kalmanFilter } from "../../../numeric/series/kalman.ts";
import { seasonalTrend } from "../../../numeric/series/seasonal-trend.ts";
import { mean } from "../../../numeric/summation.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { denseOf } from "../../../ops/matrices.ts";
import {
  type Attributes,
  allocateDoubles,
  type DoubleVector,
  dimOf,
  doubleVector,
  fieldOf,
  lengthOf,
  NULL,
  namedList,
  shapeAttributes,
} from "../../../values/index.ts";

/** A vector in which whatever is not a number is NA. */
export function withGaps(values: Float64Array, attributes: Attributes | null = null): DoubleVector {
  const vector = doubleVector(values, attributes);
  for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) vector.put(i, null);
  return vector;
}

export const convolution = builtin(".convolutionFilter(x, weights, lead, circular)", {
  help: "Moving weighted sums.",
  args: { x: arg.double, weights: arg.double, lead: arg.count, circular: arg.flag },
  run: ({ x, weights, lead, circular }) => withGaps(convolutionFilter(x.data, weights.data, lead, circular)),
});

export const recursion = builtin(".recursiveFilter(x, weights, before)", {
  help: "An autoregression driven by a series.",
  args: { x: arg.double, weights: arg.double, before: arg.double },
  run: ({ x, weights, before }) => withGaps(recursiveFilter(x.data, weights.data, before.data)),
});

/** Deviations from the mean of the values that are present. */
function deviations(values: Float64Array): Float64Array {
  const centre = mean(values.includes(NaN) ? values.filter((value) => !Number.isNaN(value)) : values);
  const result = allocateDoubles(values.length);
  for (let i = 0; i < values.length; i++) result[i] = values[i] - centre;
  return result;
}

export const laggedProducts = builtin(".laggedProducts(x, most, centre = FALSE, scale = FALSE)", {
  help: "Mean products of pairs of columns at each lag: with both flags, their correlations.",
  args: { x: arg.double, most: arg.count, centre: arg.flag, scale: arg.flag },
  run({ x, most, centre, scale }, call) {
    const given = dimOf(x)?.length === 2 ? columnViews(denseOf(x, call)) : [x.data];
    const columns = centre ? given.map(deviations) : given;
    const spreads = columns.map((column) => Math.sqrt(laggedProduct(column, column, 0)));
    const count = columns.length;
    const products = allocateDoubles((most + 1) * count * count);
    for (let earlier = 0, cell = 0; earlier < count; earlier++)
      for (let later = 0; later < count; later++)
        for (let lag = 0; lag <= most; lag++) {
          const product = laggedProduct(columns[later], columns[earlier], lag);
          products[cell++] = scale
            ? Math.max(-1, Math.min(1, product / (spreads[later] * spreads[earlier])))
            : product;
        }
    const shape = shapeAttributes([most + 1, count, count]);
    // A constant series has correlations that are NaN, not NA.
    return spreads.includes(0) ? doubleVector(products, shape) : withGaps(products, shape);
  },
});

export const exponentialSmoothing = builtin(
  ".holtWinters(x, rates, level, trend, seasons, multiplicative, damping = 1)",
  {
    help: "The states and one-step forecasts of exponential smoothing.",
    args: {
      x: arg.double,
      rates: arg.double,
      level: arg.number,
      trend: arg.number,
      seasons: arg.double,
      multiplicative: arg.flag,
      damping: arg.number,
    },
    run({ x, rates, level, trend, seasons, multiplicative, damping }) {
      const [alpha, beta, gamma] = rates.data;
      const found = holtWinters(
        x.data,
        { alpha, beta, gamma, damping, multiplicative },
        level,
        trend,
        seasons.data,
      );
      return namedList({
        SSE: found.squaredError,
        level: doubleVector(found.level),
        trend: doubleVector(found.trend),
        season: doubleVector(found.season),
        fitted: doubleVector(found.fitted),
      });
    },
  },
);

export const loessDecomposition = builtin(".seasonalTrend(x, period, widths, degrees, jumps, inner, outer)", {
  help: "Seasonal and trend components by loess.",
  args: {
    x: arg.double,
    period: arg.count,
    widths: arg.integer,
    degrees: arg.integer,
    jumps: arg.integer,
    inner: arg.count,
    outer: arg.count,
  },
  run({ x, period, widths, degrees, jumps, inner, outer }) {
    const windows = Array.from(widths.data, (width, k) => ({
      width: Math.max(3, width) | 1,
      degree: degrees.data[k],
      jump: jumps.data[k],
    }));
    const { seasonal, trend, weights } = seasonalTrend(x.data, period, windows, inner, outer);
    return namedList({
      seasonal: doubleVector(seasonal),
      trend: doubleVector(trend),
      weights: doubleVector(weights),
    });
  },
});

export const armaCovariances = builtin(".armaAutocovariances(ar, ma, most)", {
  help: "The autocovariances of an ARMA model.",
  args: { ar: arg.double, ma: arg.double, most: arg.count },
  run: ({ ar, ma, most }) => doubleVector(autocovariances(ar.data, ma.data, most)),
});

export const kalman = builtin(".kalmanFilter(y, model, keepUntil = 0, states = FALSE)", {
  help: "One-step predictions from a state-space model, and its final state.",
  args: { y: arg.double, model: arg.list, keepUntil: arg.number, states: arg.flag },
  run({ y, model, keepUntil, states }, call) {
    const size = lengthOf(fieldOf(model, "a") ?? NULL);
    const part = (name: string, length = size * size) => {
      const values = asDoubles(fieldOf(model, name) ?? NULL, call);
      return values.length === length ? values.slice() : call.fail(`invalid model component '${name}'`);
    };
    const [state, variance, predictedVariance] = [part("a", size), part("P"), part("Pn")];
    const space = {
      transition: part("T"),
      observation: part("Z", size),
      stateNoise: part("V"),
      observationNoise: part("h", 1)[0],
      state,
      variance,
      predictedVariance,
    };
    const path = new Float64Array(states ? y.length * size : 0);
    const found = kalmanFilter(
      y.data,
      space,
      keepUntil,
      states ? (step) => path.set(state, step * size) : undefined,
    );
    return namedList({
      predictions: doubleVector(found.predictions),
      variances: doubleVector(found.variances),
      states: doubleVector(path),
      a: doubleVector(state),
      P: doubleVector(variance, shapeAttributes([size, size])),
      Pn: doubleVector(predictedVariance, shapeAttributes([size, size])),
    });
  },
});
