import { arg, builtin } from "../../builtin/index.ts";
import { characterVector, namedList } from "../../values/index.ts";

export const dateNames = builtin(".dateNamesOf(language)", {
  help: "The names of the months and days in a language.",
  args: { language: arg.string },
  run({ language }, call) {
    if (Intl.DateTimeFormat.supportedLocalesOf(language).length === 0)
      call.fail(`Unknown language '${language}'`);
    const names = (part: "month" | "weekday", width: "long" | "short") => {
      const format = new Intl.DateTimeFormat(language, { [part]: width, day: "numeric", timeZone: "UTC" });
      // The year 2006 began on a Sunday.
      const dayOf = (index: number) =>
        part === "month" ? Date.UTC(2006, index) : Date.UTC(2006, 0, 1 + index);
      const name = (index: number) =>
        format.formatToParts(dayOf(index)).find(({ type }) => type === part)?.value;
      return characterVector(
        Array.from({ length: part === "month" ? 12 : 7 }, (_, index) => name(index) ?? null),
      );
    };
    return namedList({
      mon: names("month", "long"),
      mon_ab: names("month", "short"),
      day: names("weekday", "long"),
      day_ab: names("weekday", "short"),
    });
  },
});
