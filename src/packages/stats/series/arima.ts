/** The models and criteria behind `arima`, whose R code does the searching. */
import { arg, builtin } from "../../../builtin/index.ts";
import {
  type Arima,
  arimaStateSpace,
  conditionalCriterion,
  constrainArima,
  exactCriterion,
  expandArima,
} from "../../../numeric/series/arima.ts";
import type { StateSpace } from "../../../numeric/series/kalman.ts";
import { allocateDoubles, doubleVector, namedList, shapeAttributes } from "../../../values/index.ts";
import { withGaps } from "./filters.ts";

function modelList({ ar, ma, differencing }: Arima, space: StateSpace) {
  const square = (values: Float64Array) =>
    doubleVector(values, shapeAttributes([space.state.length, space.state.length]));
  const theta = new Float64Array(Math.max(ma.length, ar.length - 1));
  theta.set(ma);
  return namedList({
    phi: doubleVector(ar.slice()),
    theta: doubleVector(theta),
    Delta: doubleVector(differencing.slice()),
    Z: doubleVector(space.observation),
    a: doubleVector(space.state),
    P: square(space.variance),
    T: square(space.transition),
    V: square(space.stateNoise),
    h: 0,
    Pn: square(space.predictedVariance),
  });
}

export const makeArima = builtin(
  'makeARIMA(phi, theta, Delta, kappa = 1e6, SSinit = "Gardner1980", tol = .Machine$double.eps)',
  {
    help: "The state-space form of an ARIMA model.",
    args: {
      phi: arg.double,
      theta: arg.double,
      Delta: arg.double,
      kappa: arg.number,
      SSinit: arg.ignored,
      tol: arg.ignored,
    },
    run({ phi, theta, Delta, kappa }) {
      const model = { ar: phi.data, ma: theta.data, differencing: Delta.data };
      return modelList(model, arimaStateSpace(model, kappa));
    },
  },
);

export const constrain = builtin(".constrainArima(raw, arma)", {
  help: "The stationary coefficients that unconstrained parameters stand for.",
  args: { raw: arg.double, arma: arg.integer },
  run: ({ raw, arma }) => doubleVector(constrainArima(raw.data, arma.data)),
});

/** The regressors' coefficients are the last ones. */
function regressionErrors(
  y: Float64Array,
  regressors: Float64Array,
  coefficients: Float64Array,
): Float64Array {
  const errors = allocateDoubles(y.length);
  const count = regressors.length / y.length;
  for (let t = 0; t < y.length; t++) {
    let explained = 0;
    for (let k = 0; k < count; k++)
      explained += regressors[t + k * y.length] * coefficients[coefficients.length - count + k];
    errors[t] = y[t] - explained;
  }
  return errors;
}

export const criterion = builtin(".arimaCriterion(y, xreg, coef, arma, kappa, skipped, full)", {
  help: "The conditional criterion if `skipped` is given, else the exact one; with `full`, the whole fit.",
  args: {
    y: arg.double,
    xreg: arg.nullable(arg.double),
    coef: arg.double,
    arma: arg.integer,
    kappa: arg.number,
    skipped: arg.nullable(arg.count),
    full: arg.flag,
  },
  run({ y, xreg, coef, arma, kappa, skipped, full }) {
    const errors = xreg ? regressionErrors(y.data, xreg.data, coef.data) : y.data;
    const model = expandArima(coef.data, arma.data);
    const space = skipped === undefined ? arimaStateSpace(model, kappa) : undefined;
    const found = space
      ? exactCriterion(errors, space, full ? undefined : model)
      : conditionalCriterion(errors, model, skipped ?? 0);
    if (!full) return found.value;
    return namedList({
      ...found,
      residuals: withGaps(found.residuals),
      model: space && modelList(model, space),
    });
  },
});
