/** Veltkamp's constant, which splits a double into two halves whose products are exact. */
const SPLITTER = 2 ** 27 + 1;
const BINADE_FINDER = 2 ** 52 + 1;
const JUST_BELOW_ONE = 1 - 2 ** -53;
/** Adding this multiple of a power of two rounds to the 64th bit below that power. */
const ROUNDING_BIAS = 1.5 * 2 ** -11;

/** What `left + right` lost when it was rounded to `sum` (Knuth's two-sum). */
export function sumError(left: number, right: number, sum: number): number {
  const rightPart = sum - left;
  return left - (sum - rightPart) + (right - rightPart);
}

/** What `left * right` lost when it was rounded to `product` (Dekker, 1971). */
export function productError(left: number, right: number, product: number): number {
  const leftSpread = SPLITTER * left;
  const leftHigh = leftSpread - (leftSpread - left);
  const leftLow = left - leftHigh;
  const rightSpread = SPLITTER * right;
  const rightHigh = rightSpread - (rightSpread - right);
  const rightLow = right - rightHigh;
  return leftHigh * rightHigh - product + leftHigh * rightLow + leftLow * rightHigh + leftLow * rightLow;
}

/**
 * A number with the 64-bit significand of the x87 registers that GNU R accumulates in, held as the
 * unevaluated sum `high + low`. `high` is the number rounded to a double. Magnitudes must stay below 1e290.
 */
export class Extended {
  high: number;
  low: number;

  constructor(value = 0) {
    this.high = value;
    this.low = 0;
  }

  /** Becomes `large + small`, rounded to 64 bits. */
  set(large: number, small: number): this {
    const high = large + small;
    const rest = sumError(large, small, high);
    // The leading bit of `high` (Rump, "Ultimately fast accurate summation", 2009).
    const spread = BINADE_FINDER * high;
    let leadingBit = spread - JUST_BELOW_ONE * spread;
    if (leadingBit === high && rest * Math.sign(high) < 0) leadingBit /= 2;
    const bias = leadingBit * ROUNDING_BIAS;
    const low = rest + bias - bias;
    this.high = high + low;
    this.low = low - (this.high - high);
    return this;
  }

  add(high: number, low = 0): this {
    const sum = this.high + high;
    return this.set(sum, sumError(this.high, high, sum) + (this.low + low));
  }

  multiply(high: number, low = 0): this {
    const product = this.high * high;
    return this.set(product, productError(this.high, high, product) + (this.low * high + this.high * low));
  }

  divide(high: number, low = 0): this {
    const quotient = this.high / high;
    const product = quotient * high;
    const remainder = this.high - product - productError(quotient, high, product) + this.low - quotient * low;
    return this.set(quotient, remainder / high);
  }

  squareRoot(): this {
    if (this.high === 0) return this;
    const root = Math.sqrt(this.high);
    const square = root * root;
    return this.set(root, (this.high - square - productError(root, root, square) + this.low) / (2 * root));
  }
}
