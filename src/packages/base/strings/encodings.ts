import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import {
  allocateIntegers,
  type CharacterVector,
  characterVector,
  generate,
  integerVector,
  isList,
  listVector,
  NULL,
  rawVector,
  type Value,
} from "../../../values/index.ts";
// Strings carry no encoding mark: each is Unicode text, with any bytes that are not valid UTF-8 kept apart.

import { byteText } from "../../../printing/cells.ts";
import { characterCount, isAscii } from "../../../text/characters.ts";
import { type Encoding, encodingNamed, transliterate } from "../../../text/encodings.ts";
import { decodeUtf8, encodeUtf8, isValidText, readFromBytes, spellInBytes } from "../../../text/utf8.ts";
import { mapStrings } from "./characters.ts";

function requireStrings(x: Value, call: Invocation): CharacterVector {
  return x.type === "character" ? x : call.fail("a character vector argument expected");
}

function onlyString(x: Value, call: Invocation): string | null {
  if (x.type !== "character" || x.length === 0)
    return call.fail("argument must be a character vector of length 1");
  if (x.length > 1)
    call.warn("argument should be a character vector of length 1\nall but the first element will be ignored");
  return x.data[0];
}

export const utf8ToInt = builtin("utf8ToInt(x)", {
  help: "The code points of a string.",
  args: { x: arg.any },
  run({ x }, call) {
    const text = onlyString(x, call);
    if (text === null || !isValidText(text)) return integerVector([null]);
    const codes = allocateIntegers(characterCount(text));
    for (let index = 0, offset = 0; index < codes.length; index++) {
      codes[index] = text.codePointAt(offset) ?? 0;
      offset += codes[index] > 0xffff ? 2 : 1;
    }
    return integerVector(codes);
  },
});

export const intToUtf8 = builtin("intToUtf8(x, multiple = FALSE, allow_surrogate_pairs = FALSE)", {
  help: "The text that code points spell.",
  args: { x: arg.integer, multiple: arg.flag, allow_surrogate_pairs: arg.flag },
  run({ x, multiple, allow_surrogate_pairs: allowPairs }) {
    const characters = x.toArray().map((code) => {
      if (code === null || code < 0 || code > 0x10ffff) return null;
      if (code >= 0xd800 && code <= 0xdfff && (multiple || !allowPairs)) return null;
      return code === 0 ? "" : String.fromCodePoint(code);
    });
    if (multiple) return characterVector(characters);
    const text = characters.join("");
    return characterVector([characters.includes(null) || /\p{Cs}/u.test(text) ? null : text]);
  },
});

export const charToRaw = builtin("charToRaw(x)", {
  help: "The bytes of a string, in UTF-8.",
  args: { x: arg.any },
  run: ({ x }, call) => rawVector(encodeUtf8(onlyString(x, call) ?? "NA")),
});

export const rawToChar = builtin("rawToChar(x, multiple = FALSE)", {
  help: "The text that bytes spell.",
  args: { x: arg.any, multiple: arg.flag },
  run({ x, multiple }, call) {
    if (x.type !== "raw") return call.fail("argument 'x' must be a raw vector");
    if (multiple)
      return characterVector(Array.from(x.data, (byte) => decodeUtf8(Uint8Array.of(byte)).replace("\0", "")));
    const text = decodeUtf8(x.data.subarray(0, x.data.findLastIndex(Boolean) + 1));
    return text.includes("\0")
      ? call.fail(`embedded nul in string: '${text.replaceAll("\0", "\\0")}'`)
      : text;
  },
});

export const validity = ["validUTF8", "validEnc"].map((name) =>
  builtin(`${name}(x)`, {
    help: "Whether each string is valid UTF-8.",
    args: { x: arg.any },
    run({ x }, call) {
      const { data } = requireStrings(x, call);
      return generate("logical", data.length, (index) => isValidText(data[index] ?? ""));
    },
  }),
);

export const toUtf8 = ["enc2utf8", "enc2native"].map((name) =>
  builtin(`${name}(x)`, {
    help: "Strings in UTF-8, which all strings already are.",
    args: { x: arg.any },
    run: ({ x }, call) => requireStrings(x, call),
  }),
);

export const encoding = builtin("Encoding(x)", {
  help: '"UTF-8" for each valid string that is not plain ASCII, and otherwise "unknown".',
  args: { x: arg.any },
  run: ({ x }, call) =>
    characterVector(
      requireStrings(x, call).data.map((text) =>
        text && !isAscii(text) && isValidText(text) ? "UTF-8" : "unknown",
      ),
    ),
});

export const setEncoding = builtin("Encoding<-(x, value)", {
  help: "Say how to read the bytes of strings that are not valid UTF-8.",
  args: { x: arg.any, value: arg.character },
  run({ x, value }, call) {
    if (value.length === 0) call.fail("'value' must be of positive length");
    return mapStrings(requireStrings(x, call), (text, index) => {
      const spelled = spellInBytes(text);
      return value.data[index % value.length] === "latin1" && !isValidText(text)
        ? spelled
        : readFromBytes(spelled);
    });
  },
});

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

export const iconv = builtin('iconv(x, from = "", to = "", sub = NA, mark = TRUE, toRaw = FALSE)', {
  help: "Convert strings or bytes from one encoding to another.",
  args: {
    x: arg.any,
    from: arg.string,
    to: arg.string,
    sub: arg.character,
    mark: arg.ignored,
    toRaw: arg.flag,
  },
  run({ x, from, to, sub, toRaw }, call) {
    const source = encodingNamed(from);
    const target = encodingNamed(to);
    if (!source || !target) return call.fail(`unsupported conversion from '${from}' to '${to}'`);
    // A valid string is text already. Only bytes, or a string that holds stray ones, need decoding.
    const texts = isList(x)
      ? x.data.map((bytes) => (bytes.type === "raw" ? source.decode(bytes.data) : null))
      : arg.character
          .read(x, "x", call)
          .data.map((text) => (text && !isValidText(text) ? source.decode(encodeUtf8(text)) : text));
    const converted = texts.map((text) => text && restrict(text, source, target, to, sub.data[0] ?? null));
    const attributes = x.type === "character" ? x.attributes : x.attributes?.only("names");
    if (!toRaw) return characterVector(converted, attributes);
    return listVector(
      converted.map((text) => (text === null ? NULL : rawVector(target.encode(text)))),
      attributes,
    );
  },
});
