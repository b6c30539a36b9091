import { productError, sumError } from "../extended.ts";
import { type Dense, dense } from "./dense.ts";
import { multiplyPacked, reserve } from "./workspace.ts";

/** A factor seen as lines of equal depth: the rows of the left factor, or the columns of the right one. */
interface Lines {
  values: Float64Array;
  count: number;
  depth: number;
  lineStride: number;
  depthStride: number;
}

const TILE = 4;
const PANEL_DEPTH = 128;
const TINY_PRODUCT = 216;
const SMALL_PRODUCT = 4096;
const LONG_COLUMN = 32;

/** The product of two conformable matrices, either of which may be transposed first. */
export function multiply(left: Dense, right: Dense, transposeLeft = false, transposeRight = false): Dense {
  const rows = transposeLeft ? columnsOf(left) : rowsOf(left);
  const columns = transposeRight ? rowsOf(right) : columnsOf(right);
  return dense(rows.count, columns.count, methodFor(rows, columns)(rows, columns));
}

function methodFor(rows: Lines, columns: Lines): (left: Lines, right: Lines) => Float64Array {
  const work = rows.count * columns.count * rows.depth;
  if (work <= TINY_PRODUCT && rows.count > 1 && columns.count > 1) return multiplyFused;
  const isThin = Math.min(rows.count, columns.count, rows.depth) < TILE - 1;
  if (!isThin && work >= SMALL_PRODUCT) return multiplyInPanels;
  if (rows.count === 1 && columns.count > 1) return (left, right) => multiplyDirectly(right, left);
  return rows.lineStride === 1 && rows.count >= LONG_COLUMN ? multiplyByColumns : multiplyDirectly;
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
function multiplyFused(left: Lines, right: Lines): Float64Array {
  const product = new Float64Array(left.count * right.count);
  for (let j = 0, cell = 0; j < right.count; j++) {
    for (let i = 0; i < left.count; i++, cell++) {
      for (let k = 0; k < left.depth; k++) {
        const x = left.values[i * left.lineStride + k * left.depthStride];
        const y = right.values[j * right.lineStride + k * right.depthStride];
        const sum = x * y + product[cell];
        product[cell] = sum + (sumError(x * y, product[cell], sum) + productError(x, y, x * y) || 0);
      }
    }
  }
  return product;
}

function multiplyDirectly(left: Lines, right: Lines): Float64Array {
  const { values, count, depth, lineStride, depthStride } = left;
  const factors = right.values;
  const step = right.depthStride;
  const product = new Float64Array(count * right.count);
  for (let j = 0; j < right.count; j++) {
    const start = j * right.lineStride;
    let i = 0;
    // Four sums at once hide the time that each addition takes.
    for (; i + 3 < count; i += 4) {
      let first = 0;
      let second = 0;
      let third = 0;
      let fourth = 0;
      for (let k = 0, cell = i * lineStride, at = start; k < depth; k++, cell += depthStride, at += step) {
        const factor = factors[at];
        first += values[cell] * factor;
        second += values[cell + lineStride] * factor;
        third += values[cell + 2 * lineStride] * factor;
        fourth += values[cell + 3 * lineStride] * factor;
      }
      product[i + j * count] = first;
      product[i + 1 + j * count] = second;
      product[i + 2 + j * count] = third;
      product[i + 3 + j * count] = fourth;
    }
    for (; i < count; i++) {
      let sum = 0;
      for (let k = 0; k < depth; k++)
        sum += values[i * lineStride + k * depthStride] * factors[start + k * step];
      product[i + j * count] = sum;
    }
  }
  return product;
}

/** For a left factor whose columns are long and contiguous: adds four of them at a time to the product. */
function multiplyByColumns({ values, count, depth }: Lines, right: Lines): Float64Array {
  const product = new Float64Array(count * right.count);
  for (let j = 0; j < right.count; j++) {
    const factorAt = (k: number) => right.values[j * right.lineStride + k * right.depthStride];
    const [start, end] = [j * count, (j + 1) * count];
    let k = 0;
    for (; k + 3 < depth; k += 4) {
      const a = factorAt(k);
      const b = factorAt(k + 1);
      const c = factorAt(k + 2);
      const d = factorAt(k + 3);
      for (let to = start, from = k * count; to < end; to++, from++) {
        const half = product[to] + values[from] * a + values[from + count] * b;
        product[to] = half + values[from + 2 * count] * c + values[from + 3 * count] * d;
      }
    }
    for (; k < depth; k++) {
      const factor = factorAt(k);
      for (let to = start, from = k * count; to < end; to++, from++) product[to] += values[from] * factor;
    }
  }
  return product;
}

function multiplyInPanels(left: Lines, right: Lines): Float64Array {
  const rows = Math.ceil(left.count / TILE) * TILE;
  const columns = Math.ceil(right.count / TILE) * TILE;
  const panelDepth = Math.min(PANEL_DEPTH, left.depth);
  const [leftPanel, rightPanel, padded] = reserve(rows * panelDepth, columns * panelDepth, rows * columns);
  for (let start = 0; start < left.depth; start += panelDepth) {
    const depth = Math.min(panelDepth, left.depth - start);
    pack(left, start, depth, leftPanel);
    pack(right, start, depth, rightPanel);
    multiplyPacked(rows, columns, depth, leftPanel, rightPanel, padded);
  }
  const product = new Float64Array(left.count * right.count);
  for (let j = 0; j < right.count; j++)
    product.set(padded.subarray(j * rows, j * rows + left.count), j * left.count);
  return product;
}

/** Interleaves each TILE lines, so that the kernel reads memory in order. */
function pack(
  { values, count, lineStride, depthStride }: Lines,
  start: number,
  depth: number,
  panel: Float64Array,
): void {
  for (let line = 0; line < count; line++) {
    const source = line * lineStride + start * depthStride;
    const target = (line - (line % TILE)) * depth + (line % TILE);
    for (let k = 0; k < depth; k++) panel[target + k * TILE] = values[source + k * depthStride];
  }
}
