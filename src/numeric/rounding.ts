/** The powers of ten that a double holds exactly. */
export const POWERS_OF_TEN = [
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
  1e20, 1e21, 1e22,
];
const LARGEST_EXPONENT = 308;
const RELIABLE_DIGITS = 15;

/** The double nearest to a whole power of ten, which `10 ** exponent` need not be. */
export function powerOfTen(exponent: number): number {
  return exponent >= 0 && exponent <= 22 ? POWERS_OF_TEN[exponent] : Number(`1e${exponent}`);
}

/** The nearest whole number, with ties going to the even one, as in C's `rint`. */
export function roundHalfEven(value: number): number {
  const size = Math.abs(value);
  // From 2^52 on doubles are whole, so the addition does the rounding.
  return size < 2 ** 52 ? Math.sign(value) * (size + 2 ** 52 - 2 ** 52) : value;
}

function exceedsPrecision(size: number, scaled: number, digits: number): boolean {
  return scaled > 1e14 && digits + (Math.floor(Math.log2(size)) + 0.5) * Math.log10(2) > RELIABLE_DIGITS;
}

/**
 * R's `round`: of the two neighbours with `digits` decimals, the one that is nearer as a double, and the
 * even one on a tie (Maechler, "Rounding to Decimal Digits in Binary", 2020).
 */
export function roundToDigits(value: number, digits: number): number {
  if (digits === 0) return roundHalfEven(value);
  if (Number.isNaN(digits)) return value + digits;
  if (!Number.isFinite(value) || value === 0 || digits > LARGEST_EXPONENT + RELIABLE_DIGITS) return value;
  if (digits < -LARGEST_EXPONENT) return 0;
  const places = Math.floor(digits + 0.5);
  if (places === 0) return roundHalfEven(value);
  const size = Math.abs(value);
  const scale = powerOfTen(Math.min(places, LARGEST_EXPONENT));
  const extraScale = powerOfTen(Math.max(places - LARGEST_EXPONENT, 0));
  const scaled = scale * size * extraScale;
  if (exceedsPrecision(size, scaled, places)) return value;
  const whole = Math.floor(scaled);
  const below = whole / scale / extraScale;
  const above = Math.ceil(scaled) / scale / extraScale;
  const lean = above - size - (size - below);
  return Math.sign(value) * (lean > 0 || (lean === 0 && whole % 2 === 0) ? below : above);
}

/** R's `signif`. */
export function roundToSignificant(value: number, digits: number): number {
  if (Number.isNaN(digits)) return value + digits;
  if (!Number.isFinite(value) || value === 0 || digits > 22) return value;
  const places = Math.max(Math.round(digits), 1) - 1 - Math.floor(Math.log10(Math.abs(value)));
  if (places > 0) {
    const scale = powerOfTen(Math.min(places, LARGEST_EXPONENT));
    const extraScale = powerOfTen(Math.max(places - LARGEST_EXPONENT, 0));
    return roundHalfEven(value * scale * extraScale) / scale / extraScale;
  }
  const unit = powerOfTen(-places);
  const rounded = roundHalfEven(value / unit) * unit;
  return Number.isFinite(rounded) ? rounded : Math.trunc(value / unit) * unit;
}
