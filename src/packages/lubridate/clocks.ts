/** Instants, wall clocks and calendars. A wall clock is counted in seconds since 1970, as if it were in UTC. */
import { arg, builtin, mapElements } from "../../builtin/index.ts";
import { Memo } from "../../text/memo.ts";
import { civilFromDays, daysFromCivil } from "../../text/time/calendar.ts";
import {
  ENGLISH_MONTHS,
  patternOfFormat,
  patternOfOrder,
  readTime,
  type TimePattern,
} from "../../text/time/time-patterns.ts";
import { timeZoneNamed } from "../../text/time/zones.ts";
import { generate } from "../../values/index.ts";

export const wallClock = builtin(".wallOfInstant(instant, zone)", {
  help: "What the clocks of a zone show at each instant.",
  args: { instant: arg.double, zone: arg.string },
  run({ instant, zone }) {
    const place = timeZoneNamed(zone);
    return mapElements("double", instant, (seconds) =>
      Number.isFinite(seconds) ? seconds + place.ruleAt(seconds).offset : seconds,
    );
  },
});

export const monthCounts = builtin(".monthOfDay(day)", {
  help: "The month of each day since 1970, counted from January of the year 0.",
  args: { day: arg.double },
  run: ({ day }) =>
    mapElements("double", day, (days) => {
      if (!Number.isFinite(days)) return null;
      const { year, month } = civilFromDays(Math.floor(days));
      return 12 * year + month;
    }),
});

export const monthStarts = builtin(".startOfMonth(month)", {
  help: "The first day of each month, in days since 1970.",
  args: { month: arg.double },
  run: ({ month }) =>
    mapElements("double", month, (months) => {
      const year = Math.floor(months / 12);
      return Number.isFinite(months) ? daysFromCivil(year, months - 12 * year, 1) : null;
    }),
});

export const readTimes = builtin(".readTimes(x, orders, zone, exact)", {
  help: "Read each string by the first of the orders, or exact formats, that fits it.",
  args: { x: arg.character, orders: arg.character, zone: arg.string, exact: arg.flag },
  run({ x, orders, zone, exact }) {
    const sources = orders.data.map(String);
    const patterns: TimePattern[] = exact
      ? sources.map((format) => patternOfFormat(format, ENGLISH_MONTHS))
      : [false, true].flatMap((isLoose) => sources.map((order) => patternOfOrder(order, isLoose)));
    const place = timeZoneNamed(zone);
    const read = (text: string) => {
      let isImpossible = false;
      for (const [position, pattern] of patterns.entries()) {
        // Digits are run together loosely only if no order fitted at all, and they are too few for two a field.
        if (position === sources.length && (isImpossible || !/^\d{5}(?:\d\d)?$/.test(text))) break;
        const seconds = readTime(text, pattern, place, 0);
        if (seconds !== undefined && !Number.isNaN(seconds)) return seconds;
        isImpossible ||= seconds !== undefined;
      }
      return null;
    };
    // A column of dates repeats itself.
    const known = new Memo<number | null>();
    return generate("double", x.length, (index) => {
      const text = x.data[index];
      return text === null ? null : known.get(text, read);
    });
  },
});
