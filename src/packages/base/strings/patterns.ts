import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { mapDistinct } from "../../../ops/distinct-mapping.ts";
import { oneBased } from "../../../ops/indexing/gather.ts";
import { complement, maskPositions } from "../../../ops/indexing/subscripts.ts";
import { gatherNamed } from "../../../ops/indexing/subset.ts";
import { compileReplacement, replaceAll, replaceFirst, splitText } from "../../../text/regex/operations.ts";
import {
  allocateIntegers,
  type CharacterVector,
  characterVector,
  generate,
  type LogicalVector,
  listVector,
  logicalVector,
  onlyNames,
  type Value,
} from "../../../values/index.ts";
import { mapTexts, textReader } from "./characters.ts";
import {
  dialectOf,
  firstString,
  fromSubject,
  OPTION_FORMALS,
  optionReaders,
  type PatternOptions,
  patternFor,
  toSubject,
} from "./pattern-arguments.ts";

/** Whether each string matches. NA does not. */
function matchFlags(
  x: CharacterVector,
  source: string,
  options: PatternOptions,
  call: Invocation,
): LogicalVector {
  const pattern = patternFor(source, options, call);
  return mapDistinct(x, ({ data }) => {
    const flags = allocateIntegers(data.length);
    for (let index = 0; index < data.length; index++) {
      const text = data[index];
      if (text !== null && pattern.test(toSubject(text, options))) flags[index] = 1;
    }
    return logicalVector(flags);
  });
}

export const grepl = builtin(`grepl(pattern, x, ${OPTION_FORMALS})`, {
  help: "Whether each string matches a pattern.",
  args: { pattern: firstString, x: arg.character, ...optionReaders },
  run(args, call) {
    if (args.pattern === null) return generate("logical", args.x.length, () => null);
    return matchFlags(args.x, args.pattern, args, call);
  },
});

function declareGrep(name: string, value: string, help: string) {
  const formals = `ignore.case = FALSE, perl = FALSE, value = ${value}, fixed = FALSE,
    useBytes = FALSE, invert = FALSE`;
  return builtin(`${name}(pattern, x, ${formals})`, {
    help,
    args: { pattern: firstString, x: arg.character, ...optionReaders, value: arg.flag, invert: arg.flag },
    run(args, call) {
      const { x, pattern, value, invert } = args;
      if (pattern === null) return generate(value ? "character" : "integer", x.length, () => null);
      const matching = maskPositions(matchFlags(x, pattern, args, call).data, x.length);
      const found = invert ? complement(matching, x.length) : matching;
      return value ? gatherNamed(x, found) : oneBased(found);
    },
  });
}

export const grep = declareGrep("grep", "FALSE", "The positions of the strings that match a pattern.");
export const grepv = declareGrep("grepv", "TRUE", "The strings that match a pattern.");

function declareSubstitution(name: string, replace: typeof replaceAll, help: string) {
  return builtin(`${name}(pattern, replacement, x, ${OPTION_FORMALS})`, {
    help,
    args: { pattern: firstString, replacement: firstString, x: textReader, ...optionReaders },
    run(args, call) {
      const { x, replacement } = args;
      if (args.pattern === null) return generate("character", x.length, () => null);
      if (args.fixed && args.pattern === "") call.fail("zero-length pattern");
      const pattern = patternFor(args.pattern, args, call);
      if (replacement === null)
        return mapTexts(x, (text) => (pattern.test(toSubject(text, args)) ? null : text));
      const replacer = compileReplacement(toSubject(replacement, args), dialectOf(args));
      return mapTexts(x, (text) => fromSubject(replace(pattern, toSubject(text, args), replacer), args));
    },
  });
}

export const sub = declareSubstitution("sub", replaceFirst, "Replace the first match in each string.");
export const gsub = declareSubstitution("gsub", replaceAll, "Replace every match in each string.");

function splitEach(
  x: CharacterVector,
  splits: readonly (string | null)[],
  options: PatternOptions,
  call: Invocation,
) {
  const patterns = splits.map((split) => (split === null ? null : patternFor(split, options, call)));
  const { data } = x;
  const items = new Array<Value>(data.length);
  for (let index = 0; index < data.length; index++) {
    const text = data[index];
    const pattern = patterns[index % patterns.length];
    const pieces = text === null || pattern === null ? [text] : splitText(pattern, toSubject(text, options));
    items[index] = characterVector(
      options.useBytes ? pieces.map((piece) => piece && fromSubject(piece, options)) : pieces,
    );
  }
  return listVector(items);
}

export const strsplit = builtin("strsplit(x, split, fixed = FALSE, perl = FALSE, useBytes = FALSE)", {
  help: "Split each string where a pattern matches.",
  args: { x: arg.any, split: arg.character, fixed: arg.flag, perl: arg.flag, useBytes: arg.flag },
  run(args, call) {
    const { x, split } = args;
    if (x.type !== "character") return call.fail("non-character argument");
    const splits = split.length === 0 ? [""] : split.data;
    const splitAll = (texts: CharacterVector) => splitEach(texts, splits, args, call);
    const pieces = splits.length === 1 ? mapDistinct(x, splitAll) : splitAll(x);
    pieces.attributes = onlyNames(x);
    return pieces;
  },
});

export const trimws = builtin('trimws(x, which = c("both", "left", "right"), whitespace = "[ \\t\\r\\n]")', {
  help: "Remove white space from the ends of strings.",
  args: { x: textReader, which: arg.optional(arg.choice("both", "left", "right")), whitespace: arg.string },
  run({ x, which = "both", whitespace }, call) {
    const left = `^(?:${whitespace})+`;
    const right = `(?<!${whitespace})(?:${whitespace})+$`;
    const pattern = patternFor({ left, right, both: `${left}|${right}` }[which], { perl: true }, call);
    return mapTexts(x, (text) => replaceAll(pattern, text, ""));
  },
});
