// Mehta and Patel, "A network algorithm for performing Fisher's exact test in r x c contingency tables",
// 1983. A table is a path that fills one column at a time, and a node is the row totals still to place.
// A path's length is the sum of its cells' log factorials: the longer, the less probable.
import { logFactorialTable } from "../random/multivariate.ts";

/** Tables whose probabilities differ by less than this factor count as equally probable. */
const TOLERANCE = 1e-7;
const MOST_STEPS = 5e7;
const TOO_LARGE = "the table is too large for an exact test: use 'simulate.p.value = TRUE'";

interface NetworkNode {
  readonly column: number;
  readonly rows: readonly number[];
  /** The logarithm of the total weight, `exp(-length)`, of all ways on from here. */
  readonly logWeight: number;
  readonly shortest: number;
  readonly longest: number;
  /** The ways here that are still undecided: their probability, by their length in units of 1e-9. */
  readonly arrivals: Map<number, number>;
}

class Network {
  private readonly logFactorials: Float64Array;
  private readonly stages: Map<string, NetworkNode>[];
  private steps = 0;

  constructor(
    private readonly columns: readonly number[],
    private readonly poll: () => void,
  ) {
    this.logFactorials = logFactorialTable(columns.reduce((total, count) => total + count));
    this.stages = columns.map(() => new Map());
  }

  lengthOf(cells: readonly number[]): number {
    let length = 0;
    for (const count of cells) length += this.logFactorials[count];
    return length;
  }

  /** The probability of all paths that are at least `threshold` long. */
  tailProbability(rows: readonly number[], threshold: number): number {
    this.node(0, rows).arrivals.set(0, 1);
    let total = 0;
    for (const stage of this.stages.slice(0, -1)) {
      for (const node of stage.values()) total += this.advance(node, threshold);
      stage.clear();
    }
    return Math.min(total, 1);
  }

  /** Sends a node's arrivals along each edge. Returns the probability of those now sure to be long enough. */
  private advance(node: NetworkNode, threshold: number): number {
    const arrivals = [...node.arrivals].sort((first, second) => second[0] - first[0]);
    if (arrivals.length === 0) return 0;
    const cumulative = [0];
    for (const [, chance] of arrivals) cumulative.push(cumulative[cumulative.length - 1] + chance);
    let total = 0;
    this.forEachFilling(node.rows, this.columns[node.column], (rest, length) => {
      const next = this.node(node.column + 1, rest);
      const share = Math.exp(next.logWeight - length - node.logWeight);
      let sure = 0;
      for (let unsure = arrivals.length; sure < unsure; ) {
        const middle = (sure + unsure) >>> 1;
        if (arrivals[middle][0] / 1e9 + length + next.shortest >= threshold) sure = middle + 1;
        else unsure = middle;
      }
      total += share * cumulative[sure];
      for (
        let i = sure;
        i < arrivals.length && arrivals[i][0] / 1e9 + length + next.longest >= threshold;
        i++
      ) {
        const key = arrivals[i][0] + Math.round(length * 1e9);
        next.arrivals.set(key, (next.arrivals.get(key) ?? 0) + share * arrivals[i][1]);
        this.spend(4);
      }
    });
    return total;
  }

  private spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MOST_STEPS) throw new RangeError(TOO_LARGE);
    if (this.steps % 2 ** 20 < steps) this.poll();
  }

  private forEachFilling(
    rows: readonly number[],
    total: number,
    visit: (rest: number[], length: number) => void,
  ): void {
    const rest = [...rows];
    const fill = (row: number, left: number, room: number, length: number) => {
      if (row === rows.length) return visit(rest, length);
      const roomAfter = room - rows[row];
      for (let count = Math.max(0, left - roomAfter); count <= Math.min(left, rows[row]); count++) {
        rest[row] = rows[row] - count;
        this.spend(1);
        fill(row + 1, left - count, roomAfter, length + this.logFactorials[count]);
      }
    };
    fill(
      0,
      total,
      rows.reduce((room, count) => room + count),
      0,
    );
  }

  private node(column: number, unsortedRows: readonly number[]): NetworkNode {
    const rowLength = this.lengthOf(unsortedRows);
    if (column === this.columns.length - 1) {
      return {
        column,
        rows: unsortedRows,
        logWeight: -rowLength,
        shortest: rowLength,
        longest: rowLength,
        arrivals: new Map(),
      };
    }
    const rows = unsortedRows.toSorted((first, second) => first - second);
    const key = rows.join();
    const known = this.stages[column].get(key);
    if (known) return known;
    const columns = this.columns.slice(column);
    const logWeight =
      this.logFactorials[rows.reduce((total, count) => total + count)] - rowLength - this.lengthOf(columns);
    let [shortest, longest] = [Infinity, -Infinity];
    this.forEachFilling(rows, columns[0], (rest, length) => {
      const next = this.node(column + 1, rest);
      shortest = Math.min(shortest, length + next.shortest);
      longest = Math.max(longest, length + next.longest);
    });
    const node = { column, rows, logWeight, shortest, longest, arrivals: new Map() };
    this.stages[column].set(key, node);
    return node;
  }
}

/** The chance, given the margins, of a table no more probable than `cells`. `poll` may interrupt. */
export function fisherExactProbability(
  cells: number[],
  rowTotals: number[],
  columnTotals: number[],
  poll: () => void,
): number {
  const [rows, columns] = [rowTotals, columnTotals]
    .map((totals) => totals.filter((total) => total > 0).sort((first, second) => first - second))
    .sort((first, second) => first.length - second.length);
  if (rows.length < 2) return 1;
  const network = new Network(columns, poll);
  return network.tailProbability(rows, network.lengthOf(cells) - TOLERANCE);
}
