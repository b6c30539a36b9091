import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { maskPositions } from "../../../ops/indexing/subscripts.ts";
import { gatherNamed } from "../../../ops/indexing/subset.ts";
import { IndexedText, isAscii, sliceCharacters } from "../../../text/characters.ts";
import { findAll } from "../../../text/regex/operations.ts";
import type { Match, Pattern } from "../../../text/regex/pattern.ts";
import {
  Attributes,
  allocateIntegers,
  attributeOf,
  type CharacterVector,
  characterVector,
  integerVector,
  isList,
  listVector,
  NA_INTEGER,
  NULL,
  onlyNames,
  type Result,
  shapeAttributes,
  unbox,
  type Value,
} from "../../../values/index.ts";
import { mapStrings } from "./characters.ts";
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
  const numbers = allocateIntegers(spans.length);
  for (let index = 0; index < spans.length; index++) numbers[index] = spans[index][part] ?? NA_INTEGER;
  return integerVector(numbers, attributes);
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

function readColumns(data: Value, call: Invocation): [starts: Int32Array, lengths: Int32Array] {
  const starts = arg.integer.read(data, "m", call);
  const lengths = arg.integer.read(attributeOf(data, "match.length"), "m", call);
  return lengths.length === starts.length ? [starts.data, lengths.data] : call.fail("invalid match data");
}

function readSpans(data: Value, call: Invocation): Span[] {
  const [starts, lengths] = readColumns(data, call);
  const spans = new Array<Span>(starts.length);
  for (let index = 0; index < spans.length; index++)
    spans[index] =
      starts[index] === NA_INTEGER || lengths[index] === NA_INTEGER
        ? UNKNOWN
        : [starts[index], lengths[index]];
  return spans;
}

function usesBytes(data: Value): boolean {
  return unbox(attributeOf(data, "useBytes")) === true;
}

/** The one match in each string that has any, as `regexpr` found it. */
function firstMatches(x: CharacterVector, data: Value, call: Invocation): CharacterVector {
  const [starts, lengths] = readColumns(data, call);
  const options = { useBytes: usesBytes(data) };
  const matched = maskPositions(
    starts.map((start, index) => +(start > 0 && x.data[index] !== null)),
    0,
  );
  const texts = gatherNamed(x, matched);
  return mapStrings(texts, (text, index) => {
    const start = starts[matched[index]] - 1;
    const end = Math.max(start + lengths[matched[index]], 0);
    return fromSubject(sliceCharacters(toSubject(text, options), start, end), options);
  });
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
    if (!isList(m) && invert === false) return firstMatches(x, m, call);
    const whole = isList(m) ? [] : readSpans(m, call);
    const pieces = x.data.map((text, index) => {
      const data = isList(m) ? m.data[index] : m;
      const cut = cutAtSpans(
        text,
        isList(m) ? readSpans(data, call) : [whole[index]],
        invert,
        usesBytes(data),
      );
      const isShaped = invert === false && cut.length > 0;
      return characterVector(cut, isShaped ? data.attributes?.only("names", "dim", "dimnames") : null);
    });
    return listVector(pieces, onlyNames(x));
  },
});
