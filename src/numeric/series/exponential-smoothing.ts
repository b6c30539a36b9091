/** The recursions of Holt (1957) and Winters (1960), with the damped trend of Gardner and McKenzie (1985). */

export interface Smoothing {
  alpha: number;
  beta: number;
  gamma: number;
  damping: number;
  multiplicative: boolean;
}

/** Each state has the starting values first, then one value for each observation. */
export function holtWinters(
  x: Float64Array,
  smoothing: Smoothing,
  firstLevel: number,
  firstTrend: number,
  firstSeasons: Float64Array,
) {
  const { alpha, beta, gamma, damping, multiplicative } = smoothing;
  const period = firstSeasons.length;
  const [level, trend] = [new Float64Array(x.length + 1), new Float64Array(x.length + 1)];
  const [season, fitted] = [new Float64Array(x.length + period), new Float64Array(x.length)];
  [level[0], trend[0]] = [firstLevel, firstTrend];
  season.set(firstSeasons);
  let squaredError = 0;
  for (let t = 0; t < x.length; t++) {
    const base = level[t] + damping * trend[t];
    fitted[t] = multiplicative ? base * season[t] : base + season[t];
    squaredError += (x[t] - fitted[t]) * (x[t] - fitted[t]);
    level[t + 1] = alpha * (multiplicative ? x[t] / season[t] : x[t] - season[t]) + (1 - alpha) * base;
    trend[t + 1] = beta * (level[t + 1] - level[t]) + (1 - beta) * damping * trend[t];
    season[t + period] =
      gamma * (multiplicative ? x[t] / level[t + 1] : x[t] - level[t + 1]) + (1 - gamma) * season[t];
  }
  return { level, trend, season, fitted, squaredError };
}
