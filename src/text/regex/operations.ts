// Finding all matches, replacing and splitting, with R's treatment of empty matches.

import { flattened, lowerCase, splitCharacters, upperCase } from "../characters.ts";
import { type Match, nextCharacter, type Pattern } from "./pattern.ts";
import type { Dialect } from "./tree.ts";

export function findAll(pattern: Pattern, text: string, withSpans = false): Match[] {
  const matches: Match[] = [];
  let from = 0;
  do {
    const match = pattern.find(text, from, withSpans);
    if (match === null) break;
    matches.push(match);
    from = match.end > match.start ? match.end : nextCharacter(text, match.end);
  } while (from < text.length);
  return matches;
}

/** What to put in place of a match. */
export type Replacer = string | ((match: Match) => string);

function replacementFor(match: Match, replacer: Replacer): string {
  return typeof replacer === "string" ? replacer : replacer(match);
}

/** Reads R's replacement syntax: `\1` to `\9`, and for Perl patterns `\U`, `\L` and `\E`. */
export function compileReplacement(replacement: string, dialect: Dialect): Replacer {
  if (dialect === "fixed" || !replacement.includes("\\")) return replacement;
  const parts: Replacer[] = [];
  let mode = "E";
  for (const [text, escaped] of replacement.matchAll(/\\(.?)|[^\\]+/gs)) {
    if (dialect === "perl" && /[ULE]/.test(escaped ?? "")) mode = escaped;
    else if (/[1-9]/.test(escaped ?? "")) {
      const group = Number(escaped);
      const recase = mode === "U" ? upperCase : mode === "L" ? lowerCase : String;
      parts.push((match) => recase(match.groups[group] ?? ""));
    } else parts.push(escaped ?? text);
  }
  return (match) => {
    let result = "";
    for (const part of parts) result += replacementFor(match, part);
    return result;
  };
}

export function replaceFirst(pattern: Pattern, text: string, replacer: Replacer): string {
  const match = pattern.find(text, 0);
  return match === null
    ? text
    : flattened(text.slice(0, match.start) + replacementFor(match, replacer) + text.slice(match.end));
}

export function replaceAll(pattern: Pattern, text: string, replacer: Replacer): string {
  if (pattern.native !== undefined && typeof replacer === "string" && !replacer.includes("$")) {
    return flattened(text.replace(pattern.native, replacer));
  }
  let result = "";
  let copied = 0;
  let previousEnd = -1;
  for (let from = 0; from <= text.length; ) {
    const match = pattern.find(text, from);
    if (match === null) break;
    // An empty match straight after another match does not count.
    if (match.end > previousEnd) {
      result += text.slice(copied, match.start) + replacementFor(match, replacer);
      copied = previousEnd = match.end;
    }
    from = match.end > match.start ? match.end : nextCharacter(text, match.end);
  }
  return flattened(result + text.slice(copied));
}

/** JavaScript's `split` is costly to enter, which tells on short lines. */
function splitAtLiteral(text: string, literal: string): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    const found = text.indexOf(literal, start);
    const end = found < 0 ? text.length : found;
    pieces.push(text.slice(start, end));
    start = end + literal.length;
  }
  // The copy sheds the spare room that growing left.
  return pieces.slice();
}

/** The pieces between matches. As in GNU R, each search sees only the rest, so `^` matches again. */
export function splitText(pattern: Pattern, text: string): string[] {
  const { literal } = pattern;
  if (literal === "") return splitCharacters(text);
  if (literal !== undefined) return splitAtLiteral(text, literal);
  const pieces: string[] = [];
  for (let rest = text; rest !== ""; ) {
    const match = pattern.find(rest, 0) ?? { start: rest.length, end: rest.length };
    const first = nextCharacter(rest, 0);
    pieces.push(rest.slice(0, match.end > 0 ? match.start : first));
    rest = rest.slice(match.end > 0 ? match.end : first);
  }
  return pieces;
}
