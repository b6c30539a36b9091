import type { Dense } from "./dense.ts";
import { kernels, type Scratch } from "./workspace.ts";

/** A rectangle of a matrix in the workspace. Blocked algorithms do nearly all their work in `addProduct`. */
export class Block {
  constructor(
    readonly cells: Scratch,
    readonly rows: number,
    readonly columns: number,
    /** The distance from one column to the next. */
    readonly stride = rows,
    readonly start = 0,
  ) {}

  get address(): number {
    return this.cells.address + 8 * this.start;
  }

  indexOf(row: number, column: number): number {
    return this.start + row + column * this.stride;
  }

  /** Without a size, all that lies below and to the right. */
  part(row: number, column: number, rows = this.rows - row, columns = this.columns - column): Block {
    return new Block(this.cells, rows, columns, this.stride, this.indexOf(row, column));
  }

  /** Takes its cells from the part of `source` that starts at a row and column. */
  load(source: Dense, row = 0, column = 0): this {
    copyCells(
      this,
      source.values,
      row + column * source.rows,
      source.rows,
      this.cells,
      this.start,
      this.stride,
    );
    return this;
  }

  store(target: Dense, row = 0, column = 0): void {
    copyCells(
      this,
      this.cells,
      this.start,
      this.stride,
      target.values,
      row + column * target.rows,
      target.rows,
    );
  }

  /** this += factor * left * right */
  addProduct(factor: number, left: Block, right: Block, form: ProductForm = {}): void {
    const { transposeLeft = false, transposeRight = false, upperOnly = false } = form;
    kernels().addProduct(
      this.rows,
      this.columns,
      transposeLeft ? left.rows : left.columns,
      factor,
      left.address,
      transposeLeft ? left.stride : 1,
      transposeLeft ? 1 : left.stride,
      right.address,
      transposeRight ? 1 : right.stride,
      transposeRight ? right.stride : 1,
      this.address,
      this.stride,
      upperOnly,
    );
  }
}

export interface ProductForm {
  readonly transposeLeft?: boolean;
  readonly transposeRight?: boolean;
  /** The cells below the diagonal are not wanted, and may be left with any values. */
  readonly upperOnly?: boolean;
}

/** Copying fewer cells than this one by one costs less than making a view of them. */
const SHORT_RUN = 48;

function copyCells(
  { rows, columns }: Block,
  source: Float64Array,
  from: number,
  sourceStride: number,
  target: Float64Array,
  to: number,
  targetStride: number,
): void {
  const isOneRun = rows === sourceStride && rows === targetStride;
  const length = isOneRun ? rows * columns : rows;
  for (let run = isOneRun ? 1 : columns; run > 0; run--, from += sourceStride, to += targetStride) {
    if (length >= SHORT_RUN) target.set(source.subarray(from, from + length), to);
    else for (let i = 0; i < length; i++) target[to + i] = source[from + i];
  }
}

/** Where a recursive algorithm divides `size` lines: near the middle, and between the product's tiles. */
export function splitPoint(size: number): number {
  return 4 * Math.ceil(size / 8);
}
