import fc from "fast-check";
import { expect, test } from "vitest";
import { fixedDigits, scientificDigits } from "../../src/text/decimal.ts";
import { numberToString } from "../../src/text/number-format.ts";
import { parseNumber } from "../../src/text/number-parse.ts";

const finite = fc.double({ noNaN: true, noDefaultInfinity: true });

test("ties round to even on the exact binary value", () => {
  expect([0.5, 1.5, 2.5].map((value) => fixedDigits(value, 0))).toEqual(["0", "2", "2"]);
  expect([0.125, 0.375, 2.675].map((value) => fixedDigits(value, 2))).toEqual(["0.12", "0.38", "2.67"]);
  expect([125, 995].map((value) => scientificDigits(value, 1))).toEqual(["1.2e+02", "1.0e+03"]);
});

test("the narrower notation wins", () => {
  const values = [1e5, 123456, 1e-4, 0.00012, 0.1 + 0.2, 1 / 3, 1200000, 5e-324, -1e-300, -0];
  expect(values.map((value) => numberToString(value)).join(" ")).toBe(
    "1e+05 123456 1e-04 0.00012 0.3 0.333333333333333 1200000 4.94065645841247e-324 -1e-300 0",
  );
});

test("seventeen digits read back as the same number", () => {
  fc.assert(
    fc.property(finite, (value) => parseNumber(numberToString(value, 17)) === value),
    { seed: 1, numRuns: 2000 },
  );
});

test("hexadecimal and special numbers are read, other text is not", () => {
  expect(["0x1.8p1", " -inf ", "1.", "NaN"].map(parseNumber)).toEqual([3, -Infinity, 1, Number.NaN]);
  for (const text of ["", ".", "1e", "1L", "0x", "NA", "- 1"]) expect(parseNumber(text)).toBeUndefined();
});
