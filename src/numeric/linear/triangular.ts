import { Block, splitPoint } from "./block.ts";
import { type Dense, dense, identity, isZero } from "./dense.ts";
import { multiply } from "./multiply.ts";
import { kernels, reserve } from "./workspace.ts";

/** Which triangle of a matrix holds a system, and how to read it. */
export interface Triangle {
  upper: boolean;
  transposed?: boolean;
  unitDiagonal?: boolean;
  /** Multiply by the reciprocals of the diagonal, as GNU R does when there are several right-hand sides. */
  byReciprocals?: boolean;
}

/** Recursive algorithms take systems up to this size a line at a time. */
export const LARGEST_UNBLOCKED = 16;

/** Solves in place for every column of `x`, with the leading block of `system`. */
export function substitute(system: Block, triangle: Triangle, x: Block): void {
  const { upper, transposed = false, unitDiagonal = false, byReciprocals = false } = triangle;
  const size = x.rows;
  if (size <= LARGEST_UNBLOCKED || x.columns < 4) {
    const { address, stride } = system;
    kernels().substitute(
      size,
      address,
      stride,
      upper,
      transposed,
      unitDiagonal,
      byReciprocals,
      x.columns,
      x.address,
      x.stride,
    );
    return;
  }
  const half = splitPoint(size);
  const coupling = upper ? system.part(0, half, half, size - half) : system.part(half, 0, size - half, half);
  const top = { system, x: x.part(0, 0, half) };
  const bottom = { system: system.part(half, half), x: x.part(half, 0) };
  const [first, second] = upper === transposed ? [top, bottom] : [bottom, top];
  const solved = withoutLastZeros(first.x);
  substitute(first.system, triangle, solved);
  second.x
    .part(0, 0, second.x.rows, solved.columns)
    .addProduct(-1, coupling, solved, { transposeLeft: transposed });
  substitute(second.system, triangle, second.x);
}

/** Columns of zeros stay so, which spares a third of the work of inverting. */
function withoutLastZeros(x: Block): Block {
  let { columns } = x;
  while (columns > 0 && isZero(x.cells, x.indexOf(0, columns - 1), x.rows)) columns--;
  return x.part(0, 0, x.rows, columns);
}

/** Solves with the leading `size` rows and columns of `matrix` and the leading `size` rows of `targets`. */
export function solveTriangular(matrix: Dense, size: number, targets: Dense, triangle: Triangle): Dense {
  const [system, solution] = reserve(size * size, size * targets.columns);
  const x = new Block(solution, size, targets.columns).load(targets);
  substitute(new Block(system, size, size).load(matrix), triangle, x);
  return dense(size, targets.columns, solution.slice());
}

/** The position of the first zero among the leading `size` diagonal entries, or -1. */
export function firstZeroOnDiagonal({ rows, values }: Dense, size: number): number {
  for (let i = 0; i < size; i++) if (values[i + i * rows] === 0) return i;
  return -1;
}

/** The inverse of R'R, given the upper triangular R. */
export function inverseFromFactor(factor: Dense, size: number): Dense {
  const inverse = solveTriangular(factor, size, identity(size), { upper: true });
  return multiply(inverse, inverse, { transposeRight: true });
}
