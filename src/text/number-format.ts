// R's choice of notation: the fewest digits that show every number to the requested significance,
// in fixed notation unless that is wider than scientific notation by more than `scipen`.

import { fixedDigits, scientificDigits, significance } from "./decimal.ts";

/** One way of writing all the finite numbers of a vector. */
export interface NumberLayout {
  /** The width of the widest finite number; 0 if there is none. */
  width: number;
  /** Digits after the decimal point, of the mantissa if scientific. */
  decimals: number;
  scientific: boolean;
}

const MOST_DECIMALS = 350;

/** Gathers what a set of numbers needs, one number at a time. */
export class NumberExtent {
  private left = 0;
  private right = 0;
  private significant = 0;
  private negative = false;
  private longExponent = false;

  constructor(private readonly digits: number) {}

  /** Takes account of a finite number. */
  include(value: number): void {
    const magnitude = Math.abs(value);
    const { digits } = this;
    const { exponent, count } = significance(magnitude, digits);
    let left = Math.max(exponent + 1, 1);
    // 99999.2 rounds up to 1e+05 at three digits, yet keeps five digits in fixed notation.
    if (count === 1 && exponent >= digits && exponent <= 22 && magnitude < 10 ** exponent - 0.5) left--;
    if (value < 0) {
      left++;
      this.negative = true;
    }
    if (left > this.left) this.left = left;
    if (count - exponent - 1 > this.right) this.right = count - exponent - 1;
    if (count > this.significant) this.significant = count;
    if (exponent >= 100 || exponent <= -100) this.longExponent = true;
  }

  fixed(leastDecimals = 0): NumberLayout {
    if (this.significant === 0) return { width: 0, decimals: 0, scientific: false };
    const needed = Math.min(this.right, MOST_DECIMALS);
    const decimals = Math.max(needed, leastDecimals);
    return { width: this.left + (decimals > 0 ? decimals + 1 : 0), decimals, scientific: false };
  }

  scientific(): NumberLayout {
    if (this.significant === 0) return this.fixed();
    const decimals = this.significant - 1;
    const mantissa = Number(this.negative) + 1 + (decimals > 0 ? decimals + 1 : 0);
    return { width: mantissa + (this.longExponent ? 5 : 4), decimals, scientific: true };
  }

  /** The narrower notation; `leastDecimals` applies only once fixed notation has won. */
  layout(scipen: number, leastDecimals = 0): NumberLayout {
    const scientific = this.scientific();
    return this.fixed().width <= scientific.width + scipen ? this.fixed(leastDecimals) : scientific;
  }
}

export function nonFiniteToString(value: number): string {
  if (Number.isNaN(value)) return "NaN";
  return value > 0 ? "Inf" : "-Inf";
}

/** A number in a given layout, without padding. */
export function formatNumber(value: number, layout: NumberLayout): string {
  if (!Number.isFinite(value)) return nonFiniteToString(value);
  const magnitude = Math.abs(value);
  const { scientific, decimals } = layout;
  const text = scientific ? scientificDigits(magnitude, decimals) : fixedDigits(magnitude, decimals);
  return value < 0 ? `-${text}` : text;
}

/** One number by itself, as `cat` and `deparse` show it. */
export function numberToString(value: number, digits = 15, scipen = 0): string {
  const magnitude = Math.abs(value);
  if (scipen >= 0 && magnitude < 1e5) {
    // In this range scientific notation never wins, and JavaScript's shortest digits are R's if few enough.
    if (Number.isInteger(value)) return String(value);
    if (magnitude >= 1e-3 && digits <= 15 && Number.isInteger(value * 1e6)) {
      const shortest = String(value);
      if (shortest.length <= digits + 1) return shortest;
    }
  }
  if (!Number.isFinite(value)) return nonFiniteToString(value);
  const extent = new NumberExtent(Math.max(digits, 1));
  extent.include(value);
  return formatNumber(value, extent.layout(scipen));
}

/** A double as `as.character` and `paste` show it. */
export function doubleAsCharacter(value: number, scipen = 0): string {
  return numberToString(value, 15, scipen);
}

export function withDecimalMark(text: string, mark: string): string {
  return mark === "." ? text : text.replace(".", () => mark);
}
