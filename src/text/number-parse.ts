import { POWERS_OF_TEN } from "../numeric/rounding.ts";

const DECIMAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?$/;
const HEXADECIMAL = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+))?$/i;
const INFINITY = /^[+-]?inf(?:inity)?$/i;
const NOT_A_NUMBER = /^[+-]?nan$/i;

function parseHexadecimal(text: string): number | undefined {
  const match = HEXADECIMAL.exec(text);
  if (match === null) return undefined;
  const [, sign, whole, fraction = "", power = "0"] = match;
  const exponent = Number(power) - 4 * fraction.length;
  // Scaling in two steps reaches the subnormal numbers.
  const half = Math.trunc(exponent / 2);
  const mantissa = Number.parseInt(whole + fraction, 16);
  const magnitude = mantissa === 0 ? 0 : mantissa * 2 ** half * 2 ** (exponent - half);
  return sign === "-" ? -magnitude : magnitude;
}

const [MINUS, POINT, ZERO] = [45, 46, 48];

/** Digits with an optional sign and point, where one division is exact (Clinger 1990). NaN for all else. */
export function parsePlainNumber(text: string, start: number, end: number, pointCode = POINT): number {
  const isNegative = text.charCodeAt(start) === MINUS;
  const first = isNegative ? start + 1 : start;
  let mantissa = 0;
  let point = -1;
  for (let offset = first; offset < end; offset++) {
    const code = text.charCodeAt(offset);
    if (code >= ZERO && code <= ZERO + 9) mantissa = 10 * mantissa + (code - ZERO);
    else if (code === pointCode && point < 0) point = offset;
    else return Number.NaN;
  }
  const decimals = point < 0 ? 0 : end - point - 1;
  const hasDigits = end - first > (point < 0 ? 0 : 1);
  if (!hasDigits || mantissa > Number.MAX_SAFE_INTEGER || decimals >= POWERS_OF_TEN.length) return Number.NaN;
  return (isNegative ? -mantissa : mantissa) / POWERS_OF_TEN[decimals];
}

/** The number that `as.numeric` reads from the text, or undefined if it is none ("NA" is none). */
export function parseNumber(text: string): number | undefined {
  const plain = parsePlainNumber(text, 0, text.length);
  if (plain === plain) return plain;
  const trimmed = text.trim();
  if (DECIMAL.test(trimmed)) return Number(trimmed);
  if (INFINITY.test(trimmed)) return trimmed[0] === "-" ? -Infinity : Infinity;
  if (NOT_A_NUMBER.test(trimmed)) return Number.NaN;
  return parseHexadecimal(trimmed);
}
