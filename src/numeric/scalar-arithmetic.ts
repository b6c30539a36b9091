/** R's `^`, `%%`, `%/%` and `:` on doubles. */

import { Extended, productError } from "./extended.ts";
import { realPower } from "./special/exponential.ts";

/** Squares and multiplies in double-double precision, because `Math.pow` misses even `10^-5 == 1e-5`. */
function wholePower(base: number, exponent: number): number {
  const magnitude = Math.abs(exponent);
  let high = base;
  let low = 0;
  for (let bit = 30 - Math.clz32(magnitude); bit >= 0; bit--) {
    const square = high * high;
    low = productError(high, high, square) + 2 * high * low;
    high = square;
    if ((magnitude >> bit) & 1) {
      const product = high * base;
      low = productError(high, base, product) + low * base;
      high = product;
    }
  }
  if (!(Math.abs(high) > 1e-290 && Math.abs(high) < 1e290)) return base ** exponent;
  if (exponent > 0) return high + low;
  const quotient = 1 / high;
  const unit = quotient * high;
  return quotient + quotient * (1 - unit - productError(quotient, high, unit) - quotient * low);
}

function generalPower(base: number, exponent: number): number {
  if (base === 1 || exponent === 0) return 1;
  if (base !== base || exponent !== exponent) return base + exponent;
  if (base === 0) return exponent > 0 ? 0 : Infinity;
  if ((exponent | 0) === exponent && Math.abs(exponent) <= 1024) return wholePower(base, exponent);
  if (base < 0 && !Number.isInteger(exponent)) return Number.NaN;
  return exponent === 0.5 ? Math.sqrt(base) : realPower(base, exponent);
}

export function power(base: number, exponent: number): number {
  return exponent === 2 ? base * base : generalPower(base, exponent);
}

/** GNU R subtracts the multiple in 80-bit floats, which hold it exactly only for a small quotient. */
function extendedRemainder(dividend: number, divisor: number, quotient: number): number {
  return new Extended(-quotient).multiply(divisor).add(dividend).high;
}

function generalModulo(dividend: number, divisor: number): number {
  if (dividend !== dividend || divisor !== divisor) return dividend + divisor;
  const quotient = Math.floor(dividend / divisor);
  const isRounded = Math.abs(quotient) > 2048 && Math.abs(quotient) < 2 ** 52 && Math.abs(dividend) < 1e290;
  const remainder = (isRounded ? extendedRemainder(dividend, divisor, quotient) : dividend) % divisor;
  if (remainder === 0) return 0;
  return remainder < 0 !== divisor < 0 ? remainder + divisor : remainder;
}

/** The remainder with the divisor's sign. */
export function modulo(dividend: number, divisor: number): number {
  // JavaScript's `%` on doubles is a slow library call, which whole numbers can do without.
  if (
    divisor > 0 &&
    (divisor | 0) === divisor &&
    Math.abs(dividend) < 2 ** 52 &&
    Math.floor(dividend) === dividend
  ) {
    return dividend - Math.floor(dividend / divisor) * divisor;
  }
  return generalModulo(dividend, divisor);
}

/** The quotient that goes with `modulo`, so `1 %/% 0.1` is 9. */
export function floorDivide(dividend: number, divisor: number): number {
  const quotient = dividend / divisor;
  const whole = Math.floor(quotient);
  if (whole !== quotient || !(Math.abs(quotient) < 2 ** 52)) return whole;
  if ((divisor | 0) === divisor && (dividend | 0) === dividend) return whole + 0;
  if (quotient === 0) return dividend !== 0 && dividend < 0 !== divisor < 0 ? -1 : 0;
  const product = whole * divisor;
  const remainder = dividend - product - productError(whole, divisor, product);
  return remainder * divisor < 0 ? whole - 1 : whole;
}

/** The length of `first:last`, in which GNU R forgives a little rounding error. */
export function rangeLength(first: number, last: number): number {
  return Math.floor(Math.abs(last - first) + 1 + 2 ** -23);
}
