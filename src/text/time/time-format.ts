// C's strftime in the en_US locale, with the GNU flags and R's %OSn.

import { flattened } from "../characters.ts";
import { fixedDigits } from "../decimal.ts";
import {
  COMPOUND_FORMATS,
  dayOfYear,
  isoWeekOf,
  MONTH_NAMES,
  modulo,
  secondsFromCivil,
  WEEKDAY_NAMES,
  weekdayOf,
} from "./calendar.ts";
import { formatOffset, type ZonedTime } from "./zones.ts";

export type TimeWriter = (time: ZonedTime) => string;

/** A field's value, its usual width and its usual padding. */
const NUMBER_FIELDS: Readonly<Record<string, readonly [(time: ZonedTime) => number, number, string]>> = {
  C: [(time) => Math.floor(time.year / 100), 1, "0"],
  d: [(time) => time.day, 2, "0"],
  e: [(time) => time.day, 2, " "],
  g: [(time) => modulo(isoWeekOf(time).year, 100), 2, "0"],
  G: [(time) => isoWeekOf(time).year, 1, "0"],
  H: [(time) => time.hour, 2, "0"],
  I: [(time) => time.hour % 12 || 12, 2, "0"],
  j: [(time) => dayOfYear(time) + 1, 3, "0"],
  k: [(time) => time.hour, 2, " "],
  l: [(time) => time.hour % 12 || 12, 2, " "],
  m: [(time) => time.month + 1, 2, "0"],
  M: [(time) => time.minute, 2, "0"],
  s: [(time) => Math.floor(secondsFromCivil(time) - time.rule.offset), 1, "0"],
  S: [(time) => Math.floor(time.second), 2, "0"],
  u: [(time) => weekdayOf(time) || 7, 1, "0"],
  U: [(time) => Math.floor((dayOfYear(time) + 7 - weekdayOf(time)) / 7), 2, "0"],
  V: [(time) => isoWeekOf(time).week, 2, "0"],
  w: [weekdayOf, 1, "0"],
  W: [(time) => Math.floor((dayOfYear(time) + 7 - ((weekdayOf(time) + 6) % 7)) / 7), 2, "0"],
  y: [(time) => modulo(time.year, 100), 2, "0"],
  Y: [(time) => time.year, 1, "0"],
};

const TEXT_FIELDS: Readonly<Record<string, TimeWriter>> = {
  a: (time) => WEEKDAY_NAMES[weekdayOf(time)].slice(0, 3),
  A: (time) => WEEKDAY_NAMES[weekdayOf(time)],
  b: (time) => MONTH_NAMES[time.month].slice(0, 3),
  B: (time) => MONTH_NAMES[time.month],
  h: (time) => MONTH_NAMES[time.month].slice(0, 3),
  n: () => "\n",
  p: (time) => (time.hour < 12 ? "AM" : "PM"),
  P: (time) => (time.hour < 12 ? "am" : "pm"),
  t: () => "\t",
  z: (time) => formatOffset(time.rule.offset),
  Z: (time) => time.rule.abbreviation,
  "%": () => "%",
};

/** R cuts fractions of a second off instead of rounding them. */
function secondsWriter(decimals: number): TimeWriter {
  const scale = 10 ** decimals;
  return (time) => fixedDigits(Math.floor(time.second * scale) / scale, decimals).padStart(decimals + 3, "0");
}

function fieldWriter(letter: string, flag: string, width: string): TimeWriter | undefined {
  if (letter in NUMBER_FIELDS) {
    const [read, usualWidth, usualPadding] = NUMBER_FIELDS[letter];
    const least = flag === "-" ? 0 : Math.max(Number(width), usualWidth);
    const padding = flag === "_" ? " " : flag === "0" ? "0" : usualPadding;
    const short = Array.from({ length: 100 }, (_, value) => String(value).padStart(least, padding));
    return (time) => {
      const value = read(time);
      return value >= 0 && value < short.length ? short[value] : String(value).padStart(least, padding);
    };
  }
  const compound = COMPOUND_FORMATS.get(letter);
  const write: TimeWriter | undefined = compound ? compileTimeFormat(compound) : TEXT_FIELDS[letter];
  if (write === undefined || flag + width === "") return write;
  return (time) => (flag === "^" ? write(time).toUpperCase() : write(time)).padStart(Number(width));
}

/** `secondDigits` is the number of decimals for a bare `%OS`. */
export function compileTimeFormat(format: string, secondDigits = 0): TimeWriter {
  const writers = Array.from(format.matchAll(/%OS(\d?)|%([-_0^#]?)(\d{0,3})[EO]?(.)|[^%]+|%/gs), (match) => {
    const [text, decimals, flag, width, letter] = match;
    const places = Math.min(decimals ? Number(decimals) : secondDigits, 6);
    if (decimals !== undefined && places > 0) return secondsWriter(places);
    return (
      (decimals === undefined ? letter && fieldWriter(letter, flag, width) : fieldWriter("S", "", "")) || text
    );
  });
  return (time) => {
    let text = "";
    for (const write of writers) text += typeof write === "string" ? write : write(time);
    return flattened(text);
  };
}
