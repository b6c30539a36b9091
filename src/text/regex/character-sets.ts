// Bracket expressions and the escapes that stand for characters. POSIX classes cover all of Unicode;
// Perl's cover ASCII only, as in GNU R.

import type { PatternReader } from "./tree.ts";

/** The inside of a JavaScript character class, or its complement. */
export interface CharacterClass {
  members: string;
  complement: boolean;
}

export function escapeCharacter(character: string): string {
  return /\w/.test(character) ? character : `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`;
}

export const ANY_CHARACTER = "[\\u{0}-\\u{10ffff}]";
const ASCII_PUNCTUATION = "\\u{21}-\\u{2f}\\u{3a}-\\u{40}\\u{5b}-\\u{60}\\u{7b}-\\u{7e}";
const LETTERS = "\\p{L}\\p{Nl}\\p{Mc}";
const WIDE_BLANKS = "\\u{1680}\\u{2000}-\\u{2006}\\u{2008}-\\u{200a}\\u{205f}\\u{3000}";
const VISIBLE = "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Cf}\\p{Co}";

/** Members in the POSIX dialect, then in Perl's. */
const NAMED_CLASSES: ReadonlyMap<string, readonly [string, string]> = new Map([
  ["alpha", [LETTERS, "A-Za-z"]],
  ["digit", ["0-9", "0-9"]],
  ["alnum", [`${LETTERS}\\p{Nd}`, "A-Za-z0-9"]],
  ["word", [`${LETTERS}\\p{Nd}_`, "A-Za-z0-9_"]],
  ["upper", ["\\p{Lu}", "A-Z"]],
  ["lower", ["\\p{Ll}", "a-z"]],
  ["space", [` \\t-\\r${WIDE_BLANKS}\\u{2028}\\u{2029}`, " \\t-\\r"]],
  ["blank", [` \\t${WIDE_BLANKS}`, " \\t"]],
  ["punct", ["\\p{P}\\p{S}\\u{a0}", ASCII_PUNCTUATION]],
  ["graph", [`${VISIBLE}\\u{a0}`, "\\u{21}-\\u{7e}"]],
  ["print", [`${VISIBLE}\\p{Zs}`, "\\u{20}-\\u{7e}"]],
  ["cntrl", ["\\p{Cc}", "\\u{0}-\\u{1f}\\u{7f}"]],
  ["xdigit", ["0-9A-Fa-f", "0-9A-Fa-f"]],
  ["ascii", ["\\u{0}-\\u{7f}", "\\u{0}-\\u{7f}"]],
]);

const SHORTHANDS: Readonly<Record<string, string>> = { d: "digit", s: "space", w: "word" };
const PERL_SHORTHANDS: Readonly<Record<string, string>> = {
  h: "\\t\\p{Zs}",
  v: "\\n-\\r\\u{85}\\u{2028}\\u{2029}",
};
const CONTROLS: Readonly<Record<string, string>> = {
  a: "\x07",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
};

export function namedClass(name: string, reader: PatternReader): string {
  return NAMED_CLASSES.get(name)?.[reader.perl ? 1 : 0] ?? reader.fail("className");
}

function readProperty(reader: PatternReader, complement: boolean): CharacterClass {
  const match = reader.takeMatch(/^(?:\{(\^?)([\w&]+)\}|(\w))/) ?? reader.fail("property");
  const name = (match[2] ?? match[3]).replace("L&", "LC");
  for (const members of [`\\p{${name}}`, `\\p{Script=${name}}`]) {
    try {
      new RegExp(members, "u");
      return { members, complement: complement !== (match[1] === "^") };
    } catch {
      // JavaScript has no list of the properties it knows; a script needs the longer spelling.
    }
  }
  return reader.fail("property");
}

/** Reads what follows a backslash, where it stands for one character or a class. */
export function readEscape(reader: PatternReader): string | CharacterClass {
  const hexadecimal = reader.takeMatch(/^x(?:\{0*(10[\da-fA-F]{4}|[\da-fA-F]{1,5})\}|([\da-fA-F]{1,2}))/);
  if (hexadecimal) return String.fromCodePoint(Number.parseInt(hexadecimal[1] ?? hexadecimal[2], 16));
  const octal = reader.perl ? reader.takeMatch(/^[0-7]{1,3}/) : null;
  if (octal) return String.fromCharCode(Number.parseInt(octal[0], 8));
  const letter = reader.next("trailingBackslash");
  if (!/[A-Za-z]/.test(letter)) return letter;
  const small = letter.toLowerCase();
  const complement = small !== letter;
  if (small in SHORTHANDS) return { members: namedClass(SHORTHANDS[small], reader), complement };
  if (letter in CONTROLS) return CONTROLS[letter];
  if (!reader.perl) return letter;
  if (small in PERL_SHORTHANDS) return { members: PERL_SHORTHANDS[small], complement };
  if (small === "p") return readProperty(reader, complement);
  if (letter === "N") return { members: "\\n", complement: true };
  if (letter === "c") return String.fromCharCode(reader.next("escape").toUpperCase().charCodeAt(0) ^ 64);
  return letter === "b" ? "\b" : reader.fail("escape");
}

export function classSource({ members, complement }: CharacterClass): string {
  return `[${complement ? "^" : ""}${members}]`;
}

function readMember(reader: PatternReader): string | CharacterClass {
  const named = reader.takeMatch(/^\[:(\^?)(\w*):\]/);
  if (named) return { members: namedClass(named[2], reader), complement: named[1] === "^" };
  // In a POSIX bracket expression a backslash is an ordinary character.
  return reader.perl && reader.take("\\") ? readEscape(reader) : reader.next("openSet");
}

function readCharacterOrRange(reader: PatternReader, first: string): string {
  if (reader.sees("-]") || !reader.take("-")) return escapeCharacter(first);
  const last = readMember(reader);
  if (typeof last !== "string" || (last.codePointAt(0) ?? 0) < (first.codePointAt(0) ?? 0)) {
    reader.fail("range");
  }
  return `${escapeCharacter(first)}-${escapeCharacter(last)}`;
}

/** Reads a bracket expression after its `[`, and gives JavaScript source that matches one character. */
export function readBracketExpression(reader: PatternReader): string {
  const complement = reader.take("^");
  const alternatives: string[] = [];
  let members = "";
  do {
    const member = readMember(reader);
    if (typeof member === "string") members += readCharacterOrRange(reader, member);
    else if (member.complement) alternatives.push(classSource(member));
    else members += member.members;
  } while (!reader.take("]"));
  if (alternatives.length === 0) return classSource({ members, complement });
  if (members !== "") alternatives.push(`[${members}]`);
  return `(?:(?${complement ? "!" : "="}${alternatives.join("|")})${ANY_CHARACTER})`;
}
