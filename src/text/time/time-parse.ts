// C's strptime in the en_US locale, with R's %OS and %z.

import {
  type CivilDate,
  type CivilTime,
  COMPOUND_FORMATS,
  civilFromDays,
  daysFromCivil,
  daysInMonth,
  MONTH_NAMES,
  WEEKDAY_NAMES,
  weekdayOf,
} from "./calendar.ts";

export interface ParsedTime extends CivilTime {
  /** Seconds east of Greenwich, if the text gave them. */
  offset: number | undefined;
}

/** The text being read and the fields found so far; -1 is a field not seen. */
class Reading {
  position = 0;
  year = -1;
  century = -1;
  shortYear = -1;
  month = -1;
  day = -1;
  dayOfYear = -1;
  weekday = -1;
  sundayWeek = -1;
  mondayWeek = -1;
  hour = 0;
  clockHour = -1;
  afternoon = 0;
  minute = 0;
  second = 0;
  epochSeconds: number | undefined = undefined;
  offset: number | undefined = undefined;
  ignored = 0;

  constructor(readonly text: string) {}

  /** `shape` must be sticky. */
  take(shape: RegExp): RegExpExecArray | null {
    shape.lastIndex = this.position;
    const match = shape.exec(this.text);
    if (match !== null) this.position = shape.lastIndex;
    return match;
  }
}

type Field = Exclude<
  { [Key in keyof Reading]: Reading[Key] extends number ? Key : never }[keyof Reading],
  undefined
>;
type Step = (reading: Reading) => boolean;

function numberStep(field: Field, least: number, most: number, shift = 0): Step {
  const longest = String(most).length;
  return (reading) => {
    const { text } = reading;
    let start = reading.position;
    while (text[start] === " ") start++;
    let value = 0;
    let end = start;
    for (; end < start + longest; end++) {
      const digit = text.charCodeAt(end) - 48;
      if (!(digit >= 0 && digit <= 9)) break;
      value = value * 10 + digit;
    }
    reading.position = end;
    reading[field] = value + shift;
    return end > start && value >= least && value <= most;
  };
}

function nameStep(field: Field, names: readonly string[]): Step {
  const choices = names.map((name) => `(${name}|${name.slice(0, 3)})`);
  const shape = new RegExp(choices.join("|"), "iy");
  return (reading) => {
    reading[field] = reading.take(shape)?.slice(1).findIndex(Boolean) ?? -1;
    return reading[field] >= 0;
  };
}

const skipSpaces: Step = (reading) => {
  while (reading.text.charCodeAt(reading.position) <= 32) reading.position++;
  return true;
};

const readFractionalSeconds: Step = (reading) => {
  reading.second = Number(reading.take(/\s*(?:\d+\.?\d*|\.\d+)/y)?.[0]);
  return reading.second < 62;
};

const readEpochSeconds: Step = (reading) => {
  reading.epochSeconds = Number(reading.take(/-?\d+/y)?.[0]);
  return !Number.isNaN(reading.epochSeconds);
};

const readOffset: Step = (reading) => {
  const match = reading.take(/ *(?:Z|([+-])(\d\d)(?::?([0-5]\d))?)/y);
  if (match === null) return false;
  const size = Number(match[2] ?? 0) * 3600 + Number(match[3] ?? 0) * 60;
  reading.offset = match[1] === "-" ? -size : size;
  return size <= 14 * 3600;
};

/** The letters of a conversion, its field, its range and what to add. */
const NUMBER_FIELDS: readonly (readonly [string, Field, number, number, number?])[] = [
  ["C", "century", 0, 99],
  ["de", "day", 1, 31],
  ["Hk", "hour", 0, 24],
  ["Il", "clockHour", 1, 12],
  ["j", "dayOfYear", 1, 366],
  ["m", "month", 1, 12, -1],
  ["M", "minute", 0, 59],
  ["S", "second", 0, 61],
  ["u", "weekday", 1, 7],
  ["w", "weekday", 0, 6],
  ["U", "sundayWeek", 0, 53],
  ["W", "mondayWeek", 0, 53],
  ["y", "shortYear", 0, 99],
  ["Y", "year", 0, 9999],
  ["Vg", "ignored", 0, 99],
  ["G", "ignored", 0, 9999],
];

function literalStep(character: string): Step {
  return (reading) => reading.text[reading.position++] === character;
}

function conversionSteps(letter: string): Step[] {
  const number = NUMBER_FIELDS.find(([letters]) => letters.includes(letter));
  if (number) return [numberStep(number[1], number[2], number[3], number[4])];
  if ("aA".includes(letter)) return [nameStep("weekday", WEEKDAY_NAMES)];
  if ("bBh".includes(letter)) return [nameStep("month", MONTH_NAMES)];
  if (letter === "p") return [nameStep("afternoon", ["AM", "PM"])];
  if (letter === "s") return [readEpochSeconds];
  if (letter === "z") return [readOffset];
  if (letter === "%") return [literalStep("%")];
  if ("nt".includes(letter)) return [skipSpaces];
  const compound = INPUT_FORMATS.get(letter) ?? COMPOUND_FORMATS.get(letter);
  return compound === undefined ? [() => false] : compileSteps(compound);
}

/** On input, R gives these conversions one meaning in every locale. */
const INPUT_FORMATS: ReadonlyMap<string, string> = new Map([
  ["c", "%a %b %e %H:%M:%S %Y"],
  ["x", "%y/%m/%d"],
  ["X", "%H:%M:%S"],
]);

function compileSteps(format: string): Step[] {
  return [...format.matchAll(/(%OS\d?)|%[EO]?(.)|(\s+)|./gs)].flatMap(([text, seconds, letter, blanks]) => {
    if (seconds) return readFractionalSeconds;
    return letter ? conversionSteps(letter) : blanks ? skipSpaces : literalStep(text);
  });
}

function yearOf({ year, century, shortYear }: Reading, today: CivilDate): number {
  if (century >= 0) return century * 100 + (shortYear >= 0 ? shortYear : Math.max(year, 0) % 100);
  if (shortYear >= 0) return shortYear + (shortYear < 69 ? 2000 : 1900);
  return year >= 0 ? year : today.year;
}

/** The day of the year, from one, that a week number and a weekday give. */
function dayFromWeek({ weekday, sundayWeek, mondayWeek }: Reading, year: number): number | undefined {
  if (weekday < 0 || (sundayWeek < 0 && mondayWeek < 0)) return undefined;
  const weekStart = sundayWeek >= 0 ? 0 : 1;
  const firstWeek = (7 + weekStart - weekdayOf({ year, month: 0, day: 1 })) % 7;
  return firstWeek + 7 * (Math.max(sundayWeek, mondayWeek) - 1) + ((weekday - weekStart + 7) % 7) + 1;
}

function dateOf(reading: Reading, today: CivilDate): CivilDate | null {
  const year = yearOf(reading, today);
  if (reading.month < 0 || reading.day < 0) {
    const ordinal = reading.dayOfYear >= 0 ? reading.dayOfYear : dayFromWeek(reading, year);
    if (ordinal !== undefined) {
      const date = civilFromDays(daysFromCivil(year, 0, ordinal));
      return date.year === year ? date : null;
    }
    if (reading.month >= 0) return null;
  }
  const month = reading.month >= 0 ? reading.month : today.month;
  const day = reading.day >= 0 ? reading.day : today.day;
  return day <= 28 || day <= daysInMonth(year, month) ? { year, month, day } : null;
}

export type TimeParser = (text: string, today: CivilDate) => ParsedTime | null;

/** Text after the last conversion is ignored. Parts of the date that are left out come from `today`. */
export function compileTimeParser(format: string): TimeParser {
  const steps = compileSteps(format);
  return (text, today) => {
    const reading = new Reading(text);
    for (const step of steps) if (!step(reading)) return null;
    const { minute, second, offset, epochSeconds } = reading;
    if (epochSeconds !== undefined) {
      return { year: 1970, month: 0, day: 1, hour: 0, minute: 0, second: epochSeconds, offset: 0 };
    }
    const hour = reading.clockHour >= 0 ? (reading.clockHour % 12) + 12 * reading.afternoon : reading.hour;
    const date = dateOf(reading, today);
    if (date === null || (hour === 24 && minute + second > 0)) return null;
    return { year: date.year, month: date.month, day: date.day, hour, minute, second, offset };
  };
}
