import { poissonTerm } from "../special/saddle-point.ts";

/**
 * The chance that the two-sided one-sample statistic is below `distance`: Durbin's matrix, as in
 * Marsaglia, Tsang and Wang, "Evaluating Kolmogorov's distribution", 2003, applied to a vector.
 */
export function kolmogorovProbability(distance: number, size: number): number {
  const centre = Math.floor(size * distance);
  const order = 2 * centre + 1;
  const slack = centre + 1 - size * distance;
  // Poisson weights in place of 1 / k! keep the vector from overflowing.
  const weights = Float64Array.from({ length: order + 1 }, (_, jump) => poissonTerm(jump, 1, false));
  const edgeLoss = weights.map((_, jump) => slack ** jump);
  let state = new Float64Array(order);
  state[centre] = 1;
  for (let step = 0; step < size; step++) {
    const previous = state;
    state = previous.map((_, row) => {
      let total = 0;
      for (let column = Math.max(0, row - 40); column <= Math.min(row + 1, order - 1); column++) {
        const jump = row - column + 1;
        const edges = Number(column === 0) + Number(row === order - 1);
        const overlap = edges === 2 ? Math.max(0, 2 * slack - 1) ** order : 0;
        total += weights[jump] * (1 - edges * edgeLoss[jump] + overlap) * previous[column];
      }
      return total;
    });
  }
  return state[centre] / poissonTerm(size, size, false);
}

export interface SmirnovDesign {
  readonly sizes: readonly [number, number];
  readonly twoSided: boolean;
  /** Whether the pooled sample's distribution function is looked at after so many values, given ties. */
  isStepEnd(count: number): boolean;
}

/**
 * The chance that the two-sample statistic reaches `distance`, or with `lower` that it does not, by
 * lattice paths (Schroeer and Trenkler, 1995; Viehmann, 2021).
 */
export function smirnovProbability(distance: number, design: SmirnovDesign, lower: boolean): number {
  const [first, second] = design.sizes;
  const bound = (0.5 + Math.floor(distance * first * second - 1e-7)) / (first * second);
  const chances = new Float64Array(second + 1);
  chances[0] = lower ? 1 : 0;
  for (let i = 0; i <= first; i++) {
    for (let j = i === 0 ? 1 : 0; j <= second; j++) {
      const gap = i / first - j / second;
      const reached = (design.twoSided ? Math.abs(gap) : gap) >= bound && design.isStepEnd(i + j);
      chances[j] = reached ? Number(!lower) : (i * chances[j] + (j > 0 ? j * chances[j - 1] : 0)) / (i + j);
    }
  }
  return chances[second];
}
