// Between R's three classes of time and readings of a calendar and clock.

import { arg, type Invocation, stateKey } from "../../../builtin/index.ts";
import { dayOfYear, daysFromCivil, SECONDS_PER_DAY, weekdayOf } from "../../../text/time/calendar.ts";
import {
  instantOf,
  solstices,
  type TimeZone,
  timeZoneNamed,
  UTC,
  type ZonedTime,
  zonedTime,
} from "../../../text/time/zones.ts";
import {
  attributeOf,
  attributesOf,
  characterVector,
  type DoubleVector,
  fieldOf,
  generate,
  type ListVector,
  listVector,
  NULL,
  namesAttribute,
  namesOf,
  type Value,
} from "../../../values/index.ts";

/** A number here is infinite or NaN, and null is NA. */
export type Reading = ZonedTime | number | null;

export function isTime(reading: Reading): reading is ZonedTime {
  return reading !== null && typeof reading !== "number";
}

const hostZone = stateKey(() => ({ name: new Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC" }));

/** The empty name stands for the session's zone. */
export function resolveZoneName(name: string, call: Invocation): string {
  return name || arg.string.read(call.invoke("Sys.getenv", ["TZ"]), "TZ", call) || call.state(hostZone).name;
}

export function zoneFor(name: string, call: Invocation): TimeZone {
  return timeZoneNamed(resolveZoneName(name, call));
}

export function zoneNameOf(x: Value): string {
  const zone = attributeOf(x, "tzone");
  return (zone.type === "character" && zone.data[0]) || "";
}

/** Beyond this a year no longer fits in an integer. */
const FARTHEST_SECONDS = 6e16;

export function readingsOfInstants(x: DoubleVector, zone: TimeZone, unit = 1): Reading[] {
  return x.toArray().map((count) => {
    if (count === null || !Number.isFinite(count)) return count;
    const seconds = unit === 1 ? count : Math.floor(count) * unit;
    return Math.abs(seconds) < FARTHEST_SECONDS ? zonedTime(seconds, zone) : null;
  });
}

export function readingsOfDates(x: DoubleVector): Reading[] {
  return readingsOfInstants(x, UTC, SECONDS_PER_DAY);
}

/** Positions in `Components.numbers`. */
const [SECOND, MINUTE, HOUR, DAY, MONTH, YEAR, SUMMER, OFFSET] = [0, 1, 2, 3, 4, 5, 6, 7];

/** The components of a POSIXlt, which scripts may have changed: they recycle, and may be out of range. */
export class Components {
  readonly length: number;
  readonly names: readonly (string | null)[] | null;
  private readonly numbers: DoubleVector[];
  private readonly abbreviations: readonly (string | null)[];

  constructor(x: ListVector, call: Invocation) {
    if (x.length < 9) call.fail("invalid 'x' argument");
    const offsets = fieldOf(x, "gmtoff") ?? NULL;
    this.numbers = [...x.data.slice(0, 6), x.data[8], offsets].map((field) =>
      arg.double.read(field, "x", call),
    );
    this.abbreviations = arg.character.read(fieldOf(x, "zone") ?? NULL, "x", call).data;
    this.length = Math.max(...this.numbers.map((field) => field.length));
    const names = namesOf(x.data[YEAR]);
    this.names = names?.length === this.length ? names : null;
  }

  private at(field: number, index: number): number | null {
    const vector = this.numbers[field];
    return vector.length === 0 ? null : vector.at(index % vector.length);
  }

  private whole(field: number, index: number, absent = Number.NaN): number {
    return Math.trunc(this.at(field, index) ?? absent);
  }

  /** Seconds on the local clock since 1970. A date needs no time of day. */
  wallSeconds(index: number, dateOnly = false): number | null {
    const second = this.at(SECOND, index);
    if (second !== null && !Number.isFinite(second)) return second;
    const absentClock = dateOnly ? 0 : Number.NaN;
    const days = daysFromCivil(
      this.whole(YEAR, index) + 1900,
      this.whole(MONTH, index),
      this.whole(DAY, index),
    );
    const minutes = this.whole(HOUR, index, absentClock) * 60 + this.whole(MINUTE, index, absentClock);
    const seconds = days * SECONDS_PER_DAY + minutes * 60 + (second ?? absentClock);
    return Number.isFinite(seconds) ? seconds : null;
  }

  instant(index: number, zone: TimeZone): number | null {
    const wall = this.wallSeconds(index);
    if (wall === null || !Number.isFinite(wall)) return wall;
    const summer = this.at(SUMMER, index) ?? -1;
    return instantOf(wall, zone, summer < 0 ? undefined : summer > 0);
  }

  /** The clock is kept as it stands, with only its carries made. */
  reading(index: number, zone: TimeZone): Reading {
    const wall = this.wallSeconds(index);
    if (wall === null || !Number.isFinite(wall)) return wall;
    const time = zonedTime(wall, UTC);
    const second = this.at(SECOND, index) ?? 0;
    if (second >= 0 && second < 60) time.second = second;
    const rule = zone.ruleAt(this.instant(index, zone) ?? 0);
    const abbreviation = this.abbreviations[index % this.abbreviations.length] || rule.abbreviation;
    time.rule = { offset: this.at(OFFSET, index) ?? rule.offset, summer: rule.summer, abbreviation };
    return time;
  }
}

const COMPONENT_NAMES = [
  "sec",
  "min",
  "hour",
  "mday",
  "mon",
  "year",
  "wday",
  "yday",
  "isdst",
  "zone",
  "gmtoff",
];
const RECENT_YEAR = 2020;

/** The zone's name, and unless it is UTC its abbreviations for standard and summer time. */
function zoneAttribute(name: string, zone: TimeZone, call: Invocation): Value {
  const resolved = resolveZoneName(name, call);
  if (resolved === "UTC" || resolved === "GMT") return characterVector([resolved]);
  const rules = solstices(RECENT_YEAR).map((moment) => zone.ruleAt(moment));
  return characterVector([
    name,
    ...rules.sort((a, b) => a.offset - b.offset).map((rule) => rule.abbreviation),
  ]);
}

export function posixltOf(
  readings: Reading[],
  zoneName: string,
  source: Value,
  call: Invocation,
  knowsOffsets = true,
) {
  const { length } = readings;
  const tzone = zoneAttribute(zoneName, zoneFor(zoneName, call), call);
  const isUtc = tzone.type === "character" && tzone.length === 1;
  const times = readings.map((reading) => (isTime(reading) ? reading : null));
  const field = (
    read: (time: ZonedTime) => number,
    absent: number | null = null,
    names: ReturnType<typeof namesOf> = null,
  ) =>
    generate(
      "integer",
      length,
      (index) => (times[index] ? read(times[index]) : absent),
      namesAttribute(names),
    );
  const components = [
    generate("double", length, (index) => times[index]?.second ?? (readings[index] as number | null)),
    field((time) => time.minute),
    field((time) => time.hour),
    field((time) => time.day),
    field((time) => time.month),
    field((time) => time.year - 1900, null, namesOf(source)),
    field(weekdayOf),
    field(dayOfYear),
    field((time) => Number(time.rule.summer), -1),
    characterVector(times.map((time) => time?.rule.abbreviation ?? (isUtc ? tzone.data[0] : ""))),
    isUtc || knowsOffsets
      ? field((time) => time.rule.offset, isUtc ? 0 : null)
      : generate("integer", length, () => null),
  ];
  const names = characterVector([...COMPONENT_NAMES]);
  const classes = characterVector(["POSIXlt", "POSIXt"]);
  return listVector(components, attributesOf({ names, class: classes, tzone, balanced: true }));
}

export function posixctAttributes(zoneName: string, names: readonly (string | null)[] | null = null) {
  const labels = names ? characterVector([...names]) : undefined;
  return attributesOf({ names: labels, class: characterVector(["POSIXct", "POSIXt"]), tzone: zoneName });
}

export function today(zone: TimeZone, call: Invocation) {
  return zonedTime(call.interpreter.host.clock.now(), zone);
}
