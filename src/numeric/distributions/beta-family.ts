// The beta distribution and its transformations, F and Student's t.
import { rememberingLast } from "../kernel.ts";
import { logBeta } from "../special/beta.ts";
import { LOG_ROOT_TWO_PI } from "../special/elementary.ts";
import { logGammaRatio } from "../special/gamma.ts";
import { incompleteBeta, logBetaKernel } from "../special/incomplete-beta.ts";
import { inverseNormalIntegral, normalIntegral } from "../special/normal-integral.ts";
import { fromLog, fromPlain } from "../special/saddle-point.ts";
import { Tail } from "../special/tail.ts";
import { normal } from "./closed-form.ts";
import { type Distribution, halfLine, wholeLine } from "./distribution.ts";
import { chiSquared, gammaDistribution } from "./gamma-family.ts";
import { invertContinuous } from "./inversion.ts";

/** Where the mass goes when a shape is zero or infinite. Two zero shapes split it between 0 and 1. */
function limitingPoint(a: number, b: number): number | undefined {
  if (a > 0 && b > 0 && a + b < Infinity) return undefined;
  return a === b ? 0.5 : a < b ? 0 : 1;
}

/** The quantile of the odds `x / (1 - x)`, from which both ends of the interval follow accurately. */
function betaOddsQuantile(p: number, tail: Tail, a: number, b: number): number {
  const probability = (odds: number, side: Tail) =>
    incompleteBeta(odds / (1 + odds), 1 / (1 + odds), a, b, side);
  const logDensity = (odds: number) =>
    logBetaKernel(odds / (1 + odds), 1 / (1 + odds), a, b) - Math.log(odds);
  const start = (a / b) * Math.exp(inverseNormalIntegral(p, tail) * Math.sqrt(1 / a + 1 / b));
  return invertContinuous(p, tail, probability, logDensity, start);
}

export const betaDistribution: Distribution = {
  accepts: (a, b) => a >= 0 && b >= 0,
  support: () => [0, 1],
  density(x, log, a, b) {
    if (x < 0 || x > 1) return fromPlain(0, log);
    const point = limitingPoint(a, b);
    if (point !== undefined)
      return fromPlain((a + b === 0 ? x === 0 || x === 1 : x === point) ? Infinity : 0, log);
    if (x === 0 || x === 1) {
      const [near, far] = x === 0 ? [a, b] : [b, a];
      return fromPlain(near > 1 ? 0 : near < 1 ? Infinity : far, log);
    }
    if (a > 2 && b > 2) return fromLog(logBetaKernel(x, 1 - x, a, b) - Math.log(x * (1 - x)), log);
    return fromLog((a - 1) * Math.log(x) + (b - 1) * Math.log1p(-x) - logBeta(a, b), log);
  },
  probability(x, tail, a, b) {
    const point = limitingPoint(a, b);
    if (point === undefined) return incompleteBeta(x, 1 - x, a, b, tail);
    return a + b === 0 && x >= 0 && x < 1 ? tail.fromLower(0.5) : tail.step(x >= point);
  },
  quantile(p, tail, a, b) {
    if (a + b === 0) return (1 + Math.sign(tail.toLower(p) - 0.5)) / 2;
    const point = limitingPoint(a, b);
    if (point !== undefined) return point;
    const odds = betaOddsQuantile(p, tail, a, b);
    return odds === Infinity ? 1 : odds / (1 + odds);
  },
};

/** GNU R takes quantiles of F from the chi-squared limit beyond so many degrees of freedom. */
const LIMITING_DF = 4e5;

export const fisherF: Distribution = {
  accepts: (df1, df2) => df1 > 0 && df2 > 0,
  support: halfLine,
  density(x, log, df1, df2) {
    if (x < 0 || x === Infinity) return fromPlain(0, log);
    if (x === 0) return fromPlain(df1 > 2 ? 0 : df1 === 2 ? 1 : Infinity, log);
    if (df1 === Infinity && df2 === Infinity) return fromPlain(x === 1 ? Infinity : 0, log);
    if (df2 === Infinity) return gammaDistribution.density(x, log, df1 / 2, 2 / df1, 0);
    if (df1 === Infinity) return fromLog(fisherF.density(1 / x, true, df2, df1, 0) - 2 * Math.log(x), log);
    const total = df2 + df1 * x;
    return fromLog(logBetaKernel((df1 * x) / total, df2 / total, df1 / 2, df2 / 2) - Math.log(x), log);
  },
  probability(x, tail, df1, df2) {
    if (x <= 0 || x === Infinity) return tail.step(x > 0);
    if (df1 === Infinity && df2 === Infinity) return x === 1 ? tail.fromLower(0.5) : tail.step(x > 1);
    if (df2 === Infinity) return chiSquared.probability(x * df1, tail, df1, 0, 0);
    if (df1 === Infinity) return chiSquared.probability(df2 / x, tail.opposite, df2, 0, 0);
    const total = df2 + df1 * x;
    return incompleteBeta((df1 * x) / total, df2 / total, df1 / 2, df2 / 2, tail);
  },
  quantile(p, tail, df1, df2) {
    if (df1 <= df2 && df2 > LIMITING_DF)
      return df1 === Infinity ? 1 : chiSquared.quantile(p, tail, df1, 0, 0) / df1;
    if (df1 > LIMITING_DF) return df2 / chiSquared.quantile(p, tail.opposite, df2, 0, 0);
    return (betaOddsQuantile(p, tail, df1 / 2, df2 / 2) * df2) / df1;
  },
};

/** Beyond this, t is normal to the last bit wherever its tails can be represented. */
const NORMAL_DF = 1e22;

/** `log(1 + x^2 / df)`, also where the square overflows. */
function logSpread(x: number, df: number): number {
  return Math.abs(x) < 1e100 ? Math.log1p((x * x) / df) : 2 * Math.log(Math.abs(x)) - Math.log(df);
}

/** The distribution function of `abs(t)`. */
function absoluteProbability(x: number, df: number, tail: Tail): number {
  if (x >= 1e100)
    return tail.fromLogUpper((-df / 2) * logSpread(x, df) - logBeta(df / 2, 0.5) - Math.log(df / 2));
  const total = df + x * x;
  return incompleteBeta((x * x) / total, df / total, 0.5, df / 2, tail);
}

const logDensityAtCentre = rememberingLast(
  (df) => logGammaRatio(df / 2, 0.5) - Math.log(df / 2) / 2 - LOG_ROOT_TWO_PI,
);

export const studentT: Distribution = {
  accepts: (df) => df > 0,
  support: wholeLine,
  density(x, log, df) {
    if (df > NORMAL_DF) return normal.density(x, log, 0, 1, 0);
    return fromLog(logDensityAtCentre(df) - ((df + 1) / 2) * logSpread(x, df), log);
  },
  probability(x, tail, df) {
    if (df > NORMAL_DF) return normalIntegral(x, tail);
    const side = x < 0 ? tail : tail.opposite;
    if (side === Tail.LOG_LOWER) return absoluteProbability(Math.abs(x), df, Tail.LOG_UPPER) - Math.LN2;
    return side.fromLower(absoluteProbability(Math.abs(x), df, Tail.UPPER) / 2);
  },
  quantile(p, tail, df) {
    const z = inverseNormalIntegral(p, tail);
    if (df > NORMAL_DF || z === 0) return z;
    const side = z < 0 ? tail : tail.opposite;
    const bothTails = tail.log ? side.toLogLower(p) + Math.LN2 : 2 * side.toLower(p);
    // The Cornish-Fisher expansion (Abramowitz and Stegun 26.7.5).
    const square = z * z;
    const start =
      Math.abs(z) * (1 + (square + 1) / (4 * df) + ((5 * square + 16) * square + 3) / (96 * df * df));
    const logPeak = Math.LN2 + logDensityAtCentre(df);
    const logDensity = (x: number) => logPeak - ((df + 1) / 2) * logSpread(x, df);
    const probability = (x: number, wanted: Tail) => absoluteProbability(x, df, wanted);
    return (
      Math.sign(z) * invertContinuous(bothTails, Tail.of(false, tail.log), probability, logDensity, start)
    );
  },
};
