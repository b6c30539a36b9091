/** Joining, cutting, padding, wrapping, case and order. */
import { commonSize } from "../../builtin/common-size.ts";
import { arg, builtin, characterOf, reader } from "../../builtin/index.ts";
import { characterCount, flattened, sliceCharacters } from "../../text/characters.ts";
import { displayWidth, spaces } from "../../text/width.ts";
import { characterVector, generate, NULL, namesAttribute, namesOf } from "../../values/index.ts";
import { eachString, elementsOf, mapStrings } from "./vectorising.ts";

const string = arg.character;
const locale = reader((value, name, call) => arg.string.read(value, name, call).replace("_", "-") || "en");

export const measures = [
  builtin("str_length(string)", {
    help: "How many characters each string has.",
    args: { string },
    run: ({ string }) => eachString("integer", string, characterCount),
  }),
  builtin("str_width(string)", {
    help: "How many columns each string takes.",
    args: { string },
    run: ({ string }) => eachString("integer", string, displayWidth),
  }),
];

export const join = builtin('str_c(..., sep = "", collapse = NULL)', {
  help: "Join strings, with NA where any part is NA.",
  args: { dots: arg.dots, sep: arg.string, collapse: arg.nullable(arg.string) },
  run({ dots, sep, collapse }, call) {
    const parts = dots.values.filter((value) => value !== NULL).map((value) => characterOf(value, call).data);
    const size = commonSize(
      parts.map(({ length }) => length),
      (position) => `..${position + 1}`,
      call,
    );
    const joined = generate("character", size, (index) => {
      let result = "";
      for (let position = 0; position < parts.length; position++) {
        const text = parts[position][index % parts[position].length];
        if (text === null) return null;
        result += position > 0 ? sep + text : text;
      }
      return flattened(result);
    });
    if (collapse === undefined) return joined;
    return joined.data.includes(null) ? characterVector([null]) : joined.data.join(collapse);
  },
});

export const substring = builtin("str_sub(string, start = 1L, end = -1L)", {
  help: "Part of each string. Negative positions count from the end.",
  args: { string, start: arg.double, end: arg.double },
  run({ string, start, end }, call) {
    const rows = start.attributes?.rows ?? 0;
    const given = elementsOf(start);
    const isMatrix = start.attributes?.get("dim") !== undefined && start.length === 2 * rows;
    const [starts, ends] = isMatrix ? [given.slice(0, rows), given.slice(rows)] : [given, elementsOf(end)];
    const sizes = [string.length, starts.length, ends.length];
    const size = commonSize(sizes, (position) => ["string", "start", "end"][position], call);
    const part = (index: number) => {
      const [text, first, last] = [
        string.data[index % sizes[0]],
        starts[index % sizes[1]],
        ends[index % sizes[2]],
      ];
      if (text === null || first === null || last === null) return null;
      const after = first < 0 || last < 0 ? characterCount(text) + 1 : 0;
      const from = Math.max(1, Math.trunc(first) + (first < 0 ? after : 0));
      const to = Math.trunc(last) + (last < 0 ? after : 0);
      return to < from ? "" : sliceCharacters(text, from - 1, to);
    };
    return generate("character", size, part, size === string.length ? namesAttribute(namesOf(string)) : null);
  },
});

export const trim = builtin('str_trim(string, side = c("both", "left", "right"))', {
  help: "Remove white space from the ends.",
  args: { string, side: arg.choice("both", "left", "right") },
  run: ({ string, side }) =>
    eachString("character", string, (text) =>
      side === "both" ? text.trim() : side === "left" ? text.trimStart() : text.trimEnd(),
    ),
});

export const squish = builtin("str_squish(string)", {
  help: "Trim, and make each run of white space one space.",
  args: { string },
  run: ({ string }) => eachString("character", string, (text) => text.trim().replace(/\s+/g, " ")),
});

export const pad = builtin(
  'str_pad(string, width, side = c("left", "right", "both"), pad = " ", use_width = TRUE)',
  {
    help: "Pad each string to a width.",
    args: {
      string,
      width: arg.integer,
      side: arg.choice("left", "right", "both"),
      pad: string,
      use_width: arg.flag,
    },
    run({ string, width, side, pad, use_width }, call) {
      if (pad.data.some((filler) => filler !== null && characterCount(filler) !== 1))
        call.fail("each string in `pad` should consist of code points of total width 1");
      const size = commonSize([width.length, pad.length], (position) => (position ? "pad" : "width"), call);
      const settings = Array.from(
        { length: size },
        (_, at) => [width.at(at % width.length), pad.at(at % pad.length)] as const,
      );
      const measure = use_width ? displayWidth : characterCount;
      return mapStrings("character", string, ["width", settings], call, (text, [wanted, filler]) => {
        if (text === null || wanted === null || filler === null) return null;
        const lacking = Math.max(0, wanted - measure(text));
        const before = side === "left" ? lacking : side === "both" ? lacking >> 1 : 0;
        return filler.repeat(before) + text + filler.repeat(lacking - before);
      });
    },
  },
);

function upper(text: string, locale: string): string {
  return locale === "en" ? text.toUpperCase() : text.toLocaleUpperCase(locale);
}

function lower(text: string, locale: string): string {
  return locale === "en" ? text.toLowerCase() : text.toLocaleLowerCase(locale);
}

function capitalising(initials: RegExp) {
  return (text: string, locale: string) =>
    lower(text, locale).replace(initials, (letter) => upper(letter, locale));
}

export const cases = Object.entries({
  upper,
  lower,
  title: capitalising(/(?<![\p{L}\p{M}\p{N}_]|\p{L}['’.])\p{L}/gu),
  sentence: capitalising(/(?<=^[^\p{L}\p{N}]*|[!?]\s+|\n)\p{L}/gu),
}).map(([name, convert]) =>
  builtin(`str_to_${name}(string, locale = "en")`, {
    help: `Convert to ${name} case.`,
    args: { string, locale },
    run: ({ string, locale }) => eachString("character", string, (text) => convert(text, locale)),
  }),
);

export const ranks = builtin(".collationRanks(x, locale, numeric = FALSE, ignore_case = FALSE)", {
  help: "The place of each string in a locale's order, with the lowest place for ties.",
  args: { x: string, locale, numeric: arg.flag, ignore_case: arg.flag },
  run({ x, locale, numeric, ignore_case }) {
    const { compare } = new Intl.Collator(locale, {
      numeric,
      sensitivity: ignore_case ? "accent" : "variant",
    });
    const sorted = x.data.filter((text) => text !== null).sort(compare);
    const places = new Map<string, number>();
    sorted.forEach((text, index) => {
      const isTied = index > 0 && compare(sorted[index - 1], text) === 0;
      places.set(text, (isTied && places.get(sorted[index - 1])) || index + 1);
    });
    return eachString("integer", x, (text) => places.get(text) ?? null);
  },
});

/** Breaks lines so as to minimise the squares of the gaps that all but the last leave (Knuth and Plass 1981). */
function evenLines(words: readonly string[], width: number, indent: number, exdent: number): string[] {
  const costs = new Float64Array(words.length + 1);
  const breaks = new Int32Array(words.length);
  for (let first = words.length - 1; first >= 0; first--) {
    costs[first] = Infinity;
    let room = width - (first === 0 ? indent : exdent);
    for (let last = first; last < words.length; last++) {
      const gap = room - displayWidth(words[last].trimEnd());
      if (gap < 0 && last > first) break;
      const cost = costs[last + 1] + (last === words.length - 1 || gap < 0 ? 0 : gap ** 2);
      if (cost < costs[first] || last === words.length - 1) [costs[first], breaks[first]] = [cost, last + 1];
      room -= displayWidth(words[last]);
    }
  }
  const lines: string[] = [];
  for (let first = 0; first < words.length; first = breaks[first])
    lines.push(spaces(first === 0 ? indent : exdent) + words.slice(first, breaks[first]).join("").trimEnd());
  return lines;
}

export const wrap = builtin("str_wrap(string, width = 80, indent = 0, exdent = 0, whitespace_only = TRUE)", {
  help: "Wrap each string into lines of even length.",
  args: { string, width: arg.number, indent: arg.count, exdent: arg.count, whitespace_only: arg.flag },
  run: ({ string, width, indent, exdent, whitespace_only }) =>
    eachString("character", string, (text) => {
      const words = text.replace(/\s+/g, " ").match(whitespace_only ? /\S+ ?/g : /(?:[^ /-]+[/-]*|[/-]+) ?/g);
      return evenLines(words ?? [], width, indent, exdent).join("\n");
    }),
});
