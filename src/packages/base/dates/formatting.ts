import { arg, builtin, type Invocation, stateKey } from "../../../builtin/index.ts";
import { numberOption } from "../../../printing/settings.ts";
import { Memo } from "../../../text/memo.ts";
import { nonFiniteToString } from "../../../text/number-format.ts";
import { compileTimeFormat, type TimeWriter } from "../../../text/time/time-format.ts";
import { type CharacterVector, generate, namesAttribute, namesOf } from "../../../values/index.ts";
import {
  Components,
  isTime,
  type Reading,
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
function defaultFormat(readings: readonly Reading[], digits: number): string {
  const times = readings.filter(isTime);
  if (times.every(({ hour, minute, second }) => hour + minute + second === 0)) return "%Y-%m-%d";
  const suffices = (scale: number) =>
    times.every(({ second }) => Math.abs(second - Math.round(second * scale) / scale) < 1e-6);
  let decimals = 0;
  while (decimals < Math.min(digits, MOST_SECOND_DIGITS) && !suffices(10 ** decimals)) decimals++;
  return `%Y-%m-%d %H:%M:%OS${decimals}`;
}

interface Style {
  format: CharacterVector;
  usetz?: boolean;
  digits?: number;
}

function formatReadings(
  readings: readonly Reading[],
  names: ReturnType<typeof namesOf>,
  style: Style,
  call: Invocation,
) {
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
    const reading = readings[index % readings.length];
    if (isTime(reading)) return writers[index % writers.length]?.(reading) ?? null;
    return reading === null ? null : nonFiniteToString(reading);
  };
  return generate("character", length, textAt, namesAttribute(length === readings.length ? names : null));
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
  run: ({ x, format }, call) => formatReadings(readingsOfDates(x), namesOf(x), { format }, call),
});

export const formatInstants = builtin(
  'format.POSIXct(x, format = "", tz = "", usetz = FALSE, ..., digits = getOption("digits.secs"))',
  {
    help: "Write date-times as text.",
    args: { x: arg.double, tz: arg.nullable(arg.string), ...styleReaders },
    run({ x, tz, ...style }, call) {
      return formatReadings(
        readingsOfInstants(x, zoneFor(tz ?? zoneNameOf(x), call)),
        namesOf(x),
        style,
        call,
      );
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
      const zone = zoneFor(zoneNameOf(x), call);
      const readings = Array.from({ length: components.length }, (_, index) =>
        components.reading(index, zone),
      );
      return formatReadings(readings, components.names, style, call);
    },
  },
);
