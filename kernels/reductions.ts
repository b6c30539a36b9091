// Reducing a matrix to two or three diagonals waits on memory, so each kernel here finishes one step's update
// of a column and starts the next step's product in the same pass (Van Zee et al. 2012).
import { multiplyAdd, sumOfLanes } from "./vectors";

/** column += factor * x; returns the product of the new column with y. */
export function updateAndDot(length: i32, column: usize, factor: f64, x: usize, y: usize): f64 {
  const factors = f64x2.splat(factor);
  let even = f64x2.splat(0);
  let odd = even;
  for (; length >= 4; length -= 4, column += 32, x += 32, y += 32) {
    const upper = multiplyAdd(v128.load(column), factors, v128.load(x));
    const lower = multiplyAdd(v128.load(column, 16), factors, v128.load(x, 16));
    v128.store(column, upper);
    v128.store(column, lower, 16);
    even = multiplyAdd(even, upper, v128.load(y));
    odd = multiplyAdd(odd, lower, v128.load(y, 16));
  }
  let sum = sumOfLanes(f64x2.add(even, odd));
  for (; length > 0; length--, column += 8, x += 8, y += 8) {
    const cell = load<f64>(column) + factor * load<f64>(x);
    store<f64>(column, cell);
    sum += cell * load<f64>(y);
  }
  return sum;
}

/** column += factor * x; image += weight * column */
export function updateAndAccumulate(
  length: i32, column: usize, factor: f64, x: usize, weight: f64, image: usize,
): void {
  const factors = f64x2.splat(factor);
  const weights = f64x2.splat(weight);
  for (; length >= 4; length -= 4, column += 32, x += 32, image += 32) {
    const upper = multiplyAdd(v128.load(column), factors, v128.load(x));
    const lower = multiplyAdd(v128.load(column, 16), factors, v128.load(x, 16));
    v128.store(column, upper);
    v128.store(column, lower, 16);
    v128.store(image, multiplyAdd(v128.load(image), weights, upper));
    v128.store(image, multiplyAdd(v128.load(image, 16), weights, lower), 16);
  }
  for (; length > 0; length--, column += 8, x += 8, image += 8) {
    const cell = load<f64>(column) + factor * load<f64>(x);
    store<f64>(column, cell);
    store<f64>(image, load<f64>(image) + weight * cell);
  }
}

/** Subtracts xy' + yx' from a lower triangle, and adds to `image` the new symmetric matrix times `vector`. */
export function updateSymmetric(
  size: i32, corner: usize, stride: i32, x: usize, y: usize, vector: usize, image: usize,
): void {
  for (; size > 0; size--, corner += 8 * (stride + 1), x += 8, y += 8, vector += 8, image += 8) {
    const xFactors = f64x2.neg(v128.load64_splat(y));
    const yFactors = f64x2.neg(v128.load64_splat(x));
    const weights = v128.load64_splat(vector);
    let sums = f64x2.splat(0);
    let at: usize = 8;
    for (const end = <usize>(8 * size - 8); at < end; at += 16) {
      const half = multiplyAdd(v128.load(corner + at), xFactors, v128.load(x + at));
      const cells = multiplyAdd(half, yFactors, v128.load(y + at));
      v128.store(corner + at, cells);
      sums = multiplyAdd(sums, cells, v128.load(vector + at));
      v128.store(image + at, multiplyAdd(v128.load(image + at), weights, cells));
    }
    let sum = updateCell(corner, x, y, 0) * load<f64>(vector) + sumOfLanes(sums);
    if (size % 2 == 0) {
      const cell = updateCell(corner, x, y, at);
      sum += cell * load<f64>(vector + at);
      store<f64>(image + at, load<f64>(image + at) + load<f64>(vector) * cell);
    }
    store<f64>(image, load<f64>(image) + sum);
  }
}

@inline
function updateCell(corner: usize, x: usize, y: usize, at: usize): f64 {
  const cell = load<f64>(corner + at) - load<f64>(y) * load<f64>(x + at) - load<f64>(x) * load<f64>(y + at);
  store<f64>(corner + at, cell);
  return cell;
}
