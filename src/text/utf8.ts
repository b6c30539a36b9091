// R's strings may hold bytes that are not valid UTF-8. Here such a byte is the lone surrogate U+DC00 + byte,
// as in Python's "surrogateescape" (PEP 383).

import { isAscii } from "./characters.ts";

const STRAY_BYTE_BASE = 0xdc00;
const STRAY_BYTE = /([\udc80-\udcff])/u;
const VALID_SEQUENCE =
  "[\\xc2-\\xdf][\\x80-\\xbf]|" +
  "(?:\\xe0[\\xa0-\\xbf]|\\xed[\\x80-\\x9f]|[\\xe1-\\xec\\xee\\xef][\\x80-\\xbf])[\\x80-\\xbf]|" +
  "(?:\\xf0[\\x90-\\xbf]|\\xf4[\\x80-\\x8f]|[\\xf1-\\xf3][\\x80-\\xbf])[\\x80-\\xbf]{2}";
const SEQUENCE_OR_STRAY = new RegExp(`(${VALID_SEQUENCE})|[\\x80-\\xff]`, "g");

export function isValidText(text: string): boolean {
  return !STRAY_BYTE.test(text);
}

/** One character for each byte, which is also how Latin-1 reads them. */
export function bytesAsCharacters(bytes: Uint8Array): string {
  let text = "";
  for (const byte of bytes) text += String.fromCharCode(byte);
  return text;
}

export function charactersAsBytes(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** The text's UTF-8, with one character for each byte. */
export function spellInBytes(text: string): string {
  if (isAscii(text)) return text;
  const encoder = new TextEncoder();
  const spell = (part: string, index: number) =>
    index % 2 === 1
      ? String.fromCharCode(part.charCodeAt(0) - STRAY_BYTE_BASE)
      : bytesAsCharacters(encoder.encode(part));
  return text.split(STRAY_BYTE).map(spell).join("");
}

/** The reverse of `spellInBytes`. */
export function readFromBytes(spelled: string): string {
  if (isAscii(spelled)) return spelled;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return spelled.replace(SEQUENCE_OR_STRAY, (bytes, valid?: string) =>
    valid
      ? decoder.decode(charactersAsBytes(bytes))
      : String.fromCharCode(STRAY_BYTE_BASE + bytes.charCodeAt(0)),
  );
}

export function encodeUtf8(text: string): Uint8Array {
  return charactersAsBytes(spellInBytes(text));
}

export function decodeUtf8(bytes: Uint8Array): string {
  return readFromBytes(bytesAsCharacters(bytes));
}
