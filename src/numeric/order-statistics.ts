/**
 * Moves the value of the given rank (from 0) into place, with none larger before it and none smaller
 * after it (Hoare, "Algorithm 65: Find", 1961). There must be no NaN. Values before `from` are left alone.
 */
export function select(values: Float64Array, rank: number, from = 0): number {
  let low = from;
  let high = values.length - 1;
  for (let rounds = 0; low < high; rounds++) {
    // Input that keeps defeating the pivot would take quadratic time.
    if (rounds > 100) return values.subarray(low, high + 1).sort()[rank - low];
    const first = values[low];
    const last = values[high];
    const pivot = Math.max(
      Math.min(first, last),
      Math.min(Math.max(first, last), values[(low + high) >>> 1]),
    );
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const moved = values[left];
      values[left++] = values[right];
      values[right--] = moved;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return values[rank];
}

/** The smallest value from `from` on. */
export function smallestFrom(values: Float64Array, from: number): number {
  let smallest = values[from];
  for (let i = from + 1; i < values.length; i++) if (values[i] < smallest) smallest = values[i];
  return smallest;
}

/** Reorders `values`, of which there is at least one. */
export function median(values: Float64Array): number {
  const rank = (values.length - 1) >> 1;
  const lower = select(values, rank);
  return values.length % 2 === 1 ? lower : lower / 2 + smallestFrom(values, rank + 1) / 2;
}

/** The plotting-position constants of the continuous types, 4 to 9. */
const PLOTTING_POSITIONS = [
  [0, 1],
  [0.5, 0.5],
  [0, 0],
  [1, 1],
  [1 / 3, 1 / 3],
  [3 / 8, 3 / 8],
];

export interface QuantileRule {
  readonly type: number;
  /** How far rounding may have moved a position off a whole rank. */
  readonly fuzz: number;
}

/**
 * Where a sample quantile lies: a rank from 1, which may be just outside the sample, and the share of the
 * way to the next (Hyndman and Fan, "Sample quantiles in statistical packages", 1996).
 */
function quantilePosition(
  size: number,
  p: number,
  { type, fuzz }: QuantileRule,
): [rank: number, share: number] {
  if (type > 3) {
    const [a, b] = PLOTTING_POSITIONS[type - 4];
    const position = a + p * (size + 1 - a - b);
    const rank = Math.floor(position + fuzz);
    return [rank, Math.abs(position - rank) < fuzz ? 0 : position - rank];
  }
  const position = size * p - (type === 3 ? 0.5 : 0);
  const rank = Math.floor(position * (1 + fuzz));
  if (type === 3) return [rank, position !== rank || Math.abs(rank % 2) === 1 ? 1 : 0];
  return [rank, position > rank ? 1 : type === 2 ? 0.5 : 0];
}

/** A function that gives sample quantiles of `values`, which it reorders, for about `count` probabilities. */
export function quantileFinder(
  values: Float64Array,
  rule: QuantileRule,
  count: number,
): (p: number) => number {
  const sorted = count > 12;
  if (sorted) values.sort();
  // Everything before this rank is already known to be no larger than the rest.
  let settled = 0;
  const ranked = (rank: number) => {
    const index = Math.min(Math.max(rank, 1), values.length) - 1;
    if (sorted) return values[index];
    const value = select(values, index, index >= settled ? settled : 0);
    settled = index;
    return value;
  };
  return (p) => {
    const [rank, share] = quantilePosition(values.length, p, rule);
    const lower = ranked(share === 1 ? rank + 1 : rank);
    if (share <= 0 || share === 1 || rank < 1 || rank >= values.length) return lower;
    const upper = sorted ? values[rank] : smallestFrom(values, rank);
    return upper === lower ? lower : (1 - share) * lower + share * upper;
  };
}
