// Matrix products on panels that are packed to be read in order (Goto and van de Geijn 2008).
// A factor is a set of lines of equal depth: the rows of the left one, or the columns of the right one.
import { addScaled, dot, multiplyAdd, storeFour } from "./vectors";

// Side of the tile of a product that stays in registers.
const TILE = 4;
const PANEL_DEPTH = 256;
const PANEL_ROWS = 192;

// These lie below the workspace's FIRST_ADDRESS.
const EDGE_TILE: usize = 0;
const RIGHT_STRIP: usize = EDGE_TILE + 8 * TILE * TILE;
const LEFT_PANEL: usize = RIGHT_STRIP + 8 * TILE * PANEL_DEPTH;

/** target += factor * left * right. With `upperOnly`, tiles below the diagonal are left out. */
export function addProduct(
  rows: i32, columns: i32, depth: i32, factor: f64,
  left: usize, leftLineStep: i32, leftDepthStep: i32,
  right: usize, rightLineStep: i32, rightDepthStep: i32,
  target: usize, stride: i32, upperOnly: bool,
): void {
  for (let level = 0; level < depth; level += PANEL_DEPTH) {
    const panelDepth = min(PANEL_DEPTH, depth - level);
    for (let top = 0; top < rows; top += PANEL_ROWS) {
      const bottom = min(top + PANEL_ROWS, rows);
      for (let row = top; row < bottom; row += TILE) {
        const source = left + 8 * (row * leftLineStep + level * leftDepthStep);
        const strip = LEFT_PANEL + 8 * (row - top) * panelDepth;
        pack(bottom - row, panelDepth, factor, source, 8 * leftLineStep, 8 * leftDepthStep, strip);
      }
      for (let column = upperOnly ? top : 0; column < columns; column += TILE) {
        const source = right + 8 * (column * rightLineStep + level * rightDepthStep);
        pack(columns - column, panelDepth, 1, source, 8 * rightLineStep, 8 * rightDepthStep, RIGHT_STRIP);
        const height = (upperOnly ? min(bottom, column + TILE) : bottom) - top;
        addStrip(height, columns - column, panelDepth, target + 8 * (top + column * stride), 8 * stride);
      }
    }
  }
}

/** Interleaves up to TILE lines. Any that are missing keep old values, whose products are never stored. */
function pack(
  lines: i32, depth: i32, factor: f64, source: usize, lineBytes: usize, depthBytes: usize, strip: usize,
): void {
  const factors = f64x2.splat(factor);
  for (; depth > 0; depth--, source += depthBytes, strip += 8 * TILE) {
    if (lines >= TILE) {
      const upper = v128.load64_lane(source + lineBytes, v128.load64_zero(source), 1);
      const lower = v128.load64_lane(source + 3 * lineBytes, v128.load64_zero(source + 2 * lineBytes), 1);
      storeFour(strip, f64x2.mul(upper, factors), f64x2.mul(lower, factors));
    } else {
      for (let i = 0; i < lines; i++) store<f64>(strip + 8 * i, factor * load<f64>(source + i * lineBytes));
    }
  }
}

/** Adds the product of the packed panel and the packed strip. */
function addStrip(rows: i32, columns: i32, depth: i32, target: usize, step: usize): void {
  for (let left = LEFT_PANEL; rows > 0; rows -= TILE, left += 8 * TILE * depth, target += 8 * TILE) {
    if (rows >= TILE && columns >= TILE) {
      addTile(depth, left, target, step);
      continue;
    }
    copyCorner(rows, columns, target, step, EDGE_TILE, 8 * TILE);
    addTile(depth, left, EDGE_TILE, 8 * TILE);
    copyCorner(rows, columns, EDGE_TILE, 8 * TILE, target, step);
  }
}

function copyCorner(rows: i32, columns: i32, from: usize, fromStep: usize, to: usize, toStep: usize): void {
  for (let j = min(columns, TILE); j > 0; j--, from += fromStep, to += toStep) {
    for (let i = 0; i < min(rows, TILE); i++) store<f64>(to + 8 * i, load<f64>(from + 8 * i));
  }
}

function addTile(depth: i32, left: usize, target: usize, step: usize): void {
  let upper0 = v128.load(target);
  let lower0 = v128.load(target, 16);
  let upper1 = v128.load(target + step);
  let lower1 = v128.load(target + step, 16);
  let upper2 = v128.load(target + 2 * step);
  let lower2 = v128.load(target + 2 * step, 16);
  let upper3 = v128.load(target + 3 * step);
  let lower3 = v128.load(target + 3 * step, 16);
  for (let right = RIGHT_STRIP; depth > 0; depth--, left += 32, right += 32) {
    const upper = v128.load(left);
    const lower = v128.load(left, 16);
    let factor = v128.load64_splat(right);
    upper0 = multiplyAdd(upper0, upper, factor);
    lower0 = multiplyAdd(lower0, lower, factor);
    factor = v128.load64_splat(right, 8);
    upper1 = multiplyAdd(upper1, upper, factor);
    lower1 = multiplyAdd(lower1, lower, factor);
    factor = v128.load64_splat(right, 16);
    upper2 = multiplyAdd(upper2, upper, factor);
    lower2 = multiplyAdd(lower2, lower, factor);
    factor = v128.load64_splat(right, 24);
    upper3 = multiplyAdd(upper3, upper, factor);
    lower3 = multiplyAdd(lower3, lower, factor);
  }
  storeFour(target, upper0, lower0);
  storeFour(target + step, upper1, lower1);
  storeFour(target + 2 * step, upper2, lower2);
  storeFour(target + 3 * step, upper3, lower3);
}

/** y += matrix * x, or the same with the transpose, for a matrix with no gaps between its columns. */
export function addVectorProduct(
  rows: i32, columns: i32, matrix: usize, transposed: bool, x: usize, y: usize,
): void {
  for (let j = 0; j < columns; j++, matrix += 8 * rows) {
    if (transposed) store<f64>(y + 8 * j, load<f64>(y + 8 * j) + dot(rows, matrix, x));
    else addScaled(rows, load<f64>(x + 8 * j), matrix, y);
  }
}
