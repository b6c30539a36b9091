/** Detecting, counting, locating, extracting and splitting at the matches of a pattern. */
import { arg, builtin, type Invocation } from "../../builtin/index.ts";
import { IndexedText } from "../../text/characters.ts";
import type { Match, Pattern } from "../../text/regex/pattern.ts";
import {
  type CharacterVector,
  characterVector,
  generate,
  listVector,
  NULL,
  namesOf,
  shapeAttributes,
  type Value,
} from "../../values/index.ts";
import { allMatches, Boundary, patternsArgument, searchesArgument } from "./patterns.ts";
import { mapStrings } from "./vectorising.ts";

type Labels = readonly (string | null)[] | null;

const anyPattern = { string: arg.character, pattern: patternsArgument };
const search = { string: arg.character, pattern: searchesArgument };

function shapeOf(rows: number, columns: number, rowNames: Labels, columnNames: Labels) {
  const labels = [rowNames, columnNames].map((names) => (names ? characterVector([...names]) : NULL));
  return shapeAttributes([rows, columns], rowNames || columnNames ? listVector(labels) : NULL);
}

/** A row for each match. Null stands for no match, or for a string that is NA. */
type Tabulate = (
  found: readonly (readonly [IndexedText, Match] | null)[],
  pattern: Pattern | undefined,
  rowNames: Labels,
) => Value;

const positions: Tabulate = (found, _pattern, rowNames) => {
  const cell = (index: number) => {
    const row = found[index % found.length];
    return (
      row && (index < found.length ? row[0].positionAt(row[1].start) + 1 : row[0].positionAt(row[1].end))
    );
  };
  return generate("integer", 2 * found.length, cell, shapeOf(found.length, 2, rowNames, ["start", "end"]));
};

const groups: Tabulate = (found, pattern, rowNames) => {
  const names = ["", ...(pattern?.groupNames ?? [])];
  const width = found.reduce((most, row) => Math.max(most, row?.[1].groups.length ?? 0), names.length);
  const cell = (index: number) =>
    found[index % found.length]?.[1].groups[Math.floor(index / found.length)] ?? null;
  const shape = shapeOf(found.length, width, rowNames, names.some(Boolean) ? names : null);
  return generate("character", width * found.length, cell, shape);
};

function tabulators(name: string, what: string, tabulate: Tabulate, args: typeof search) {
  const first = builtin(`${name}(string, pattern)`, {
    help: `The ${what} of the first match in each string.`,
    args,
    run({ string, pattern }, call) {
      const found: Parameters<Tabulate>[0][number][] = [];
      const named = mapStrings("integer", string, ["pattern", pattern], call, (text, each) => {
        const match = text === null ? null : each.find(text, 0);
        return found.push(match && [new IndexedText(text ?? ""), match]);
      });
      return tabulate(found, pattern[0], namesOf(named));
    },
  });
  const all = builtin(`${name}_all(string, pattern)`, {
    help: `The ${what} of every match in each string.`,
    args,
    run: ({ string, pattern }, call) =>
      mapStrings("list", string, ["pattern", pattern], call, (text, each) => {
        if (text === null) return tabulate([null], each, null);
        const indexed = new IndexedText(text);
        return tabulate(
          allMatches(each, text).map((match) => [indexed, match]),
          each,
          null,
        );
      }),
  });
  return [first, all];
}

export const locators = tabulators("str_locate", "start and end", positions, anyPattern);
export const capturers = tabulators("str_match", "groups", groups, search);

function detector(name: string, help: string, holds: (pattern: Pattern, text: string) => boolean) {
  return builtin(`${name}(string, pattern, negate = FALSE)`, {
    help,
    args: { ...search, negate: arg.flag },
    run: ({ string, pattern, negate }, call) =>
      mapStrings("logical", string, ["pattern", pattern], call, (text, each) =>
        text === null ? null : holds(each, text) !== negate,
      ),
  });
}

export const detectors = [
  detector("str_detect", "Whether each string has a match.", (pattern, text) => pattern.test(text)),
  detector(
    "str_starts",
    "Whether each string starts with a match.",
    (pattern, text) => pattern.find(text, 0)?.start === 0,
  ),
  detector(".endsWithMatch", "Whether a match ends where the string does.", (pattern, text) =>
    pattern.literal === undefined
      ? allMatches(pattern, text).at(-1)?.end === text.length
      : text.endsWith(pattern.literal),
  ),
];

export const count = builtin('str_count(string, pattern = "")', {
  help: "How many matches each string has.",
  args: anyPattern,
  run: ({ string, pattern }, call) =>
    mapStrings("integer", string, ["pattern", pattern], call, (text, each) =>
      text === null ? null : allMatches(each, text).length,
    ),
});

export const extract = builtin("str_extract(string, pattern, group = NULL)", {
  help: "The first match in each string.",
  args: { ...anyPattern, group: arg.nullable(arg.count) },
  run: ({ string, pattern, group = 0 }, call) =>
    mapStrings("character", string, ["pattern", pattern], call, (text, each) => {
      if (group > each.groupNames.length) call.fail("subscript out of bounds");
      return text === null ? null : (each.find(text, 0)?.groups[group] ?? null);
    }),
});

/** A list of pieces, or with `simplify` a matrix at least `width` wide. */
function piecesOf(
  { string, pattern, simplify }: { string: CharacterVector; pattern: Pattern[]; simplify: boolean },
  width: number,
  call: Invocation,
  cut: (pattern: Pattern, text: string) => string[],
): Value {
  const list = mapStrings("list", string, ["pattern", pattern], call, (text, each) =>
    characterVector(text === null ? [null] : cut(each, text)),
  );
  if (!simplify) return list;
  const rows = (list.data as CharacterVector[]).map(({ data }) => data);
  const columns = rows.reduce((most, row) => Math.max(most, row.length), width);
  const cell = (index: number) => {
    const piece = rows[index % rows.length][Math.floor(index / rows.length)];
    return piece === undefined ? "" : piece;
  };
  return generate(
    "character",
    rows.length * columns,
    cell,
    shapeOf(rows.length, columns, namesOf(list), null),
  );
}

export const extractAll = builtin("str_extract_all(string, pattern, simplify = FALSE)", {
  help: "Every match in each string.",
  args: { ...anyPattern, simplify: arg.flag },
  run: (args, call) =>
    piecesOf(args, 0, call, (pattern, text) =>
      pattern.native
        ? [...(text.match(pattern.native) ?? [])]
        : allMatches(pattern, text).map(({ groups }) => groups[0] ?? ""),
    ),
});

function splitAt(pattern: Pattern, text: string, most: number): string[] {
  if (pattern.literal !== undefined && most === Infinity) return text.split(pattern.literal);
  const matches = allMatches(pattern, text);
  if (pattern instanceof Boundary) {
    const endOf = (index: number) => (index === most - 1 ? text.length : matches[index].end);
    return matches.slice(0, most).map(({ start }, index) => text.slice(start, endOf(index)));
  }
  const cuts = matches.slice(0, most - 1);
  return [0, ...cuts.map(({ end }) => end)].map((start, index) => text.slice(start, cuts[index]?.start));
}

export const split = builtin("str_split(string, pattern, n = Inf, simplify = FALSE)", {
  help: "Split each string at the matches.",
  args: { ...anyPattern, n: arg.number, simplify: arg.flag },
  run(args, call) {
    const { n } = args;
    if (n < 1) call.fail("`n` must be a number larger than 1.");
    return piecesOf(args, n === Infinity ? 0 : n, call, (pattern, text) => splitAt(pattern, text, n));
  },
});
