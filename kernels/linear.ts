// AssemblyScript: the inner loops of dense linear algebra, two doubles at a time.
// Vectors and matrices are byte addresses; lengths and strides count doubles.

// Side of the tile of a product that stays in registers.
const TILE = 4;

export function dot(length: i32, x: usize, y: usize): f64 {
  let first = f64x2.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  for (; length >= 8; length -= 8, x += 64, y += 64) {
    first = multiplyAdd(first, v128.load(x), v128.load(y));
    second = multiplyAdd(second, v128.load(x, 16), v128.load(y, 16));
    third = multiplyAdd(third, v128.load(x, 32), v128.load(y, 32));
    fourth = multiplyAdd(fourth, v128.load(x, 48), v128.load(y, 48));
  }
  const lanes = f64x2.add(f64x2.add(first, second), f64x2.add(third, fourth));
  let sum = f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
  for (; length > 0; length--, x += 8, y += 8) sum += load<f64>(x) * load<f64>(y);
  return sum;
}

/** y += factor * x */
export function addScaled(length: i32, factor: f64, x: usize, y: usize): void {
  const factors = f64x2.splat(factor);
  for (; length >= 8; length -= 8, x += 64, y += 64) {
    v128.store(y, multiplyAdd(v128.load(y), factors, v128.load(x)));
    v128.store(y, multiplyAdd(v128.load(y, 16), factors, v128.load(x, 16)), 16);
    v128.store(y, multiplyAdd(v128.load(y, 32), factors, v128.load(x, 32)), 32);
    v128.store(y, multiplyAdd(v128.load(y, 48), factors, v128.load(x, 48)), 48);
  }
  for (; length > 0; length--, x += 8, y += 8) store<f64>(y, load<f64>(y) + factor * load<f64>(x));
}

/**
 * Applies `count` plane rotations, stored as (cosine, sine) pairs, to neighbouring columns `stride` apart.
 * Each strip of eight rows carries its current column in registers through the whole sweep.
 */
export function rotateColumns(rows: i32, start: usize, stride: i32, count: i32, rotations: usize): void {
  const step = <usize>(stride << 3);
  for (; rows >= 8; rows -= 8, start += 64) {
    let column = start;
    let first = v128.load(column);
    let second = v128.load(column, 16);
    let third = v128.load(column, 32);
    let fourth = v128.load(column, 48);
    for (let k = 0; k < count; k++, column += step) {
      const cosine = v128.load64_splat(rotations + (k << 4));
      const sine = v128.load64_splat(rotations + (k << 4), 8);
      first = rotatePair(first, column, step, cosine, sine);
      second = rotatePair(second, column + 16, step, cosine, sine);
      third = rotatePair(third, column + 32, step, cosine, sine);
      fourth = rotatePair(fourth, column + 48, step, cosine, sine);
    }
    storeColumn(column, first, second);
    storeColumn(column + 32, third, fourth);
  }
  for (; rows > 0; rows--, start += 8) rotateRow(start, step, count, rotations);
}

/** Finishes two cells of a column, and returns the two beside them, which the next rotation needs. */
@inline
function rotatePair(current: v128, cell: usize, step: usize, cosine: v128, sine: v128): v128 {
  const next = v128.load(cell + step);
  v128.store(cell, multiplyAdd(f64x2.mul(cosine, current), sine, next));
  return f64x2.sub(f64x2.mul(cosine, next), f64x2.mul(sine, current));
}

function rotateRow(cell: usize, step: usize, count: i32, rotations: usize): void {
  for (let k = 0; k < count; k++, cell += step) {
    const cosine = load<f64>(rotations + (k << 4));
    const sine = load<f64>(rotations + (k << 4), 8);
    const current = load<f64>(cell);
    const next = load<f64>(cell + step);
    store<f64>(cell, cosine * current + sine * next);
    store<f64>(cell + step, cosine * next - sine * current);
  }
}

/** Adds the product of two operands packed in strips of TILE lines (Goto and van de Geijn 2008). */
export function multiplyPacked(
  rows: i32,
  columns: i32,
  depth: i32,
  left: usize,
  right: usize,
  product: usize,
): void {
  for (let column = 0; column < columns; column += TILE) {
    for (let row = 0; row < rows; row += TILE) {
      const target = product + ((<usize>column * rows + row) << 3);
      multiplyTile(depth, left + ((row * depth) << 3), right + ((column * depth) << 3), target, rows << 3);
    }
  }
}

function multiplyTile(depth: i32, left: usize, right: usize, target: usize, step: usize): void {
  let upper0 = v128.load(target);
  let lower0 = v128.load(target, 16);
  let upper1 = v128.load(target + step);
  let lower1 = v128.load(target + step, 16);
  let upper2 = v128.load(target + 2 * step);
  let lower2 = v128.load(target + 2 * step, 16);
  let upper3 = v128.load(target + 3 * step);
  let lower3 = v128.load(target + 3 * step, 16);
  for (; depth > 0; depth--, left += 32, right += 32) {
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
  storeColumn(target, upper0, lower0);
  storeColumn(target + step, upper1, lower1);
  storeColumn(target + 2 * step, upper2, lower2);
  storeColumn(target + 3 * step, upper3, lower3);
}

@inline
function storeColumn(target: usize, upper: v128, lower: v128): void {
  v128.store(target, upper);
  v128.store(target, lower, 16);
}

@inline
function multiplyAdd(sum: v128, x: v128, y: v128): v128 {
  return f64x2.add(sum, f64x2.mul(x, y));
}

// The two kernels below give the very bits of OpenBLAS's ddot and daxpy on x86, which fuse each product with
// its addition in runs of FUSED_RUN elements, and round twice in what is left over.
const FUSED_RUN = 16;

export function fusedDot(length: i32, x: usize, y: usize): f64 {
  const runs = length / FUSED_RUN;
  const front = f64x2.add(quarterOfDot(runs, x, y), quarterOfDot(runs, x + 32, y + 32));
  const back = f64x2.add(quarterOfDot(runs, x + 64, y + 64), quarterOfDot(runs, x + 96, y + 96));
  const lanes = f64x2.add(front, back);
  let sum = f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
  for (let i = runs * FUSED_RUN; i < length; i++) sum += load<f64>(x + 8 * i) * load<f64>(y + 8 * i);
  return sum;
}

/** The products of the first four elements of every run. */
function quarterOfDot(runs: i32, x: usize, y: usize): v128 {
  let low = f64x2.splat(0);
  let high = low;
  for (; runs > 0; runs--, x += 8 * FUSED_RUN, y += 8 * FUSED_RUN) {
    low = fusedMultiplyAdd(low, v128.load(x), v128.load(y));
    high = fusedMultiplyAdd(high, v128.load(x, 16), v128.load(y, 16));
  }
  return f64x2.add(low, high);
}

export function fusedAddScaled(length: i32, factor: f64, x: usize, y: usize): void {
  const factors = f64x2.splat(factor);
  const leftOver = length % FUSED_RUN;
  for (; length > leftOver; length -= 2, x += 16, y += 16) {
    v128.store(y, fusedMultiplyAdd(v128.load(y), factors, v128.load(x)));
  }
  addScaled(leftOver, factor, x, y);
}

/** Adds back what the product (Dekker 1971) and the sum (Knuth's two-sum) lost, unless they overflow. */
@inline
function fusedMultiplyAdd(sum: v128, x: v128, y: v128): v128 {
  const product = f64x2.mul(x, y);
  const xHigh = leadingHalf(x);
  const yHigh = leadingHalf(y);
  const xLow = f64x2.sub(x, xHigh);
  const yLow = f64x2.sub(y, yHigh);
  let lost = multiplyAdd(f64x2.sub(f64x2.mul(xHigh, yHigh), product), xHigh, yLow);
  lost = multiplyAdd(multiplyAdd(lost, xLow, yHigh), xLow, yLow);
  const total = f64x2.add(product, sum);
  const added = f64x2.sub(total, product);
  lost = f64x2.add(lost, f64x2.add(f64x2.sub(product, f64x2.sub(total, added)), f64x2.sub(sum, added)));
  return f64x2.add(total, v128.and(lost, f64x2.eq(lost, lost)));
}

@inline
function leadingHalf(x: v128): v128 {
  const spread = f64x2.mul(x, f64x2.splat(2 ** 27 + 1));
  return f64x2.sub(spread, f64x2.sub(spread, x));
}
