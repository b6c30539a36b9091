/** Innovations state space models: Hyndman, Koehler, Ord and Snyder (2008), chapters 2, 5 and 10. */

export type Component = "N" | "A" | "M";

export interface InnovationsForm {
  error: Component;
  trend: Component;
  season: Component;
  /** 1 without a season. */
  period: number;
}

export interface Rates {
  alpha: number;
  /** The share of a change in level that reaches the trend: the book's beta divided by alpha. */
  growth: number;
  gamma: number;
  phi: number;
}

export interface InnovationsRecord {
  fitted: Float64Array;
  errors: Float64Array;
  /** One state after another, from the initial one on. */
  states: number[];
}

/**
 * Runs the model from `state`: level, trend if any, then the seasons from the latest back. A missing
 * observation is taken to be as forecast. With `shocks` the series is made from those errors instead of being
 * read.
 */
export function runInnovations(
  series: Float64Array,
  form: InnovationsForm,
  { alpha, growth, gamma, phi }: Rates,
  state: Float64Array,
  record?: InnovationsRecord,
  shocks = false,
) {
  const [hasTrend, hasSeason] = [form.trend !== "N", form.season !== "N"];
  const [relative, compound, scaled] = [form.error === "M", form.trend === "M", form.season === "M"];
  const seasons = hasSeason ? Array.from(state.subarray(hasTrend ? 2 : 1)) : [0];
  let level = state[0];
  let slope = hasTrend ? state[1] : 0;
  let place = seasons.length - 1;
  let squares = 0;
  let absolutes = 0;
  let rawSquares = 0;
  let logScale = 0;
  let count = 0;
  record?.states.push(...state);
  for (let t = 0; t < series.length; t++) {
    const damped = compound ? slope ** phi : phi * slope;
    const base = compound ? level * damped : level + damped;
    const season = seasons[place];
    const fitted = scaled ? base * season : base + season;
    const given = shocks ? fitted + series[t] * (relative ? fitted : 1) : series[t];
    const observed = Number.isNaN(given) ? fitted : given;
    const error = relative ? (observed - fitted) / fitted : observed - fitted;
    const next = base + alpha * ((scaled ? observed / season : observed - season) - base);
    if (hasTrend) slope = damped + growth * ((compound ? next / level : next - level) - damped);
    if (hasSeason) seasons[place] = season + gamma * ((scaled ? observed / base : observed - base) - season);
    level = next;
    if (!Number.isNaN(given)) count++;
    squares += error * error;
    absolutes += Math.abs(error);
    rawSquares += (observed - fitted) * (observed - fitted);
    if (relative && !Number.isNaN(given)) logScale += Math.log(Math.abs(fitted));
    if (record) {
      [record.fitted[t], record.errors[t]] = [fitted, error];
      record.states.push(level);
      if (hasTrend) record.states.push(slope);
      if (hasSeason) record.states.push(...seasons.slice(place), ...seasons.slice(0, place));
    }
    place = (place === 0 ? seasons.length : place) - 1;
  }
  return {
    lik: Math.max(count * Math.log(squares) + 2 * logScale, -1e10),
    mse: rawSquares / count,
    sigma: squares / count,
    mae: absolutes / count,
  };
}

/** The test of Schur and Cohn, for a monic polynomial given from its constant term up. */
function hasRootsInsideUnitCircle(coefficients: number[]): boolean {
  for (let degree = coefficients.length - 1; degree > 0; degree--) {
    const reflection = coefficients[0] / coefficients[degree];
    if (!(Math.abs(reflection) < 1)) return false;
    for (let low = 0, high = degree; low <= high; low++, high--) {
      const lower = coefficients[low];
      coefficients[low] -= reflection * coefficients[high];
      if (low < high) coefficients[high] -= reflection * lower;
    }
    coefficients.shift();
  }
  return true;
}

/** Whether the distant past has a vanishing effect on forecasts. */
export function isForecastable(
  alpha: number,
  beta: number,
  gamma: number,
  phi: number,
  period: number,
): boolean {
  if (phi < 0 || phi > 1 + 1e-8) return false;
  if (period === 1)
    return Math.abs(alpha - 1) <= 1 / phi && beta >= alpha * (phi - 1) && beta <= (1 + phi) * (2 - alpha);
  if (gamma < Math.max(1 - 1 / phi - alpha, 0) || gamma > 1 + 1 / phi - alpha) return false;
  if (alpha < 1 - 1 / phi - (gamma * (1 - period + phi + phi * period)) / (2 * phi * period)) return false;
  if (beta < -(1 - phi) * (gamma / period + alpha)) return false;
  // Without a trend, one root is exactly 1 and is divided out.
  if (beta === 0 && phi === 1)
    return hasRootsInsideUnitCircle([alpha + gamma - 1, ...Array(period - 1).fill(alpha), 1]);
  const middle = alpha + beta - alpha * phi;
  const inner = Array(period - 2).fill(middle);
  return hasRootsInsideUnitCircle([
    phi * (1 - alpha - gamma),
    middle + gamma - 1,
    ...inner,
    alpha + beta - phi,
    1,
  ]);
}
