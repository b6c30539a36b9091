/**
 * How many permutations of `size` items have each sum of squared displacements. Items are placed in turn,
 * so the counts depend only on the set of places taken.
 */
export function squaredDisplacementCounts(size: number): Float64Array {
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
