/** Converting between encodings. */
import { arg, builtin, characterOf, type Invocation } from "../../../builtin/index.ts";
import { byteText } from "../../../printing/cells.ts";
import { type Encoding, encodingNamed, transliterate } from "../../../text/encodings.ts";
import { quoteString } from "../../../text/escape.ts";
import { decodeUtf8, encodeUtf8, isValidText } from "../../../text/utf8.ts";
import { characterVector, isList, listVector, NULL, rawVector } from "../../../values/index.ts";

/** What stands for a character that the target lacks; `sub` may name a notation. */
function substitute(character: string, source: Encoding, sub: string): string {
  const bytes = source.has(character) ? source.encode(character) : encodeUtf8(character);
  const code = character.codePointAt(0) ?? 0;
  const hexadecimal = code.toString(16).padStart(4, "0");
  if (sub === "Unicode" && isValidText(character)) return `<U+${hexadecimal.toUpperCase()}>`;
  if (sub === "c99" && isValidText(character))
    return code > 0xffff ? `\\U${hexadecimal.padStart(8, "0")}` : `\\u${hexadecimal}`;
  if (["byte", "Unicode", "c99"].includes(sub))
    return Array.from(bytes, (byte) => `<${byteText(byte)}>`).join("");
  return sub.repeat(bytes.length);
}

/** The text with only characters that the target has, or null if one is lacking and nothing stands in. */
function restrict(
  text: string,
  source: Encoding,
  target: Encoding,
  targetName: string,
  sub: string | null,
): string | null {
  let restricted = "";
  for (const character of text) {
    if (target.has(character)) restricted += character;
    else if (/\/\/TRANSLIT/i.test(targetName) && isValidText(character))
      restricted += transliterate(character);
    else if (/\/\/IGNORE/i.test(targetName)) continue;
    else if (sub === null) return null;
    else restricted += substitute(character, source, sub);
  }
  return restricted;
}

/**
 * GNU R marks what it converts to Latin-1, and then shows and compares it as text. Strings here have no mark,
 * so such a result stays text, and text that could be such a result is not decoded again.
 */
function isMarkable(name: string): boolean {
  return /^(?:latin-?1|iso[-_]?8859-1|(?:cp|windows-)1252)(?:\/\/.*)?$/i.test(name);
}

function decodeString(text: string, source: Encoding, sourceName: string): string {
  const isText = isMarkable(sourceName) && [...text].every((character) => source.has(character));
  return isText ? text : source.decode(encodeUtf8(text));
}

function encodeString(text: string, target: Encoding, call: Invocation): string {
  const spelled = decodeUtf8(target.encode(text));
  return spelled.includes("\0") ? call.fail(`embedded nul in string: ${quoteString(spelled, "'")}`) : spelled;
}

export const iconv = builtin('iconv(x, from = "", to = "", sub = NA, mark = TRUE, toRaw = FALSE)', {
  help: "Convert strings or bytes from one encoding to another.",
  args: { x: arg.any, from: arg.string, to: arg.string, sub: arg.character, mark: arg.flag, toRaw: arg.flag },
  run({ x, from, to, sub, mark, toRaw }, call) {
    const source = encodingNamed(from);
    const target = encodingNamed(to);
    if (!source || !target) return call.fail(`unsupported conversion from '${from}' to '${to}'`);
    const texts = isList(x)
      ? x.data.map((bytes) => (bytes.type === "raw" ? source.decode(bytes.data) : null))
      : characterOf(x, call).data.map((text) => text && decodeString(text, source, from));
    const converted = texts.map((text) => text && restrict(text, source, target, to, sub.data[0] ?? null));
    const attributes = x.type === "character" ? x.attributes : x.attributes?.only("names");
    if (toRaw)
      return listVector(
        converted.map((text) => (text === null ? NULL : rawVector(target.encode(text)))),
        attributes,
      );
    if (mark && isMarkable(to)) return characterVector(converted, attributes);
    return characterVector(
      converted.map((text) => text && encodeString(text, target, call)),
      attributes,
    );
  },
});
