/** Hierarchical clustering with a list of nearest neighbours (Murtagh 1985). */

/** The distance from a third cluster to the union of two, by the formulas of Lance and Williams (1967). */
function linked(
  method: string,
  toFirst: number,
  toSecond: number,
  between: number,
  first: number,
  second: number,
  third: number,
): number {
  switch (method) {
    case "complete":
      return Math.max(toFirst, toSecond);
    case "single":
      return Math.min(toFirst, toSecond);
    case "average":
      return (first * toFirst + second * toSecond) / (first + second);
    case "mcquitty":
      return (toFirst + toSecond) / 2;
    case "median":
      return (toFirst + toSecond - between / 2) / 2;
    case "centroid":
      return (
        (first * toFirst + second * toSecond - (first * second * between) / (first + second)) /
        (first + second)
      );
    default:
      return (
        ((first + third) * toFirst + (second + third) * toSecond - third * between) / (first + second + third)
      );
  }
}

/** Overwrites its arrays. In `merges` (two columns), leaves are negative and earlier merges positive, from 1. */
export function agglomerate(distances: Float64Array, sizes: Float64Array, method: string) {
  const count = sizes.length;
  const offsets = Int32Array.from(sizes, (_, i) => i * count - ((i + 1) * (i + 2)) / 2);
  const labels = Int32Array.from(sizes, (_, i) => -i - 1);
  const [neighbours, nearness] = [new Int32Array(count), new Float64Array(count)];
  const findNeighbour = (i: number) => {
    let least = Infinity;
    for (let j = i + 1, at = offsets[i] + j; j < count; j++, at++)
      if (distances[at] < least && labels[j] !== 0) {
        least = distances[at];
        neighbours[i] = j;
      }
    nearness[i] = least;
  };
  for (let i = 0; i < count; i++) findNeighbour(i);
  const [merges, heights] = [new Int32Array(2 * (count - 1)), new Float64Array(count - 1)];
  for (let step = 0; step < count - 1; step++) {
    let kept = 0;
    for (let i = 1; i < count; i++) if (nearness[i] < nearness[kept]) kept = i;
    const absorbed = neighbours[kept];
    const [one, other] = [labels[kept], labels[absorbed]];
    [merges[step], merges[step + count - 1]] = one > 0 && other < one ? [other, one] : [one, other];
    heights[step] = nearness[kept];
    [labels[kept], labels[absorbed], nearness[absorbed]] = [step + 1, 0, Infinity];
    for (let k = 0; k < count; k++) {
      if (labels[k] === 0 || k === kept) continue;
      const at = k < kept ? offsets[k] + kept : offsets[kept] + k;
      const toAbsorbed = distances[k < absorbed ? offsets[k] + absorbed : offsets[absorbed] + k];
      distances[at] = linked(
        method,
        distances[at],
        toAbsorbed,
        heights[step],
        sizes[kept],
        sizes[absorbed],
        sizes[k],
      );
      if (k < kept && distances[at] < nearness[k]) [neighbours[k], nearness[k]] = [kept, distances[at]];
    }
    sizes[kept] += sizes[absorbed];
    for (let k = 0; k < absorbed; k++)
      if (labels[k] !== 0 && (neighbours[k] === kept || neighbours[k] === absorbed)) findNeighbour(k);
  }
  return { merges, heights };
}

/** The leaves from left to right. */
export function leafOrder(merges: Int32Array): number[] {
  const steps = merges.length / 2;
  const order: number[] = [];
  const pending = [steps];
  for (let node = pending.pop(); node !== undefined; node = pending.pop())
    if (node < 0) order.push(-node);
    else pending.push(merges[node - 1 + steps], merges[node - 1]);
  return order;
}

/** Each leaf's group when the last merges are undone, numbered by first appearance. */
export function cutTree(merges: Int32Array, groups: number): Int32Array {
  const steps = merges.length / 2;
  const roots = Int32Array.from({ length: steps }, (_, step) => step + 1);
  const owners = Int32Array.from({ length: steps + 1 }, (_, leaf) => -leaf - 1);
  for (let step = steps - groups; step >= 0; step--)
    for (const child of [merges[step], merges[step + steps]])
      if (child < 0) owners[-child - 1] = roots[step];
      else roots[child - 1] = roots[step];
  const numbers = new Map<number, number>();
  return owners.map((owner) => numbers.get(owner) ?? numbers.set(owner, numbers.size + 1).size);
}
