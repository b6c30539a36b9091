import { arg, builtin, type Invocation, stateKey } from "../../../builtin/index.ts";
import { mapDistinct } from "../../../ops/distinct-mapping.ts";
import { numberOption } from "../../../printing/settings.ts";
import { Memo } from "../../../text/memo.ts";
import { nonFiniteToString } from "../../../text/number-format.ts";
import { compileTimeFormat, type TimeWriter } from "../../../text/time/time-format.ts";
import type { ZonedTime } from "../../../text/time/zones.ts";
import {
  type CharacterVector,
  type DoubleVector,
  generate,
  namesAttribute,
  onlyNames,
} from "../../../values/index.ts";
import {
  Components,
  isTime,
  type Readings,
  readingsOfDates,
  readingsOfInstants,
  zoneFor,
  zoneNameOf,
} from "./readings.ts";

const MOST_SECOND_DIGITS = 6;

/** One memo for each number of decimals that `%OS` may stand for. */
const timeWriters = stateKey(() =>
  Array.from({ length: MOST_SECOND_DIGITS + 1 }, () => new Memo<TimeWriter>()),
);

/** Leaves out the time of day if every one is midnight, and shows no more decimals than are needed. */
function defaultFormat(readings: Readings, digits: number): string {
  const allTimes = (test: (time: ZonedTime) => boolean) => {
    for (let index = 0; index < readings.length; index++) {
      const reading = readings.at(index);
      if (isTime(reading) && !test(reading)) return false;
    }
    return true;
  };
  if (allTimes(({ hour, minute, second }) => hour + minute + second === 0)) return "%Y-%m-%d";
  const suffices = (scale: number) =>
    allTimes(({ second }) => Math.abs(second - Math.round(second * scale) / scale) < 1e-6);
  let decimals = 0;
  while (decimals < Math.min(digits, MOST_SECOND_DIGITS) && !suffices(10 ** decimals)) decimals++;
  return `%Y-%m-%d %H:%M:%OS${decimals}`;
}

interface Style {
  format: CharacterVector;
  usetz?: boolean;
  digits?: number;
}

function formatReadings(readings: Readings, style: Style, call: Invocation): CharacterVector {
  const { format, usetz, digits = numberOption(call, "digits.secs", 0) } = style;
  if (format.length === 0) call.fail("invalid 'format' argument");
  const memo = call.state(timeWriters)[Math.max(0, Math.min(digits, MOST_SECOND_DIGITS))];
  const writers = format.data.map((text) => {
    if (text === null) return null;
    const whole = (text || defaultFormat(readings, digits)) + (usetz ? " %Z" : "");
    return memo.get(whole, () => compileTimeFormat(whole, digits));
  });
  const length = readings.length === 0 ? 0 : Math.max(readings.length, writers.length);
  const textAt = (index: number) => {
    const reading = readings.at(index % readings.length);
    if (isTime(reading)) return writers[index % writers.length]?.(reading) ?? null;
    return reading === null ? null : nonFiniteToString(reading);
  };
  return generate("character", length, textAt);
}

/** Writes dates or date-times, given how to read their numbers. */
function formatTimes(
  x: DoubleVector,
  read: (x: DoubleVector) => Readings,
  style: Style,
  call: Invocation,
): CharacterVector {
  const write = (times: DoubleVector) => formatReadings(read(times), style, call);
  const texts = style.format.length === 1 ? mapDistinct(x, write) : write(x);
  if (texts.length === x.length) texts.attributes = onlyNames(x);
  return texts;
}

const styleReaders = {
  format: arg.character,
  usetz: arg.flag,
  digits: arg.nullable(arg.count),
  dots: arg.ignored,
};

export const formatDate = builtin('format.Date(x, format = "%Y-%m-%d", ...)', {
  help: "Write dates as text.",
  args: { x: arg.double, format: arg.character, dots: arg.ignored },
  run: ({ x, format }, call) => formatTimes(x, readingsOfDates, { format }, call),
});

export const formatInstants = builtin(
  'format.POSIXct(x, format = "", tz = "", usetz = FALSE, ..., digits = getOption("digits.secs"))',
  {
    help: "Write date-times as text.",
    args: { x: arg.double, tz: arg.nullable(arg.string), ...styleReaders },
    run({ x, tz, ...style }, call) {
      const zone = zoneFor(tz ?? zoneNameOf(x), call);
      return formatTimes(x, (instants) => readingsOfInstants(instants, zone), style, call);
    },
  },
);

export const formatComponents = builtin(
  'format.POSIXlt(x, format = "", usetz = FALSE, digits = getOption("digits.secs"), ...)',
  {
    help: "Write calendar and clock components as text.",
    args: { x: arg.list, ...styleReaders },
    run({ x, ...style }, call) {
      const components = new Components(x, call);
      const texts = formatReadings(components.readings(zoneFor(zoneNameOf(x), call)), style, call);
      if (texts.length === components.length) texts.attributes = namesAttribute(components.names);
      return texts;
    },
  },
);
