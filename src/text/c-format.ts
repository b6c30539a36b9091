// The numeric conversions of C's printf.

import { fixedDigits, leadingDigits, scientificDigits } from "./decimal.ts";
import { spaces } from "./width.ts";

export interface Conversion {
  /** Any of `-+ 0#`. */
  flags: string;
  width: number;
  /** Negative for the default. */
  precision: number;
  letter: string;
}

/** Pads to the conversion's width with spaces; `length` is what the text counts for. */
export function padField(text: string, { flags, width }: Conversion, length = text.length): string {
  if (length >= width) return text;
  return flags.includes("-") ? text + spaces(width - length) : spaces(width - length) + text;
}

export function signOf(negative: boolean, flags: string): string {
  if (negative) return "-";
  return flags === "" ? "" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
}

/** Joins a sign or prefix to digits, and pads with spaces or zeros. */
export function padNumber(prefix: string, digits: string, conversion: Conversion): string {
  const { flags, width } = conversion;
  if (width === 0) return prefix + digits;
  if (flags.includes("0") && !flags.includes("-"))
    return prefix + digits.padStart(width - prefix.length, "0");
  return padField(prefix + digits, conversion);
}

/** `%d`, `%i`, `%o`, `%x` and `%X`. The last three show a negative number's two's complement. */
export function convertInteger(value: number, conversion: Conversion): string {
  const { flags, precision, letter } = conversion;
  const decimal = letter === "d" || letter === "i";
  let digits = decimal ? String(Math.abs(value)) : (value >>> 0).toString(letter === "o" ? 8 : 16);
  if (letter === "X") digits = digits.toUpperCase();
  const radixMark = flags.includes("#") && value !== 0 ? (letter === "o" ? "0" : `0${letter}`) : "";
  const prefix = decimal ? signOf(value < 0, flags) : radixMark;
  if (precision < 0) return padNumber(prefix, digits, conversion);
  return padField(
    prefix + (precision === 0 && value === 0 ? "" : digits.padStart(precision, "0")),
    conversion,
  );
}

export function dropTrailingZeros(digits: string): string {
  return digits.includes(".") ? digits.replace(/\.?0*(?=e|$)/, "") : digits;
}

function generalDigits(magnitude: number, precision: number, keepZeros: boolean): string {
  const count = Math.max(precision, 1);
  const { exponent } = leadingDigits(magnitude, count);
  const scientific = exponent < -4 || exponent >= count;
  const digits = scientific
    ? scientificDigits(magnitude, count - 1)
    : fixedDigits(magnitude, count - 1 - exponent);
  return keepZeros ? digits : dropTrailingZeros(digits);
}

const LEAST_NORMAL_EXPONENT = -1022;

function hexadecimalDigits(magnitude: number, precision: number): string {
  let exponent = magnitude === 0 ? 0 : Math.min(Math.floor(Math.log2(magnitude)), 1023);
  if (magnitude > 0 && magnitude < 2 ** exponent) exponent--;
  exponent = Math.max(exponent, LEAST_NORMAL_EXPONENT);
  const places = precision < 0 ? 13 : Math.min(precision, 13);
  const scaled = BigInt(fixedDigits((magnitude / 2 ** exponent) * 16 ** places, 0));
  const digits = scaled.toString(16).padStart(places + 1, "0");
  const fraction =
    precision < 0 ? digits.slice(1).replace(/0+$/, "") : digits.slice(1).padEnd(precision, "0");
  return `${digits[0]}${fraction === "" ? "" : "."}${fraction}p${exponent < 0 ? "" : "+"}${exponent}`;
}

function doubleDigits(magnitude: number, { flags, precision, letter }: Conversion): string {
  const places = precision < 0 ? 6 : precision;
  if (letter === "f") return fixedDigits(magnitude, places);
  if (letter === "e" || letter === "E") return scientificDigits(magnitude, places);
  if (letter === "g" || letter === "G") return generalDigits(magnitude, places, flags.includes("#"));
  return hexadecimalDigits(magnitude, precision);
}

/** `%f`, `%e`, `%g`, `%a` and their capitals, for a finite number. */
export function convertDouble(value: number, conversion: Conversion): string {
  const { flags, letter } = conversion;
  let digits = doubleDigits(Math.abs(value), conversion);
  if (flags.includes("#") && !digits.includes(".")) digits = digits.replace(/^\d+/, "$&.");
  const sign = signOf(value < 0 || Object.is(value, -0), flags);
  const text = padNumber(letter === "a" || letter === "A" ? `${sign}0x` : sign, digits, conversion);
  return letter < "a" ? text.toUpperCase() : text;
}
