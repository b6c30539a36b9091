// Decimal digits of doubles, rounded as C's printf rounds: on the exact binary value, ties to even.
// JavaScript's toFixed and toExponential are exact too, but send ties away from zero.
import { POWERS_OF_TEN } from "../numeric/rounding.ts";

const MOST_NATIVE_DIGITS = 100;

/** `magnitude * 10^shift` rounded to a whole number, or -1 where double arithmetic cannot be sure of it. */
export function quickRound(magnitude: number, shift: number): number {
  if (shift > 22 || shift < -22) return -1;
  const scaled = shift >= 0 ? magnitude * POWERS_OF_TEN[shift] : magnitude / POWERS_OF_TEN[-shift];
  if (scaled > 1e15) return -1;
  const whole = Math.floor(scaled);
  const fraction = scaled - whole;
  // Rounding is monotonic, so only a product that lands on the half can be on the wrong side of it.
  if (fraction === 0.5) return -1;
  return fraction < 0.5 ? whole : whole + 1;
}

/** The digits of `magnitude * 10^shift` rounded to a whole number, in exact rational arithmetic. */
function exactRound(magnitude: number, shift: number): string {
  let doublings = 0;
  let whole = magnitude;
  for (; !Number.isInteger(whole); doublings++) whole *= 2;
  const numerator = BigInt(whole) * 10n ** BigInt(Math.max(shift, 0));
  const denominator = (10n ** BigInt(Math.max(-shift, 0))) << BigInt(doublings);
  const quotient = numerator / denominator;
  const excess = 2n * (numerator % denominator) - denominator;
  return String(excess > 0n || (excess === 0n && quotient % 2n === 1n) ? quotient + 1n : quotient);
}

/** Whether `magnitude * 10^shift` lies exactly half way between two whole numbers. */
function isTie(magnitude: number, shift: number): boolean {
  if (shift >= 0) {
    // Five to any power is odd, so only the powers of two decide.
    const scaled = magnitude * (shift < 31 ? 1 << shift : 2 ** shift);
    return scaled - Math.floor(scaled) === 0.5;
  }
  return magnitude % POWERS_OF_TEN[-shift] === POWERS_OF_TEN[-shift] / 2;
}

/** The most digits that always fit a 32-bit integer, which the engine writes quickly. */
const MOST_SMALL_DIGITS = 9;

/** `count / 10^decimals`. Both parts are usually short enough for the engine to have their text cached. */
function withPoint(count: number, decimals: number): string {
  if (decimals === 0) return `${count}`;
  const unit = POWERS_OF_TEN[decimals] | 0;
  const fraction = `${count % unit}`;
  return `${(count / unit) | 0}.${fraction.length < decimals ? fraction.padStart(decimals, "0") : fraction}`;
}

/** C's `%.{decimals}f` of a finite number that is not negative. */
export function fixedDigits(magnitude: number, decimals: number): string {
  const rounded = decimals <= MOST_SMALL_DIGITS ? quickRound(magnitude, decimals) : -1;
  if (rounded >= 0 && rounded < 2 ** 31) return withPoint(rounded | 0, decimals);
  if (magnitude < 1e21 && decimals <= MOST_NATIVE_DIGITS && !isTie(magnitude, decimals)) {
    return magnitude.toFixed(decimals);
  }
  const digits = exactRound(magnitude, decimals);
  if (decimals === 0) return digits;
  const point = digits.length - decimals;
  if (point > 0) return `${digits.slice(0, point)}.${digits.slice(point)}`;
  return `0.${"0".repeat(-point)}${digits}`;
}

export interface RoundedDigits {
  /** The significant digits, with no decimal point. */
  digits: string;
  /** The power of ten of the first digit. */
  exponent: number;
}

/** The first `count` significant digits of a finite number that is not negative. */
export function leadingDigits(magnitude: number, count: number): RoundedDigits {
  if (magnitude === 0) return { digits: "0".repeat(count), exponent: 0 };
  const estimate = Math.floor(Math.log10(magnitude));
  const quick = count <= 15 ? quickRound(magnitude, count - 1 - estimate) : -1;
  if (quick > POWERS_OF_TEN[count - 1] && quick < POWERS_OF_TEN[count]) {
    return { digits: String(quick), exponent: estimate };
  }
  const [mantissa, power] = magnitude.toExponential(Math.min(count, MOST_NATIVE_DIGITS) - 1).split("e");
  const exponent = Number(power);
  const shift = count - 1 - exponent;
  const isNativeRight = count <= MOST_NATIVE_DIGITS && !isTie(magnitude, shift);
  return { digits: isNativeRight ? mantissa.replace(".", "") : exactRound(magnitude, shift), exponent };
}

/** An exponent as C writes it: a sign and at least two digits. */
function exponentSuffix(exponent: number): string {
  const size = Math.abs(exponent);
  return `e${exponent < 0 ? "-" : "+"}${size < 10 ? "0" : ""}${size}`;
}

/** C's `%.{decimals}e` of a finite number that is not negative. */
export function scientificDigits(magnitude: number, decimals: number): string {
  const { digits, exponent } = leadingDigits(magnitude, decimals + 1);
  return (decimals > 0 ? `${digits[0]}.${digits.slice(1)}` : digits) + exponentSuffix(exponent);
}

export interface Significance {
  /** The power of ten of the first digit after rounding. */
  exponent: number;
  /** The digits left once trailing zeros are dropped. */
  count: number;
}

/** How many of `digits` significant digits a finite number that is not negative needs. */
export function significance(magnitude: number, digits: number): Significance {
  if (magnitude === 0) return { exponent: 0, count: 1 };
  const estimate = Math.floor(Math.log10(magnitude));
  let quick = digits <= 15 ? quickRound(magnitude, digits - 1 - estimate) : -1;
  let count = digits;
  if (quick > POWERS_OF_TEN[digits - 1] && quick < POWERS_OF_TEN[digits]) {
    for (; Math.floor(quick / 10) * 10 === quick; count--) quick /= 10;
    return { exponent: estimate, count };
  }
  if (magnitude === POWERS_OF_TEN[estimate]) return { exponent: estimate, count: 1 };
  const rounded = leadingDigits(magnitude, digits);
  while (count > 1 && rounded.digits[count - 1] === "0") count--;
  return { exponent: rounded.exponent, count };
}
