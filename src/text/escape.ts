import { displayWidth } from "./width.ts";

const NAMED_ESCAPES: Readonly<Record<string, string>> = {
  "\x07": "\\a",
  "\b": "\\b",
  "\t": "\\t",
  "\n": "\\n",
  "\v": "\\v",
  "\f": "\\f",
  "\r": "\\r",
  "\0": "\\0",
  "\\": "\\\\",
};

const PLAIN = /^[ -[\]-~]*$/;
const UNPRINTABLE = /[\\\p{Cc}\p{Cn}\p{Cs}\p{Zl}\p{Zp}]/gu;

function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  if (code < 128) return NAMED_ESCAPES[character] ?? `\\${code.toString(8).padStart(3, "0")}`;
  // Bytes that are not valid UTF-8 are kept as the lone surrogates U+DC80 to U+DCFF.
  if (code >= 0xdc80 && code <= 0xdcff) return `\\x${(code - 0xdc00).toString(16)}`;
  const hexadecimal = code.toString(16);
  return code > 0xffff ? `\\U{${hexadecimal.padStart(6, "0")}}` : `\\u${hexadecimal.padStart(4, "0")}`;
}

/** The text as R prints it: between quotes, with escapes. An empty `quote` only escapes. */
export function quoteString(text: string, quote = '"'): string {
  const escaped = PLAIN.test(text) ? text : text.replace(UNPRINTABLE, escapeCharacter);
  if (quote === "") return escaped;
  return quote + (escaped.includes(quote) ? escaped.replaceAll(quote, `\\${quote}`) : escaped) + quote;
}

/** The columns that the text takes once escaped, which is what `format` pads by. */
export function escapedWidth(text: string): number {
  return PLAIN.test(text) ? text.length : displayWidth(quoteString(text, ""));
}
