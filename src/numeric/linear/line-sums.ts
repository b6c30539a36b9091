// The sums and means of a matrix's rows or columns, with the digits of GNU R's 80-bit accumulators.
import { Extended } from "../extended.ts";
import { Block } from "./block.ts";
import type { Dense } from "./dense.ts";
import { scaleVector } from "./vectors.ts";
import { kernels, reserve } from "./workspace.ts";

// A piece and its running sums stay in the cache.
const FEWEST_LINES = 256;
const MOST_LINES = 2048;
const PIECE_CELLS = 32768;

/** Divides each sum by `divisor`. A line with a cell that is huge or not finite gets NaN. */
export function sumLines(matrix: Dense, byRow: boolean, divisor: number, into: Float64Array): void {
  const length = byRow ? matrix.columns : matrix.rows;
  const width = Math.min(into.length, MOST_LINES, Math.max(FEWEST_LINES, Math.floor(PIECE_CELLS / length)));
  const reach = Math.min(length, Math.floor(PIECE_CELLS / width));
  const [cells, high, low] = reserve(width * reach, width, width);
  for (let first = 0; first < into.length; first += width) {
    const lines = Math.min(width, into.length - first);
    for (let level = 0; level < length; level += reach) {
      const depth = Math.min(reach, length - level);
      if (byRow) new Block(cells, lines, depth).load(matrix, first, level);
      else new Block(cells, depth, lines).load(matrix, level, first);
      kernels().addExtended(
        lines,
        depth,
        cells.address,
        byRow ? 1 : depth,
        byRow ? lines : 1,
        high.address,
        low.address,
      );
    }
    if ((divisor & (divisor - 1)) === 0) scaleVector(lines, 1 / divisor, high, 0);
    else divide(high, low, divisor);
    into.set(high.subarray(0, lines), first);
    high.fill(0);
    low.fill(0);
  }
}

function divide(high: Float64Array, low: Float64Array, divisor: number): void {
  const total = new Extended();
  for (let i = 0; i < high.length; i++) high[i] = total.set(high[i], low[i]).divide(divisor).high;
}
