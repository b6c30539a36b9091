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

/** With the number's sign (Rump, "Ultimately fast accurate summation", 2009). */
function leadingBitOf(number: number): number {
  const spread = BINADE_FINDER * number;
  return spread - JUST_BELOW_ONE * spread;
}

/** `rest`, rounded so that `high + rest` has 64 bits. NaN if it is too near a power of two to tell from `high`. */
function roundedRest(high: number, rest: number): number {
  const size = Math.abs(high);
  const leadingBit = leadingBitOf(size);
  const margin = 4096 * Math.abs(rest);
  const bias = leadingBit * ROUNDING_BIAS;
  return size - leadingBit >= margin && 2 * leadingBit - size >= margin ? rest + bias - bias : Number.NaN;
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
    let leadingBit = leadingBitOf(high);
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

  /**
   * Adds the values from `start` to `end`, rounding as `add` does, and notes each total in `totals` if given.
   * The two parts are brought together only when the total nears a power of two, so few steps wait on the last.
   */
  addEach(values: Float64Array, start: number, end: number, totals: Float64Array | null = null): this {
    let { high, low } = this;
    for (let index = start; index < end; index++) {
      const value = values[index];
      const sum = high + value;
      const rest = low + sumError(high, value, sum);
      high = sum;
      low = roundedRest(sum, rest);
      if (low !== low) ({ high, low } = this.set(sum, rest));
      if (totals !== null) totals[index] = high + low;
    }
    return this.set(high, low);
  }

  /** As `addEach`, but it multiplies, and stops where the product would leave `range`. Returns where that is. */
  multiplyEach(values: Float64Array, start: number, range: number, totals: Float64Array | null): number {
    let { high, low } = this;
    let index = start;
    for (; index < values.length; index++) {
      const value = values[index];
      const product = high * value;
      if (!(Math.abs(product) < range && Math.abs(product) * range > 1)) break;
      const rest = productError(high, value, product) + low * value;
      high = product;
      low = roundedRest(product, rest);
      if (low !== low) ({ high, low } = this.set(product, rest));
      if (totals !== null) totals[index] = high + low;
    }
    if (index > start) this.set(high, low);
    return index;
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
