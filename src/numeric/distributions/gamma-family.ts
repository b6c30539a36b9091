import { rememberingLast } from "../kernel.ts";
import { logGamma1p } from "../special/gamma.ts";
import { incompleteGamma } from "../special/incomplete-gamma.ts";
import { inverseNormalIntegral } from "../special/normal-integral.ts";
import { fromPlain, poissonTerm } from "../special/saddle-point.ts";
import type { Tail } from "../special/tail.ts";
import { type Distribution, halfLine } from "./distribution.ts";
import { invertContinuous } from "./inversion.ts";

/** Wilson and Hilferty's cube, or the leading term of the series where that is larger. */
function startingQuantile(p: number, tail: Tail, shape: number): number {
  const cube = shape * (1 - 1 / (9 * shape) + inverseNormalIntegral(p, tail) / (3 * Math.sqrt(shape))) ** 3;
  return Math.max(cube, Math.exp((tail.toLogLower(p) + logGamma1p(shape)) / shape));
}

const logOfScale = rememberingLast(Math.log);

export const gammaDistribution: Distribution = {
  accepts: (shape, scale) => shape >= 0 && scale > 0,
  support: halfLine,
  density(x, log, shape, scale) {
    if (x < 0 || (shape === 0 && x > 0)) return fromPlain(0, log);
    if (x === 0 && shape < 1) return Infinity;
    if (shape < 1) {
      const term = poissonTerm(shape, x / scale, log);
      return log ? term + Math.log(shape) - Math.log(x) : (term * shape) / x;
    }
    const term = poissonTerm(shape - 1, x / scale, log);
    return log ? term - logOfScale(scale) : term / scale;
  },
  probability: (x, tail, shape, scale) =>
    shape === 0 ? tail.step(x > 0) : incompleteGamma(x / scale, shape, tail),
  quantile(p, tail, shape, scale) {
    if (shape === 0 || shape === Infinity) return shape;
    const logDensity = (x: number) => gammaDistribution.density(x, true, shape, 1, 0);
    const probability = (x: number, side: Tail) => incompleteGamma(x, shape, side);
    return scale * invertContinuous(p, tail, probability, logDensity, startingQuantile(p, tail, shape));
  },
};

export const chiSquared: Distribution = {
  accepts: (df) => df >= 0,
  support: halfLine,
  density: (x, log, df) => gammaDistribution.density(x, log, df / 2, 2, 0),
  probability: (x, tail, df) => gammaDistribution.probability(x, tail, df / 2, 2, 0),
  quantile: (p, tail, df) => gammaDistribution.quantile(p, tail, df / 2, 2, 0),
};
