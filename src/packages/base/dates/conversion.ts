import { arg, builtin, type Invocation, stateKey } from "../../../builtin/index.ts";
import { mapDistinct } from "../../../ops/distinct-mapping.ts";
import { Memo } from "../../../text/memo.ts";
import { daysFromCivil, SECONDS_PER_DAY, secondsFromCivil } from "../../../text/time/calendar.ts";
import { compileTimeParser, type ParsedTime, type TimeParser } from "../../../text/time/time-parse.ts";
import { instantOf, type TimeZone, UTC, zonedTime } from "../../../text/time/zones.ts";
import {
  Attributes,
  attributeOf,
  attributesOf,
  type CharacterVector,
  characterVector,
  doubleVector,
  generate,
  NULL,
  namesAttribute,
  namesOf,
  withAttributes,
} from "../../../values/index.ts";
import {
  Components,
  posixctAttributes,
  posixltOf,
  type Reading,
  readingsOfDates,
  readingsOfInstants,
  resolveZoneName,
  today,
  zoneFor,
  zoneNameOf,
} from "./readings.ts";

const zoneReader = arg.nullable(arg.string);

function dateAttributes(names: readonly (string | null)[] | null) {
  return Attributes.with(namesAttribute(names), "class", "Date");
}

export const instantsToComponents = builtin('as.POSIXlt.POSIXct(x, tz = "", ...)', {
  help: "Break date-times into their calendar and clock components.",
  args: { x: arg.double, tz: zoneReader, dots: arg.ignored },
  run({ x, tz = zoneNameOf(x) }, call) {
    return posixltOf(readingsOfInstants(x, zoneFor(tz, call)), tz, x, call);
  },
});

export const datesToComponents = builtin('as.POSIXlt.Date(x, tz = "UTC", ...)', {
  help: "Break dates into their calendar components.",
  args: { x: arg.double, tz: zoneReader, dots: arg.ignored },
  run: ({ x, tz }, call) => posixltOf(readingsOfDates(x), tz || "UTC", x, call),
});

export const componentsToInstants = builtin('as.POSIXct.POSIXlt(x, tz = "", ...)', {
  help: "The instants that calendar and clock components stand for.",
  args: { x: arg.list, tz: zoneReader, dots: arg.ignored },
  run({ x, tz = zoneNameOf(x) }, call) {
    const components = new Components(x, call);
    const zone = zoneFor(tz, call);
    const attributes = posixctAttributes(tz, components.names);
    return generate("double", components.length, (index) => components.instant(index, zone), attributes);
  },
});

export const componentsToDates = builtin("as.Date.POSIXlt(x, ...)", {
  help: "The dates that calendar components stand for.",
  args: { x: arg.list, dots: arg.ignored },
  run({ x }, call) {
    const components = new Components(x, call);
    const dayAt = (index: number) => {
      const seconds = components.wallSeconds(index, true);
      return seconds === null ? null : Math.floor(seconds / SECONDS_PER_DAY);
    };
    return generate("double", components.length, dayAt, dateAttributes(components.names));
  },
});

export const normaliseComponents = builtin(".normaliseComponents(x)", {
  help: "Bring calendar and clock components into their ranges.",
  args: { x: arg.list },
  run({ x }, call) {
    const components = new Components(x, call);
    const zone = zoneFor(zoneNameOf(x), call);
    return posixltOf(components.readings(zone), zoneNameOf(x), components.names ? x.data[5] : NULL, call);
  },
});

const timeParsers = stateKey(() => new Memo<TimeParser>());

/** Reads each string by its format, recycling both. A number is an infinite time. */
function parseEach(x: CharacterVector, formats: CharacterVector, zone: TimeZone, call: Invocation) {
  if (formats.length === 0) call.fail("invalid 'format' argument");
  const compile = (format: string) =>
    /(?<!%)%Z/.test(format) ? call.fail("use of %Z for input is not supported") : compileTimeParser(format);
  const parsers = formats.data.map((format) =>
    format === null ? null : call.state(timeParsers).get(format, compile),
  );
  const now = today(zone, call);
  const length = x.length === 0 ? 0 : Math.max(x.length, formats.length);
  const texts = x.data;
  const at = (index: number): ParsedTime | number | null => {
    const text = texts[index % texts.length];
    if (text === "Inf" || text === "-Inf") return text === "Inf" ? Infinity : -Infinity;
    return text === null ? null : (parsers[index % parsers.length]?.(text, now) ?? null);
  };
  return { length, at };
}

function readingIn(zone: TimeZone, parsed: ParsedTime): Reading {
  const wall = secondsFromCivil(parsed);
  if (parsed.offset !== undefined) return zonedTime(wall - parsed.offset, zone);
  const time = zonedTime(wall, UTC);
  if (parsed.second < 60) time.second = parsed.second;
  const instant = instantOf(wall, zone);
  // A time that the clocks skipped keeps the rule from before the change.
  const rule = zone.ruleAt(instant);
  time.rule = Math.round(wall - instant) === rule.offset ? rule : zone.ruleAt(instant - SECONDS_PER_DAY);
  return time;
}

export const strptime = builtin('strptime(x, format, tz = "")', {
  help: "Read date-times from text.",
  args: { x: arg.character, format: arg.character, tz: arg.string },
  run({ x, format, tz }, call) {
    const zone = zoneFor(tz, call);
    const { length, at: parsedAt } = parseEach(x, format, zone, call);
    const at = (index: number) => {
      const parsed = parsedAt(index);
      return parsed === null || typeof parsed === "number" ? parsed : readingIn(zone, parsed);
    };
    const hasOffsets = format.data.some((text) => text?.includes("%z"));
    return posixltOf({ length, at }, tz, length === x.length ? x : NULL, call, hasOffsets);
  },
});

function dayOf(parsed: ParsedTime | number | null): number | null {
  if (parsed === null || typeof parsed === "number") return parsed;
  return Math.floor((secondsFromCivil(parsed) - (parsed.offset ?? 0)) / SECONDS_PER_DAY);
}

export const parseDates = builtin(".parseDates(x, format)", {
  help: "Read dates from text.",
  args: { x: arg.character, format: arg.character },
  run({ x, format }, call) {
    const daysOf = (texts: CharacterVector) => {
      const { length, at } = parseEach(texts, format, UTC, call);
      return generate("double", length, (index) => dayOf(at(index)));
    };
    const days = format.length === 1 ? mapDistinct(x, daysOf) : daysOf(x);
    days.attributes = dateAttributes(days.length === x.length ? namesOf(x) : null);
    return days;
  },
});

export const likeTime = builtin(".asTimeLike(values, template)", {
  help: "Give bare numbers the class, zone and units of other times.",
  args: { values: arg.vector, template: arg.any },
  run({ values, template }) {
    let { attributes } = values;
    for (const name of ["class", "tzone", "units"]) {
      const wanted = attributeOf(template, name);
      if (attributeOf(values, name) !== wanted) attributes = Attributes.with(attributes, name, wanted);
    }
    return withAttributes(values, attributes);
  },
});

export const systemTime = builtin("Sys.time()", {
  help: "The current date and time.",
  args: {},
  run: (_, call) =>
    doubleVector(
      [call.interpreter.host.clock.now()],
      attributesOf({ class: characterVector(["POSIXct", "POSIXt"]) }),
    ),
});

export const systemDate = builtin("Sys.Date()", {
  help: "Today's date.",
  args: {},
  run(_, call) {
    const { year, month, day } = today(zoneFor("", call), call);
    return doubleVector([daysFromCivil(year, month, day)], dateAttributes(null));
  },
});

export const systemZone = builtin("Sys.timezone(location = TRUE)", {
  help: "The name of the session's time zone.",
  args: { location: arg.ignored },
  run: (_, call) => resolveZoneName("", call),
});

export const olsonNames = builtin("OlsonNames(tzdir = NULL)", {
  help: "The names of the known time zones.",
  args: { tzdir: arg.unsupported },
  run() {
    const offsets = Array.from({ length: 27 }, (_, index) => `Etc/GMT${index < 14 ? "" : "+"}${index - 14}`);
    const general = "CET CST6CDT EET EST EST5EDT Etc/UTC GMT HST MET MST MST7MDT PST8PDT UTC WET".split(" ");
    const american = "Alaska Arizona Central Eastern Hawaii Mountain Pacific"
      .split(" ")
      .map((name) => `US/${name}`);
    const renamed = "Asia/Ho_Chi_Minh Asia/Kathmandu Asia/Kolkata Asia/Yangon Europe/Kyiv".split(" ");
    const names = new Set([
      ...Intl.supportedValuesOf("timeZone"),
      ...offsets,
      ...general,
      ...american,
      ...renamed,
    ]);
    return characterVector([...names].sort());
  },
});
