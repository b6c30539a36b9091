/** Matching strings by their beginnings. */
import { arg, builtin } from "../../../builtin/index.ts";
import { integerVector } from "../../../values/index.ts";

type Strings = readonly (string | null)[];

function withNASpelled(texts: Strings): string[] {
  return texts.map((text) => text ?? "NA");
}

/** The positions of each distinct entry, last first. */
function positionsByEntry(entries: readonly string[]): Map<string, number[]> {
  const positions = new Map<string, number[]>();
  for (let index = entries.length - 1; index >= 0; index--) {
    if (!positions.get(entries[index])?.push(index)) positions.set(entries[index], [index]);
  }
  return positions;
}

function positionsStartingWith(entries: readonly string[], start: string): number[] {
  const positions: number[] = [];
  for (let index = 0; index < entries.length; index++)
    if (entries[index].startsWith(start)) positions.push(index);
  return positions;
}

export const pmatch = builtin("pmatch(x, table, nomatch = NA_integer_, duplicates.ok = FALSE)", {
  help: "Match strings exactly, or else by an unambiguous beginning.",
  args: { x: arg.character, table: arg.character, nomatch: arg.integer, "duplicates.ok": arg.flag },
  run({ x, table, nomatch, "duplicates.ok": reuse }) {
    const [texts, entries] = [withNASpelled(x.data), withNASpelled(table.data)];
    const exact = positionsByEntry(entries);
    exact.delete("");
    const found = texts.map((text) => (reuse ? exact.get(text)?.at(-1) : exact.get(text)?.pop()));
    const used = new Set(reuse ? [] : found);
    texts.forEach((text, index) => {
      if (text === "" || found[index] !== undefined) return;
      const candidates = positionsStartingWith(entries, text).filter((position) => !used.has(position));
      if (candidates.length !== 1) return;
      found[index] = candidates[0];
      if (!reuse) used.add(candidates[0]);
    });
    return integerVector(found.map((position) => (position === undefined ? nomatch.at(0) : position + 1)));
  },
});

export const charmatch = builtin("charmatch(x, table, nomatch = NA_integer_)", {
  help: "Match strings by their beginnings, with 0 for an ambiguous one.",
  args: { x: arg.character, table: arg.character, nomatch: arg.integer },
  run({ x, table, nomatch }) {
    const entries = withNASpelled(table.data);
    const exact = positionsByEntry(entries);
    const found = withNASpelled(x.data).map((text) => {
      const candidates = exact.get(text) ?? positionsStartingWith(entries, text);
      return candidates.length === 0 ? nomatch.at(0) : candidates.length === 1 ? candidates[0] + 1 : 0;
    });
    return integerVector(found);
  },
});
