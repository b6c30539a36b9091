import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { Family } from "../../../models/family.ts";
import { effectLabels, fittedRowsOf, unpivoted, weightingOf } from "../../../models/least-squares.ts";
import {
  type Outcome,
  type Problem,
  predictorOf,
  reweight,
  stateAt,
  toleranceFor,
} from "../../../models/reweighting.ts";
import { identity } from "../../../numeric/linear/dense.ts";
import { sum } from "../../../numeric/summation.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { denseOf, labelPair, marginOf, matrixOf } from "../../../ops/matrices.ts";
import { qrFields } from "../../../ops/qr.ts";
import {
  allocateDoubles,
  attributesOf,
  doubleVector,
  fieldOf,
  integer,
  isNumeric,
  type ListVector,
  NULL,
  namedList,
  namesOf,
  type Value,
  withAttribute,
  withAttributes,
} from "../../../values/index.ts";

const NEARLY_ZERO = 10 * Number.EPSILON;

export const control = builtin("glm.control(epsilon = 1e-08, maxit = 25, trace = FALSE)", {
  help: "Settings for the iterations of glm().",
  args: { epsilon: arg.any, maxit: arg.any, trace: arg.any },
  run(settings, call) {
    const isPositive = (value: Value) => isNumeric(value) && Number(value.at(0)) > 0;
    if (!isPositive(settings.epsilon)) call.fail("value of 'epsilon' must be > 0");
    if (!isPositive(settings.maxit)) call.fail("maximum number of iterations must be > 0");
    return namedList(settings);
  },
});

function settingsOf(given: ListVector, call: Invocation) {
  const completed = call.invoke(control, given.data, namesOf(given)?.map(String)) as ListVector;
  const setting = (name: string) => asDoubles(fieldOf(completed, name) ?? NULL, call)[0];
  const trace = (deviance: number, iteration: number) =>
    void call.invoke("cat", ["Deviance =", deviance, "Iterations -", `${iteration}\n`]);
  return {
    epsilon: setting("epsilon"),
    maxIterations: setting("maxit"),
    onIteration: setting("trace") ? trace : undefined,
  };
}

function warnOfTrouble({ state, converged, atBoundary }: Outcome, family: Family, call: Invocation): void {
  const warn = (problem: string) => call.invoke("warning", [`glm.fit: ${problem}`, false], ["", "call."]);
  if (!converged) warn("algorithm did not converge");
  if (atBoundary) warn("algorithm stopped at boundary value");
  if (family.name === "binomial" && nearsEdge(state.means, 1))
    warn("fitted probabilities numerically 0 or 1 occurred");
  if (family.name === "poisson" && nearsEdge(state.means, Infinity))
    warn("fitted rates numerically 0 occurred");
}

function nearsEdge(means: Float64Array, limit: number): boolean {
  for (let i = 0; i < means.length; i++)
    if (means[i] < NEARLY_ZERO || means[i] > limit - NEARLY_ZERO) return true;
  return false;
}

function nullDeviance({ family, offset }: Problem, hasIntercept: boolean): number {
  if (!hasIntercept) return family.deviance(family.means(offset));
  const { response, priorWeights } = family;
  const products = allocateDoubles(response.length);
  for (let row = 0; row < response.length; row++) products[row] = priorWeights[row] * response[row];
  return family.deviance(products.fill(sum(products) / sum(priorWeights)));
}

function workingResiduals({ state }: Outcome, family: Family): Float64Array {
  const slopes = family.slopes(state.predictor);
  const residuals = allocateDoubles(slopes.length);
  for (let row = 0; row < slopes.length; row++)
    residuals[row] = (family.response[row] - state.means[row]) / slopes[row];
  return residuals;
}

/** The fields that describe the last regression. */
function regressionFields({ step, state }: Outcome, x: Value, { epsilon }: Problem) {
  const labels = marginOf(x, 1);
  const fittedRows = withAttributes(x, x.attributes?.only("dim", "dimnames") ?? null);
  const { qr, rank, qraux, pivot } = qrFields(step.qr, fittedRowsOf(fittedRows, step.weighting));
  const coefficients = unpivoted(step, null).values;
  for (const column of step.qr.order.subarray(0, step.qr.rank))
    coefficients[column] = state.coefficients?.[column] ?? Number.NaN;
  const { rows, columns, values } = step.qr.factors;
  const triangle = identity(columns);
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row <= Math.min(column, rows - 1); row++)
      triangle.values[row + column * columns] = values[row + column * rows];
  }
  return {
    coefficients: doubleVector(coefficients, attributesOf({ names: labels })),
    effects: doubleVector(
      step.effects.values,
      attributesOf({ names: labels.type === "character" ? effectLabels(step, labels) : NULL }),
    ),
    R: matrixOf(triangle, labelPair(marginOf(qr, 1), marginOf(qr, 1))),
    rank,
    qr: withAttribute(namedList({ qr, rank, qraux, pivot, tol: toleranceFor(epsilon) }), "class", "qr"),
  };
}

type Given = Record<"x" | "y" | "weights" | "trials" | "family" | "cases", Value> & { intercept: boolean };

function describeFit(outcome: Outcome, problem: Problem, given: Given): Value {
  const { x, y, weights, intercept } = given;
  const { design, family } = problem;
  const { state, step } = outcome;
  const byCase = attributesOf({ names: given.cases });
  const perCase = (values: Float64Array) => {
    const copy = allocateDoubles(values.length);
    copy.set(values);
    return doubleVector(copy, byCase);
  };
  const { coefficients, effects, R, rank, qr } = regressionFields(outcome, x, problem);
  const criterion = family.criterion(given.trials, state.means, state.deviance);
  const count = weightingOf(family.priorWeights).roots.length;
  return namedList({
    coefficients,
    residuals: doubleVector(workingResiduals(outcome, family), byCase),
    "fitted.values": perCase(state.means),
    effects,
    R,
    rank,
    qr,
    family: given.family,
    "linear.predictors": perCase(state.predictor),
    deviance: state.deviance,
    aic: doubleVector([criterion === null ? null : criterion + 2 * step.qr.rank]),
    "null.deviance": nullDeviance(problem, intercept),
    iter: integer(design.columns > 0 ? outcome.iterations : 0),
    weights: doubleVector(step.weights, byCase),
    "prior.weights": withAttributes(weights, byCase),
    "df.residual": integer(count - step.qr.rank),
    "df.null": integer(count - Number(intercept)),
    y: withAttributes(y, byCase),
    converged: outcome.converged,
    boundary: outcome.atBoundary,
  });
}

export const fit = builtin(
  ".fitByReweighting(x, y, weights, offset, trials, predictor, start, family, control, intercept, singular.ok, cases)",
  {
    help: "Fit a generalised linear model, once its family has prepared the response.",
    args: {
      x: arg.any,
      y: arg.any,
      weights: arg.any,
      offset: arg.nullable(arg.double),
      trials: arg.any,
      predictor: arg.nullable(arg.double),
      start: arg.nullable(arg.double),
      family: arg.list,
      control: arg.list,
      intercept: arg.flag,
      "singular.ok": arg.flag,
      cases: arg.any,
    },
    run(args, call) {
      const { x, y, weights } = args;
      const design = denseOf(x, call);
      const family = new Family(args.family, asDoubles(y, call), asDoubles(weights, call), call);
      const offset = args.offset?.data ?? allocateDoubles(design.rows);
      const start = args.start?.data;
      const predictor =
        (design.columns > 0 && args.predictor?.data) ||
        predictorOf(design, offset, start ?? allocateDoubles(design.columns));
      if (
        [family.response, family.priorWeights, offset, predictor].some(({ length }) => length !== design.rows)
      )
        call.fail("incompatible dimensions");
      const problem = {
        design,
        offset,
        family,
        allowSingular: args["singular.ok"],
        ...settingsOf(args.control, call),
      };
      const first = stateAt(family, predictor, start);
      if (!family.isValid(first.predictor, first.means))
        call.fail("cannot find valid starting values: please specify some");
      const outcome = reweight(problem, first, call);
      warnOfTrouble(outcome, family, call);
      return describeFit(outcome, problem, args);
    },
  },
);
