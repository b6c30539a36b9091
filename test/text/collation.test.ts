import fc from "fast-check";
import { test } from "vitest";
import { compareText } from "../../src/text/collation.ts";

test("the ASCII shortcut agrees with ICU", () => {
  const collator = new Intl.Collator("en-US");
  const word = fc.oneof(
    fc.string({ unit: fc.constantFrom(..."aAbB _-1é\u0301\x01"), maxLength: 4 }),
    fc.string({ unit: "binary-ascii", maxLength: 3 }),
  );
  fc.assert(
    fc.property(word, word, (a, b) => Math.sign(compareText(a, b)) === collator.compare(a, b)),
    { seed: 1, numRuns: 5000 },
  );
});
