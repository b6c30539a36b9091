import {
  arg,
  builtin,
  characterOf,
  type Invocation,
  invalidValue,
  mapElements,
  reader,
  recycle,
} from "../../../builtin/index.ts";
import { doublesOf } from "../../../ops/coerce.ts";
import { mapDistinct, mapDistinctRows } from "../../../ops/distinct-mapping.ts";
import { recycled } from "../../../ops/indexing/gather.ts";
import {
  byteCount,
  characterCount,
  flattened,
  IndexedText,
  isAscii,
  lowerCase,
  SHORT_TEXT,
  sliceCharacters,
  upperCase,
} from "../../../text/characters.ts";
import { isValidText } from "../../../text/utf8.ts";
import { displayWidth, truncateToWidth } from "../../../text/width.ts";
import {
  allocateArray,
  allocateIntegers,
  box,
  type CharacterVector,
  characterVector,
  integerVector,
  isFactor,
  isNumeric,
  logicalVector,
  NA_INTEGER,
  type Result,
  ScalarInteger,
  unbox,
  type Value,
  Vector,
  withAttributes,
} from "../../../values/index.ts";

/** Strings keep their attributes through these functions. Anything else loses them, as in `as.character`. */
export const textReader = reader((result, _name, call) => {
  const value = box(result);
  return value.type === "character" ? value : withAttributes(characterOf(value, call), null);
});

export function mapStrings(
  x: CharacterVector,
  map: (text: string, index: number) => string | null,
): CharacterVector {
  const texts = x.data;
  const mapped = allocateArray<string | null>(texts.length, null);
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index];
    if (text !== null) mapped[index] = map(text, index);
  }
  return characterVector(mapped, x.attributes);
}

/** `mapStrings` for a function of the text alone, which need not be called again for a repeat. */
export function mapTexts(x: CharacterVector, map: (text: string) => string | null): CharacterVector {
  const mapped = mapDistinct(x, (distinct) => mapStrings(distinct, map));
  mapped.attributes = x.attributes;
  return mapped;
}

function nonFactorStrings(x: Value, call: Invocation, name: string): CharacterVector {
  if (x.type === "character") return x;
  if (isFactor(x)) call.fail(`'${name}()' requires a character vector`);
  return withAttributes(characterOf(withAttributes(x, null), call), x.attributes);
}

const MEASURES = { chars: characterCount, bytes: byteCount, width: displayWidth };

export const nchar = builtin('nchar(x, type = "chars", allowNA = FALSE, keepNA = NA)', {
  help: "The length of each string, in characters, bytes or columns.",
  args: {
    x: arg.any,
    type: arg.optional(arg.choice("chars", "bytes", "width")),
    allowNA: arg.flag,
    keepNA: arg.optional(arg.logical),
  },
  dispatch: "internal",
  run({ x, type = "chars", allowNA, keepNA }, call) {
    const { data, attributes } = nonFactorStrings(x, call, "nchar");
    const missing = (keepNA?.at(0) ?? type !== "width") ? NA_INTEGER : 2;
    const lengthIn = MEASURES[type];
    const measure = (index: number) => {
      const text = data[index];
      if (text === null) return missing;
      if (type === "chars" && text.length <= SHORT_TEXT && isAscii(text)) return text.length;
      if (type === "bytes" || isValidText(text)) return lengthIn(text);
      return allowNA ? NA_INTEGER : call.fail(`invalid multibyte string, element ${index + 1}`);
    };
    const counts = allocateIntegers(data.length);
    for (let index = 0; index < data.length; index++) counts[index] = measure(index);
    return unbox(integerVector(counts, attributes?.only("names", "dim", "dimnames")));
  },
});

export const nzchar = builtin("nzchar(x, keepNA = FALSE)", {
  help: "Whether each string has any characters.",
  args: { x: arg.any, keepNA: arg.logical },
  run({ x, keepNA }, call) {
    const { data, attributes } = nonFactorStrings(x, call, "nzchar");
    const missing = keepNA.at(0) ? NA_INTEGER : 1;
    const flags = allocateIntegers(data.length);
    for (let index = 0; index < data.length; index++)
      flags[index] = data[index] === null ? missing : +(data[index] !== "");
    return logicalVector(flags, attributes?.only("names", "dim", "dimnames"));
  },
});

/** Loops take substrings one at a time, so a single position is not made into a vector. NA is NaN. */
type Positions = number | Float64Array;

const positionReader = reader((result, name, call): Positions => {
  if (typeof result === "number") return result;
  if (result instanceof ScalarInteger) return result.value;
  const positions = doublesOf(
    result instanceof Vector && isNumeric(result) ? result : arg.integer.read(result, name, call),
  );
  return positions.length === 1 ? positions[0] : positions;
});

function countOf(positions: Positions): number {
  return typeof positions === "number" ? 1 : positions.length;
}

function positionAt(positions: Positions, index: number): number {
  return Math.trunc(typeof positions === "number" ? positions : positions[index % positions.length]);
}

type SpanEditor = (text: string, start: number, end: number, index: number) => string | null;

/** Hands `edit` each string with its span, counted from zero. */
function editSpans(
  x: CharacterVector,
  first: Positions,
  last: Positions,
  call: Invocation,
  edit: SpanEditor,
) {
  if (x.length > 0 && countOf(first) * countOf(last) === 0) call.fail("invalid substring arguments");
  return mapStrings(x, (text, index) => {
    const start = positionAt(first, index);
    const stop = positionAt(last, index);
    if (!Number.isFinite(start + stop)) return null;
    return edit(text, Math.max(start - 1, 0), Math.max(stop, 0), index);
  });
}

function extractSpans(x: CharacterVector, first: Positions, last: Positions, call: Invocation): Result {
  if (typeof first !== "number" || typeof last !== "number" || !Number.isFinite(first + last))
    return editSpans(x, first, last, call, sliceCharacters);
  const start = Math.max(Math.trunc(first) - 1, 0);
  const end = Math.max(Math.trunc(last), 0);
  const only = unbox(x);
  if (typeof only === "string") return sliceCharacters(only, start, end);
  return mapTexts(x, (text) => sliceCharacters(text, start, end));
}

export const substr = builtin("substr(x, start, stop)", {
  help: "The part of each string between two positions.",
  args: { x: textReader, start: positionReader, stop: positionReader },
  run: ({ x, start, stop }, call) => extractSpans(x, start, stop, call),
});

export const substring = builtin("substring(text, first, last = 1000000L)", {
  help: "Parts of strings, recycling the strings as well as the positions.",
  args: { text: textReader, first: positionReader, last: positionReader },
  run({ text, first, last }, call) {
    const length = text.length === 0 ? 0 : Math.max(text.length, countOf(first), countOf(last));
    if (length === text.length) return extractSpans(text, first, last, call);
    if (text.length > 1) return extractSpans(recycled(text, length), first, last, call);
    // One long text is often cut at many places, and is then indexed just once.
    const only = new IndexedText(text.data[0] ?? "");
    return editSpans(recycled(text, length), first, last, call, (_, start, end) => only.slice(start, end));
  },
});

function overwrite(x: Value, first: Positions, last: Positions, value: CharacterVector, call: Invocation) {
  if (x.type !== "character") return call.fail("replacing substrings in a non-character object");
  if (x.length > 0 && value.length === 0) call.fail("invalid value");
  return editSpans(x, first, last, call, (text, start, end, index) => {
    const replacement = value.data[index % value.length];
    if (replacement === null) return null;
    const count = Math.min(Math.min(end, characterCount(text)) - start, characterCount(replacement));
    if (count <= 0) return text;
    return (
      sliceCharacters(text, 0, start) +
      sliceCharacters(replacement, 0, count) +
      sliceCharacters(text, start + count, Infinity)
    );
  });
}

export const replaceSubstr = builtin("substr<-(x, start, stop, value)", {
  help: "Overwrite part of each string, keeping its length.",
  args: { x: arg.any, start: positionReader, stop: positionReader, value: arg.character },
  run: ({ x, start, stop, value }, call) => overwrite(x, start, stop, value, call),
});

export const replaceSubstring = builtin("substring<-(text, first, last = 1000000L, value)", {
  help: "Overwrite each string from a position on, keeping its length.",
  args: { text: arg.any, first: positionReader, last: positionReader, value: arg.character },
  run: ({ text, first, last, value }, call) => overwrite(text, first, last, value, call),
});

export const toupper = builtin("toupper(x)", {
  help: "Strings in capitals.",
  args: { x: textReader },
  run: ({ x }) => mapTexts(x, upperCase),
});

export const tolower = builtin("tolower(x)", {
  help: "Strings in small letters.",
  args: { x: textReader },
  run: ({ x }) => mapTexts(x, lowerCase),
});

/** The characters that a specification such as "a-cx" lists. */
function expandRanges(specification: string, call: Invocation): string[] {
  return [...specification.matchAll(/(.)-(.)|./gsu)].flatMap(([text, from, to]) => {
    if (from === undefined) return text;
    const [first, last] = [from, to].map((character) => character.codePointAt(0) ?? 0);
    if (last < first) call.fail(`decreasing range specification ('${text}')`);
    return Array.from({ length: last - first + 1 }, (_, offset) => String.fromCodePoint(first + offset));
  });
}

export const chartr = builtin("chartr(old, new, x)", {
  help: "Swap characters for others.",
  args: { old: arg.string, new: arg.string, x: textReader },
  run({ old, new: replacement, x }, call) {
    const from = expandRanges(old, call);
    const to = expandRanges(replacement, call);
    if (from.length > to.length) call.fail("'old' is longer than 'new'");
    const table = new Map(from.map((character, index) => [character, to[index]]));
    return mapTexts(x, (text) => {
      let swapped = "";
      for (const character of text) swapped += table.get(character) ?? character;
      return flattened(swapped);
    });
  },
});

const strictTextReader = reader((result, _name, call) => {
  const value = box(result);
  return value.type === "character" ? value : call.fail("non-character object(s)");
});

function testEnds(x: CharacterVector, ends: CharacterVector, test: (text: string, end: string) => boolean) {
  const rows = x.length === 0 || ends.length === 0 ? 0 : Math.max(x.length, ends.length);
  return mapDistinctRows([x, ends], rows, ([texts, affixes]) => recycle("logical", texts, affixes, test));
}

export const startsWith = builtin("startsWith(x, prefix)", {
  help: "Whether each string begins with a prefix.",
  args: { x: strictTextReader, prefix: strictTextReader },
  run: ({ x, prefix }) => testEnds(x, prefix, (text, start) => text.startsWith(start)),
});

export const endsWith = builtin("endsWith(x, suffix)", {
  help: "Whether each string ends with a suffix.",
  args: { x: strictTextReader, suffix: strictTextReader },
  run: ({ x, suffix }) => testEnds(x, suffix, (text, end) => text.endsWith(end)),
});

export const strrep = builtin("strrep(x, times)", {
  help: "Repeat each string.",
  args: { x: textReader, times: arg.integer },
  run({ x, times }, call) {
    const repeated = recycle("character", x, times, (text, count) =>
      count < 0 ? call.fail(invalidValue("times")) : text.repeat(count),
    );
    return withAttributes(repeated, (repeated.length === x.length && x.attributes?.only("names")) || null);
  },
});

export const strtrim = builtin("strtrim(x, width)", {
  help: "Cut strings to a number of columns.",
  args: { x: textReader, width: arg.integer },
  run: ({ x, width }, call) =>
    mapStrings(x, (text, index) => {
      const columns = width.data[index % width.length];
      return columns >= 0 ? truncateToWidth(text, columns) : call.fail("invalid 'width' argument");
    }),
});

/** C's `strtol`, where base 0 goes by the prefix. */
function parseInteger(text: string, base: number): number | null {
  const [, sign, body = ""] = /^\s*([+-]?)(\w+)$/.exec(text) ?? [];
  const radix = base !== 0 ? base : /^0x/i.test(body) ? 16 : body.startsWith("0") ? 8 : 10;
  const digits = radix === 16 ? body.replace(/^0x/i, "") : body;
  if (![...digits].every((digit) => Number.parseInt(digit, 36) < radix)) return null;
  const magnitude = Number.parseInt(digits, radix);
  return magnitude < 2 ** 31 ? (sign === "-" ? -magnitude : magnitude) : null;
}

export const strtoi = builtin("strtoi(x, base = 0L)", {
  help: "Read whole numbers written in some base.",
  args: { x: arg.character, base: arg.count },
  run({ x, base }, call) {
    if (base === 1 || base > 36) call.fail("invalid 'base' argument");
    return mapElements("integer", withAttributes(x, null), (text) => parseInteger(text, base));
  },
});
