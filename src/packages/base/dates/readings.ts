import { arg, type Invocation, stateKey } from "../../../builtin/index.ts";
import {
  allocate,
  allocateArray,
  allocateIntegers,
  attributeOf,
  attributesOf,
  type CharacterVector,
  characterVector,
  type DoubleVector,
  fieldOf,
  integerVector,
  isNA,
  type ListVector,
  listVector,
  NA_INTEGER,
  NULL,
  namesOf,
  onlyNames,
  type Value,
} from "../../../values/index.ts";
// Between R's three classes of time and readings of a calendar and clock.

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

/** Each reading is made when it is asked for, since a million objects that live on are slow to collect. */
export interface Readings {
  readonly length: number;
  at(index: number): Reading;
}

export function readingsOfInstants({ data }: DoubleVector, zone: TimeZone, unit = 1): Readings {
  const at = (index: number) => {
    const count = data[index];
    if (!Number.isFinite(count)) return isNA(data, index) ? null : count;
    const seconds = unit === 1 ? count : Math.floor(count) * unit;
    return Math.abs(seconds) < FARTHEST_SECONDS ? zonedTime(seconds, zone) : null;
  };
  return { length: data.length, at };
}

export function readingsOfDates(x: DoubleVector): Readings {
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

  readings(zone: TimeZone): Readings {
    return { length: this.length, at: (index) => this.reading(index, zone) };
  }

  /** The clock is kept as it stands, with only its carries made. */
  private reading(index: number, zone: TimeZone): Reading {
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

const COMPONENT_NAMES = "sec min hour mday mon year wday yday isdst zone gmtoff".split(" ");
const RECENT_YEAR = 2020;

/** The zone's name, and unless it is UTC its abbreviations for standard and summer time. */
function zoneAttribute(name: string, zone: TimeZone, call: Invocation): CharacterVector {
  const resolved = resolveZoneName(name, call);
  if (resolved === "UTC" || resolved === "GMT") return characterVector([resolved]);
  const rules = solstices(RECENT_YEAR).map((moment) => zone.ruleAt(moment));
  return characterVector([
    name,
    ...rules.sort((a, b) => a.offset - b.offset).map((rule) => rule.abbreviation),
  ]);
}

/** The components of a POSIXlt, all NA until they are stored. */
class ComponentColumns {
  readonly seconds: DoubleVector;
  readonly zones: (string | null)[];
  /** From `min` to `isdst`. */
  readonly integers: Int32Array[];
  readonly offsets: Int32Array;

  constructor(length: number, utcName: string | null) {
    const filled = (value: number) => allocateIntegers(length).fill(value);
    this.seconds = allocate("double", length);
    this.zones = allocateArray<string | null>(length, utcName ?? "");
    this.integers = [...Array.from({ length: 7 }, () => filled(NA_INTEGER)), filled(-1)];
    this.offsets = filled(utcName === null ? NA_INTEGER : 0);
  }

  store(index: number, time: ZonedTime): void {
    const { integers } = this;
    this.seconds.data[index] = time.second;
    integers[0][index] = time.minute;
    integers[1][index] = time.hour;
    integers[2][index] = time.day;
    integers[3][index] = time.month;
    integers[4][index] = time.year - 1900;
    integers[5][index] = weekdayOf(time);
    integers[6][index] = dayOfYear(time);
    integers[7][index] = +time.rule.summer;
    this.zones[index] = time.rule.abbreviation;
    this.offsets[index] = time.rule.offset;
  }
}

export function posixltOf(
  readings: Readings,
  zoneName: string,
  source: Value,
  call: Invocation,
  knowsOffsets = true,
) {
  const tzone = zoneAttribute(zoneName, zoneFor(zoneName, call), call);
  const isUtc = tzone.length === 1;
  const columns = new ComponentColumns(readings.length, isUtc ? tzone.data[0] : null);
  for (let index = 0; index < readings.length; index++) {
    const reading = readings.at(index);
    if (isTime(reading)) columns.store(index, reading);
    else columns.seconds.put(index, reading);
  }
  const components = [
    columns.seconds,
    ...columns.integers.map((column) => integerVector(column)),
    characterVector(columns.zones),
    integerVector(isUtc || knowsOffsets ? columns.offsets : columns.offsets.fill(NA_INTEGER)),
  ];
  components[YEAR].attributes = onlyNames(source);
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
