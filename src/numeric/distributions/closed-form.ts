// Continuous families whose quantiles need no search.

import { rememberingLast } from "../kernel.ts";
import { cosPi, INVERSE_ROOT_TWO_PI, LOG_ROOT_TWO_PI, logOfSum, sinPi } from "../special/elementary.ts";
import { exponential as exp, logarithm, realPower } from "../special/exponential.ts";
import { gaussian, inverseNormalIntegral, normalIntegral } from "../special/normal-integral.ts";
import { fromPlain } from "../special/saddle-point.ts";
import { type Distribution, halfLine, wholeLine } from "./distribution.ts";

const logOfScale = rememberingLast(logarithm);

export const normal: Distribution = {
  accepts: (_mean, sd) => sd >= 0,
  support: wholeLine,
  density(x, log, mean, sd) {
    if (sd === Infinity) return fromPlain(0, log);
    if (sd === 0) return fromPlain(x === mean ? Infinity : 0, log);
    const z = (x - mean) / sd;
    if (log) return -(LOG_ROOT_TWO_PI + 0.5 * z * z + logOfScale(sd));
    return (INVERSE_ROOT_TWO_PI * (Math.abs(z) < 5 ? exp(-0.5 * z * z) : gaussian(z))) / sd;
  },
  probability(x, tail, mean, sd) {
    if (Number.isNaN(x - mean)) return NaN;
    const z = (x - mean) / sd;
    return Number.isFinite(z) ? normalIntegral(z, tail) : tail.step(x >= mean);
  },
  quantile: (p, tail, mean, sd) => mean + sd * inverseNormalIntegral(p, tail),
};

export const logNormal: Distribution = {
  accepts: normal.accepts,
  support: halfLine,
  density(x, log, mean, sd) {
    if (x <= 0) return fromPlain(0, log);
    const density = normal.density(Math.log(x), log, mean, sd, 0);
    return log ? density - Math.log(x) : density / x;
  },
  probability: (x, tail, mean, sd) =>
    x > 0 ? normal.probability(Math.log(x), tail, mean, sd, 0) : tail.atStart,
  quantile: (p, tail, mean, sd) => exp(normal.quantile(p, tail, mean, sd, 0)),
};

export const uniform: Distribution = {
  accepts: (min, max) => min <= max,
  support: (min, max) => [min, max],
  density(x, log, min, max) {
    if (min === max) return NaN;
    if (x < min || x > max) return fromPlain(0, log);
    return log ? -Math.log(max - min) : 1 / (max - min);
  },
  probability(x, tail, min, max) {
    if (!Number.isFinite(max - min)) return NaN;
    if (x >= max || x <= min) return tail.step(x >= max);
    return fromPlain((tail.lower ? x - min : max - x) / (max - min), tail.log);
  },
  quantile: (p, tail, min, max) => min + tail.toLower(p) * (max - min),
};

export const exponential: Distribution = {
  accepts: (scale) => scale >= 0,
  support: halfLine,
  density(x, log, scale) {
    if (scale === 0) return NaN;
    if (x < 0) return fromPlain(0, log);
    return log ? -x / scale - Math.log(scale) : exp(-x / scale) / scale;
  },
  probability: (x, tail, scale) => (x <= 0 ? tail.atStart : tail.fromLogUpper(-x / scale)),
  quantile: (p, tail, scale) => -scale * tail.toLogUpper(p),
};

export const weibull: Distribution = {
  accepts: (shape, scale) => shape > 0 && scale > 0,
  support: halfLine,
  density(x, log, shape, scale) {
    if (x < 0 || x === Infinity) return fromPlain(0, log);
    if (x === 0 && shape <= 1) return fromPlain(shape < 1 ? Infinity : 1 / scale, log);
    const power = realPower(x / scale, shape - 1);
    const hazard = power * (x / scale);
    if (log) return -hazard + Math.log(shape / scale) + (shape - 1) * Math.log(x / scale);
    return hazard === Infinity ? 0 : (shape * power * exp(-hazard)) / scale;
  },
  probability: (x, tail, shape, scale) =>
    x <= 0 ? tail.atStart : tail.fromLogUpper(-realPower(x / scale, shape)),
  quantile: (p, tail, shape, scale) => scale * (-tail.toLogUpper(p)) ** (1 / shape),
};

export const cauchy: Distribution = {
  accepts: (_location, scale) => scale > 0,
  support: wholeLine,
  density(x, log, location, scale) {
    const z = (x - location) / scale;
    const inverse = Math.PI * scale * (1 + z * z);
    return log ? -Math.log(inverse) : 1 / inverse;
  },
  probability(x, tail, location, scale) {
    const z = (x - location) / scale;
    const small = Math.atan(1 / Math.abs(z)) / Math.PI;
    return z < 0 ? tail.fromLower(small) : tail.fromUpper(small);
  },
  quantile(p, tail, location, scale) {
    const lower = tail.toLower(p);
    const small = Math.min(lower, tail.toUpper(p));
    return location + (lower < 0.5 ? -scale : scale) * (cosPi(small) / sinPi(small));
  },
};

export const logistic: Distribution = {
  accepts: (_location, scale) => scale > 0,
  support: wholeLine,
  density(x, log, location, scale) {
    const distance = Math.abs((x - location) / scale);
    const odds = exp(-distance);
    const spread = scale * (1 + odds) * (1 + odds);
    return log ? -(distance + Math.log(spread)) : odds / spread;
  },
  probability(x, tail, location, scale) {
    const against = (tail.lower ? location - x : x - location) / scale;
    return tail.log ? -logOfSum(0, against) : 1 / (1 + exp(against));
  },
  quantile(p, tail, location, scale) {
    const logit = tail.log
      ? tail.toLogLower(p) - tail.toLogUpper(p)
      : Math.log(tail.toLower(p) / tail.toUpper(p));
    return location + scale * logit;
  },
};
