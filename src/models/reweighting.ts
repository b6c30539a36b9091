/** Iteratively reweighted least squares (Nelder and Wedderburn 1972), with step halving. */
import { allFinite, type Dense, dense } from "../numeric/linear/dense.ts";
import { multiply } from "../numeric/linear/multiply.ts";
import type { LeastSquares } from "../numeric/linear/qr.ts";
import { allocateDoubles, type Context } from "../values/index.ts";
import type { Family } from "./family.ts";
import { unpivoted, type Weighting, weightedFit, weightingOf } from "./least-squares.ts";

export interface Problem {
  readonly design: Dense;
  readonly offset: Float64Array;
  readonly family: Family;
  readonly epsilon: number;
  readonly maxIterations: number;
  readonly allowSingular: boolean;
  readonly onIteration: ((deviance: number, iteration: number) => void) | undefined;
}

/** A linear predictor, and what follows from it. */
export interface State {
  readonly coefficients: Float64Array | undefined;
  readonly predictor: Float64Array;
  readonly means: Float64Array;
  readonly deviance: number;
}

/** One weighted regression on the working response. */
export interface Step extends LeastSquares {
  readonly weights: Float64Array;
  readonly weighting: Weighting;
}

export interface Outcome {
  readonly state: State;
  readonly step: Step;
  readonly iterations: number;
  readonly converged: boolean;
  readonly atBoundary: boolean;
}

export function toleranceFor(epsilon: number): number {
  return Math.min(1e-7, epsilon / 1000);
}

export function stateAt(
  family: Family,
  predictor: Float64Array,
  coefficients: Float64Array | undefined,
): State {
  const means = family.means(predictor);
  return { coefficients, predictor, means, deviance: family.deviance(means) };
}

export function predictorOf(design: Dense, offset: Float64Array, coefficients: Float64Array): Float64Array {
  const predictor = multiply(
    design,
    dense(design.columns, 1, coefficients),
    {},
    allocateDoubles(design.rows),
  ).values;
  for (let row = 0; row < predictor.length; row++) predictor[row] += offset[row];
  return predictor;
}

function stateOf({ design, offset, family }: Problem, coefficients: Float64Array): State {
  return stateAt(family, predictorOf(design, offset, coefficients), coefficients);
}

export function reweight(problem: Problem, first: State, context: Context): Outcome {
  let state = first;
  let step: Step | undefined;
  for (let iterations = 1; ; iterations++) {
    step = regress(problem, state, step, context);
    if (!allFinite(step.coefficients.values)) {
      context.warn(`non-finite coefficients at iteration ${iterations}`);
      return { state, step, iterations, converged: false, atBoundary: false };
    }
    if (!problem.allowSingular && step.qr.rank < problem.design.columns)
      context.fail("singular fit encountered");
    const proposed = stateOf(problem, unpivoted(step, 0).values);
    problem.onIteration?.(proposed.deviance, iterations);
    const next = withinBounds(problem, proposed, state.coefficients, context);
    const converged =
      Math.abs(next.deviance - state.deviance) / (0.1 + Math.abs(next.deviance)) < problem.epsilon;
    state = next;
    if (converged || iterations >= problem.maxIterations)
      return { state, step, iterations, converged, atBoundary: next !== proposed };
  }
}

function regress(
  problem: Problem,
  { predictor, means }: State,
  spare: Step | undefined,
  context: Context,
): Step {
  const { design, offset, family } = problem;
  const { response, priorWeights } = family;
  const variances = family.variances(means);
  const slopes = family.slopes(predictor);
  const weights = allocateDoubles(design.rows);
  const working = allocateDoubles(design.rows);
  for (let row = 0; row < design.rows; row++) {
    if (!(priorWeights[row] > 0)) continue;
    if (!variances[row]) context.fail(variances[row] === 0 ? "0s in V(mu)" : "NAs in V(mu)");
    if (Number.isNaN(slopes[row])) context.fail("NAs in d(mu)/d(eta)");
    weights[row] = (priorWeights[row] * (slopes[row] * slopes[row])) / variances[row];
    working[row] = predictor[row] - offset[row] + (response[row] - means[row]) / slopes[row];
  }
  const weighting = weightingOf(weights);
  if (weighting.roots.length === 0) context.fail("no observations are informative");
  const responses = dense(design.rows, 1, working);
  const tolerance = toleranceFor(problem.epsilon);
  const { qr, coefficients, effects } = weightedFit(
    { design, responses, weighting, tolerance },
    { spare },
    context,
  );
  return { qr, coefficients, effects, weights, weighting };
}

/** Retreats halfway to the previous coefficients until the deviance is finite and the means are possible. */
function withinBounds(
  problem: Problem,
  proposed: State,
  previous: Float64Array | undefined,
  context: Context,
): State {
  const checks: [string, (state: State) => boolean][] = [
    ["step size truncated due to divergence", ({ deviance }) => Number.isFinite(deviance)],
    [
      "step size truncated: out of bounds",
      ({ predictor, means }) => problem.family.isValid(predictor, means),
    ],
  ];
  let state = proposed;
  for (const [index, [warning, holds]] of checks.entries()) {
    for (let halvings = 0; !holds(state); halvings++) {
      const { coefficients } = state;
      if (!previous || !coefficients)
        return context.fail("no valid set of coefficients has been found: please supply starting values");
      if (halvings === 0) context.warn(warning);
      if (halvings >= problem.maxIterations)
        context.fail(`inner loop ${index + 1}; cannot correct step size`);
      state = stateOf(
        problem,
        coefficients.map((value, column) => (value + previous[column]) / 2),
      );
    }
  }
  return state;
}
