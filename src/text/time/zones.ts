// Time zones, from the database inside `Intl`. UTC and fixed offsets avoid it, since it is slow to start.

import { type CivilTime, civilFromDays, daysFromCivil, SECONDS_PER_DAY } from "./calendar.ts";
import { abbreviateZoneName } from "./zone-abbreviations.ts";

export interface ZoneRule {
  /** Seconds east of Greenwich. */
  readonly offset: number;
  readonly summer: boolean;
  readonly abbreviation: string;
}

export interface TimeZone {
  ruleAt(instant: number): ZoneRule;
}

export interface ZonedTime extends CivilTime {
  rule: ZoneRule;
}

function fixedZone(abbreviation: string, offset: number): TimeZone {
  const rule = { offset, summer: false, abbreviation };
  return { ruleAt: () => rule };
}

export const UTC = fixedZone("UTC", 0);

/** An offset as `+hhmm`. */
export function formatOffset(offset: number): string {
  const minutes = Math.trunc(Math.abs(offset) / 60);
  return (offset < 0 ? "-" : "+") + String(Math.floor(minutes / 60) * 100 + (minutes % 60)).padStart(4, "0");
}

function parseOffset(text: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /([+-]?)(\d+)(?::(\d+))?(?::(\d+))?$/.exec(text) ?? [];
  const size = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  return sign === "-" ? 0 - size : size;
}

/** No zone changes its clocks twice within this time. */
const SPAN = 14 * SECONDS_PER_DAY;
const FARTHEST_INSTANT = 8e12;
const RECENT_YEAR = 2000;

class DatabaseZone implements TimeZone {
  private readonly offsets: Intl.DateTimeFormat;
  private readonly names: Intl.DateTimeFormat;
  private readonly spans = new Map<number, { before: ZoneRule; change: number; after: ZoneRule }>();

  constructor(timeZone: string) {
    this.offsets = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    this.names = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "long" });
  }

  ruleAt(instant: number): ZoneRule {
    const start = Math.floor(Math.max(Math.min(instant, FARTHEST_INSTANT), -FARTHEST_INSTANT) / SPAN) * SPAN;
    let span = this.spans.get(start);
    if (span === undefined) {
      const change = this.changeAfter(start);
      const before = this.lookUp(start);
      span = { before, change, after: change === Infinity ? before : this.lookUp(change) };
      this.spans.set(start, span);
    }
    return instant < span.change ? span.before : span.after;
  }

  private offsetAt(instant: number): number {
    return parseOffset(this.offsets.format(instant * 1000));
  }

  private changeAfter(start: number): number {
    const offset = this.offsetAt(start);
    let [low, high] = [start, start + SPAN];
    if (this.offsetAt(high) === offset) return Infinity;
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (this.offsetAt(middle) === offset) low = middle;
      else high = middle;
    }
    return high;
  }

  private abbreviationAt(instant: number): string | undefined {
    return abbreviateZoneName(this.names.format(instant * 1000).replace(/^[^ ]* /, ""));
  }

  private lookUp(instant: number): ZoneRule {
    const offset = this.offsetAt(instant);
    const { year } = civilFromDays(Math.floor(instant / SECONDS_PER_DAY));
    const summer = solstices(year).some((moment) => offset - this.offsetAt(moment) >= 1800);
    if (offset % 60 !== 0) return { offset, summer, abbreviation: "LMT" };
    // `Intl` has no names before 1970, so a later time with the same offset lends its name.
    const named =
      year >= 1970 ? instant : solstices(RECENT_YEAR).find((moment) => this.offsetAt(moment) === offset);
    const abbreviation = named === undefined ? undefined : this.abbreviationAt(named);
    return { offset, summer, abbreviation: abbreviation ?? formatOffset(offset).replace(/00$/, "") };
  }
}

export function solstices(year: number): number[] {
  return [0, 6].map((month) => daysFromCivil(year, month, 1) * SECONDS_PER_DAY);
}

/** Zones are immutable, so interpreters share them. */
const zones = new Map<string, TimeZone>();

function openZone(name: string): TimeZone {
  if (name === "UTC" || name === "GMT") return fixedZone(name, 0);
  // POSIX writes a fixed zone as a name and the hours west of Greenwich.
  const fixed = /^(?:([A-Za-z]{3,})|<([^>]+)>)([+-]?\d[\d:]*)$/.exec(name);
  if (fixed) return fixedZone(fixed[1] ?? fixed[2], 0 - parseOffset(fixed[3]));
  // `Intl` takes abbreviations such as "PST" and "IST" for cities, which the database does not.
  const isAbbreviation = /^[A-Z]{3,4}$/.test(name) && !/^(?:[CEMW]ET|[EHM]ST|PRC|RO[CK]|UCT)$/.test(name);
  try {
    if (!isAbbreviation) return new DatabaseZone(name);
  } catch {
    // Like the C library, treat an unknown zone as UTC under its own name.
  }
  return fixedZone(/^[A-Za-z]*/.exec(name)?.[0] ?? "", 0);
}

export function timeZoneNamed(name: string): TimeZone {
  const zone = zones.get(name) ?? openZone(name);
  zones.set(name, zone);
  return zone;
}

export function zonedTime(instant: number, zone: TimeZone): ZonedTime {
  const rule = zone.ruleAt(instant);
  const whole = Math.floor(instant);
  const days = Math.floor((whole + rule.offset) / SECONDS_PER_DAY);
  const clock = whole + rule.offset - days * SECONDS_PER_DAY;
  const { year, month, day } = civilFromDays(days);
  const second = (clock % 60) + (instant - whole);
  return {
    year,
    month,
    day,
    hour: Math.floor(clock / 3600),
    minute: Math.floor(clock / 60) % 60,
    second,
    rule,
  };
}

/**
 * The instant at which a zone's clocks show `wallSeconds`. `summer` says which kind of time is meant; without
 * it, a time that is shown twice or skipped counts as standard time.
 */
export function instantOf(wallSeconds: number, zone: TimeZone, summer?: boolean): number {
  const before = zone.ruleAt(wallSeconds - SECONDS_PER_DAY);
  const after = zone.ruleAt(wallSeconds + SECONDS_PER_DAY);
  let rule = before;
  if (before.offset !== after.offset) {
    rule = zone.ruleAt(wallSeconds - after.offset).offset === after.offset ? after : before;
  }
  if (summer === undefined || summer === rule.summer) return wallSeconds - rule.offset;
  const { year } = civilFromDays(Math.floor(wallSeconds / SECONDS_PER_DAY));
  const others = [before, after, ...solstices(year).map((moment) => zone.ruleAt(moment))];
  return wallSeconds - (others.find((other) => other.summer === summer) ?? rule).offset;
}
