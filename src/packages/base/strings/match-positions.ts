import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { IndexedText, isAscii } from "../../../text/characters.ts";
import { findAll } from "../../../text/regex/operations.ts";
import type { Match, Pattern } from "../../../text/regex/pattern.ts";
import {
  Attributes,
  attributeOf,
  characterVector,
  integerVector,
  isList,
  listVector,
  NULL,
  namesAttribute,
  namesOf,
  type Result,
  shapeAttributes,
  unbox,
  type Value,
  withAttributes,
} from "../../../values/index.ts";
import {
  firstString,
  fromSubject,
  OPTION_FORMALS,
  optionReaders,
  patternFor,
  toSubject,
} from "./pattern-arguments.ts";

/** A start, counted in characters from one, and a length. */
type Span = readonly [start: number | null, length: number | null];

const NO_MATCH: Span = [-1, -1];
const UNKNOWN: Span = [null, null];
const UNUSED_GROUP: Span = [0, 0];

/** The whole match and then each group. */
function spansOf(match: Match, text: IndexedText): Span[] {
  return (match.spans ?? [[match.start, match.end]]).map((span): Span => {
    if (span === undefined) return UNUSED_GROUP;
    const start = text.positionAt(span[0]);
    return [start + 1, text.positionAt(span[1]) - start];
  });
}

type Entries = [string, Result | undefined][];

function column(spans: readonly Span[], part: 0 | 1, attributes: Attributes | null = null) {
  return integerVector(
    spans.map((span) => span[part]),
    attributes,
  );
}

function matchData(spans: readonly Span[], further: Entries): Value {
  return column(spans, 0, Attributes.from([["match.length", column(spans, 1)], ...further]));
}

/** One pattern applied to the strings of one call. */
class Search {
  /** GNU R marks results in which bytes and characters are the same thing. */
  readonly marks: Entries;

  constructor(
    readonly pattern: Pattern,
    inBytes: boolean,
    private readonly reportsCaptures: boolean,
  ) {
    this.marks = inBytes
      ? [
          ["index.type", "chars"],
          ["useBytes", true],
        ]
      : [];
  }

  first(text: string, withGroups = this.reportsCaptures): Span[] {
    const match = this.pattern.find(text, 0, withGroups);
    return match === null ? [NO_MATCH] : spansOf(match, new IndexedText(text));
  }

  all(text: string, withGroups = this.reportsCaptures): Span[][] {
    const matches = findAll(this.pattern, text, withGroups);
    const indexed = new IndexedText(text);
    return matches.length === 0 ? [[NO_MATCH]] : matches.map((match) => spansOf(match, indexed));
  }

  /** The result of `regexpr`, from one row of spans for each match. */
  describe(rows: readonly Span[][]): Value {
    const wholes = rows.map((row) => row[0]);
    if (!this.reportsCaptures) return matchData(wholes, this.marks);
    const names = characterVector([...this.pattern.groupNames]);
    const captures = names.data.flatMap((_, group) => rows.map((row) => row[group + 1] ?? row[0]));
    const shape = shapeAttributes([rows.length, names.length], listVector([NULL, names]));
    return matchData(wholes, [
      ...this.marks,
      ["capture.start", column(captures, 0, shape)],
      ["capture.length", column(captures, 1, shape)],
      ["capture.names", names],
    ]);
  }

  get groupLabels(): Value {
    const { groupNames } = this.pattern;
    return groupNames.some(Boolean) ? characterVector(["", ...groupNames]) : NULL;
  }
}

function declareSearch(name: string, help: string, run: (search: Search, texts: (string | null)[]) => Value) {
  return builtin(`${name}(pattern, text, ${OPTION_FORMALS})`, {
    help,
    args: { pattern: firstString, text: arg.character, ...optionReaders },
    run(args, call) {
      const source = args.pattern;
      const texts = args.text.data.map((text) =>
        text === null || source === null ? null : toSubject(text, args),
      );
      const pattern = patternFor(source ?? "", args, call);
      const inBytes = args.useBytes || (isAscii(source ?? "") && texts.every((text) => isAscii(text ?? "")));
      return run(new Search(pattern, inBytes, args.perl && pattern.groupNames.length > 0), texts);
    },
  });
}

function forEachText(texts: (string | null)[], describe: (text: string) => Value): Value {
  return listVector(texts.map((text) => (text === null ? matchData([UNKNOWN], []) : describe(text))));
}

export const regexpr = declareSearch(
  "regexpr",
  "Where a pattern first matches in each string.",
  (search, texts) => search.describe(texts.map((text) => (text === null ? [UNKNOWN] : search.first(text)))),
);

export const gregexpr = declareSearch(
  "gregexpr",
  "Everywhere a pattern matches in each string.",
  (search, texts) => forEachText(texts, (text) => search.describe(search.all(text))),
);

export const regexec = declareSearch(
  "regexec",
  "Where the first match and its groups lie.",
  (search, texts) =>
    forEachText(texts, (text) => {
      const spans = search.first(text, true);
      return matchData(spans, [
        ...search.marks,
        ["names", spans[0] === NO_MATCH ? NULL : search.groupLabels],
      ]);
    }),
);

export const gregexec = declareSearch("gregexec", "Where every match and its groups lie.", (search, texts) =>
  forEachText(texts, (text) => {
    const rows = search.all(text, true);
    if (rows[0][0] === NO_MATCH) return matchData([NO_MATCH], search.marks);
    const labels = search.groupLabels;
    const shape = shapeAttributes(
      [rows[0].length, rows.length],
      labels === NULL ? NULL : listVector([labels, NULL]),
    );
    const entries: Entries = [["match.length", column(rows.flat(), 1, shape)], ...search.marks.toReversed()];
    return column(rows.flat(), 0, Attributes.from([...entries, ...(shape?.entries() ?? [])]));
  }),
);

function readSpans(data: Value, call: Invocation): Span[] {
  const starts = arg.integer.read(data, "m", call);
  const lengths = arg.integer.read(attributeOf(data, "match.length"), "m", call);
  if (lengths.length !== starts.length) call.fail("invalid match data");
  return starts.toArray().map((start, index) => [start, lengths.at(index)]);
}

/** The matched parts (`invert` false), the parts between them (true), or both in turn (null). */
function cutAtSpans(text: string | null, spans: readonly Span[], invert: boolean | null, useBytes: boolean) {
  if (text === null || spans[0]?.[0] === null) return invert === false ? [] : [null];
  const subject = new IndexedText(toSubject(text, { useBytes }));
  const pieces: string[] = [];
  let cut = 0;
  for (const [start, length] of spans) {
    if (start === null || length === null || start < 0) continue;
    if (invert !== false) pieces.push(subject.slice(cut, start - 1));
    cut = Math.max(start - 1 + length, 0);
    if (invert !== true) pieces.push(subject.slice(Math.max(start - 1, 0), cut));
  }
  if (invert !== false) pieces.push(subject.slice(cut, Infinity));
  return pieces.map((piece) => fromSubject(piece, { useBytes }));
}

export const regmatches = builtin("regmatches(x, m, invert = FALSE)", {
  help: "The text that regexpr, gregexpr or regexec found, or the text around it.",
  args: { x: arg.character, m: arg.vector, invert: arg.logical },
  run({ x, m, invert: choice }, call) {
    if (x.length !== m.length) call.fail("‘x’ and ‘m’ must have the same length");
    const invert = choice.at(0);
    const whole = isList(m) ? [] : readSpans(m, call);
    const pieces = x.data.map((text, index) => {
      const data = isList(m) ? m.data[index] : m;
      const spans = isList(m) ? readSpans(data, call) : [whole[index]];
      return characterVector(cutAtSpans(text, spans, invert, unbox(attributeOf(data, "useBytes")) === true));
    });
    const names = namesOf(x);
    if (!isList(m) && invert === false) {
      return characterVector(
        pieces.flatMap((piece) => piece.data),
        namesAttribute(names?.filter((_, index) => pieces[index].length > 0) ?? null),
      );
    }
    const shaped = pieces.map((piece, index) => {
      const data = isList(m) && invert === false && piece.length > 0 ? m.data[index] : NULL;
      return withAttributes(piece, data.attributes?.only("names", "dim", "dimnames") ?? null);
    });
    return listVector(shaped, namesAttribute(names));
  },
});
