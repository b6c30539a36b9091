import { productError, sumError } from "../extended.ts";
import { Block, type ProductForm } from "./block.ts";
import { type Dense, dense, mirrorUpperTriangle } from "./dense.ts";
import { kernels, reserve, type Scratch } from "./workspace.ts";

/** A factor seen as lines of equal depth: the rows of the left factor, or the columns of the right one. */
interface Lines {
  values: Float64Array;
  count: number;
  depth: number;
  lineStride: number;
  depthStride: number;
}

// In multiplications.
const TINY_PRODUCT = 216;
const SMALL_PRODUCT = 400;

// Large factors go through the workspace in pieces, which bounds its size and keeps them in the cache.
const PIECE_SIDE = 512;
const VECTOR_PIECE_ROWS = 4096;
const VECTOR_PIECE_CELLS = 16384;

/**
 * The product of two conformable matrices, either of which may be transposed first. `into` must hold zeros.
 */
export function multiply(left: Dense, right: Dense, form: ProductForm = {}, into?: Float64Array): Dense {
  const { transposeLeft = false, transposeRight = false } = form;
  const rows = transposeLeft ? columnsOf(left) : rowsOf(left);
  const columns = transposeRight ? rowsOf(right) : columnsOf(right);
  const product = dense(rows.count, columns.count, into);
  const work = rows.count * columns.count * rows.depth;
  if (rows.depth === 1) multiplyOuter(left.values, right.values, product.values);
  else if (work <= TINY_PRODUCT && rows.count > 1 && columns.count > 1)
    multiplyFused(rows, columns, product.values);
  else if (work <= SMALL_PRODUCT) multiplyDirectly(rows, columns, product.values);
  else if (columns.count === 1) multiplyVector(left, transposeLeft, right.values, product.values);
  else if (rows.count === 1) multiplyVector(right, !transposeRight, left.values, product.values);
  else {
    const upperOnly =
      left.values === right.values && left.rows === right.rows && transposeLeft !== transposeRight;
    multiplyInPieces(left, right, { transposeLeft, transposeRight, upperOnly }, product);
    if (upperOnly) mirrorUpperTriangle(product);
  }
  return product;
}

function rowsOf({ rows, columns, values }: Dense): Lines {
  return { values, count: rows, depth: columns, lineStride: 1, depthStride: rows };
}

function columnsOf({ rows, columns, values }: Dense): Lines {
  return { values, count: columns, depth: rows, lineStride: rows, depthStride: 1 };
}

/**
 * Rounds once for each multiplication and addition together, as GNU R's processor instructions do. That
 * shows when a product small enough to print should be the identity.
 */
function multiplyFused(left: Lines, right: Lines, product: Float64Array): void {
  for (let j = 0, cell = 0; j < right.count; j++) {
    for (let i = 0; i < left.count; i++) {
      let total = 0;
      for (let k = 0; k < left.depth; k++) {
        const x = left.values[i * left.lineStride + k * left.depthStride];
        const y = right.values[j * right.lineStride + k * right.depthStride];
        if (x * y === 0) continue;
        const sum = x * y + total;
        total = sum + (sumError(x * y, total, sum) + productError(x, y, x * y) || 0);
      }
      product[cell++] = total;
    }
  }
}

function multiplyOuter(column: Float64Array, row: Float64Array, product: Float64Array): void {
  for (let j = 0, cell = 0; j < row.length; j++) {
    const factor = row[j];
    for (let i = 0; i < column.length; i++) product[cell++] = column[i] * factor + 0;
  }
}

function multiplyDirectly(left: Lines, right: Lines, product: Float64Array): void {
  const { values, count, depth, lineStride, depthStride } = left;
  const { values: factors, depthStride: step } = right;
  for (let j = 0, cell = 0; j < right.count; j++) {
    const start = j * right.lineStride;
    for (let i = 0; i < count; i++) {
      let sum = 0;
      for (let k = 0; k < depth; k++)
        sum += values[i * lineStride + k * depthStride] * factors[start + k * step];
      product[cell++] = sum;
    }
  }
}

function multiplyVector(
  matrix: Dense,
  transposed: boolean,
  vector: Float64Array,
  product: Float64Array,
): void {
  const height = Math.min(matrix.rows, VECTOR_PIECE_ROWS);
  const width = Math.min(matrix.columns, Math.floor(VECTOR_PIECE_CELLS / height));
  const [cells, x, y] = reserve(height * width, vector, product.length);
  for (let row = 0; row < matrix.rows; row += height) {
    for (let column = 0; column < matrix.columns; column += width) {
      const rows = Math.min(height, matrix.rows - row);
      const columns = Math.min(width, matrix.columns - column);
      new Block(cells, rows, columns).load(matrix, row, column);
      const from = x.address + 8 * (transposed ? row : column);
      const to = y.address + 8 * (transposed ? column : row);
      kernels().addVectorProduct(rows, columns, cells.address, transposed, from, to);
    }
  }
  product.set(y);
}

function multiplyInPieces(left: Dense, right: Dense, form: Required<ProductForm>, product: Dense): void {
  const depth = form.transposeLeft ? left.rows : left.columns;
  const [height, width, reach] = [product.rows, product.columns, depth].map((side) =>
    Math.min(side, PIECE_SIDE),
  );
  const [leftCells, rightCells, cells] = reserve(height * reach, reach * width, height * width);
  for (let column = 0; column < product.columns; column += width) {
    for (let row = 0; row < (form.upperOnly ? column + 1 : product.rows); row += height) {
      const piece = new Block(
        cells,
        Math.min(height, product.rows - row),
        Math.min(width, product.columns - column),
      );
      const pieceForm = { ...form, upperOnly: form.upperOnly && row === column };
      for (let level = 0; level < depth; level += reach) {
        const leftPiece = loadPiece(leftCells, left, form.transposeLeft, row, level);
        const rightPiece = pieceForm.upperOnly
          ? leftPiece
          : loadPiece(rightCells, right, form.transposeRight, level, column);
        piece.addProduct(1, leftPiece, rightPiece, pieceForm);
      }
      piece.store(product, row, column);
      cells.fill(0);
    }
  }
}

/** The piece that starts at a row and column of the factor as it enters the product. */
function loadPiece(cells: Scratch, factor: Dense, transposed: boolean, row: number, column: number): Block {
  if (transposed) return loadPiece(cells, factor, false, column, row);
  const rows = Math.min(PIECE_SIDE, factor.rows - row);
  return new Block(cells, rows, Math.min(PIECE_SIDE, factor.columns - column)).load(factor, row, column);
}
