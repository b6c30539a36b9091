// Reads times by a pattern that must cover the whole text: readr's formats, and lubridate's orders, which
// name the fields and leave the separators open.

import { daysInMonth, MONTH_NAMES, secondsFromCivil } from "./calendar.ts";
import { instantOf, type TimeZone, timeZoneNamed } from "./zones.ts";

export interface TimePattern {
  readonly expression: RegExp;
  /** The conversion letter of each group. */
  readonly letters: readonly string[];
  /** In lower case: the months, and then their abbreviations. */
  readonly months: readonly string[];
}

export const ENGLISH_MONTHS = [...MONTH_NAMES, ...MONTH_NAMES.map((name) => name.slice(0, 3))];

/** Patterns are written with `<Y:...>` for the group that holds the field Y. */
function compile(source: string, months: readonly string[]): TimePattern {
  const letters: string[] = [];
  const grouped = source.replace(/<(\w):([^>]*)>/g, (_, letter: string, body: string) => {
    letters.push(letter);
    return `(${body})`;
  });
  return {
    expression: new RegExp(`^${grouped}$`, "i"),
    letters,
    months: months.map((name) => name.toLowerCase()),
  };
}

function escaped(text: string): string {
  return text.replace(/[\\^$.|?*+()[\]{}<>]/g, (mark) => `\\x${mark.charCodeAt(0).toString(16)}`);
}

const OFFSET = "<z:Z|[+-]\\d\\d?(?::?\\d\\d)?>";
const SECONDS = "<S:\\d\\d?(?:[.,]\\d+)?>";
const COMPOUNDS = new Map(
  Object.entries({ D: "%m/%d/%y", F: "%Y-%m-%d", x: "%y/%m/%d", R: "%H:%M", T: "%H:%M:%S", X: "%H:%M:%S" }),
);
const CONVERSIONS = new Map(
  Object.entries({
    Y: "<Y:\\d{4}>",
    y: "<Y:\\d\\d>",
    m: "<m:\\d\\d?>",
    d: "<d:\\d\\d?>",
    e: " ?<d:\\d\\d?>",
    j: "<j:\\d{1,3}>",
    H: "<H:\\d\\d?>",
    I: "<H:\\d\\d?>",
    h: "<h:-?\\d+>",
    M: "<M:\\d\\d?>",
    S: SECONDS,
    OS: SECONDS,
    s: "<s:-?\\d+(?:\\.\\d+)?>",
    p: "<p:[ap]m>",
    z: OFFSET,
    Z: "<Z:[\\w/+-]+>",
    a: "[^\\d\\s,]+",
    A: "[^\\d\\s,]+",
    ".": "\\D",
    "+": "\\D+",
    "*": "\\D*",
    "%": "%",
    AD: "<Y:\\d{4}>[-/]<m:\\d\\d?>[-/]<d:\\d\\d?>",
    AT: `<h:-?\\d+>:<M:\\d\\d>(?::${SECONDS})?\\s*<p:[ap]m>?`,
  }),
);
const ISO_CLOCK = `<H:\\d\\d>:?<M:\\d\\d>?:?${SECONDS}?${OFFSET}?`;
const ISO_8601 = `<Y:\\d{4}>[-/]?<m:\\d\\d>[-/]?<d:\\d\\d>(?:[T ]${ISO_CLOCK})?`;

function sourceOfFormat(format: string, months: readonly string[]): string {
  return format.replace(/%(OS|A[DT]|.)|\s+|[^%\s]+/g, (text, code: string | undefined) => {
    if (code === undefined) return text.trim() === "" ? "\\s*" : escaped(text);
    if (code === "b" || code === "B") return `<m:${months.map(escaped).join("|")}>`;
    const compound = COMPOUNDS.get(code);
    const source = compound === undefined ? CONVERSIONS.get(code) : sourceOfFormat(compound, months);
    if (source === undefined) throw new RangeError(`Unsupported format %${code}`);
    return source;
  });
}

/** The empty format is ISO 8601. */
export function patternOfFormat(format: string, months: readonly string[]): TimePattern {
  return compile(format === "" ? ISO_8601 : sourceOfFormat(format, months), months);
}

/** `single` is what a number of one digit looks like. */
function sourceOfField(letter: string, single: string): string {
  // A run of four or eight digits starts with the century.
  if ("Yy".includes(letter)) return "<Y:\\d{4}|(?!(?<!\\d)(?:\\d{4}\\D|\\d{8}(?!\\d)))\\d\\d>";
  if ("mbB".includes(letter))
    return `<m:1[0-2]|0[1-9]|${single}|(?<![a-z])(?:${ENGLISH_MONTHS.join("|")}|sept)(?![a-z])>`;
  if (letter === "d") return `<d:3[01]|[0-2]\\d|${single}>`;
  if ("HhI".includes(letter)) return `<H:2[0-4]|[01]\\d|${single}>`;
  if (letter === "M") return `<M:[0-5]\\d|${single}>`;
  if ("Ss".includes(letter)) return `<S:(?:[0-6]\\d|${single})(?:[.,]\\d+)?>`;
  if (letter === "j") return "<j:\\d{1,3}>";
  if (letter === "q") return "<q:0?[1-4]>";
  throw new RangeError(`Unknown formats supplied: ${letter}`);
}

/** Unless `isLoose`, a field of one digit must stand apart from other digits. */
export function patternOfOrder(order: string, isLoose: boolean): TimePattern {
  const letters = order
    .replace(/[Tr]/g, "HMS")
    .replace(/R/g, "HM")
    .replace(/[^A-Za-z]|[OaApz]/g, "");
  const single = isLoose ? "\\d" : "(?<!\\d)\\d(?!\\d)";
  const last = letters.search(/[HhIMSs][^HhIMSs]*$/);
  const fields = [...letters].map(
    (letter, index) => sourceOfField(letter, single) + (index === last ? `(?:\\s*<p:[ap]m>\\b)?` : ""),
  );
  const offset = last === letters.length - 1 ? `(?:\\s*(?:UTC|GMT)?${OFFSET})?` : "";
  return compile(`\\D*?${fields.join("\\D*?")}${offset}\\D*`, ENGLISH_MONTHS);
}

function offsetOf(text: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d?):?(\d\d)?$/.exec(text) ?? [];
  return (sign === "-" ? -60 : 60) * (60 * Number(hours) + Number(minutes));
}

/** Seconds since 1970. Undefined if the text does not fit, and NaN if it names no real day or time. */
export function readTime(
  text: string,
  pattern: TimePattern,
  zone: TimeZone,
  firstYear = 1970,
): number | undefined {
  const found = pattern.expression.exec(text);
  if (found === null) return undefined;
  const time = { year: firstYear, month: 0, day: 1, hour: 0, minute: 0, second: 0 };
  let [extra, sign, place] = [0, 1, zone];
  let offset: number | undefined;
  for (let group = 0; group < pattern.letters.length; group++) {
    const letter = pattern.letters[group];
    const field = found[group + 1];
    if (field === undefined) continue;
    const number = Number(letter === "S" ? field.replace(",", ".") : field);
    if (letter === "Y") time.year = field.length > 2 ? number : number + (number < 69 ? 2000 : 1900);
    else if (letter === "m") time.month = Number.isNaN(number) ? monthNumber(field, pattern) : number - 1;
    else if (letter === "d") time.day = number;
    else if (letter === "H") time.hour = number;
    else if (letter === "M") time.minute = number;
    else if (letter === "S") time.second = number;
    else if (letter === "q") time.month = 3 * number - 3;
    else if (letter === "j") extra = 86400 * (number - 1);
    else if (letter === "h") [time.hour, sign] = [Math.abs(number), field[0] === "-" ? -1 : 1];
    else if (letter === "p" && time.hour <= 12) time.hour = (time.hour % 12) + (/p/i.test(field) ? 12 : 0);
    else if (letter === "z") offset = offsetOf(field);
    else if (letter === "Z") place = timeZoneNamed(field);
    else if (letter === "s") return number;
  }
  const { year, month, day, hour, minute, second } = time;
  if (month < 0 || month > 11 || day < 1 || day > daysInMonth(year, month)) return Number.NaN;
  if (minute > 59 || second >= 62 || (hour > 24 && !pattern.letters.includes("h"))) return Number.NaN;
  const wall = sign * (secondsFromCivil(time) + extra);
  return offset === undefined ? instantOf(wall, place) : wall - offset;
}

/** The one name that patterns allow beyond their list is "Sept". */
function monthNumber(name: string, { months }: TimePattern): number {
  const index = months.indexOf(name.toLowerCase());
  return index < 0 ? 8 : index % 12;
}
