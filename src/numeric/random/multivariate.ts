import { Extended } from "../extended.ts";
import { extendedSum } from "../summation.ts";
import { binomialSampler } from "./binomial.ts";
import type { RandomStream } from "./stream.ts";

/** Spreads `size` trials over the cells by conditional binomials. The chances sum to 1. */
export function drawMultinomial(
  stream: RandomStream,
  size: number,
  chances: Float64Array,
  into: Int32Array,
): void {
  const remaining = extendedSum(chances);
  let left = size;
  into.fill(0);
  for (let cell = 0; cell < chances.length - 1 && left > 0; cell++) {
    if (chances[cell] === 0) continue;
    const share = new Extended(chances[cell]).divide(remaining.high, remaining.low).high;
    into[cell] = share > 0 && share < 1 ? binomialSampler(left, share)(stream) : left;
    left -= into[cell];
    remaining.add(-chances[cell]);
  }
  into[chances.length - 1] = left;
}

/** A hypergeometric count, by inversion that alternates outwards from the mean. */
function drawCell(
  stream: RandomStream,
  row: number,
  column: number,
  total: number,
  logFactorials: Float64Array,
): number {
  const neither = total - row - column;
  const start = Math.floor(row * (column / total) + 0.5);
  const logMargins =
    logFactorials[row] + logFactorials[total - row] + logFactorials[column] + logFactorials[total - column];
  const logCells =
    logFactorials[start] +
    logFactorials[row - start] +
    logFactorials[column - start] +
    logFactorials[neither + start];
  const startMass = Math.exp(logMargins - logFactorials[total] - logCells);
  for (let target = stream.uniform(); ; ) {
    let covered = startMass;
    if (covered >= target) return start;
    for (
      let up = start, down = start, upMass = startMass, downMass = startMass;
      upMass + downMass > 0;
      up++, down--
    ) {
      upMass *= ((column - up) * (row - up)) / ((up + 1) * (neither + up + 1));
      covered += upMass;
      if (covered >= target) return up + 1;
      downMass *= (down * (neither + down)) / ((column - down + 1) * (row - down + 1));
      covered += downMass;
      if (covered >= target) return down - 1;
    }
    target = covered * stream.uniform();
  }
}

/** `log(k!)` for k from 0 to `largest`. */
export function logFactorialTable(largest: number): Float64Array {
  const table = new Float64Array(largest + 1);
  for (let k = 2; k <= largest; k++) table[k] = table[k - 1] + Math.log(k);
  return table;
}

/** Fills a column-major table that has the given margins (Patefield, Algorithm AS 159, 1981). */
export function contingencyTableSampler(
  rowTotals: Int32Array,
  columnTotals: Int32Array,
): (stream: RandomStream, into: Int32Array) => void {
  const rows = rowTotals.length;
  const lastColumn = columnTotals.length - 1;
  const grandTotal = rowTotals.reduce((total, count) => total + count, 0);
  const logFactorials = logFactorialTable(grandTotal);
  const unplaced = new Int32Array(columnTotals.length);
  return (stream, into) => {
    unplaced.set(columnTotals);
    for (let row = 0, below = grandTotal; row < rows - 1; below -= rowTotals[row++]) {
      let left = rowTotals[row];
      for (let column = 0, pool = below; column <= lastColumn; column++) {
        const count =
          column === lastColumn || pool === 0
            ? left
            : drawCell(stream, left, unplaced[column], pool, logFactorials);
        into[row + column * rows] = count;
        pool -= unplaced[column];
        unplaced[column] -= count;
        left -= count;
      }
    }
    for (let column = 0; column <= lastColumn; column++) into[rows - 1 + column * rows] = unplaced[column];
  };
}
