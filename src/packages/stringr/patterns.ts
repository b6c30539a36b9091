/** What a pattern argument means: a regular expression, fixed or collated text, or a kind of boundary. */
import { characterOf, type Invocation, reader, stateKey } from "../../builtin/index.ts";
import { Memo } from "../../text/memo.ts";
import { perlFromIcu } from "../../text/regex/icu.ts";
import { compilePattern, type Match, nextCharacter, type Pattern } from "../../text/regex/pattern.ts";
import { RegexSyntaxError } from "../../text/regex/tree.ts";
import {
  attributeOf,
  box,
  fieldOf,
  inherits,
  NULL,
  typeName,
  unbox,
  type Value,
} from "../../values/index.ts";

const GRANULARITIES = { character: "grapheme", word: "word", sentence: "sentence" } as const;
const REGEX_FLAGS = { case_insensitive: "i", multiline: "m", dotall: "s", comments: "x" };

/** Matches the pieces between boundaries. */
export class Boundary implements Pattern {
  readonly groupNames = [];
  private segmenter: Intl.Segmenter | undefined;

  constructor(
    private readonly type: string,
    private readonly skipsNonWords: boolean,
  ) {}

  pieces(text: string): Match[] {
    const piece = (start: number, found: string) => ({ start, end: start + found.length, groups: [found] });
    if (this.type === "line_break")
      return [...text.matchAll(/(?:[^\s-]+-*|-+)\s*|\s+/g)].map((found) => piece(found.index, found[0]));
    if (this.type === "character" && /^[\n -~]*$/.test(text))
      return text.split("").map((character, index) => piece(index, character));
    const granularity = GRANULARITIES[this.type as keyof typeof GRANULARITIES];
    this.segmenter ??= new Intl.Segmenter("en", { granularity });
    return [...this.segmenter.segment(text)]
      .filter(({ isWordLike }) => isWordLike !== false || !this.skipsNonWords)
      .map(({ index, segment }) => piece(index, segment));
  }

  test(text: string): boolean {
    return this.pieces(text).length > 0;
  }

  find(text: string, from: number): Match | null {
    return this.pieces(text).find(({ start }) => start >= from) ?? null;
  }
}

/** Matches the longest stretch of text that sorts as equal to the target. */
function collated(target: string, locale: string, ignoresCase: boolean): Pattern {
  const { compare } = new Intl.Collator(locale, { sensitivity: ignoresCase ? "accent" : "variant" });
  const reach = target.normalize("NFD").length;
  const find = (text: string, from: number) => {
    for (let start = from; start < text.length; start++)
      for (let end = Math.min(text.length, start + reach); end > start; end--)
        if (compare(text.slice(start, end), target) === 0)
          return { start, end, groups: [text.slice(start, end)] };
    return null;
  };
  return { groupNames: [], find, test: (text) => find(text, 0) !== null };
}

/** Unlike base R's functions, ICU finds an empty match after another match and at the end of the text. */
export function allMatches(pattern: Pattern, text: string): Match[] {
  if (pattern instanceof Boundary) return pattern.pieces(text);
  const matches: Match[] = [];
  for (let match = pattern.find(text, 0); match !== null; ) {
    matches.push(match);
    const from = match.end > match.start ? match.end : nextCharacter(text, match.end);
    match = from > text.length ? null : pattern.find(text, from);
  }
  return matches;
}

const compiled = stateKey(() => new Memo<Pattern>());

function regularExpression(source: string, call: Invocation): Pattern {
  try {
    return call.state(compiled).get(source, () => compilePattern(perlFromIcu(source), "perl"));
  } catch (thrown) {
    if (!(thrown instanceof RegexSyntaxError || thrown instanceof SyntaxError)) throw thrown;
    const reason = thrown instanceof RegexSyntaxError ? `: ${thrown.reason}` : "";
    return call.fail(`Syntax error in regex pattern \`${source}\`${reason}.`);
  }
}

function patternOf(source: string | null, given: Value, call: Invocation): Pattern {
  const options = attributeOf(given, "options");
  const option = (name: string) => options.type === "list" && unbox(fieldOf(options, name) ?? NULL);
  if (inherits(given, "stringr_boundary"))
    return new Boundary(String(option("type")), option("skip_word_none") === true);
  if (source === null) return call.fail("`pattern` can not contain NAs.");
  if (source === "") return new Boundary("character", false);
  if (options === NULL) return regularExpression(source, call);
  const ignoresCase = option("case_insensitive") === true;
  if (inherits(given, "stringr_coll")) return collated(source, String(option("locale")), ignoresCase);
  if (inherits(given, "stringr_fixed")) {
    const escaped = source.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&");
    return ignoresCase ? regularExpression(`(?i)${escaped}`, call) : compilePattern(source, "fixed");
  }
  const flags = Object.entries(REGEX_FLAGS).flatMap(([name, flag]) => (option(name) === true ? flag : []));
  return regularExpression(flags.length > 0 ? `(?${flags.join("")})${source}` : source, call);
}

export const patternsArgument = reader((result, name, call): Pattern[] => {
  const given = box(result);
  if (given.type !== "character" && !inherits(given, "factor"))
    call.fail(`\`${name}\` must be a character vector, not of type ${typeName(given)}.`);
  return characterOf(given, call).data.map((source) => patternOf(source, given, call));
});

/** For the functions to which a boundary means nothing. */
export const searchesArgument = reader((result, name, call): Pattern[] => {
  const patterns = patternsArgument.read(result, name, call);
  if (patterns.some((pattern) => pattern instanceof Boundary))
    call.fail(
      `\`pattern\` can't be ${inherits(box(result), "stringr_boundary") ? "a boundary" : 'the empty string (`""`)'}.`,
    );
  return patterns;
});
