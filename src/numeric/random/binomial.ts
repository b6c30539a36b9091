// Kachitvichyanukul and Schmeiser, "Binomial random variate generation", 1988.
import { binomial } from "../distributions/counts.ts";
import { power } from "../scalar-arithmetic.ts";
import { Tail } from "../special/tail.ts";
import { constant, type Sampler } from "./stream.ts";

/** Algorithm BINV, for a mean below 30. */
function inversionSampler(size: number, p: number): Sampler {
  const odds = p / (1 - p);
  const growth = odds * (size + 1);
  const massAtZero = power(1 - p, size);
  return (stream) => {
    for (;;) {
      let rest = stream.uniform();
      for (let count = 0, mass = massAtZero; count <= 111; mass *= growth / ++count - odds) {
        if (rest < mass) return count;
        rest -= mass;
      }
    }
  };
}

function stirlingCorrection(x: number): number {
  const square = x * x;
  return (13860 - (462 - (132 - (99 - 140 / square) / square) / square) / square) / x / 166320;
}

/** Whether `height` is within the mass at `count` relative to that at the mode. */
function isUnderMass(height: number, count: number, mode: number, size: number, p: number): boolean {
  const variance = size * p * (1 - p);
  const distance = Math.abs(count - mode);
  if (distance <= 20 || distance >= variance / 2 - 1) {
    const odds = p / (1 - p);
    let ratio = 1;
    for (let i = mode + 1; i <= count; i++) ratio *= (odds * (size + 1)) / i - odds;
    for (let i = count + 1; i <= mode; i++) ratio /= (odds * (size + 1)) / i - odds;
    return height <= ratio;
  }
  const margin = (distance / variance) * ((distance * (distance / 3 + 0.625) + 1 / 6) / variance + 0.5);
  // GNU R squares in 32 bits, which wraps around for variances above about 1e8.
  const logNormal = Math.imul(-distance, distance) / (2 * variance);
  const logHeight = Math.log(height);
  if (Math.abs(logHeight - logNormal) > margin) return logHeight < logNormal;
  const restAtMode = size + 1 - mode;
  const rest = size + 1 - count;
  const logRatio =
    (mode + 0.5) * Math.log((mode + 1) / (count + 1)) +
    (size - mode + 0.5) * Math.log(restAtMode / rest) +
    (count - mode) * Math.log((rest * p) / ((count + 1) * (1 - p)));
  const corrections =
    stirlingCorrection(mode + 1) +
    stirlingCorrection(restAtMode) +
    stirlingCorrection(count + 1) +
    stirlingCorrection(rest);
  return logHeight <= logRatio + corrections;
}

/** Algorithm BTPE: rejection under a triangle, two parallelograms and two exponential tails. */
function rejectionSampler(size: number, p: number): Sampler {
  const q = 1 - p;
  const peak = size * p + p;
  const mode = Math.floor(peak);
  const radius = Math.floor(2.195 * Math.sqrt(size * p * q) - 4.6 * q) + 0.5;
  const centre = mode + 0.5;
  const left = centre - radius;
  const right = centre + radius;
  const thickness = 0.134 + 20.5 / (15.3 + mode);
  const rate = (slope: number) => slope * (1 + 0.5 * slope);
  const leftRate = rate((peak - left) / (peak - left * p));
  const rightRate = rate((right - peak) / (right * q));
  const bodyArea = radius * (1 + thickness + thickness);
  const throughLeftTail = bodyArea + thickness / leftRate;
  const area = throughLeftTail + thickness / rightRate;
  return (stream) => {
    for (;;) {
      const position = stream.uniform() * area;
      let height = stream.uniform();
      if (position <= radius) return Math.trunc(centre - radius * height + position);
      let x: number;
      if (position <= bodyArea) {
        x = left + (position - radius) / thickness;
        height = height * thickness + 1 - Math.abs(centre - x) / radius;
        if (height > 1 || height <= 0) continue;
      } else if (position > throughLeftTail) {
        x = right - Math.log(height) / rightRate;
        height *= (position - throughLeftTail) * rightRate;
      } else {
        x = left + Math.log(height) / leftRate;
        height *= (position - bodyArea) * leftRate;
      }
      const count = Math.trunc(x);
      if (count >= 0 && count <= size && isUnderMass(height, count, mode, size, p)) return count + 0;
    }
  };
}

export function binomialSampler(size: number, chance: number): Sampler {
  if (!(Number.isInteger(size) && size >= 0 && chance >= 0 && chance <= 1)) return constant(NaN);
  if (size === 0 || chance === 0 || chance === 1) return constant(size * chance);
  return size === 1 ? trialSampler(chance) : countSampler(size, chance);
}

/** Inversion for one trial. Its set-up is cheap, because simulations give each trial its own chance. */
function trialSampler(chance: number): Sampler {
  return (stream) => (chance > 0.5 ? +(stream.uniform() < chance) : +(stream.uniform() >= 1 - chance));
}

function countSampler(size: number, chance: number): Sampler {
  if (size >= 2 ** 31 - 1)
    return (stream) => binomial.quantile(stream.uniform(), Tail.UPPER, size, chance, 0);
  const p = Math.min(chance, 1 - chance);
  const rarer = size * p < 30 ? inversionSampler(size, p) : rejectionSampler(size, p);
  return chance > 0.5 ? (stream) => size - rarer(stream) : rarer;
}
