import { normalIntegral } from "../special/normal-integral.ts";
import { Tail } from "../special/tail.ts";
import { sum } from "../summation.ts";

/**
 * How many permutations of `size` items have each sum of squared displacements. Items are placed in turn,
 * so the counts depend only on the set of places taken.
 */
function squaredDisplacementCounts(size: number): Float64Array {
  const length = (size * (size * size - 1)) / 3 + 1;
  const counts = new Float64Array(length << size);
  counts[0] = 1;
  for (let taken = 0; taken < 2 ** size; taken++) {
    const item = taken.toString(2).replaceAll("0", "").length;
    for (let place = 0; place < size; place++) {
      if (taken & (1 << place)) continue;
      const cost = (item - place) ** 2;
      const target = (taken | (1 << place)) * length + cost;
      for (let total = 0; total + cost < length; total++)
        counts[target + total] += counts[taken * length + total];
    }
  }
  return counts.slice(-length);
}

const LARGEST_COUNTED = 9;

/** A row for each power of `1 / size`, and a column for each odd power of the standardised statistic. */
const EDGEWORTH_TERMS = [
  [0.2274, -0.0758],
  [0.2531, 0.1033, -0.0879, 0.0072],
  [0.1745, 0.3932, -0.0151, -0.0831, 0.0131, -0.00046],
];

/** The chance of so large a statistic: counted, or by the series of Best and Roberts (AS 89, 1975). */
export function spearmanUpperTail(statistic: number, size: number): number {
  if (statistic <= 0) return 1;
  if (size <= LARGEST_COUNTED) {
    const counts = squaredDisplacementCounts(size);
    return sum(counts.subarray(statistic)) / sum(counts);
  }
  const x = ((6 * (statistic - 1)) / (size * (size * size - 1)) - 1) * Math.sqrt(size - 1);
  const oddPolynomial = (terms: number[]) => x * terms.reduceRight((total, term) => total * x * x + term);
  const series = EDGEWORTH_TERMS.reduceRight((total, terms) => (total + oddPolynomial(terms)) / size, 0);
  return Math.max(0, Math.min(1, series / Math.exp((x * x) / 2) + normalIntegral(x, Tail.UPPER)));
}
