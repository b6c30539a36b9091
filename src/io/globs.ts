/** The shell's wildcards in paths: `*`, `?` and `[...]`. */
import type { FileSystem } from "../host/files.ts";
import { compareText } from "../text/collation.ts";
import { entriesOf } from "./paths.ts";

/** A range that runs backwards matches nothing. */
function characterClass(brackets: string): string {
  const negated = brackets.replace(/^\[!/, "[^");
  return negated
    .replace(/(?!^)(.)-([^\]])/gs, (range, low, high) => (low <= high ? range : ""))
    .replaceAll("\\", "\\\\");
}

function matcherOf(part: string): RegExp {
  const translate = (token: string) => {
    if (token[0] === "*") return ".*";
    if (token === "?") return ".";
    if (token[0] === "[" && token.length > 1) return characterClass(token);
    const code = token.charCodeAt(token.length - 1);
    return `\\u${code.toString(16).padStart(4, "0")}`;
  };
  // Only a leading dot matches a hidden file.
  return new RegExp(
    `^${part[0] === "." ? "" : "(?!\\.)"}${part.replace(/\*+|\[[^\]]+\]|\\.|./gs, translate)}$`,
    "s",
  );
}

/** The C library, which sorts these for GNU R, looks at punctuation only to break ties. */
function compareLetters(left: string, right: string): number {
  const letters = (path: string) => path.replace(/[ -/:-@[-`{-~]/g, "");
  return compareText(letters(left), letters(right)) || compareText(left, right);
}

export function globPaths(pattern: string, files: FileSystem): string[] {
  let paths = [""];
  for (const [index, part] of pattern.split("/").entries()) {
    const prefixes = index === 0 ? paths : paths.map((path) => `${path}/`);
    const matcher = /[*?[\\]/.test(part) ? matcherOf(part) : null;
    const namesIn = (prefix: string) =>
      matcher ? entriesOf(prefix || ".", files).filter((name) => matcher.test(name)) : [part];
    paths = prefixes.flatMap((prefix) => namesIn(prefix).map((name) => prefix + name));
  }
  return paths
    .filter((path) => files.status(path) !== null || files.linkTarget(path) !== null)
    .sort(compareLetters);
}
