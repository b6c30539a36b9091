// Poisson and binomial terms for real arguments, from which most densities follow (Loader, "Fast and
// Accurate Computation of Binomial Probabilities", 2000).

import { rememberingLast } from "../kernel.ts";
import { LOG_ROOT_TWO_PI, ROOT_TWO_PI } from "./elementary.ts";
import { exponential, realPower } from "./exponential.ts";
import { halfDeviance, logGamma1p, stirlingError } from "./gamma.ts";

/** Expresses a density that was computed as a logarithm. */
export function fromLog(logValue: number, log: boolean): number {
  return log ? logValue : exponential(logValue);
}

/** Expresses a density that was computed plainly. */
export function fromPlain(value: number, log: boolean): number {
  return log ? Math.log(value) : value;
}

// A gamma density has the same count for every point.
const stirlingErrorOfCount = rememberingLast(stirlingError);
const logOfCount = rememberingLast(Math.log);
const logFactorialOfCount = rememberingLast(logGamma1p);

/** `mean^x exp(-mean) / gamma(x + 1)`. */
export function poissonTerm(x: number, mean: number, log: boolean): number {
  if (x === 0) return fromLog(-mean, log);
  if (mean === 0 || mean === Infinity || x < 0 || x === Infinity) return fromPlain(0, log);
  if (x < 1) return fromLog(x * Math.log(mean) - mean - logFactorialOfCount(x), log);
  const exponent = -stirlingErrorOfCount(x) - halfDeviance(x, mean);
  return log
    ? exponent - LOG_ROOT_TWO_PI - logOfCount(x) / 2
    : exponential(exponent) / (ROOT_TWO_PI * Math.sqrt(x));
}

/** `p^count`, where `q` is `1 - p` and may be the more accurate of the two. */
function power(p: number, q: number, count: number, log: boolean): number {
  if (count === 0) return fromLog(0, log);
  if (!log && 1 - p === q) return realPower(p, count);
  return fromLog(count * (p > q ? Math.log1p(-q) : Math.log(p)), log);
}

/** The chance of so many successes and failures, when each has probability `p` and `q = 1 - p`. */
export function binomialTerm(
  successes: number,
  failures: number,
  p: number,
  q: number,
  log: boolean,
): number {
  if (successes < 0 || failures < 0) return fromPlain(0, log);
  if (successes === 0) return power(q, p, failures, log);
  if (failures === 0) return power(p, q, successes, log);
  if (p === 0 || q === 0) return fromPlain(0, log);
  const trials = successes + failures;
  const stirling = stirlingError(trials) - stirlingError(successes) - stirlingError(failures);
  const exponent = stirling - halfDeviance(successes, trials * p) - halfDeviance(failures, trials * q);
  const variance = Math.min(successes, failures) * (Math.max(successes, failures) / trials);
  return fromLog(exponent - LOG_ROOT_TWO_PI - Math.log(variance) / 2, log);
}
