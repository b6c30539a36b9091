// Node's own decoder reads Windows-1252 as Latin-1.
import { TextDecoder } from "@exodus/bytes/encoding.js";
import {
  bytesAsCharacters,
  charactersAsBytes,
  decodeUtf8,
  encodeUtf8,
  isValidText,
  readFromBytes,
} from "./utf8.ts";

export interface Encoding {
  has(character: string): boolean;
  decode(bytes: Uint8Array): string;
  /** Every character must be one that the encoding has. */
  encode(text: string): Uint8Array;
}

const UTF8: Encoding = { has: isValidText, decode: decodeUtf8, encode: encodeUtf8 };
const ASCII: Encoding = {
  has: (character) => character < "\x80",
  decode: (bytes) => bytesAsCharacters(bytes).replace(/[\x80-\xff]/g, readFromBytes),
  encode: encodeUtf8,
};
const LATIN1: Encoding = {
  has: (character) => character <= "\xff",
  decode: bytesAsCharacters,
  encode: charactersAsBytes,
};

function utf16(decoder: InstanceType<typeof TextDecoder>): Encoding {
  const encode = (text: string) => {
    const view = new DataView(new ArrayBuffer(2 * text.length));
    for (let index = 0; index < text.length; index++) {
      view.setUint16(2 * index, text.charCodeAt(index), decoder.encoding === "utf-16le");
    }
    return new Uint8Array(view.buffer);
  };
  return { has: isValidText, decode: (bytes) => decoder.decode(bytes), encode };
}

/** JavaScript only decodes the older encodings, so encoding goes by what each single byte decodes to. */
function legacy(decoder: InstanceType<typeof TextDecoder>): Encoding {
  const table = new Map(
    Array.from({ length: 256 }, (_, byte) => [decoder.decode(Uint8Array.of(byte)), byte]),
  );
  return {
    has: (character) => character !== "\ufffd" && table.has(character),
    decode: (bytes) => decoder.decode(bytes),
    encode: (text) => Uint8Array.from(text, (character) => table.get(character) ?? 0),
  };
}

/** Takes the names of `iconv`, whose suffixes such as `//TRANSLIT` are ignored. */
export function encodingNamed(name: string): Encoding | undefined {
  const label = name.replace(/\/\/.*/, "").toLowerCase();
  if (/^(?:utf-?8)?$/.test(label)) return UTF8;
  if (/^(?:us-)?ascii$/.test(label)) return ASCII;
  if (/^(?:latin-?1|iso[-_]?8859-1)$/.test(label)) return LATIN1;
  try {
    const decoder = new TextDecoder(label.replace("ucs-2", "utf-16").replace(/^latin-?9$/, "l9"));
    return decoder.encoding.startsWith("utf-16") ? utf16(decoder) : legacy(decoder);
  } catch {
    return undefined;
  }
}

const SPELLINGS = new Map(
  (
    "ß ss,æ ae,Æ AE,œ oe,Œ OE,ø o,Ø O,ł l,Ł L,đ d,Đ D,ð d,þ th,€ EUR,£ lb,© (c),® (R),µ u,× x,« <<,» >>," +
    "‘ ',’ ',“ \",” \",– -,— --,\u0300 `,\u0301 ',\u0302 ^,\u0303 ~,\u0308 \""
  )
    .split(",")
    .map((entry) => [entry[0], entry.slice(2)]),
);

/** An ASCII stand-in, as GNU libiconv writes it: "é" becomes "'e". */
export function transliterate(character: string): string {
  const parts = [...character.normalize("NFKD")];
  const marks = parts.filter((part) => /\p{M}/u.test(part)).map((mark) => SPELLINGS.get(mark) ?? "");
  const spelled =
    SPELLINGS.get(character) ?? [...marks, ...parts.filter((part) => !/\p{M}/u.test(part))].join("");
  return /^[ -~]+$/.test(spelled) ? spelled : "?";
}
