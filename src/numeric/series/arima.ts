/** Seasonal ARIMA models, and the two criteria by which they are fitted. */
import { allFinite } from "../linear/dense.ts";
import { conditionalResiduals, stationaryVariance } from "./arma.ts";
import { kalmanFilter, type StateSpace } from "./kalman.ts";

/** With the signs of `arma.ts`: `differencing` holds the weights of past values. */
export interface Arima {
  ar: Float64Array;
  ma: Float64Array;
  differencing: Float64Array;
}

/**
 * Multiplies 1 + sign * sum(first[j] B^(j+1)) by the like polynomial in B^period, and returns it in that
 * form.
 */
function product(first: Float64Array, second: ArrayLike<number>, period: number, sign: number): Float64Array {
  if (second.length === 0) return first;
  const result = new Float64Array(first.length + second.length * period);
  result.set(first);
  for (let j = 0; j < second.length; j++) {
    const lag = (j + 1) * period;
    result[lag - 1] += second[j];
    for (let i = 0; i < first.length; i++) result[lag + i] += sign * first[i] * second[j];
  }
  return result;
}

/**
 * `orders` counts the AR, MA, seasonal AR and seasonal MA terms; then come the period and the two
 * differences.
 */
export function expandArima(coefficients: Float64Array, orders: Int32Array): Arima {
  const maStart = orders[0];
  const seasonalStart = maStart + orders[1];
  const seasonalMaStart = seasonalStart + orders[2];
  // Short copies cost less than views, which force an array out of the engine's heap.
  const ar = coefficients.slice(0, maStart);
  const ma = coefficients.slice(maStart, seasonalStart);
  const seasonalAr = coefficients.slice(seasonalStart, seasonalMaStart);
  const seasonalMa = coefficients.slice(seasonalMaStart, seasonalMaStart + orders[3]);
  const period = orders[4];
  let differencing: Float64Array = new Float64Array(0);
  for (let k = 0; k < orders[5] + orders[6]; k++)
    differencing = product(differencing, [1], k < orders[5] ? 1 : period, -1);
  return { ar: product(ar, seasonalAr, period, -1), ma: product(ma, seasonalMa, period, 1), differencing };
}

function constrainBlock(values: Float64Array, start: number, count: number): void {
  for (let k = 0; k < count; k++) {
    const partial = Math.tanh(values[start + k]);
    for (let i = start, j = start + k - 1; i <= j; i++, j--) {
      const earlier = values[i];
      const later = values[j];
      values[i] = earlier - partial * later;
      values[j] = later - partial * earlier;
    }
    values[start + k] = partial;
  }
}

/**
 * Any real numbers give a stationary model when read as transformed partial autocorrelations (Jones 1980).
 */
export function constrainArima(raw: Float64Array, orders: Int32Array): Float64Array {
  const result = raw.slice();
  constrainBlock(result, 0, orders[0]);
  constrainBlock(result, orders[0] + orders[1], orders[2]);
  return result;
}

/** Harvey's form, followed by the past values that differencing needs, whose variance starts at `diffuse`. */
export function arimaStateSpace({ ar, ma, differencing }: Arima, diffuse: number): StateSpace {
  const order = Math.max(ar.length, ma.length + 1);
  const size = order + differencing.length;
  const transition = new Float64Array(size * size);
  const stateNoise = new Float64Array(size * size);
  const predictedVariance = new Float64Array(size * size);
  const observation = new Float64Array(size);
  observation[0] = 1;
  observation.set(differencing, order);
  transition.set(ar);
  const stationary = stationaryVariance(ar, ma);
  for (let j = 0; j < size; j++) {
    if (j > 0 && j < order) transition[j - 1 + j * size] = 1;
    if (size > order) transition[order + j * size] = observation[j];
    if (j > order) transition[j + (j - 1) * size] = 1;
    if (j >= order) predictedVariance[j + j * size] = diffuse;
    else for (let i = 0; i < order; i++) predictedVariance[i + j * size] = stationary[i + j * order];
  }
  for (let j = 0; j <= ma.length; j++)
    for (let i = 0; i <= ma.length; i++)
      stateNoise[i + j * size] = (i > 0 ? ma[i - 1] : 1) * (j > 0 ? ma[j - 1] : 1);
  return {
    transition,
    observation,
    stateNoise,
    observationNoise: 0,
    state: new Float64Array(size),
    variance: new Float64Array(size * size),
    predictedVariance,
  };
}

export interface Criterion {
  /** Half the deviance per observation, less a constant. */
  value: number;
  squares: number;
  count: number;
  residuals: Float64Array;
}

/**
 * The filter for a series without gaps. Once the lagged values are known, so is the first element of each
 * state, and a step only shifts the rest of the ARMA block (Gardner, Harvey and Phillips 1980). `space` is
 * left unfinished.
 */
function filterComplete(y: Float64Array, space: StateSpace, { ar, differencing }: Arima) {
  const size = space.state.length;
  const order = size - differencing.length;
  const settled = Math.min(differencing.length + 1, y.length);
  const first = kalmanFilter(y.slice(0, settled), space, 0);
  const predictions = new Float64Array(y.length);
  const variances = new Float64Array(y.length);
  predictions.set(first.predictions);
  variances.set(first.variances);
  // One more element than the order, always zero, is what each shift brings in.
  const width = order + 1;
  const state = new Float64Array(width);
  const gain = new Float64Array(width);
  const phi = new Float64Array(width);
  const variance = new Float64Array(width * width);
  const noise = space.stateNoise;
  phi.set(ar);
  for (let j = 0; j < order; j++) {
    state[j] = space.state[j];
    for (let i = 0; i < order; i++) variance[i + j * width] = space.variance[i + j * size];
  }
  for (let t = settled; t < y.length; t++) {
    const latest = state[0];
    for (let i = 0; i < order; i++) {
      state[i] = phi[i] * latest + state[i + 1];
      gain[i] = variance[width + i + 1] + noise[i];
    }
    let expected = state[0];
    for (let lag = 0; lag < differencing.length; lag++) expected += differencing[lag] * y[t - lag - 1];
    predictions[t] = expected;
    variances[t] = gain[0];
    for (let j = 0; j < order; j++) {
      const share = gain[j] / gain[0];
      state[j] += share * (y[t] - expected);
      for (let i = j, at = j * width + j; i < order; i++, at++)
        variance[at] = variance[at + width + 1] + noise[j * size + i] - gain[i] * share;
    }
  }
  return { predictions, variances };
}

/**
 * Observations that only settle the diffuse part of the state do not count. A search, which has no use for
 * the final state, gives the `model` too, and so allows a quicker filter.
 */
export function exactCriterion(y: Float64Array, space: StateSpace, model?: Arima): Criterion {
  const { predictions: residuals, variances } =
    model && allFinite(y) ? filterComplete(y, space, model) : kalmanFilter(y, space, 0);
  let squares = 0;
  let logVariances = 0;
  let count = 0;
  for (let t = 0; t < y.length; t++) {
    residuals[t] = (y[t] - residuals[t]) / Math.sqrt(variances[t]);
    if (Number.isNaN(y[t]) || variances[t] >= 1e4) continue;
    squares += residuals[t] * residuals[t];
    // The variances soon settle at exactly 1.
    if (variances[t] !== 1) logVariances += Math.log(variances[t]);
    count++;
  }
  return { value: 0.5 * (Math.log(squares / count) + logVariances / count), squares, count, residuals };
}

/** Takes the errors of the first `skipped` observations as zero. */
export function conditionalCriterion(
  y: Float64Array,
  { ar, ma, differencing }: Arima,
  skipped: number,
): Criterion {
  const residuals = conditionalResiduals(y, product(ar, differencing, 1, -1), ma, skipped);
  let squares = 0;
  let count = 0;
  for (let t = skipped; t < y.length; t++) {
    if (Number.isNaN(residuals[t])) continue;
    squares += residuals[t] * residuals[t];
    count++;
  }
  return { value: 0.5 * Math.log(squares / count), squares, count, residuals };
}
