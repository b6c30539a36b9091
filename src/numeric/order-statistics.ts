/**
 * Moves the values below `pivot`, or else those not above it, to the front of a range, and returns where they
 * end. This is Lomuto's scheme, which needs no branch on comparisons that are as good as random.
 */
function partition(
  values: Float64Array,
  start: number,
  end: number,
  pivot: number,
  takesEqual: number,
): number {
  let boundary = start;
  for (let index = start; index < end; index++) {
    const value = values[index];
    values[index] = values[boundary];
    values[boundary] = value;
    boundary += +(value < pivot) | (+(value === pivot) & takesEqual);
  }
  return boundary;
}

function middleOfThree(first: number, second: number, third: number): number {
  return Math.max(Math.min(first, second), Math.min(Math.max(first, second), third));
}

/**
 * Moves the value of the given rank (from 0) into place, with none larger before it and none smaller
 * after it (Hoare, "Algorithm 65: Find", 1961). There must be no NaN. Values before `from` are left alone.
 */
export function select(values: Float64Array, rank: number, from = 0): number {
  let start = from;
  let end = values.length;
  for (let rounds = 0; end - start > 1; rounds++) {
    // Input that keeps defeating the pivot would take quadratic time.
    if (rounds > 100) return values.subarray(start, end).sort()[rank - start];
    const quarter = (end - start) >>> 2;
    const pivot = middleOfThree(
      values[start + quarter],
      values[(start + end) >>> 1],
      values[end - 1 - quarter],
    );
    const below = partition(values, start, end, pivot, 0);
    if (rank < below) end = below;
    else if (below > start) start = below;
    else {
      // The pivot is the least, so setting its equals aside is the only way on.
      start = partition(values, start, end, pivot, 1);
      if (rank < start) break;
    }
  }
  return values[rank];
}

/** The smallest value from `from` on. */
function smallestFrom(values: Float64Array, from: number): number {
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
