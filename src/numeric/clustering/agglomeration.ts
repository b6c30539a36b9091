/** Hierarchical clustering with a list of nearest neighbours (Murtagh 1985). */
import { identityOrder } from "../linear/dense.ts";

/** The distance from a third cluster to the union of two, from their distances and then their sizes. */
type Linkage = (
  toFirst: number,
  toSecond: number,
  between: number,
  first: number,
  second: number,
  third: number,
) => number;

/** The formulas of Lance and Williams (1967). */
const LINKAGES = {
  complete: (toFirst, toSecond) => Math.max(toFirst, toSecond),
  single: (toFirst, toSecond) => Math.min(toFirst, toSecond),
  average: (toFirst, toSecond, _between, first, second) =>
    (first * toFirst + second * toSecond) / (first + second),
  mcquitty: (toFirst, toSecond) => (toFirst + toSecond) / 2,
  median: (toFirst, toSecond, between) => (toFirst + toSecond - between / 2) / 2,
  centroid: (toFirst, toSecond, between, first, second) =>
    (first * toFirst + second * toSecond - (first * second * between) / (first + second)) / (first + second),
  ward: (toFirst, toSecond, between, first, second, third) =>
    ((first + third) * toFirst + (second + third) * toSecond - third * between) / (first + second + third),
} satisfies Record<string, Linkage>;

export type Method = keyof typeof LINKAGES;

/**
 * Under these a union can come to tie with a nearer neighbour, so the time of a search decides what it finds.
 */
const EAGER_METHODS: readonly Method[] = ["single", "median", "centroid"];
const UNKNOWN = -1;

/**
 * The clusters that remain. Each keeps the place of its first leaf, and looks for neighbours only after it.
 */
class Clusters {
  /** `offsets[i] + j` is where the distance from i to a later j lies. */
  private readonly offsets: Int32Array;
  private remaining: Int32Array;
  readonly neighbours: Int32Array;
  /** Only a lower bound while the neighbour is unknown (Müllner 2011). */
  readonly nearness: Float64Array;

  constructor(
    private readonly distances: Float64Array,
    private readonly sizes: Float64Array,
  ) {
    const count = sizes.length;
    this.remaining = identityOrder(count);
    this.offsets = this.remaining.map((i) => i * count - ((i + 1) * (i + 2)) / 2);
    this.neighbours = new Int32Array(count).fill(UNKNOWN);
    this.nearness = new Float64Array(count);
    this.findUnknownNeighbours();
  }

  findUnknownNeighbours(): void {
    const { remaining, neighbours } = this;
    for (let at = 0; at < remaining.length; at++)
      if (neighbours[remaining[at]] === UNKNOWN) this.findNeighbour(at);
  }

  private findNeighbour(position: number): void {
    const { distances, remaining } = this;
    const cluster = remaining[position];
    const offset = this.offsets[cluster];
    let least = Infinity;
    let neighbour = cluster;
    for (let at = position + 1; at < remaining.length; at++) {
      if (!(distances[offset + remaining[at]] < least)) continue;
      neighbour = remaining[at];
      least = distances[offset + neighbour];
    }
    this.neighbours[cluster] = neighbour;
    this.nearness[cluster] = least;
  }

  /** The first cluster of the closest pair. */
  closest(): number {
    const { remaining, nearness, neighbours } = this;
    let best = remaining[0];
    let least = Infinity;
    for (let at = 0; at < remaining.length; at++) {
      const cluster = remaining[at];
      if (nearness[cluster] < least && neighbours[cluster] === UNKNOWN) this.findNeighbour(at);
      if (!(nearness[cluster] < least)) continue;
      best = cluster;
      least = nearness[cluster];
    }
    return best;
  }

  merge(kept: number, absorbed: number, link: Linkage): void {
    const { distances, sizes, offsets, neighbours, nearness } = this;
    const gap = this.remaining.indexOf(absorbed);
    const remaining = this.remaining.copyWithin(gap, gap + 1).subarray(0, -1);
    const between = nearness[kept];
    for (let at = 0; at < remaining.length; at++) {
      const other = remaining[at];
      if (other === kept) continue;
      const cell = other < kept ? offsets[other] + kept : offsets[kept] + other;
      const toAbsorbed = distances[other < absorbed ? offsets[other] + absorbed : offsets[absorbed] + other];
      distances[cell] = link(
        distances[cell],
        toAbsorbed,
        between,
        sizes[kept],
        sizes[absorbed],
        sizes[other],
      );
      if (other < kept && distances[cell] < nearness[other]) {
        neighbours[other] = kept;
        nearness[other] = distances[cell];
      } else if (neighbours[other] === kept || neighbours[other] === absorbed) neighbours[other] = UNKNOWN;
    }
    sizes[kept] += sizes[absorbed];
    this.remaining = remaining;
    this.findNeighbour(remaining.indexOf(kept));
  }
}

/**
 * Overwrites its arrays. In `merges` (two columns), leaves are negative and earlier merges positive, from 1.
 */
export function agglomerate(distances: Float64Array, sizes: Float64Array, method: Method) {
  const steps = sizes.length - 1;
  const clusters = new Clusters(distances, sizes);
  const labels = Int32Array.from(sizes, (_, i) => -i - 1);
  const [merges, heights] = [new Int32Array(2 * steps), new Float64Array(steps)];
  for (let step = 0; step < steps; step++) {
    const kept = clusters.closest();
    const absorbed = clusters.neighbours[kept];
    const [one, other] = [labels[kept], labels[absorbed]];
    [merges[step], merges[step + steps]] = one > 0 && other < one ? [other, one] : [one, other];
    heights[step] = clusters.nearness[kept];
    labels[kept] = step + 1;
    clusters.merge(kept, absorbed, LINKAGES[method]);
    if (EAGER_METHODS.includes(method)) clusters.findUnknownNeighbours();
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
