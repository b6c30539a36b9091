// The proleptic Gregorian calendar, by Howard Hinnant's "chrono-Compatible Low-Level Date Algorithms".
// Days count from 1970-01-01 and months from zero.

export const SECONDS_PER_DAY = 86400;
const DAYS_PER_ERA = 146097;
const DAYS_FROM_MARCH_OF_YEAR_ZERO = 719468;

export interface CivilDate {
  year: number;
  month: number;
  day: number;
}

/** A reading of a calendar and a clock. */
export interface CivilTime extends CivilDate {
  hour: number;
  minute: number;
  second: number;
}

export function modulo(value: number, divisor: number): number {
  return value - Math.floor(value / divisor) * divisor;
}

/** Months and days outside their range carry over. */
export function daysFromCivil(year: number, month: number, day: number): number {
  const monthFromMarch = modulo(month - 2, 12);
  const marchYear = year + Math.floor((month - 2) / 12);
  const era = Math.floor(marchYear / 400);
  const yearOfEra = marchYear - era * 400;
  const dayOfYear = Math.floor((153 * monthFromMarch + 2) / 5) + day - 1;
  const dayOfEra = yearOfEra * 365 + (yearOfEra >> 2) - Math.floor(yearOfEra / 100) + dayOfYear;
  return era * DAYS_PER_ERA + dayOfEra - DAYS_FROM_MARCH_OF_YEAR_ZERO;
}

export function civilFromDays(days: number): CivilDate {
  const shifted = days + DAYS_FROM_MARCH_OF_YEAR_ZERO;
  const era = Math.floor(shifted / DAYS_PER_ERA);
  const dayOfEra = (shifted - era * DAYS_PER_ERA) | 0;
  const leapDays = ((dayOfEra / 1460) | 0) - ((dayOfEra / 36524) | 0) + ((dayOfEra / 146096) | 0);
  const yearOfEra = ((dayOfEra - leapDays) / 365) | 0;
  const dayOfYear = dayOfEra - (365 * yearOfEra + (yearOfEra >> 2) - ((yearOfEra / 100) | 0));
  const monthFromMarch = ((5 * dayOfYear + 2) / 153) | 0;
  const month = (monthFromMarch + 2) % 12;
  const day = dayOfYear - (((153 * monthFromMarch + 2) / 5) | 0) + 1;
  return { year: yearOfEra + era * 400 + (month < 2 ? 1 : 0), month, day };
}

export function daysInMonth(year: number, month: number): number {
  return daysFromCivil(year, month + 1, 1) - daysFromCivil(year, month, 1);
}

/** Sunday is 0. */
export function weekdayOf({ year, month, day }: CivilDate): number {
  return modulo(daysFromCivil(year, month, day) + 4, 7);
}

/** The first of January is 0. */
export function dayOfYear({ year, month, day }: CivilDate): number {
  return daysFromCivil(year, month, day) - daysFromCivil(year, 0, 1);
}

/** ISO 8601: a week belongs to the year of its Thursday. */
export function isoWeekOf(date: CivilDate): { year: number; week: number } {
  const thursday = civilFromDays(
    daysFromCivil(date.year, date.month, date.day) + 3 - ((weekdayOf(date) + 6) % 7),
  );
  return { year: thursday.year, week: Math.floor(dayOfYear(thursday) / 7) + 1 };
}

export function secondsFromCivil({ year, month, day, hour, minute, second }: CivilTime): number {
  return daysFromCivil(year, month, day) * SECONDS_PER_DAY + hour * 3600 + minute * 60 + second;
}

export const MONTH_NAMES =
  "January February March April May June July August September October November December".split(" ");
export const WEEKDAY_NAMES = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

/** Conversions that are short for several others, as in the en_US locale. */
export const COMPOUND_FORMATS: ReadonlyMap<string, string> = new Map([
  ["c", "%a %d %b %Y %r %Z"],
  ["D", "%m/%d/%y"],
  ["F", "%Y-%m-%d"],
  ["r", "%I:%M:%S %p"],
  ["R", "%H:%M"],
  ["T", "%H:%M:%S"],
  ["x", "%m/%d/%Y"],
  ["X", "%I:%M:%S %p"],
]);
