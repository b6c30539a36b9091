// The null distributions of Wilcoxon's statistics, from their generating functions.
import { fromPlain } from "../special/saddle-point.ts";
import { cumulativeSum } from "../summation.ts";
import type { Distribution } from "./distribution.ts";
import { invertDiscrete } from "./inversion.ts";

/** Probabilities of the signed rank statistic: the product of `(1 + q^rank) / 2`. */
function signedRankMasses(size: number): Float64Array {
  const masses = new Float64Array(Math.floor((size * (size + 1)) / 4) + 1);
  // GNU R scales by exp(-size * log(2)), whose rounding decides how a p-value such as 1/64 prints.
  masses[0] = size < 1000 ? Math.exp(-size * Math.LN2) * 2 ** size : 1;
  for (let rank = 1; rank <= size; rank++) {
    for (let total = Math.min(masses.length - 1, (rank * (rank + 1)) / 2); total >= 0; total--) {
      masses[total] = (masses[total] + (total >= rank ? masses[total - rank] : 0)) / 2;
    }
  }
  return masses;
}

/**
 * Probabilities of the Mann-Whitney statistic: a Gaussian binomial coefficient, built factor by factor
 * (Harding, 1984). The subtractions are unstable in floating point, so the counts are exact integers.
 */
function rankSumMasses(first: number, second: number): Float64Array {
  const larger = Math.max(first, second);
  const counts = new Array<bigint>(Math.floor((first * second) / 2) + 1).fill(0n);
  counts[0] = 1n;
  let arrangements = 1n;
  for (let factor = 1; factor <= Math.min(first, second); factor++) {
    const top = Math.min(counts.length - 1, factor * larger);
    for (let total = top; total >= larger + factor; total--) counts[total] -= counts[total - larger - factor];
    for (let total = factor; total <= top; total++) counts[total] += counts[total - factor];
    arrangements = (arrangements * BigInt(larger + factor)) / BigInt(factor);
  }
  const excessBits = BigInt(Math.max(0, arrangements.toString(2).length - 1000));
  const total = Number(arrangements >> excessBits);
  return Float64Array.from(counts, (count) => Number(count >> excessBits) / total);
}

/** A distribution symmetric on 0 to `largest`, which remembers the table of its latest sample sizes. */
function tabulated(
  accepts: Distribution["accepts"],
  largestOf: (first: number, second: number) => number,
  lowerHalfOf: (first: number, second: number) => Float64Array,
): Distribution {
  let table: { first: number; second: number; masses: Float64Array; cumulative: Float64Array } | undefined;
  const largest = (first: number, second: number) => largestOf(Math.round(first), Math.round(second));
  function tableFor(first: number, second: number) {
    if (table?.first === first && table.second === second) return table;
    const masses = lowerHalfOf(Math.round(first), Math.round(second));
    const cumulative = new Float64Array(masses.length);
    cumulativeSum(masses, cumulative);
    table = { first, second, masses, cumulative };
    return table;
  }
  const family: Distribution = {
    discrete: true,
    accepts,
    support: (first, second) => [0, largest(first, second)],
    density(x, log, first, second) {
      const mirrored = Math.min(x, largest(first, second) - x);
      return fromPlain(mirrored < 0 ? 0 : tableFor(first, second).masses[mirrored], log);
    },
    probability(x, tail, first, second) {
      const mirrored = largest(first, second) - x - 1;
      if (mirrored < 0) return tail.atEnd;
      const { cumulative } = tableFor(first, second);
      return x <= mirrored ? tail.fromLower(cumulative[x]) : tail.fromUpper(cumulative[mirrored]);
    },
    quantile(p, tail, first, second) {
      const end = largest(first, second);
      return invertDiscrete(p, tail, (x) => family.probability(x, tail, first, second, 0), end / 2, 0, end);
    },
  };
  return family;
}

const isSampleSize = (size: number) => size >= 0.5 && size < Infinity;

export function createSignedRank(): Distribution {
  return tabulated(isSampleSize, (size) => (size * (size + 1)) / 2, signedRankMasses);
}

export function createRankSum(): Distribution {
  return tabulated(
    (first, second) => isSampleSize(first) && isSampleSize(second),
    (first, second) => first * second,
    rankSumMasses,
  );
}
