import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { characterCount, isAscii } from "../../../text/characters.ts";
import { decodeUtf8, encodeUtf8, isValidText, readFromBytes, spellInBytes } from "../../../text/utf8.ts";
import {
  allocateIntegers,
  type CharacterVector,
  characterVector,
  generate,
  integerVector,
  rawVector,
  type Value,
} from "../../../values/index.ts";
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
