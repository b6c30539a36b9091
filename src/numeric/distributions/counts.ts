import { isNearlyWhole, NEGLIGIBLE } from "../special/elementary.ts";
import { incompleteBeta } from "../special/incomplete-beta.ts";
import { incompleteGamma } from "../special/incomplete-gamma.ts";
import { binomialTerm, fromLog, fromPlain, poissonTerm } from "../special/saddle-point.ts";
import type { Tail } from "../special/tail.ts";
import type { Distribution } from "./distribution.ts";
import { invertDiscrete } from "./inversion.ts";

export const binomial: Distribution = {
  discrete: true,
  accepts: (size, chance) =>
    size >= 0 && size < Infinity && isNearlyWhole(size) && chance >= 0 && chance <= 1,
  support: (size) => [0, size],
  density: (x, log, size, chance) => binomialTerm(x, Math.round(size) - x, chance, 1 - chance, log),
  probability(x, tail, size, chance) {
    const failures = Math.round(size) - x;
    return failures <= 0 ? tail.atEnd : incompleteBeta(1 - chance, chance, failures, x + 1, tail);
  },
  quantile(p, tail, size, chance) {
    const probability = (x: number) => binomial.probability(x, tail, size, chance, 0);
    return invertDiscrete(
      p,
      tail,
      probability,
      size * chance,
      size * chance * (1 - chance),
      Math.round(size),
    );
  },
};

export const poisson: Distribution = {
  discrete: true,
  accepts: (mean) => mean >= 0,
  support: (mean) => [0, mean === 0 ? 0 : Infinity],
  density: (x, log, mean) => poissonTerm(x, mean, log),
  probability: (x, tail, mean) => incompleteGamma(mean, x + 1, tail.opposite),
  quantile(p, tail, mean) {
    if (mean === Infinity) return NaN;
    return invertDiscrete(p, tail, (x) => poisson.probability(x, tail, mean, 0, 0), mean, mean);
  },
};

export const geometric: Distribution = {
  discrete: true,
  accepts: (chance) => chance > 0 && chance <= 1,
  support: (chance) => [0, chance === 1 ? 0 : Infinity],
  density(x, log, chance) {
    const failures = binomialTerm(0, x, chance, 1 - chance, log);
    return log ? Math.log(chance) + failures : chance * failures;
  },
  probability: (x, tail, chance) => tail.fromLogUpper(Math.log1p(-chance) * (x + 1)),
  quantile: (p, tail, chance) => Math.max(0, Math.ceil(tail.toLogUpper(p) / Math.log1p(-chance) - 1 - 1e-12)),
};

/** The negative binomial, given how its second parameter yields the chances and the mean. */
function negativeBinomialBy(
  accepts: (parameter: number) => boolean,
  chances: (size: number, parameter: number) => [success: number, failure: number],
  meanOf: (size: number, parameter: number) => number,
): Distribution {
  const family: Distribution = {
    discrete: true,
    accepts: (size, parameter) => size >= 0 && accepts(parameter),
    support: (size, parameter) => [0, size === 0 || meanOf(size, parameter) === 0 ? 0 : Infinity],
    density(x, log, size, parameter) {
      if (size === 0) return fromPlain(x === 0 ? 1 : 0, log);
      if (size === Infinity) return poissonTerm(x, meanOf(size, parameter), log);
      const term = binomialTerm(size, x, ...chances(size, parameter), log);
      return log ? term - Math.log1p(x / size) : term * (size / (size + x));
    },
    probability(x, tail, size, parameter) {
      if (size === 0) return tail.atEnd;
      if (size === Infinity) return poisson.probability(x, tail, meanOf(size, parameter), 0, 0);
      return incompleteBeta(...chances(size, parameter), size, x + 1, tail);
    },
    quantile(p, tail, size, parameter) {
      const mean = meanOf(size, parameter);
      const probability = (x: number) => family.probability(x, tail, size, parameter, 0);
      return invertDiscrete(p, tail, probability, mean, mean + (mean * mean) / size);
    },
  };
  return family;
}

export const negativeBinomial = negativeBinomialBy(
  (chance) => chance > 0 && chance <= 1,
  (_size, chance) => [chance, 1 - chance],
  (size, chance) => (chance === 1 ? 0 : (size * (1 - chance)) / chance),
);

export const negativeBinomialByMean = negativeBinomialBy(
  (mean) => mean >= 0 && mean < Infinity,
  (size, mean) => [size / (size + mean), mean / (size + mean)],
  (_size, mean) => mean,
);

function logHypergeometricTerm(x: number, white: number, black: number, drawn: number): number {
  if (x > drawn || x > white || drawn - x > black) return -Infinity;
  if (drawn === 0) return 0;
  const p = drawn / (white + black);
  const q = (white + black - drawn) / (white + black);
  const ways =
    binomialTerm(x, white - x, p, q, true) + binomialTerm(drawn - x, black - drawn + x, p, q, true);
  return ways - binomialTerm(drawn, white + black - drawn, p, q, true);
}

/** Sums the tail on the near side of the mean, from its largest term outwards. */
function hypergeometricTail(x: number, tail: Tail, white: number, black: number, drawn: number): number {
  if (x < Math.max(0, drawn - black)) return tail.atStart;
  if (x >= Math.min(white, drawn)) return tail.atEnd;
  if (x * (white + black) > drawn * white)
    return hypergeometricTail(drawn - x - 1, tail.opposite, black, white, drawn);
  let rest = 0;
  for (let count = x, term = 1; count > 0 && term > rest * NEGLIGIBLE; count--) {
    term *= (count * (black - drawn + count)) / ((drawn + 1 - count) * (white + 1 - count));
    rest += term;
  }
  return tail.fromLogLower(logHypergeometricTerm(x, white, black, drawn) + Math.log1p(rest));
}

export const hypergeometric: Distribution = {
  discrete: true,
  accepts: (white, black, drawn) =>
    Math.min(white, black, drawn) >= 0 &&
    white + black < Infinity &&
    Math.round(drawn) <= Math.round(white) + Math.round(black),
  support: (white, black, drawn) => [Math.max(0, drawn - black), Math.min(drawn, white)],
  density(x, log, white, black, drawn) {
    if (!isNearlyWhole(white) || !isNearlyWhole(black) || !isNearlyWhole(drawn)) return NaN;
    return fromLog(logHypergeometricTerm(x, Math.round(white), Math.round(black), Math.round(drawn)), log);
  },
  probability: (x, tail, white, black, drawn) =>
    hypergeometricTail(x, tail, Math.round(white), Math.round(black), Math.round(drawn)),
  quantile(p, tail, white, black, drawn) {
    const share = white / (white + black);
    const probability = (x: number) => hypergeometric.probability(x, tail, white, black, drawn);
    const variance = drawn * share * (1 - share) * (1 - drawn / (white + black));
    return invertDiscrete(p, tail, probability, drawn * share, variance, Math.round(Math.min(drawn, white)));
  },
};
