// These kernels give the very bits of OpenBLAS's ddot and daxpy on x86, which fuse each product with
// its addition in runs of FUSED_RUN elements, and round twice in what is left over.
import { addScaled, multiplyAdd, sumOfLanes } from "./vectors";

const FUSED_RUN = 16;

export function fusedDot(length: i32, x: usize, y: usize): f64 {
  const runs = length / FUSED_RUN;
  const front = f64x2.add(quarterOfDot(runs, x, y), quarterOfDot(runs, x + 32, y + 32));
  const back = f64x2.add(quarterOfDot(runs, x + 64, y + 64), quarterOfDot(runs, x + 96, y + 96));
  let sum = sumOfLanes(f64x2.add(front, back));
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
