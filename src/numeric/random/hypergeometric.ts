// Kachitvichyanukul and Schmeiser, "Computer generation of hypergeometric random variates", 1985.
import { hypergeometric } from "../distributions/counts.ts";
import { logGamma } from "../special/gamma.ts";
import { Tail } from "../special/tail.ts";
import { binomialSampler } from "./binomial.ts";
import { constant, type Sampler } from "./stream.ts";

/** An urn arranged so that the counted colour is the rarer one and at most half the balls are drawn. */
interface Urn {
  readonly rare: number;
  readonly common: number;
  readonly drawn: number;
}

/** The logarithm of the mass at `count`, up to a constant. */
function logWeight({ rare, common, drawn }: Urn, count: number): number {
  const whole = Math.trunc(count);
  return -(
    logGamma(whole + 1) +
    logGamma(rare - whole + 1) +
    logGamma(drawn - whole + 1) +
    logGamma(common - drawn + whole + 1)
  );
}

/** Algorithm HIN, for a mode below 10. */
function inversionSampler(urn: Urn): Sampler {
  const { rare, common, drawn } = urn;
  const massAtZero = hypergeometric.density(0, false, rare, common, drawn);
  return (stream) => {
    for (;;) {
      let rest = stream.uniform();
      for (let count = 0, mass = massAtZero; mass > 0; count++) {
        if (rest <= mass) return count;
        rest -= mass;
        mass *= ((rare - count) * (drawn - count)) / (count + 1) / (common - drawn + count + 1);
      }
    }
  };
}

/** Algorithm H2PE: rejection under a rectangle with two exponential tails. */
function rejectionSampler(urn: Urn, mode: number): Sampler {
  const { rare, common, drawn } = urn;
  const total = rare + common;
  const radius =
    Math.floor(1.5 * Math.sqrt(((total - drawn) * drawn * rare * common) / (total - 1) / total / total)) +
    0.5;
  const left = mode - radius + 0.5;
  const right = mode + radius + 0.5;
  const logPeak = logWeight(urn, mode);
  const leftRate = -Math.log((left * (common - drawn + left)) / (rare - left + 1) / (drawn - left + 1));
  const rightRate = -Math.log(((rare - right + 1) * (drawn - right + 1)) / right / (common - drawn + right));
  const bodyArea = 2 * radius;
  const throughLeftTail = bodyArea + Math.exp(logWeight(urn, left) - logPeak) / leftRate;
  const area = throughLeftTail + Math.exp(logWeight(urn, right - 1) - logPeak) / rightRate;
  return (stream) => {
    for (;;) {
      const position = stream.uniform() * area;
      let height = stream.uniform();
      let x = left + position;
      if (position > throughLeftTail) {
        x = right - Math.log(height) / rightRate;
        height *= (position - throughLeftTail) * rightRate;
      } else if (position >= bodyArea) {
        x = left + Math.log(height) / leftRate;
        height *= (position - bodyArea) * leftRate;
      }
      const count = Math.trunc(x) + 0;
      if (count < 0 || count > Math.min(rare, drawn)) continue;
      if (Math.log(height) <= logWeight(urn, count) - logPeak) return count;
    }
  };
}

/** The number of white balls among those drawn without replacement. */
export function hypergeometricSampler(whiteBalls: number, blackBalls: number, drawnBalls: number): Sampler {
  const [white, black, drawn] = [whiteBalls, blackBalls, drawnBalls].map(Math.round);
  if (!hypergeometric.accepts(white, black, drawn)) return constant(NaN);
  const total = white + black;
  if (Math.max(white, black, drawn) >= 2 ** 31 - 1) {
    if (drawn === 1) return binomialSampler(1, white / total);
    return (stream) => hypergeometric.quantile(stream.uniform(), Tail.UPPER, white, black, drawn);
  }
  const complemented = 2 * drawn >= total;
  const urn = {
    rare: Math.min(white, black),
    common: Math.max(white, black),
    drawn: complemented ? total - drawn : drawn,
  };
  const mode = Math.floor(((urn.drawn + 1) * (urn.rare + 1)) / (total + 2));
  const sampler =
    urn.rare === 0 || urn.drawn === 0
      ? constant(0)
      : mode < 10
        ? inversionSampler(urn)
        : rejectionSampler(urn, mode);
  return (stream) => {
    const whiteCount = white > black ? urn.drawn - sampler(stream) : sampler(stream);
    return complemented ? white - whiteCount : whiteCount;
  };
}
