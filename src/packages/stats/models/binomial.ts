/** The binomial family and its logit link: the one generalised linear model that scripts refit in loops. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { largestPosition } from "../../../numeric/linear/dense.ts";
import { roundHalfEven } from "../../../numeric/rounding.ts";
import { exponential } from "../../../numeric/special/exponential.ts";
import { binomialTerm } from "../../../numeric/special/saddle-point.ts";
import { sum } from "../../../numeric/summation.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { extentsOf } from "../../../ops/matrices.ts";
import {
  allocateDoubles,
  type DoubleVector,
  doubleVector,
  isFactor,
  namedList,
  type Value,
} from "../../../values/index.ts";

/** Beyond this the logistic curve is held just inside 0 and 1, as in GNU R. */
const LOGIT_LIMIT = 30;

type Fill = (from: Float64Array, into: Float64Array, call: Invocation) => void;

/** Each brings its own loop, so that the arithmetic is compiled into it. */
function elementwise(name: string, formal: "mu" | "eta", help: string, fill: Fill) {
  return builtin(`${name}(${formal})`, {
    help,
    args: { [formal]: arg.double },
    run({ [formal]: x }, call): DoubleVector {
      const result = allocateDoubles(x.length);
      fill(x.data, result, call);
      return doubleVector(result, x.attributes);
    },
  });
}

export const curves = [
  elementwise(".logitLink", "mu", "The log odds of probabilities.", (means, into, call) => {
    for (let i = 0; i < means.length; i++) {
      if (means[i] < 0 || means[i] > 1) call.fail(`Value ${means[i]} out of range in (0, 1)`);
      into[i] = Math.log(means[i] / (1 - means[i]));
    }
  }),
  elementwise(".logitInverse", "eta", "The probabilities with given log odds.", (predictor, into) => {
    for (let i = 0; i < predictor.length; i++) {
      const logOdds = predictor[i];
      const odds =
        Math.abs(logOdds) > LOGIT_LIMIT ? Number.EPSILON ** -Math.sign(logOdds) : exponential(logOdds);
      into[i] = logOdds === logOdds ? odds / (1 + odds) : logOdds;
    }
  }),
  elementwise(".logitSlope", "eta", "The slope of the logistic curve.", (predictor, into) => {
    for (let i = 0; i < predictor.length; i++) {
      const odds = exponential(predictor[i]);
      into[i] = Math.abs(predictor[i]) > LOGIT_LIMIT ? Number.EPSILON : odds / ((1 + odds) * (1 + odds));
    }
  }),
  elementwise(".binomialVariance", "mu", "The variance of one trial.", (means, into) => {
    for (let i = 0; i < means.length; i++) into[i] = means[i] * (1 - means[i]);
  }),
];

export const validMeans = builtin(".allProbabilities(mu)", {
  help: "Whether every value lies strictly between 0 and 1.",
  args: { mu: arg.double },
  run({ mu: { data } }) {
    for (let i = 0; i < data.length; i++) if (!(data[i] > 0 && data[i] < 1)) return false;
    return true;
  },
});

export const deviances = builtin(".binomialDeviances(y, mu, wt)", {
  help: "Each case's contribution to a binomial deviance.",
  args: { y: arg.double, mu: arg.double, wt: arg.double },
  run({ y, mu: { data: means }, wt: { data: weights } }) {
    const shares = y.data;
    const result = allocateDoubles(shares.length);
    for (let i = 0; i < shares.length; i++) {
      const share = shares[i];
      const mean = means[means.length > 1 ? i : 0];
      // Choosing by arithmetic spares a branch that the processor cannot predict.
      const isBinary = share * (1 - share) === 0;
      const divergence = isBinary
        ? Math.log(1 / (share * mean + (1 - share) * (1 - mean)))
        : share * Math.log(share / mean) + (1 - share) * Math.log((1 - share) / (1 - mean));
      result[i] = 2 * weights[weights.length > 1 ? i : 0] * divergence;
    }
    return doubleVector(result, y.attributes);
  },
});

export const criterion = builtin(".binomialCriterion(y, n, mu, wt, dev)", {
  help: "Minus twice the binomial log-likelihood.",
  args: { y: arg.double, n: arg.double, mu: arg.double, wt: arg.double, dev: arg.ignored },
  run({ y: { data: shares }, n, mu: { data: means }, wt: { data: weights } }) {
    // A response of proportions has its numbers of trials in the weights.
    const trials = n.data[largestPosition(n.data, 0, n.length)] > 1 ? n.data : weights;
    const terms = allocateDoubles(shares.length);
    for (let i = 0; i < shares.length; i++) {
      if (!(trials[i] > 0)) continue;
      const successes = roundHalfEven(trials[i] * shares[i]);
      const failures = roundHalfEven(trials[i]) - successes;
      terms[i] = (weights[i] / trials[i]) * binomialTerm(successes, failures, means[i], 1 - means[i], true);
    }
    return -2 * sum(terms);
  },
});

const OUT_OF_RANGE = "y values must be 0 <= y <= 1";

const isFractional = (count: number) => Math.abs(count - Math.round(count)) > 0.001;

/** A factor's first level is failure. */
function sharesOf(y: Value, call: Invocation): Float64Array {
  const values = asDoubles(y, call);
  return isFactor(y) ? values.map((level) => Math.sign(level - 1)) : values;
}

export const outcomes = builtin(".binomialOutcomes(y, weights, wholeCounts)", {
  help: "Read a response given as a factor, as proportions, or as columns of successes and failures.",
  args: { y: arg.any, weights: arg.double, wholeCounts: arg.flag },
  run({ y, weights: { data: given }, wholeCounts }, call) {
    if (y.type === "character") call.fail(OUT_OF_RANGE);
    const [rows, columns] = extentsOf(y);
    if (columns !== 1 && columns !== 2) {
      call.fail(
        "for the 'binomial' family, y must be a vector of 0 and 1's\n" +
          "or a 2 column matrix where col 1 is no. successes and col 2 is no. failures",
      );
    }
    const values = sharesOf(y, call);
    const [shares, trials, weights, means] = [0, 1, 2, 3].map(() => allocateDoubles(rows));
    let hasFractions = columns === 2 && values.some(isFractional);
    for (let i = 0; i < rows; i++) {
      trials[i] = columns === 2 ? values[i] + values[i + rows] : 1;
      weights[i] = given[i] * trials[i];
      const size = columns === 2 ? trials[i] : given[i];
      shares[i] = size === 0 ? 0 : values[i] / trials[i];
      means[i] = (size * shares[i] + 0.5) / (size + 1);
      if (columns === 2) continue;
      if (shares[i] < 0 || shares[i] > 1) call.fail(OUT_OF_RANGE);
      hasFractions ||= isFractional(size * shares[i]);
    }
    if (wholeCounts && hasFractions)
      call.warn(`non-integer ${columns === 2 ? "counts" : "#successes"} in a binomial glm!`);
    return namedList({
      shares: doubleVector(shares),
      trials: doubleVector(trials),
      weights: doubleVector(weights),
      means: doubleVector(means),
    });
  },
});
