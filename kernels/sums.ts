// `Extended.add` of src/numeric/extended.ts, two sums at a time.

/**
 * Adds each line's cells, in order, to its entries of `high` and `low`, which need room for an even count.
 */
export function addExtended(
  lines: i32, depth: i32, cells: usize, lineStep: i32, depthStep: i32, high: usize, low: usize,
): void {
  for (; depth > 0; depth--, cells += 8 * depthStep) {
    for (let line = 0, cell = cells; line < lines; line += 2, cell += 16 * lineStep) {
      let pair = v128.load64_zero(cell);
      if (line + 1 < lines) pair = v128.load64_lane(cell + 8 * lineStep, pair, 1);
      const total = v128.load(high + 8 * line);
      const sum = f64x2.add(total, pair);
      const lost = f64x2.add(sumError(total, pair, sum), v128.load(low + 8 * line));
      storeRounded(sum, lost, high + 8 * line, low + 8 * line);
    }
  }
}

@inline
function sumError(left: v128, right: v128, sum: v128): v128 {
  const rightPart = f64x2.sub(sum, left);
  return f64x2.add(f64x2.sub(left, f64x2.sub(sum, rightPart)), f64x2.sub(right, rightPart));
}

@inline
function storeRounded(large: v128, small: v128, high: usize, low: usize): void {
  const sum = f64x2.add(large, small);
  const rest = sumError(large, small, sum);
  // The exponent of a number a little nearer the true sum, which differs only just below a power of two.
  const inwards = i64x2.shr_s(v128.and(v128.xor(sum, rest), f64x2.ne(rest, f64x2.splat(0))), 63);
  const leadingBit = v128.and(i64x2.add(sum, inwards), i64x2.splat(0x7ff0000000000000));
  const bias = f64x2.mul(leadingBit, f64x2.splat(1.5 / 2048));
  const kept = f64x2.sub(f64x2.add(rest, bias), bias);
  const rounded = f64x2.add(sum, kept);
  v128.store(high, rounded);
  v128.store(low, f64x2.sub(kept, f64x2.sub(rounded, sum)));
}
