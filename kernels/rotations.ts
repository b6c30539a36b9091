import { multiplyAdd, storeFour } from "./vectors";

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
    storeFour(column, first, second);
    storeFour(column + 32, third, fourth);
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
