// Rewrites a pattern in ICU's syntax, which stringr uses, in Perl's. ICU's classes cover all of Unicode,
// and its sets nest, subtract and intersect.

import { RegexSyntaxError } from "./tree.ts";

const WORD = "\\p{L}\\p{M}\\p{Nd}\\p{Pc}";
const SPACE = "\\t-\\r\\x{85}\\p{Z}";
const VISIBLE = "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}";
const BOUNDARY = `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`;

const CLASSES: ReadonlyMap<string, string> = new Map([
  ["w", WORD],
  ["d", "\\p{Nd}"],
  ["s", SPACE],
  ["word", WORD],
  ["space", SPACE],
  ["digit", "\\p{Nd}"],
  ["alpha", "\\p{L}\\p{Nl}"],
  ["letter", "\\p{L}"],
  ["alnum", "\\p{L}\\p{Nl}\\p{Nd}"],
  ["upper", "\\p{Lu}"],
  ["uppercase", "\\p{Lu}"],
  ["lower", "\\p{Ll}"],
  ["lowercase", "\\p{Ll}"],
  ["punct", "\\p{P}"],
  ["symbol", "\\p{S}"],
  ["blank", "\\t\\p{Zs}"],
  ["cntrl", "\\p{Cc}"],
  ["graph", VISIBLE],
  ["print", `${VISIBLE}\\p{Zs}`],
  ["xdigit", "0-9A-Fa-f"],
  ["ascii", "\\x{0}-\\x{7f}"],
]);

const TOKEN = /\\Q.*?(?:\\E|$)|\[:\^?\w+:\]|\\[pPx]\{[^}]*\}|\\u[\da-fA-F]{4}|\\U[\da-fA-F]{8}|\\.|&&|./gsu;

/** The members of the class that a token names, and whether it means their complement. */
function classOf(token: string): [string, boolean] | undefined {
  const named = /^\[:(\^?)(\w+):\]$/.exec(token);
  if (named) return [CLASSES.get(named[2].toLowerCase()) ?? `\\p{${named[2]}}`, named[1] === "^"];
  const escaped = /^\\(?:([wds])|p\{(\w{3,})\})$/i.exec(token);
  const members = escaped && CLASSES.get((escaped[1] ?? escaped[2]).toLowerCase());
  return members ? [members, token[1] < "a"] : undefined;
}

function literal(token: string): string {
  return /^\\[uU]./.test(token) ? `\\x{${token.slice(2).replace(/^0+(?=.)/, "")}}` : token;
}

function union(members: string, parts: readonly string[], isNegated: boolean): string {
  if (parts.length === 0) return `[${isNegated ? "^" : ""}${members}]`;
  const any = (members === "" ? parts : [`[${members}]`, ...parts]).join("|");
  return isNegated ? `(?:(?!${any})(?s:.))` : `(?:${any})`;
}

/** Takes the tokens after "[", and gives a pattern that matches one character. `tokens` is reversed. */
function readSet(tokens: string[]): string {
  const isNegated = tokens.at(-1) === "^" && tokens.pop() !== undefined;
  let [members, conditions] = ["", ""];
  const parts: string[] = [];
  for (let isFirst = true; isFirst || tokens.at(-1) !== "]"; isFirst = false) {
    const token = tokens.pop();
    if (token === undefined) throw new RegexSyntaxError("openSet", true, "");
    if (token === "-" && tokens.at(-1) === "-" && tokens.at(-2) === "[") continue;
    const named = classOf(token);
    if (["-", "&", "&&"].includes(token) && tokens.at(-1) === "[" && !isFirst) {
      tokens.pop();
      conditions += `(?${token === "-" ? "!" : "="}${readSet(tokens)})`;
    } else if (token === "[") parts.push(readSet(tokens));
    else if (named?.[1]) parts.push(`[^${named[0]}]`);
    else if (named) members += tokens.at(-1) === "-" && tokens.at(-2) !== "[" ? `${named[0]}\\` : named[0];
    else members += token === "]" ? "\\]" : literal(token);
  }
  tokens.pop();
  if (conditions === "") return union(members, parts, isNegated);
  return union("", [conditions + union(members, parts, false)], isNegated);
}

export function perlFromIcu(pattern: string): string {
  const tokens = (pattern.match(TOKEN) ?? []).reverse();
  let result = "";
  for (let token = tokens.pop(); token !== undefined; token = tokens.pop()) {
    const named = classOf(token);
    if (named) result += union(named[0], [], named[1]);
    else if (token === "[") result += readSet(tokens);
    else if (token === "\\X") result += "(?:\\P{M}\\p{M}*)";
    else if (token === "\\b" || token === "\\B") result += token === "\\b" ? BOUNDARY : `(?!${BOUNDARY})`;
    else result += literal(token);
  }
  return result;
}
