/** Covers a range with about `count` equal intervals whose length is 1, 2 or 5 times a power of ten. */

export interface IntervalRequest {
  readonly count: number;
  readonly fewest: number;
  /** What the scale of a range with no width is multiplied by. */
  readonly shrink: number;
  /** How much a longer unit is preferred, and how much 5 is preferred to 2. */
  readonly bias: number;
  readonly biasToFive: number;
  /** 1 widens the range by one rounding error unless it has no width; 2 always does. */
  readonly widening: number;
  /** The shortest interval, as a fraction of the smallest normal number. */
  readonly leastUnit?: number;
}

const SMALLEST = 2 ** -1022;
const TOLERANCE = 1e-10;

function roundUnit(ideal: number, { bias, biasToFive }: IntervalRequest): number {
  const power = Number(`1e${Math.floor(Math.log10(ideal))}`);
  let unit = power;
  for (const multiple of [2, 5, 10]) {
    if (multiple * power - ideal < (multiple === 5 ? biasToFive : bias) * (ideal - unit))
      unit = multiple * power;
  }
  return unit;
}

/** The breaks are `unit` times the whole numbers from `first` to `last`. */
export function roundIntervals(low: number, high: number, request: IntervalRequest) {
  const { count, fewest, shrink, bias, biasToFive, widening, leastUnit = 2 ** -20 } = request;
  const scale = Math.max(Math.abs(low), Math.abs(high));
  const slack = 1 + (biasToFive >= 1.5 * bias + 0.5 ? 1 / (1 + bias) : 1.5 / (1 + biasToFive));
  const parts = Math.max(1, count);
  const isPoint = scale === 0 || high - low < scale * (slack * parts * Number.EPSILON * 3);
  const spread = Number.isFinite(high - low) ? (high - low) / parts : high / parts - low / parts;
  const ideal = isPoint
    ? ((scale > 10 ? 9 + scale / 10 : scale || 1) * shrink) / Math.max(1, fewest)
    : spread;
  const unit = roundUnit(Math.min(Math.max(ideal, SMALLEST * leastUnit), Number.MAX_VALUE / 1.25), request);
  const margin = widening > (isPoint ? 1 : 0) ? scale * Number.EPSILON : 0;
  let first = Math.floor(low / unit + 1e-7);
  let last = Math.ceil(high / unit - 1e-7);
  if (first * unit > low - margin + TOLERANCE * unit) first--;
  if (last * unit < high + margin - TOLERANCE * unit) last++;
  const lacking = Math.max(0, fewest - (last - first));
  const below =
    low === 0 && first === 0 && high !== 0 ? 0 : (first >= 0 ? Math.ceil : Math.floor)(lacking / 2);
  return { unit, first: first - below, last: last + lacking - below };
}
