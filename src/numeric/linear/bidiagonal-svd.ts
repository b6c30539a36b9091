// Singular values of an upper bidiagonal matrix to high relative accuracy (Demmel and Kahan 1990).
// The choices of direction and shift are the paper's, since they decide the signs of the vectors.
import {
  type Dense,
  dense,
  identityOrder,
  NO_CONVERGENCE,
  scaleRange,
  selectColumns,
  UNIT_ROUNDOFF,
  withSign,
} from "./dense.ts";
import { givens, type Rotation, triangularPair } from "./rotations.ts";
import { rotateColumns } from "./vectors.ts";
import { reserve, type Scratch } from "./workspace.ts";

export interface Bidiagonal {
  diagonal: Float64Array;
  offDiagonal: Float64Array;
}

export interface SVD {
  values: Float64Array;
  left: Dense;
  right: Dense;
}

const TOLERANCE = 98.7 * UNIT_ROUNDOFF;
const SMALLEST_NORMAL = 2.2250738585072014e-308;

/** The vectors of one side, and the rotations that the current sweep owes them. */
class Side {
  private count = 0;

  constructor(
    readonly vectors: Scratch,
    private readonly rows: number,
    private readonly rotations: Scratch,
  ) {}

  record({ cosine, sine }: Rotation): void {
    this.rotations[2 * this.count] = cosine;
    this.rotations[2 * this.count++ + 1] = sine;
  }

  apply(first: number, direction: number): void {
    rotateColumns(this.vectors, this.rows, first, direction, this.count, this.rotations);
    this.count = 0;
  }
}

/** An unreduced block in the order of the chase: reversed, one sweep serves both directions. */
interface Chase extends Bidiagonal {
  left: Side;
  right: Side;
}

/** Overwrites `matrix`. Without vectors, `left` and `right` have no rows. */
export function bidiagonalSVD(matrix: Bidiagonal, withVectors: boolean): SVD {
  const { diagonal } = matrix;
  const size = diagonal.length;
  const rows = withVectors ? size : 0;
  const [left, right, leftRotations, rightRotations] = reserve(rows * size, rows * size, 2 * size, 2 * size);
  for (let i = 0; i < rows; i++) left[i + i * rows] = right[i + i * rows] = 1;
  diagonalize(matrix, new Side(left, rows, leftRotations), new Side(right, rows, rightRotations));
  // LAPACK moves a negative sign to the right vector, unless there is just one value.
  for (let j = 0; j < size; j++) if (diagonal[j] < 0) scaleRange(size > 1 ? right : left, j * rows, rows, -1);
  return inDecreasingOrder({
    values: diagonal.map(Math.abs),
    left: dense(rows, size, left),
    right: dense(rows, size, right),
  });
}

export function inDecreasingOrder({ values, left, right }: SVD): SVD {
  const order = identityOrder(values.length).sort((a, b) => values[b] - values[a] || a - b);
  return {
    values: Float64Array.from(order, (index) => values[index]),
    left: selectColumns(left, order),
    right: selectColumns(right, order),
  };
}

function diagonalize(matrix: Bidiagonal, left: Side, right: Side): void {
  const { diagonal, offDiagonal } = matrix;
  const size = diagonal.length;
  const threshold = Math.max(
    (TOLERANCE * smallestValueBound(matrix)) / Math.sqrt(size),
    6 * size * size * SMALLEST_NORMAL,
  );
  let previous = { top: size, bottom: -1, downwards: true };
  for (let bottom = size - 1, sweeps = 0; bottom > 0; ) {
    let top = bottom;
    while (top > 0 && Math.abs(offDiagonal[top - 1]) > threshold) top--;
    if (top > 0) offDiagonal[top - 1] = 0;
    if (bottom - top < 2) {
      if (bottom > top) solvePair(matrix, top, left, right);
      bottom = top - 1;
      continue;
    }
    if (sweeps++ > 60 * size) throw new RangeError(NO_CONVERGENCE);
    const isNewBlock = top > previous.bottom || bottom < previous.top;
    const downwards = isNewBlock ? Math.abs(diagonal[top]) >= Math.abs(diagonal[bottom]) : previous.downwards;
    const block = {
      diagonal: diagonal.subarray(top, bottom + 1),
      offDiagonal: offDiagonal.subarray(top, bottom),
      left: downwards ? left : right,
      right: downwards ? right : left,
    };
    if (!downwards) reverse(block);
    const swept = step(block, size);
    if (!downwards) reverse(block);
    for (const side of [left, right]) side.apply(downwards ? top : bottom, downwards ? 1 : -1);
    previous = swept ? { top, bottom, downwards } : { ...previous, downwards };
  }
}

function reverse({ diagonal, offDiagonal }: Bidiagonal): void {
  diagonal.reverse();
  offDiagonal.reverse();
}

function solvePair({ diagonal, offDiagonal }: Bidiagonal, top: number, left: Side, right: Side): void {
  const pair = triangularPair(diagonal[top], offDiagonal[top], diagonal[top + 1]);
  diagonal[top] = pair.larger;
  diagonal[top + 1] = pair.smaller;
  offDiagonal[top] = 0;
  left.record(pair.left);
  right.record(pair.right);
  left.apply(top, 1);
  right.apply(top, 1);
}

/** A lower bound on the smallest singular value, or -1 as soon as `splits` finds a negligible entry. */
function smallestValueBound(
  { diagonal, offDiagonal }: Bidiagonal,
  splits?: (i: number, bound: number) => boolean,
): number {
  let running = Math.abs(diagonal[0]);
  let smallest = running;
  for (let i = 0; i < diagonal.length - 1; i++) {
    if (splits?.(i, running)) return -1;
    if (running > 0) running = Math.abs(diagonal[i + 1]) * (running / (running + Math.abs(offDiagonal[i])));
    smallest = Math.min(smallest, running);
  }
  return smallest;
}

/** Splits the block at a negligible entry, or else sweeps it once and returns true. */
function step(block: Chase, size: number): boolean {
  const { diagonal, offDiagonal } = block;
  const last = diagonal.length - 1;
  const splits = (i: number, bound: number) => {
    if (Math.abs(offDiagonal[i]) <= TOLERANCE * bound) offDiagonal[i] = 0;
    return offDiagonal[i] === 0;
  };
  if (splits(last - 1, Math.abs(diagonal[last]))) return false;
  const smallest = smallestValueBound(block, splits);
  if (smallest < 0) return false;
  let largest = Math.abs(diagonal[last]);
  for (let i = 0; i < last; i++) largest = Math.max(largest, Math.abs(diagonal[i]), Math.abs(offDiagonal[i]));
  const shift = Math.abs(triangularPair(diagonal[last - 1], offDiagonal[last - 1], diagonal[last]).smaller);
  const shiftCostsAccuracy = size * (smallest / largest) <= 0.01;
  if (shiftCostsAccuracy || (shift / diagonal[0]) ** 2 < UNIT_ROUNDOFF) sweepWithoutShift(block);
  else sweepWithShift(block, shift);
  return true;
}

function sweepWithoutShift({ diagonal, offDiagonal, left, right }: Chase): void {
  const last = diagonal.length - 1;
  let byColumns = givens(1, 0);
  let byRows = byColumns;
  for (let i = 0; i < last; i++) {
    byColumns = givens(diagonal[i] * byColumns.cosine, offDiagonal[i]);
    if (i > 0) offDiagonal[i - 1] = byRows.sine * byColumns.radius;
    byRows = givens(byRows.cosine * byColumns.radius, diagonal[i + 1] * byColumns.sine);
    diagonal[i] = byRows.radius;
    right.record(byColumns);
    left.record(byRows);
  }
  const corner = diagonal[last] * byColumns.cosine;
  diagonal[last] = corner * byRows.cosine;
  offDiagonal[last - 1] = corner * byRows.sine;
}

function sweepWithShift({ diagonal, offDiagonal, left, right }: Chase, shift: number): void {
  const last = diagonal.length - 1;
  let lead = (Math.abs(diagonal[0]) - shift) * (withSign(1, diagonal[0]) + shift / diagonal[0]);
  let bulge = offDiagonal[0];
  for (let i = 0; i < last; i++) {
    const byColumns = givens(lead, bulge);
    if (i > 0) offDiagonal[i - 1] = byColumns.radius;
    const above = byColumns.cosine * offDiagonal[i] - byColumns.sine * diagonal[i];
    const next = byColumns.cosine * diagonal[i + 1];
    const byRows = givens(
      byColumns.cosine * diagonal[i] + byColumns.sine * offDiagonal[i],
      byColumns.sine * diagonal[i + 1],
    );
    diagonal[i] = byRows.radius;
    lead = byRows.cosine * above + byRows.sine * next;
    diagonal[i + 1] = byRows.cosine * next - byRows.sine * above;
    if (i < last - 1) {
      bulge = byRows.sine * offDiagonal[i + 1];
      offDiagonal[i + 1] *= byRows.cosine;
    }
    right.record(byColumns);
    left.record(byRows);
  }
  offDiagonal[last - 1] = lead;
}
