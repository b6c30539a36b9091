// Noncentral families, as Poisson mixtures of central ones (Johnson, Kotz and Balakrishnan, 1995).
import { NEGLIGIBLE } from "../special/elementary.ts";
import { incompleteBeta, logBetaKernel } from "../special/incomplete-beta.ts";
import { inverseNormalIntegral, normalIntegral } from "../special/normal-integral.ts";
import { fromLog, fromPlain, poissonTerm } from "../special/saddle-point.ts";
import { Tail } from "../special/tail.ts";
import { betaDistribution, fisherF, studentT } from "./beta-family.ts";
import { normal } from "./closed-form.ts";
import { type Distribution, halfLine, wholeLine } from "./distribution.ts";
import { chiSquared } from "./gamma-family.ts";
import { invertContinuous } from "./inversion.ts";

/** Beyond this, doubles cannot count terms one by one. */
const LARGEST_INDEX = 2 ** 50;

/** The index at which a sequence that rises and then falls is largest. */
function findPeak(term: (index: number) => number, guess: number): number {
  // Comparing distant terms keeps the comparison above the rounding of huge logarithms.
  const rising = (index: number) => term(index + 1 + Math.floor(index * 1e-6)) > term(index);
  let low = -1;
  let high = Math.ceil(guess);
  while (high < LARGEST_INDEX && rising(high)) [low, high] = [high, 2 * high + 1];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (rising(middle)) low = middle;
    else high = middle;
  }
  return high;
}

/** For too many terms to count. The answer is known only if they are alike wherever they have any weight. */
function logFlatMixture(mean: number, logComponent: (j: number) => number): number {
  const [below, middle, above] = [1 - 1e-6, 1, 1 + 1e-6].map((share) => logComponent(share * mean));
  return Math.exp(below) === Math.exp(middle) && Math.exp(above) === Math.exp(middle) ? middle : Number.NaN;
}

/** The logarithm of the sum of `exp(logComponent(j))` with Poisson weights, for j = first, first + 1, ... */
function logMixture(mean: number, logComponent: (j: number) => number, first = 0): number {
  if (mean > LARGEST_INDEX) return logFlatMixture(mean, logComponent);
  const term = (index: number) => poissonTerm(first + index, mean, true) + logComponent(first + index);
  const peak = findPeak(term, mean);
  const largest = term(peak);
  if (!Number.isFinite(largest) || largest < -1e15) return largest;
  // Wide peaks are so smooth that every few terms give the same sum (the trapezoidal rule).
  const stride = Math.max(1, Math.floor(Math.sqrt(peak) / 8));
  let rest = 0;
  for (const step of [stride, -stride]) {
    for (let index = peak + step, share = 1; index >= 0 && share > rest * NEGLIGIBLE; index += step) {
      share = Math.exp(term(index) - largest);
      rest += share;
    }
  }
  return largest + Math.log1p(rest) + Math.log(stride);
}

/** Mixes the smaller tail, so that the larger one is accurate as a logarithm too. */
function mixtureProbability(ncp: number, tail: Tail, component: (j: number, side: Tail) => number): number {
  const logLower = logMixture(ncp / 2, (j) => component(j, Tail.LOG_LOWER));
  if (logLower < -Math.LN2) return tail.fromLogLower(logLower);
  return tail.fromLogUpper(logMixture(ncp / 2, (j) => component(j, Tail.LOG_UPPER)));
}

function searchQuantile(
  family: Distribution,
  p: number,
  tail: Tail,
  start: number,
  a: number,
  b: number,
  c: number,
): number {
  const probability = (x: number, side: Tail) => family.probability(x, side, a, b, c);
  return invertContinuous(p, tail, probability, (x) => family.density(x, true, a, b, c), start);
}

export const noncentralChiSquared: Distribution = {
  accepts: (df, ncp) => df >= 0 && ncp >= 0 && df + ncp < Infinity,
  support: halfLine,
  density: (x, log, df, ncp) =>
    fromLog(
      logMixture(ncp / 2, (j) => chiSquared.density(x, true, df + 2 * j, 0, 0)),
      log,
    ),
  probability(x, tail, df, ncp) {
    if (x === 0 && df === 0) return tail.fromLogLower(-ncp / 2);
    return mixtureProbability(ncp, tail, (j, side) => chiSquared.probability(x, side, df + 2 * j, 0, 0));
  },
  quantile: (p, tail, df, ncp) => searchQuantile(noncentralChiSquared, p, tail, df + ncp, df, ncp, 0),
};

export const noncentralBeta: Distribution = {
  accepts: (a, b, ncp) => a > 0 && b > 0 && ncp >= 0 && a + b + ncp < Infinity,
  support: betaDistribution.support,
  density: (x, log, a, b, ncp) =>
    fromLog(
      logMixture(ncp / 2, (j) => betaDistribution.density(x, true, a + j, b, 0)),
      log,
    ),
  probability: (x, tail, a, b, ncp) =>
    mixtureProbability(ncp, tail, (j, side) => incompleteBeta(x, 1 - x, a + j, b, side)),
  quantile: (p, tail, a, b, ncp) => 1 / (1 + b / (a * noncentralF.quantile(p, tail, 2 * a, 2 * b, ncp))),
};

/** GNU R takes the chi-squared limit beyond so many degrees of freedom in the denominator. */
const LIMITING_DF = 1e8;

export const noncentralF: Distribution = {
  accepts: (df1, df2, ncp) => df1 > 0 && df2 > 0 && ncp >= 0 && df1 + ncp < Infinity,
  support: halfLine,
  density(x, log, df1, df2, ncp) {
    if (x < 0 || x === Infinity) return fromPlain(0, log);
    if (df2 > LIMITING_DF)
      return fromLog(noncentralChiSquared.density(x * df1, true, df1, ncp, 0) + Math.log(df1), log);
    const component = (j: number) => {
      const shrinkage = df1 / (df1 + 2 * j);
      return fisherF.density(x * shrinkage, true, df1 + 2 * j, df2, 0) + Math.log(shrinkage);
    };
    return fromLog(logMixture(ncp / 2, component), log);
  },
  probability(x, tail, df1, df2, ncp) {
    if (x <= 0 || x === Infinity) return tail.step(x > 0);
    if (df2 > LIMITING_DF) return noncentralChiSquared.probability(x * df1, tail, df1, ncp, 0);
    const total = df2 + df1 * x;
    return mixtureProbability(ncp, tail, (j, side) =>
      incompleteBeta((df1 * x) / total, df2 / total, df1 / 2 + j, df2 / 2, side),
    );
  },
  quantile: (p, tail, df1, df2, ncp) => searchQuantile(noncentralF, p, tail, 1 + ncp / df1, df1, df2, ncp),
};

/** Half the sum over whole and half-whole indices in Lenth's series (Algorithm AS 243, 1989). */
function lenthSeries(ncp: number, logComponent: (shape: number) => number): number {
  const part = (first: number) => Math.exp(logMixture((ncp * ncp) / 2, (j) => logComponent(j + 0.5), first));
  return Math.max(0, (part(0) + Math.sign(ncp) * part(0.5)) / 2);
}

export const noncentralT: Distribution = {
  accepts: (df) => df > 0,
  support: wholeLine,
  density(x, log, df, ncp) {
    if (df > LIMITING_DF) return normal.density(x, log, ncp, 1, 0);
    if (!Number.isFinite(x)) return fromPlain(0, log);
    if (Math.abs(x) < 1e-100) return fromLog(studentT.density(0, true, df, 0, 0) - (ncp * ncp) / 2, log);
    const total = df + x * x;
    const kernel = (shape: number) => logBetaKernel((x * x) / total, df / total, shape, df / 2);
    return fromPlain((2 * lenthSeries(x < 0 ? -ncp : ncp, kernel)) / Math.abs(x), log);
  },
  probability(x, tail, df, ncp) {
    if (!Number.isFinite(x * x)) return tail.step(x > 0);
    if (x < 0) return noncentralT.probability(-x, tail.opposite, df, -ncp, 0);
    if (df > 4e5 || Math.abs(ncp) > 37.62) {
      // GNU R switches to this approximation (Abramowitz and Stegun 26.7.10).
      return normalIntegral((x * (1 - 1 / (4 * df)) - ncp) / Math.sqrt(1 + (x * x) / (2 * df)), tail);
    }
    const total = df + x * x;
    const series = (side: Tail) =>
      lenthSeries(ncp, (shape) => incompleteBeta((x * x) / total, df / total, shape, df / 2, side));
    const lower = normalIntegral(-ncp, Tail.LOWER) + series(Tail.LOG_LOWER);
    return lower < 0.5 ? tail.fromLower(lower) : tail.fromUpper(series(Tail.LOG_UPPER));
  },
  quantile(p, tail, df, ncp) {
    const guess = ncp + inverseNormalIntegral(p, tail);
    if (guess === 0 || df === Infinity || !Number.isFinite(ncp)) return guess;
    if (guess > 0) return searchQuantile(noncentralT, p, tail, guess, df, ncp, 0);
    return -searchQuantile(noncentralT, p, tail.opposite, -guess, df, -ncp, 0);
  },
};
