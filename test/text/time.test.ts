import fc from "fast-check";
import { expect, test } from "vitest";
import { civilFromDays, daysFromCivil, secondsFromCivil } from "../../src/text/time/calendar.ts";
import { compileTimeFormat } from "../../src/text/time/time-format.ts";
import { compileTimeParser } from "../../src/text/time/time-parse.ts";
import { instantOf, timeZoneNamed, UTC, zonedTime } from "../../src/text/time/zones.ts";

const instant = fc.integer({ min: 0, max: 2e9 });

test("the calendar agrees with JavaScript's", () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e7, max: 1e7 }), (days) => {
      const date = new Date(days * 864e5);
      const { year, month, day } = civilFromDays(days);
      expect([year, month, day]).toEqual([date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()]);
      expect(daysFromCivil(year, month, day)).toBe(days);
    }),
    { seed: 1 },
  );
});

test.each(["%F %T", "%A %e %B %Y %r", "%Y %j %H%M%S", "%Y %U %w %T", "%Y %W %u %T"])(
  "%s reads back",
  (format) => {
    const write = compileTimeFormat(format);
    const read = compileTimeParser(format);
    fc.assert(
      fc.property(instant, (seconds) => {
        const parsed = read(write(zonedTime(seconds, UTC)), civilFromDays(0));
        expect(parsed && secondsFromCivil(parsed)).toBe(seconds);
      }),
      { seed: 1 },
    );
  },
);

test.each(["America/New_York", "Europe/London", "Australia/Sydney"])("clocks in %s lead back", (name) => {
  const zone = timeZoneNamed(name);
  fc.assert(
    fc.property(instant, (seconds) => {
      const time = zonedTime(seconds, zone);
      expect(instantOf(secondsFromCivil(time), zone, time.rule.summer)).toBe(seconds);
    }),
    { seed: 1 },
  );
});
