/** Kernels of ARMA models, x[t] = sum(ar[j] x[t-1-j]) + e[t] + sum(ma[j] e[t-1-j]). */
import { solveSquare } from "../optimise/problem.ts";
import { recursiveFilter } from "./filters.ts";

/** Errors given that those before `start` are zero. */
export function conditionalResiduals(
  x: Float64Array,
  ar: Float64Array,
  ma: Float64Array,
  start: number,
): Float64Array {
  const errors = new Float64Array(x.length);
  for (let t = start; t < x.length; t++) {
    let error = x[t];
    for (let j = 0; j < ar.length && j < t; j++) error -= ar[j] * x[t - j - 1];
    for (let j = 0; j < ma.length && j < t - start; j++) error -= ma[j] * errors[t - j - 1];
    errors[t] = error;
  }
  return errors;
}

function withLeadingOne(ma: Float64Array, length: number): Float64Array {
  const weights = new Float64Array(length);
  weights[0] = 1;
  weights.set(ma, 1);
  return weights;
}

/** Autocovariances at lags 0 to `most` for errors of variance 1 (Brockwell and Davis 1991, section 3.3). */
export function autocovariances(ar: Float64Array, ma: Float64Array, most: number): Float64Array {
  const theta = withLeadingOne(ma, ma.length + 1);
  const psi = recursiveFilter(theta, ar, new Float64Array(ar.length));
  const size = ar.length + 1;
  const result = new Float64Array(Math.max(most + 1, size));
  for (let lag = 0; lag < result.length; lag++)
    for (let j = lag; j < theta.length; j++) result[lag] += theta[j] * psi[j - lag];
  const system = new Float64Array(size * size);
  for (let lag = 0; lag < size; lag++) {
    system[lag + lag * size] += 1;
    for (let j = 1; j < size; j++) system[lag + Math.abs(lag - j) * size] -= ar[j - 1];
  }
  result.set(solveSquare(system, result.slice(0, size)));
  for (let lag = size; lag <= most; lag++)
    for (let j = 1; j < size; j++) result[lag] += ar[j - 1] * result[lag - j];
  return result.slice(0, most + 1);
}

/**
 * The stationary variance of the state in Harvey's form: its first row from autocovariances, the rest by P =
 * TPT' + V.
 */
export function stationaryVariance(ar: Float64Array, ma: Float64Array): Float64Array {
  const size = Math.max(ar.length, ma.length + 1);
  const first = new Float64Array(size + 1);
  const theta = withLeadingOne(ma, size + 1);
  const phi = new Float64Array(size + 1);
  phi.set(ar);
  const psi = recursiveFilter(theta, ar, new Float64Array(ar.length));
  const gamma = autocovariances(ar, ma, size);
  for (let i = 0; i < size; i++)
    for (let j = i; j < size; j++) first[i] += phi[j] * gamma[j - i + 1] + theta[j] * psi[j - i];
  const variance = new Float64Array(size * size);
  for (let i = size - 1; i >= 0; i--)
    for (let j = size - 1; j >= i; j--) {
      const carried = j + 1 < size ? variance[i + 1 + (j + 1) * size] : 0;
      variance[i + j * size] = variance[j + i * size] =
        carried +
        phi[i] * phi[j] * first[0] +
        phi[i] * first[j + 1] +
        phi[j] * first[i + 1] +
        theta[i] * theta[j];
    }
  return variance;
}
