import type { Estimate } from "./kronrod.ts";

const LONGEST_TABLE = 50;

function indistinct(left: number, right: number): boolean {
  return Math.abs(left - right) <= Math.max(Math.abs(left), Math.abs(right)) * Number.EPSILON;
}

/** The limit of a sequence by Wynn's epsilon algorithm (1956), keeping only the table's lower diagonals. */
export class EpsilonTable {
  private readonly recentLimits: number[] = [];

  constructor(private diagonals: number[]) {}

  /** Whether the table had to be cut back so far that it is of no more use. */
  get exhausted(): boolean {
    return this.diagonals.length === 1;
  }

  extend(term: number): Estimate {
    const table = this.diagonals;
    const length = table.push(term);
    let kept = length === LONGEST_TABLE ? length - 1 : length;
    let best = { value: term, error: Number.MAX_VALUE };
    for (let at = length - 1, south = term, west = Number.MAX_VALUE; at >= 2; at -= 2) {
      const [north, centre] = [table[at - 2], table[at - 1]];
      const spread = Math.abs(south - centre) + Math.abs(centre - north);
      if (indistinct(south, centre) && indistinct(centre, north)) return withFloor(south, spread);
      const correction = 1 / (centre - west) + 1 / (south - centre) - 1 / (centre - north);
      const degenerate = indistinct(centre, west) || indistinct(south, centre) || indistinct(centre, north);
      west = north;
      table[at] = south;
      if (degenerate || Math.abs(correction * centre) <= 1e-4) {
        kept = length - at;
        break;
      }
      const east = centre + 1 / correction;
      const error = spread + Math.abs(east - south);
      if (error <= best.error) best = { value: east, error };
      south = east;
      if (at < 4) table[at - 2] = south;
    }
    this.diagonals = table.slice(length - kept);
    const recent = this.recentLimits;
    const error =
      recent.length < 3
        ? Number.MAX_VALUE
        : recent.slice(-3).reduce((total, limit) => total + Math.abs(best.value - limit), 0);
    recent.push(best.value);
    return withFloor(best.value, error);
  }
}

function withFloor(value: number, error: number): Estimate {
  return { value, error: Math.max(error, 5 * Number.EPSILON * Math.abs(value)) };
}
