import fc from "fast-check";
import { expect, test } from "vitest";
import { byteCount } from "../../src/text/characters.ts";
import { decodeUtf8, encodeUtf8 } from "../../src/text/utf8.ts";

test("any bytes, valid or not, survive being a string", () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      expect(encodeUtf8(decodeUtf8(bytes))).toEqual(bytes);
      expect(byteCount(decodeUtf8(bytes))).toBe(bytes.length);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("valid text is encoded as the standard says", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      expect(encodeUtf8(text)).toEqual(new TextEncoder().encode(text));
    }),
    { seed: 1 },
  );
});
