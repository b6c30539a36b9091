// Complex sequences are interleaved: real part, imaginary part.
import { cosPi, sinPi } from "./special/elementary.ts";

/** A length with a larger prime factor is quicker as a convolution. */
const LARGEST_RADIX = 61;

function primeFactors(length: number): number[] {
  const factors: number[] = [];
  let rest = length;
  for (let factor = 2; factor * factor <= rest; factor++) {
    for (; rest % factor === 0; rest /= factor) factors.push(factor);
  }
  return rest > 1 ? [...factors, rest] : factors;
}

/** `exp(i * pi * halfTurns(k))` for each k. */
function phases(length: number, halfTurns: (k: number) => number): Float64Array {
  const table = new Float64Array(2 * length);
  for (let k = 0; k < length; k++) {
    table[2 * k] = cosPi(halfTurns(k));
    table[2 * k + 1] = sinPi(halfTurns(k));
  }
  return table;
}

/** The roots of unity. Quarter turns give most of them without trigonometry. */
function rootsOfUnity(length: number, inverse: boolean): Float64Array {
  const sign = inverse ? 1 : -1;
  if (length % 4 !== 0) return phases(length, (k) => (2 * sign * k) / length);
  const roots = new Float64Array(2 * length);
  const quarter = length / 2;
  roots.set(phases(length / 4, (k) => (2 * sign * k) / length));
  for (let at = quarter; at < roots.length; at += 2) {
    roots[at] = 0 - sign * roots[at - quarter + 1];
    roots[at + 1] = 0 + sign * roots[at - quarter];
  }
  return roots;
}

/** Multiplies `values` by `factors`, over the length of the shorter. */
function multiplyInPlace(values: Float64Array, factors: Float64Array): Float64Array {
  for (let k = Math.min(values.length, factors.length) - 2; k >= 0; k -= 2) {
    const real = values[k];
    values[k] = real * factors[k] - values[k + 1] * factors[k + 1];
    values[k + 1] = real * factors[k + 1] + values[k + 1] * factors[k];
  }
  return values;
}

/** Merges groups of `radix` transforms of length `done` into one each (Stockham's self-sorting order). */
function mergeStage(
  from: Float64Array,
  into: Float64Array,
  roots: Float64Array,
  done: number,
  radix: number,
): void {
  const stride = from.length / (done * radix);
  for (let frequency = 0; frequency < done * radix; frequency++) {
    const source = (frequency % done) * radix * stride;
    const target = frequency * stride;
    for (let k = 0; k < stride; k++) into[target + k] = from[source + k];
    for (let part = 1; part < radix; part++) {
      const root = ((frequency * part) % (done * radix)) * stride;
      const cosine = roots[root];
      const sine = roots[root + 1];
      for (let k = 0, at = source + part * stride; k < stride; k += 2, at += 2) {
        into[target + k] += from[at] * cosine - from[at + 1] * sine;
        into[target + k + 1] += from[at] * sine + from[at + 1] * cosine;
      }
    }
  }
}

/** `mergeStage` for a radix of two, where each product serves two frequencies. */
function mergePairs(from: Float64Array, into: Float64Array, roots: Float64Array, done: number): void {
  const half = from.length >> 1;
  const stride = (half / done) | 0;
  for (let start = 0; start < half; start += stride) {
    const cosine = roots[start];
    const sine = roots[start + 1];
    for (let to = start, at = 2 * start; to < start + stride; to += 2, at += 2) {
      const real = from[at + stride] * cosine - from[at + stride + 1] * sine;
      const imaginary = from[at + stride] * sine + from[at + stride + 1] * cosine;
      into[to] = from[at] + real;
      into[to + 1] = from[at + 1] + imaginary;
      into[to + half] = from[at] - real;
      into[to + half + 1] = from[at + 1] - imaginary;
    }
  }
}

/** Transforms a sequence, which it may overwrite. */
export type Transform = (values: Float64Array) => Float64Array;

/** Bluestein, "A linear filtering approach to the computation of discrete Fourier transform", 1970. */
function chirpTransform(length: number, inverse: boolean): Transform {
  const padded = 2 ** Math.ceil(Math.log2(2 * length));
  const [forward, backward] = [fourierTransform(padded, false), fourierTransform(padded, true)];
  const chirp = phases(length, (k) => ((inverse ? 1 : -1) * ((k * k) % (2 * length))) / length);
  const filter = new Float64Array(2 * padded);
  for (let k = 1 - length; k < length; k++) {
    const at = 2 * ((k + padded) % padded);
    filter[at] = chirp[2 * Math.abs(k)] / padded;
    filter[at + 1] = -chirp[2 * Math.abs(k) + 1] / padded;
  }
  const response = forward(filter);
  return (values) => {
    const signal = new Float64Array(2 * padded);
    signal.set(multiplyInPlace(values, chirp));
    return multiplyInPlace(backward(multiplyInPlace(forward(signal), response)).slice(0, 2 * length), chirp);
  };
}

/** The unnormalised discrete Fourier transform for one length (Cooley and Tukey, 1965). */
export function fourierTransform(length: number, inverse: boolean): Transform {
  const radices = primeFactors(length);
  if (radices.some((radix) => radix > LARGEST_RADIX)) return chirpTransform(length, inverse);
  const roots = rootsOfUnity(length, inverse);
  return (values) => {
    let [current, spare]: Float64Array[] = [values, new Float64Array(values.length)];
    let done = 1;
    for (const radix of radices) {
      if (radix === 2) mergePairs(current, spare, roots, done);
      else mergeStage(current, spare, roots, done, radix);
      [current, spare] = [spare, current];
      done *= radix;
    }
    return current;
  };
}

/** Transforms in place every line of an array along the axis that has this length and stride. */
export function transformAxis(values: Float64Array, length: number, stride: number, inverse: boolean): void {
  const transform = fourierTransform(length, inverse);
  if (values.length === 2 * length) {
    values.set(transform(values));
    return;
  }
  const line = new Float64Array(2 * length);
  for (let block = 0; block < values.length; block += 2 * length * stride) {
    for (let start = block; start < block + 2 * stride; start += 2) {
      for (let k = 0; k < line.length; k++) line[k] = values[start + (k & ~1) * stride + (k & 1)];
      const result = transform(line);
      for (let k = 0; k < line.length; k++) values[start + (k & ~1) * stride + (k & 1)] = result[k];
    }
  }
}
