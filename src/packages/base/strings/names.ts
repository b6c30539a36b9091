import { arg, builtin } from "../../../builtin/index.ts";
import { isSyntacticName } from "../../../syntax/names.ts";
import { abbreviateText } from "../../../text/abbreviation.ts";
import { characterCount } from "../../../text/characters.ts";
import { characterVector, namesAttribute } from "../../../values/index.ts";

function makeUniqueNames(names: readonly (string | null)[], separator: string): (string | null)[] {
  const taken = new Set(names);
  const counts = new Map<string | null, number>();
  return names.map((name) => {
    let count = counts.get(name);
    counts.set(name, count ?? 0);
    if (count === undefined) return name;
    let candidate: string;
    do candidate = `${name ?? "NA"}${separator}${++count}`;
    while (taken.has(candidate));
    taken.add(candidate);
    counts.set(name, count);
    return candidate;
  });
}

export const makeUnique = builtin('make.unique(names, sep = ".")', {
  help: "Number the repeats among some names.",
  args: { names: arg.any, sep: arg.string },
  run({ names, sep }, call) {
    if (names.type !== "character") return call.fail("'names' must be a character vector");
    return characterVector(makeUniqueNames(names.data, sep));
  },
});

function syntacticName(name: string, allowUnderscore: boolean): string {
  const started = /^(?:\p{L}|\.(?!\d))/u.test(name) ? name : `X${name}`;
  const dotted = started.replace(allowUnderscore ? /[^\p{L}\p{Nd}._]/gu : /[^\p{L}\p{Nd}.]/gu, ".");
  return isSyntacticName(dotted) || dotted.startsWith("..") ? dotted : `${dotted}.`;
}

export const makeNames = builtin("make.names(names, unique = FALSE, allow_ = TRUE)", {
  help: "Turn strings into names that need no backticks.",
  args: { names: arg.character, unique: arg.flag, allow_: arg.flag },
  run({ names, unique, allow_ }) {
    const made: (string | null)[] = names.data.map((name) => syntacticName(name ?? "NA", allow_));
    if (!unique) return characterVector(made);
    // Names that were fine already have first claim.
    const changed = (index: number) => Number(made[index] !== names.data[index]);
    const order = [...made.keys()].sort((a, b) => changed(a) - changed(b));
    const distinct = makeUniqueNames(
      order.map((index) => made[index]),
      ".",
    );
    for (const [rank, index] of order.entries()) made[index] = distinct[rank];
    return characterVector(made);
  },
});

function reversed(text: string): string {
  return [...text].reverse().join("");
}

type Shortener = (text: string, length: number) => string;

/** Lengthens the abbreviations that clash until none does. `rescue` is tried on each repeat first. */
function distinctAbbreviations(texts: string[], least: number, shorten: Shortener, rescue: Shortener | null) {
  const results = [...texts];
  const longest = texts.reduce((most, text) => Math.max(most, characterCount(text)), least);
  const repeats = () => {
    const seen = new Set<string>();
    return [...texts.keys()].filter((index) => seen.size === seen.add(results[index]).size);
  };
  let clashing = [...texts.keys()];
  for (let length = least; length <= longest && clashing.length > 0; length++) {
    for (const index of clashing) results[index] = shorten(texts[index], length);
    if (rescue) for (const index of repeats()) results[index] = rescue(texts[index], length);
    const repeated = new Set(repeats().map((index) => results[index]));
    clashing = [...texts.keys()].filter((index) => repeated.has(results[index]));
  }
  return results;
}

export const abbreviate = builtin(
  "abbreviate(names.arg, minlength = 4L, use.classes = TRUE, dot = FALSE, strict = FALSE, " +
    'method = c("left.kept", "both.sides"), named = TRUE)',
  {
    help: "Shorten strings while keeping them distinct.",
    args: {
      "names.arg": arg.character,
      minlength: arg.wholeNumber,
      "use.classes": arg.flag,
      dot: arg.flag,
      strict: arg.flag,
      method: arg.choice("left.kept", "both.sides"),
      named: arg.flag,
    },
    run({ "names.arg": x, minlength, "use.classes": useClasses, dot, strict, method, named }) {
      const originals = x.data.map((text) => text?.replace(/^ +| +$/g, "") ?? null);
      const texts = [...new Set(originals)].filter((text) => text !== null);
      const fromRight = (text: string, length: number) => abbreviateText(text, length, useClasses);
      const fromLeft = (text: string, length: number) => reversed(fromRight(reversed(text), length));
      const shortened = strict
        ? texts.map((text) => fromRight(text, minlength))
        : distinctAbbreviations(texts, minlength, fromRight, method === "both.sides" ? fromLeft : null);
      const table = new Map(texts.map((text, index) => [text, shortened[index]]));
      const results = originals.map((text) => {
        const short = minlength <= 0 ? "" : text && (table.get(text) ?? text);
        return dot && short !== text ? `${short}.` : short;
      });
      return characterVector(results, named ? namesAttribute(originals) : null);
    },
  },
);
