/** The values that constant tokens stand for. */

import type { IToken } from "chevrotain";
import { parseNumber } from "../text/number-parse.ts";
import { decodeUtf8 } from "../text/utf8.ts";
import {
  box,
  complexVector,
  doubleVector,
  integer,
  MAX_INTEGER,
  missingScalar,
  NULL,
  type Source,
  type Value,
} from "../values/index.ts";
import { emptyName, invalidCode } from "./syntax-error.ts";
import * as Token from "./tokens.ts";

const WORDS = new Map<string, () => Value>([
  ["TRUE", () => box(true)],
  ["FALSE", () => box(false)],
  ["NULL", () => NULL],
  ["Inf", () => box(Infinity)],
  ["NaN", () => doubleVector([Number.NaN])],
  ["NA", () => missingScalar("logical")],
  ["NA_integer_", () => missingScalar("integer")],
  ["NA_real_", () => missingScalar("double")],
  ["NA_complex_", () => missingScalar("complex")],
  ["NA_character_", () => missingScalar("character")],
]);

/** A number, or a reserved word such as `TRUE`. */
export function constantValue(image: string): Value {
  const word = WORDS.get(image);
  if (word !== undefined) return word();
  const suffix = image[image.length - 1];
  const number = parseNumber(suffix === "L" || suffix === "i" ? image.slice(0, -1) : image) ?? Number.NaN;
  if (suffix === "i") return complexVector([{ real: 0, imaginary: number }]);
  return box(suffix === "L" && Number.isInteger(number) && number <= MAX_INTEGER ? integer(number) : number);
}

const SIMPLE_ESCAPES = new Map([
  ...[..."abfnrtv"].map((letter, index) => [letter, "\x07\b\f\n\r\t\v"[index]] as const),
  ...[..."\\\"'` \n"].map((character) => [character, character] as const),
]);

const ESCAPE =
  /((?:\\x[\da-fA-F]{1,2}|\\[0-7]{1,3})+)|\\(u(?:[\da-fA-F]{1,4}|\{[\da-fA-F]{1,4}\})|U(?:[\da-fA-F]{1,8}|\{[\da-fA-F]{1,8}\}))|\\(.)/gsu;

type Reject = (kind: string, summary: string) => never;

/** Byte escapes spell UTF-8. */
function decodeBytes(escapes: string, reject: Reject): string {
  const bytes = escapes
    .split("\\")
    .slice(1)
    .map((digits) => (digits[0] === "x" ? Number.parseInt(digits.slice(1), 16) : Number.parseInt(digits, 8)));
  if (bytes.includes(0)) reject("nulNotAllowed", "nul character not allowed");
  if (bytes.some((byte) => byte > 255))
    reject("invalidOctal", "exceeded maximum allowed octal value '\\377'");
  return decodeUtf8(Uint8Array.from(bytes));
}

function decodeCodePoint(escaped: string, reject: Reject): string {
  const code = Number.parseInt(escaped.replace(/[uU{}]/g, ""), 16);
  if (code === 0) reject("nulNotAllowed", "nul character not allowed");
  if (code > 0x10ffff) reject("invalidUnicodeValue", `invalid \\Uxxxxxxxx value ${code.toString(16)}`);
  return String.fromCodePoint(code);
}

function decodeLetter(letter: string, reject: Reject): string {
  if ("xuU".includes(letter)) {
    const kind = letter === "x" ? "badHex" : "badUnicodeHex";
    reject(kind, `'\\${letter}' used without hex digits in character string`);
  }
  return (
    SIMPLE_ESCAPES.get(letter) ??
    reject("unrecognizedEscape", `'\\${letter}' is an unrecognized escape in character string`)
  );
}

/** The text of a string or name, without its quotes and escapes. */
export function textOf({ image, tokenType, startOffset }: IToken, source: Source): string {
  if (source.isMisdecoded && image.includes("\ufffd")) {
    const summary =
      "this text is not in the script's encoding; try --encoding=latin1, or save the file as UTF-8";
    throw invalidCode(source, startOffset + image.indexOf("\ufffd"), "invalidMBCS", summary);
  }
  if (tokenType === Token.RawString) {
    const opening = image.search(/[([{]/) + 1;
    return image.slice(opening, 1 - opening).replaceAll("\r\n", "\n");
  }
  if (tokenType !== Token.QuotedString && image[0] !== "`") return image;
  const body = image.slice(1, -1).replaceAll("\r\n", "\n");
  if (!body.includes("\\")) return body;
  return body.replace(
    ESCAPE,
    (_, bytes: string | undefined, code: string | undefined, letter: string, at: number) => {
      const reject: Reject = (kind, summary) => {
        throw invalidCode(source, startOffset + at + 2, kind, summary);
      };
      if (bytes !== undefined) return decodeBytes(bytes, reject);
      return code === undefined ? decodeLetter(letter, reject) : decodeCodePoint(code, reject);
    },
  );
}

export function nameOf(token: IToken, source: Source): string {
  const name = textOf(token, source);
  if (name === "") throw emptyName(source, token.startOffset);
  return name;
}
