// Each sampler fills `into` with positions counted from 1.
import type { RandomStream } from "./stream.ts";

type Positions = Int32Array | Float64Array;

export function sampleWithReplacement(stream: RandomStream, population: number, into: Positions): void {
  stream.fillIndices(into, population, 0);
}

/** A partial Fisher-Yates shuffle, in which the last item fills each gap. */
export function sampleWithoutReplacement(stream: RandomStream, population: number, into: Positions): void {
  stream.fillIndices(into, population, 1);
  if (population > 64 * into.length) {
    const moved = new Map<number, number>();
    for (let i = 0, left = population; i < into.length; i++, left--) {
      const chosen = into[i];
      into[i] = moved.get(chosen) ?? chosen;
      moved.set(chosen, moved.get(left) ?? left);
    }
    return;
  }
  // A small plain array is much cheaper to make than a typed one.
  const items = population < 1000 ? new Array<number>(population) : new Int32Array(population);
  for (let i = 0; i < population; i++) items[i] = i + 1;
  for (let i = 0, left = population; i < into.length; i++) {
    const chosen = into[i] - 1;
    into[i] = items[chosen];
    items[chosen] = items[--left];
  }
}

/** Draws again whenever an item repeats, as GNU R does for a small share of a huge population. */
export function sampleByRejectingRepeats(stream: RandomStream, population: number, into: Positions): void {
  const seen = new Set<number>();
  while (seen.size < into.length) {
    const chosen = stream.index(population) + 1;
    into[seen.size] = chosen;
    seen.add(chosen);
  }
}

/**
 * Sorts `chances` into descending order and returns the positions they came from. It has to be heapsort
 * (Williams, 1964): the order in which that leaves equal chances decides which item a draw selects.
 */
function sortDescending(chances: number[]): number[] {
  const items = chances.map((_, index) => index + 1);
  const sink = (chance: number, item: number, from: number, size: number) => {
    let hole = from;
    for (let child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
      if (child + 1 < size && chances[child] > chances[child + 1]) child++;
      if (chance <= chances[child]) break;
      chances[hole] = chances[child];
      items[hole] = items[child];
      hole = child;
    }
    chances[hole] = chance;
    items[hole] = item;
  };
  for (let root = (chances.length >> 1) - 1; root >= 0; root--)
    sink(chances[root], items[root], root, chances.length);
  for (let last = chances.length - 1; last > 0; last--) {
    const chance = chances[last];
    const item = items[last];
    chances[last] = chances[0];
    items[last] = items[0];
    sink(chance, item, 0, last);
  }
  return items;
}

function normalised(weights: Float64Array): number[] {
  let total = 0;
  for (let i = 0; i < weights.length; i++) total += weights[i];
  const chances: number[] = [];
  for (let i = 0; i < weights.length; i++) chances.push(weights[i] / total);
  return chances;
}

/** Walker's alias method, set up as in Ripley, "Stochastic Simulation", 1987. */
function sampleByAlias(stream: RandomStream, chances: number[], into: Positions): void {
  const size = chances.length;
  const cutoffs = chances.map((chance) => chance * size);
  const aliases = new Int32Array(size);
  // Underfull cells queue from the front and overfull ones from the back, so a drained one joins the front.
  const queue = new Int32Array(size);
  let donor = size;
  for (let cell = 0, underfull = 0; cell < size; cell++)
    queue[cutoffs[cell] < 1 ? underfull++ : --donor] = cell;
  for (let next = 0; next < size - 1 && donor > 0 && donor < size; next++) {
    aliases[queue[next]] = queue[donor];
    cutoffs[queue[donor]] += cutoffs[queue[next]] - 1;
    if (cutoffs[queue[donor]] < 1) donor++;
  }
  for (let i = 0; i < into.length; i++) {
    const position =
      stream.indexMethod === "Rounding" ? stream.uniform() * size : stream.index(size) + stream.uniform();
    const cell = Math.floor(position);
    into[i] = (position < cutoffs[cell] + cell ? cell : aliases[cell]) + 1;
  }
}

/** GNU R changes to the alias method when more items than this have a fair chance. */
const ALIAS_THRESHOLD = 200;

/** Weights are finite, not negative and not all zero. */
export function sampleWeightedWithReplacement(
  stream: RandomStream,
  weights: Float64Array,
  into: Positions,
): void {
  const chances = normalised(weights);
  const size = chances.length;
  if (size > ALIAS_THRESHOLD && chances.filter((chance) => size * chance > 0.1).length > ALIAS_THRESHOLD) {
    sampleByAlias(stream, chances, into);
    return;
  }
  const items = sortDescending(chances);
  for (let i = 1; i < size; i++) chances[i] += chances[i - 1];
  for (let i = 0; i < into.length; i++) {
    const u = stream.uniform();
    let chosen = 0;
    while (chosen < size - 1 && u > chances[chosen]) chosen++;
    into[i] = items[chosen];
  }
}

/** At least as many weights are positive as there are positions to fill. */
export function sampleWeightedWithoutReplacement(
  stream: RandomStream,
  weights: Float64Array,
  into: Positions,
): void {
  const chances = normalised(weights);
  const items = sortDescending(chances);
  let remaining = 1;
  for (let i = 0; i < into.length; i++) {
    const target = remaining * stream.uniform();
    let chosen = 0;
    for (let total = chances[0]; chosen < chances.length - 1 && target > total; ) total += chances[++chosen];
    into[i] = items.splice(chosen, 1)[0];
    remaining -= chances.splice(chosen, 1)[0];
  }
}
