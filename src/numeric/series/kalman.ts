/** The Kalman filter for one observed series (Durbin and Koopman 2001). Matrices are stored by column. */

export interface StateSpace {
  transition: Float64Array;
  observation: Float64Array;
  stateNoise: Float64Array;
  observationNoise: number;
  /**
   * These three are updated in place: the state, its variance, and its variance before the last observation.
   */
  state: Float64Array;
  variance: Float64Array;
  predictedVariance: Float64Array;
}

/** The entries that are not zero, since the transitions of ARIMA models are nearly empty. */
function sparse(matrix: Float64Array, size: number) {
  const [rows, columns, entries]: number[][] = [[], [], []];
  for (let at = 0; at < matrix.length; at++) {
    if (matrix[at] === 0) continue;
    rows.push(at % size);
    columns.push((at / size) | 0);
    entries.push(matrix[at]);
  }
  return { rows, columns, entries };
}

function predictor({ transition, stateNoise, state, variance, predictedVariance }: StateSpace) {
  const size = state.length;
  const { rows, columns, entries } = sparse(transition, size);
  const [moved, half] = [new Float64Array(size), new Float64Array(size * size)];
  return (withVariance: boolean) => {
    moved.fill(0);
    for (let k = 0; k < entries.length; k++) moved[rows[k]] += entries[k] * state[columns[k]];
    state.set(moved);
    if (!withVariance) return;
    half.fill(0);
    predictedVariance.set(stateNoise);
    for (let k = 0; k < entries.length; k++) {
      const entry = entries[k];
      for (let to = rows[k], from = columns[k]; to < half.length; to += size, from += size)
        half[to] += entry * variance[from];
    }
    for (let k = 0; k < entries.length; k++) {
      const entry = entries[k];
      for (let i = 0, to = rows[k] * size, from = columns[k] * size; i < size; i++)
        predictedVariance[to + i] += entry * half[from + i];
    }
  };
}

/**
 * Predicts each value from those before it; a missing value teaches nothing. The given predicted variance
 * serves up to step `keepUntil`. `visit` sees the model after each step.
 */
export function kalmanFilter(
  y: Float64Array,
  model: StateSpace,
  keepUntil: number,
  visit?: (step: number) => void,
) {
  const { observation, state, variance, predictedVariance } = model;
  const size = state.length;
  const predict = predictor(model);
  const [predictions, variances, gain] = [
    new Float64Array(y.length),
    new Float64Array(y.length),
    new Float64Array(size),
  ];
  for (let t = 0; t < y.length; t++) {
    predict(t > keepUntil);
    gain.fill(0);
    let expected = 0;
    let spread = model.observationNoise;
    for (let j = 0; j < size; j++) {
      if (observation[j] === 0) continue;
      expected += observation[j] * state[j];
      for (let i = 0; i < size; i++) gain[i] += predictedVariance[i + j * size] * observation[j];
    }
    for (let j = 0; j < size; j++) spread += observation[j] * gain[j];
    predictions[t] = expected;
    variances[t] = spread;
    if (Number.isNaN(y[t])) variance.set(predictedVariance);
    else
      for (let j = 0; j < size; j++) {
        const share = gain[j] / spread;
        state[j] += share * (y[t] - expected);
        for (let i = 0, at = j * size; i < size; i++, at++)
          variance[at] = predictedVariance[at] - gain[i] * share;
      }
    visit?.(t);
  }
  return { predictions, variances };
}
