// The loops of the secular equation, which wait on division. See src/numeric/linear/secular.ts.
import { multiplyAdd, sumOfLanes } from "./vectors";

/** Stores the sum of square / (gap - offset), and after it the sum's derivative in the offset. */
export function sumSecularTerms(length: i32, squares: usize, gaps: usize, offset: f64, into: usize): void {
  let sums = f64x2.splat(0);
  let slopes = sums;
  for (; length > 0; length -= 2, squares += 16, gaps += 16) {
    const gap = length > 1 ? v128.load(gaps) : v128.load64_splat(gaps);
    const reciprocals = f64x2.div(f64x2.splat(1), f64x2.sub(gap, f64x2.splat(offset)));
    const terms = f64x2.mul(length > 1 ? v128.load(squares) : v128.load64_zero(squares), reciprocals);
    sums = f64x2.add(sums, terms);
    slopes = multiplyAdd(slopes, terms, reciprocals);
  }
  store<f64>(into, sumOfLanes(sums));
  store<f64>(into, sumOfLanes(slopes), 8);
}

// These run on to an even length, for which the workspace leaves room.

/** Each value less `base`, or the same of their squares, without cancellation. */
export function measureGaps(length: i32, values: usize, base: f64, squared: bool, into: usize): void {
  const bases = f64x2.splat(base);
  for (; length > 0; length -= 2, values += 16, into += 16) {
    const gap = f64x2.sub(v128.load(values), bases);
    v128.store(into, squared ? f64x2.mul(gap, f64x2.add(v128.load(values), bases)) : gap);
  }
}

/** into = (gaps - offset); products *= into / divisors */
export function takeRoot(
  length: i32, gaps: usize, offset: f64, divisors: usize, into: usize, products: usize,
): void {
  for (let at: usize = 0; length > 0; length -= 2, at += 16) {
    const distances = f64x2.sub(v128.load(gaps + at), f64x2.splat(offset));
    v128.store(into + at, distances);
    const ratios = f64x2.div(distances, v128.load(divisors + at));
    v128.store(products + at, f64x2.mul(v128.load(products + at), ratios));
  }
}
