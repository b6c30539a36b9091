/** Which names can be written without backticks. */
import { quoteString } from "../text/escape.ts";

export const CONSTANT_WORDS = [
  "TRUE",
  "FALSE",
  "NA",
  "NA_integer_",
  "NA_real_",
  "NA_character_",
  "NA_complex_",
  "Inf",
  "NaN",
];

const KEYWORDS = ["if", "else", "repeat", "while", "function", "for", "in", "next", "break", "NULL"];
const RESERVED_WORDS = new Set([...KEYWORDS, ...CONSTANT_WORDS]);

const ASCII_NAME = /(?:[A-Za-z]|\.(?!\d))[\w.]*/y;
/** Made on first use, because Unicode classes take a millisecond to compile. */
let unicodeName: RegExp | undefined;

/** Where the name that begins at `start` ends, which is `start` if none begins there. */
export function endOfName(text: string, start: number): number {
  ASCII_NAME.lastIndex = start;
  const end = ASCII_NAME.test(text) ? ASCII_NAME.lastIndex : start;
  if (!(text.charCodeAt(end) > 127)) return end;
  unicodeName ??= /(?:\p{Alphabetic}|\.(?!\d))[\p{Alphabetic}\p{M}\p{Nd}._]*/uy;
  unicodeName.lastIndex = start;
  return unicodeName.test(text) ? unicodeName.lastIndex : start;
}

export function isSyntacticName(name: string): boolean {
  return name !== "" && endOfName(name, 0) === name.length && !RESERVED_WORDS.has(name);
}

/** The name as it is written in code: in backticks, if it needs them. */
export function quoteName(name: string): string {
  return name === "" || isSyntacticName(name) ? name : quoteString(name, "`");
}
