import { cumulativeSum } from "../summation.ts";

/**
 * The distribution function, from 0, of the number of inversions in a random permutation. Each new item adds
 * from none to as many as there are items before it, with equal chances.
 */
export function inversionsAtMost(size: number): Float64Array {
  const masses = new Float64Array((size * (size - 1)) / 2 + 1);
  const totals = new Float64Array(masses.length).fill(1);
  for (let item = 2; item <= size; item++) {
    const most = (item * (item - 1)) / 2;
    for (let count = 0; count <= most; count++)
      masses[count] = (totals[count] - (count >= item ? totals[count - item] : 0)) / item;
    cumulativeSum(masses, totals);
  }
  return totals;
}
