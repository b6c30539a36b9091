import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { compileReplacement, replaceAll, replaceFirst, splitText } from "../../../text/regex/operations.ts";
import {
  type CharacterVector,
  characterVector,
  generate,
  integerVector,
  listVector,
  namesAttribute,
  namesOf,
  onlyNames,
} from "../../../values/index.ts";
import { mapStrings, textReader } from "./characters.ts";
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

export const grepl = builtin(`grepl(pattern, x, ${OPTION_FORMALS})`, {
  help: "Whether each string matches a pattern.",
  args: { pattern: firstString, x: arg.character, ...optionReaders },
  run(args, call) {
    const texts = args.x.data;
    if (args.pattern === null) return generate("logical", texts.length, () => null);
    const pattern = patternFor(args.pattern, args, call);
    return generate("logical", texts.length, (index) => {
      const text = texts[index];
      return text !== null && pattern.test(toSubject(text, args));
    });
  },
});

function declareGrep(name: string, value: string, help: string) {
  const formals = `ignore.case = FALSE, perl = FALSE, value = ${value}, fixed = FALSE, useBytes = FALSE, invert = FALSE`;
  return builtin(`${name}(pattern, x, ${formals})`, {
    help,
    args: { pattern: firstString, x: arg.character, ...optionReaders, value: arg.flag, invert: arg.flag },
    run(args, call) {
      const texts = args.x.data;
      if (args.pattern === null)
        return generate(args.value ? "character" : "integer", texts.length, () => null);
      const pattern = patternFor(args.pattern, args, call);
      const found: number[] = [];
      texts.forEach((text, index) => {
        if ((text !== null && pattern.test(toSubject(text, args))) !== args.invert) found.push(index);
      });
      if (!args.value) return integerVector(found.map((index) => index + 1));
      const names = namesOf(args.x);
      return characterVector(
        found.map((index) => texts[index]),
        namesAttribute(names && found.map((index) => names[index])),
      );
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
        return mapStrings(x, (text) => (pattern.test(toSubject(text, args)) ? null : text));
      const replacer = compileReplacement(toSubject(replacement, args), dialectOf(args));
      return mapStrings(x, (text) => fromSubject(replace(pattern, toSubject(text, args), replacer), args));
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
  return x.data.map((text, index) => {
    const pattern = patterns[index % patterns.length];
    if (text === null || pattern === null) return characterVector([text]);
    const pieces = splitText(pattern, toSubject(text, options));
    return characterVector(options.useBytes ? pieces.map((piece) => fromSubject(piece, options)) : pieces);
  });
}

export const strsplit = builtin("strsplit(x, split, fixed = FALSE, perl = FALSE, useBytes = FALSE)", {
  help: "Split each string where a pattern matches.",
  args: { x: arg.any, split: arg.character, fixed: arg.flag, perl: arg.flag, useBytes: arg.flag },
  run(args, call) {
    const { x, split } = args;
    if (x.type !== "character") return call.fail("non-character argument");
    return listVector(splitEach(x, split.length === 0 ? [""] : split.data, args, call), onlyNames(x));
  },
});

export const trimws = builtin('trimws(x, which = c("both", "left", "right"), whitespace = "[ \\t\\r\\n]")', {
  help: "Remove white space from the ends of strings.",
  args: { x: textReader, which: arg.optional(arg.choice("both", "left", "right")), whitespace: arg.string },
  run({ x, which = "both", whitespace }, call) {
    const left = `^(?:${whitespace})+`;
    const right = `(?<!${whitespace})(?:${whitespace})+$`;
    const pattern = patternFor({ left, right, both: `${left}|${right}` }[which], { perl: true }, call);
    return mapStrings(x, (text) => replaceAll(pattern, text, ""));
  },
});
