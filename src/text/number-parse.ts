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

/** The number that `as.numeric` reads from the text, or undefined if it is none ("NA" is none). */
export function parseNumber(text: string): number | undefined {
  const trimmed = text.trim();
  if (DECIMAL.test(trimmed)) return Number(trimmed);
  if (INFINITY.test(trimmed)) return trimmed[0] === "-" ? -Infinity : Infinity;
  if (NOT_A_NUMBER.test(trimmed)) return Number.NaN;
  return parseHexadecimal(trimmed);
}
