// Variates that are transformations or mixtures of the basic ones. Invalid parameters give NaN and, like
// degenerate ones, draw nothing, as in GNU R.
import { exponential, logarithm, realPower } from "../special/exponential.ts";
import { drawChiSquared, drawGamma } from "./gamma.ts";
import { drawPoisson } from "./poisson.ts";
import { sampleWithoutReplacement } from "./sampling.ts";
import type { RandomStream } from "./stream.ts";

const isPositive = (value: number) => value > 0 && value < Infinity;

/** What a location-scale family gives when it has nothing to draw. */
function degenerate(location: number, scale: number): number {
  return scale >= 0 && scale < Infinity ? location : NaN;
}

export function drawUniform(stream: RandomStream, min: number, max: number): number {
  if (!(min <= max && Number.isFinite(min) && Number.isFinite(max))) return NaN;
  return min === max ? min : min + (max - min) * stream.uniform();
}

/** `drawUniform` for each element, if the parameters are ordinary. Returns whether they were. */
export function fillUniform(
  { generator }: RandomStream,
  into: Float64Array,
  min: number,
  max: number,
): boolean {
  if (!isPositive(max - min)) return false;
  for (let i = 0; i < into.length; i++) into[i] = min + (max - min) * generator.next();
  return true;
}

export function drawNormal(stream: RandomStream, mean: number, sd: number): number {
  return isPositive(sd) && Number.isFinite(mean) ? mean + sd * stream.normal() : degenerate(mean, sd);
}

/** `drawNormal` for each element, if the parameters are ordinary. Returns whether they were. */
export function fillNormal(stream: RandomStream, into: Float64Array, mean: number, sd: number): boolean {
  if (!isPositive(sd) || !Number.isFinite(mean)) return false;
  stream.fillNormals(into);
  if (mean !== 0 || sd !== 1) for (let i = 0; i < into.length; i++) into[i] = mean + sd * into[i];
  return true;
}

export function fillLogNormal(stream: RandomStream, into: Float64Array, mean: number, sd: number): boolean {
  if (!fillNormal(stream, into, mean, sd)) return false;
  for (let i = 0; i < into.length; i++) into[i] = exponential(into[i]);
  return true;
}

export function drawLogNormal(stream: RandomStream, mean: number, sd: number): number {
  return exponential(drawNormal(stream, mean, sd));
}

export function drawCauchy(stream: RandomStream, location: number, scale: number): number {
  if (!isPositive(scale) || !Number.isFinite(location)) return degenerate(location, scale);
  return location + scale * Math.tan(Math.PI * stream.uniform());
}

export function drawLogistic(stream: RandomStream, location: number, scale: number): number {
  if (!isPositive(Math.abs(scale)) || !Number.isFinite(location))
    return degenerate(location, Math.abs(scale));
  const u = stream.uniform();
  return location + scale * logarithm(u / (1 - u));
}

export function drawExponential(stream: RandomStream, scale: number): number {
  return isPositive(scale) ? scale * stream.exponential() : degenerate(0, scale);
}

export function fillExponential(stream: RandomStream, into: Float64Array, scale: number): boolean {
  if (!isPositive(scale)) return false;
  for (let i = 0; i < into.length; i++) into[i] = scale * stream.exponential();
  return true;
}

export function drawWeibull(stream: RandomStream, shape: number, scale: number): number {
  if (!isPositive(shape) || !isPositive(scale)) return scale === 0 ? 0 : NaN;
  return scale * realPower(-logarithm(stream.uniform()), 1 / shape);
}

/** A chi-squared variate over its degrees of freedom. */
function drawMeanSquare(stream: RandomStream, df: number): number {
  return df === Infinity ? 1 : drawChiSquared(stream, df) / df;
}

export function drawT(stream: RandomStream, df: number): number {
  return df > 0 ? stream.normal() / Math.sqrt(drawMeanSquare(stream, df)) : NaN;
}

export function drawF(stream: RandomStream, df1: number, df2: number): number {
  return df1 > 0 && df2 > 0 ? drawMeanSquare(stream, df1) / drawMeanSquare(stream, df2) : NaN;
}

export function drawNoncentralChiSquared(stream: RandomStream, df: number, ncp: number): number {
  if (!(df >= 0 && ncp >= 0 && df + ncp < Infinity)) return NaN;
  return drawChiSquared(stream, 2 * drawPoisson(stream, ncp / 2)) + drawChiSquared(stream, df);
}

export function drawGeometric(stream: RandomStream, chance: number): number {
  if (!(chance > 0 && chance <= 1)) return NaN;
  return drawPoisson(stream, stream.exponential() * ((1 - chance) / chance));
}

const LARGEST_SIZE = Number.MAX_VALUE / 2;

export function drawNegativeBinomial(stream: RandomStream, size: number, chance: number): number {
  if (!(size > 0 && chance > 0 && chance <= 1)) return NaN;
  return drawPoisson(stream, drawGamma(stream, Math.min(size, LARGEST_SIZE), (1 - chance) / chance));
}

export function drawNegativeBinomialByMean(stream: RandomStream, size: number, mean: number): number {
  if (!(size > 0 && mean >= 0 && mean < Infinity)) return NaN;
  const shape = Math.min(size, LARGEST_SIZE);
  return drawPoisson(stream, drawGamma(stream, shape, mean / shape));
}

export function drawSignedRank(stream: RandomStream, size: number): number {
  if (!(Math.round(size) >= 0 && size < 2 ** 31)) return NaN;
  let total = 0;
  for (let rank = 1; rank <= Math.round(size); rank++) total += rank * Math.floor(stream.uniform() + 0.5);
  return total;
}

export function drawRankSum(stream: RandomStream, firstSize: number, secondSize: number): number {
  const first = Math.round(firstSize);
  const second = Math.round(secondSize);
  if (!(first >= 0 && second >= 0 && first + second < 2 ** 31)) return NaN;
  if (first === 0 || second === 0) return 0;
  const ranks = new Int32Array(second);
  sampleWithoutReplacement(stream, first + second, ranks);
  return ranks.reduce((total, rank) => total + rank, 0) - (second * (second + 1)) / 2;
}
