import { commonSize } from "../../builtin/common-size.ts";
import { arg, builtin, characterOf, type Invocation, type ReadBy } from "../../builtin/index.ts";
import { flattened } from "../../text/characters.ts";
import type { Match, Pattern } from "../../text/regex/pattern.ts";
import {
  type CharacterVector,
  characterVector,
  generate,
  inherits,
  isAtomic,
  namesAttribute,
  namesOf,
  type Value,
} from "../../values/index.ts";
import { allMatches, searchesArgument } from "./patterns.ts";
import { eachString } from "./vectorising.ts";

type Replacer = (match: Match) => string | null;
type Finder = (pattern: Pattern, text: string) => Match[];

function firstMatch(pattern: Pattern, text: string): Match[] {
  const match = pattern.find(text, 0);
  return match ? [match] : [];
}

/** `\0` to `\9` stand for groups, and a backslash before anything else is dropped. */
function replacerOf(replacement: string | null, isLiteral: boolean, call: Invocation): Replacer {
  if (replacement === null || isLiteral || !replacement.includes("\\")) return () => replacement;
  const parts = [...replacement.matchAll(/\\(.?)|[^\\]+/gs)].map(([text, escaped]) =>
    /\d/.test(escaped ?? "") ? Number(escaped) : (escaped ?? text),
  );
  return ({ groups }) => {
    let result = "";
    for (const part of parts) {
      if (typeof part === "number" && part >= groups.length) call.fail(`The pattern has no group ${part}.`);
      result += typeof part === "number" ? (groups[part] ?? "") : part;
    }
    return result;
  };
}

function replaced(text: string, matches: readonly Match[], replacer: Replacer): string | null {
  if (matches.length === 0) return text;
  let [result, copied] = ["", 0];
  for (const match of matches) {
    const replacement = replacer(match);
    if (replacement === null) return null;
    result += text.slice(copied, match.start) + replacement;
    copied = match.end;
  }
  return flattened(result + text.slice(copied));
}

function replaceEach(
  string: CharacterVector,
  patterns: Pattern[],
  replacers: Replacer[],
  find: Finder,
  call: Invocation,
) {
  const sizes = [string.length, patterns.length, replacers.length];
  const size = commonSize(sizes, (position) => ["string", "pattern", "replacement"][position], call);
  const element = (index: number) => {
    const text = string.data[index % string.length];
    if (text === null) return null;
    return replaced(text, find(patterns[index % patterns.length], text), replacers[index % replacers.length]);
  };
  return generate(
    "character",
    size,
    element,
    size === string.length ? namesAttribute(namesOf(string)) : null,
  );
}

/** The function is called once, with all the matches. */
function replaceByFunction(
  string: CharacterVector,
  patterns: Pattern[],
  fun: Value,
  find: Finder,
  call: Invocation,
) {
  const found: (string | null)[] = [];
  replaceEach(string, patterns, [({ groups }) => found[found.push(groups[0] ?? "") - 1]], find, call);
  const count = found.length;
  if (count === 0) return string;
  const mapper = arg.function.read(call.invoke("rlang::as_function", [fun]), "replacement", call);
  const results = call.invoke(mapper, [characterVector(found)]);
  if (results.type !== "character" || results.length !== count)
    return call.fail(
      `\`replacement\` function must return a character vector as long as its input (${count}).`,
    );
  let next = 0;
  const pending = new Map<Match, string | null>();
  const findAndAssign: Finder = (pattern, text) => {
    const matches = find(pattern, text);
    for (const match of matches) pending.set(match, results.data[next++]);
    return matches;
  };
  return replaceEach(string, patterns, [(match) => pending.get(match) ?? null], findAndAssign, call);
}

const readers = { string: arg.character, pattern: arg.any, replacement: arg.optional(arg.any) };

function replace({ string, pattern, replacement }: ReadBy<typeof readers>, find: Finder, call: Invocation) {
  if (replacement === undefined) return call.fail('argument "replacement" is missing, with no default');
  const patterns = searchesArgument.read(pattern, "pattern", call);
  if (!isAtomic(replacement)) return replaceByFunction(string, patterns, replacement, find, call);
  if (replacement.type !== "character") return call.fail("`replacement` must be a character vector.");
  const isLiteral = inherits(pattern, "stringr_fixed") || inherits(pattern, "stringr_coll");
  const [native, plain] = [patterns[0]?.native, replacement.data[0]];
  const isSingle = patterns.length === 1 && replacement.length === 1;
  if (find === allMatches && isSingle && native && plain !== null && !/[\\$]/.test(plain))
    return eachString("character", string, (text) => flattened(text.replace(native, plain)));
  const replacers = replacement.data.map((each) => replacerOf(each, isLiteral, call));
  return replaceEach(string, patterns, replacers, find, call);
}

export const replaceFirst = builtin("str_replace(string, pattern, replacement)", {
  help: "Replace the first match in each string.",
  args: readers,
  run: (args, call) => replace(args, firstMatch, call),
});

export const replaceAll = builtin("str_replace_all(string, pattern, replacement)", {
  help: "Replace every match. A named vector gives several patterns, each with its replacement.",
  args: readers,
  run(args, call) {
    const sources = args.replacement === undefined && namesOf(args.pattern);
    if (!sources) return replace(args, allMatches, call);
    const modifier = args.pattern.attributes?.without("names") ?? null;
    const replacements = characterOf(args.pattern, call).data;
    return sources.reduce((string, source, index) => {
      const pattern = characterVector([source], modifier);
      return replace(
        { string, pattern, replacement: characterVector([replacements[index]]) },
        allMatches,
        call,
      );
    }, args.string);
  },
});
