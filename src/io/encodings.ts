/** Text to and from bytes. */
import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { utf16fromString } from "@exodus/bytes/utf16.js";
import { RError } from "../values/index.ts";

/** R's names that the web's standard lacks. */
const ALIASES = new Map([
  ...["", "native.enc", "unknown", "utf-8-bom", "bytes"].map((name) => [name, "utf-8"] as const),
  ["ucs-2le", "utf-16le"],
  ["ucs-2be", "utf-16be"],
  ["latin-1", "latin1"],
  ["latin9", "iso-8859-15"],
  ["macroman", "macintosh"],
  ["cp932", "shift_jis"],
  ["cp936", "gbk"],
  ["cp949", "euc-kr"],
]);

const REPLACEMENT = "\ufffd";

function standardName(encoding: string): string {
  const name = normalizeEncoding(ALIASES.get(encoding.toLowerCase()) ?? encoding);
  if (name === null || name === "replacement")
    throw new RError(`unsupported conversion from '${encoding}' to ''`);
  return name;
}

/** Bytes that are not text in the encoding they were read in. */
export class InvalidText extends RError {
  constructor(
    readonly line: number,
    readonly origin: string,
    readonly encoding: string,
    argument = "encoding",
  ) {
    const cure =
      encoding === "utf-8"
        ? `If it was saved on Windows, use ${argument} = "windows-1252"`
        : `Check '${argument}'`;
    super(`line ${line} of '${origin}' is not valid ${encoding.toUpperCase()}. ${cure}`);
  }
}

function holdsReplacement(bytes: Uint8Array): boolean {
  return bytes.some((byte, index) => byte === 0xef && bytes[index + 1] === 0xbf && bytes[index + 2] === 0xbd);
}

/** A byte-order mark overrides the encoding, and is dropped. `origin` names the bytes in an error. */
export function decodeText(bytes: Uint8Array, encoding: string, origin: string): string {
  const name = standardName(encoding);
  const text = legacyHookDecode(bytes, name);
  const invalid = text.indexOf(REPLACEMENT);
  if (invalid < 0 || holdsReplacement(bytes)) return text;
  throw new InvalidText(text.slice(0, invalid).split("\n").length, origin, name);
}

export function encodeText(text: string, encoding = ""): Uint8Array {
  const name = standardName(encoding);
  if (name === "utf-8") return new TextEncoder().encode(text);
  try {
    if (!name.startsWith("utf-16")) return createSinglebyteEncoder(name)(text);
    return name === "utf-16le" ? utf16fromString(text, "uint8-le") : utf16fromString(text, "uint8-be");
  } catch {
    throw new RError(`the text cannot be written in encoding '${encoding}'`);
  }
}

/** Whether a file written in this encoding begins with a byte-order mark, as in GNU R. */
export function takesByteOrderMark(encoding: string): boolean {
  return /^(?:utf-16|ucs-2le|utf-8-bom)$/i.test(encoding);
}

/** A string from binary data, where R declares no encoding: UTF-8 if it can be, or else Latin-1. */
export function decodeUndeclared(bytes: Uint8Array): string {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  return text.includes(REPLACEMENT) && !holdsReplacement(bytes)
    ? legacyHookDecode(bytes, "windows-1252")
    : text;
}
