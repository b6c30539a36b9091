import fc from "fast-check";
import { expect, test } from "vitest";
import { replaceAll, splitText } from "../../src/text/regex/operations.ts";
import { compilePattern } from "../../src/text/regex/pattern.ts";
import { RegexSyntaxError } from "../../src/text/regex/tree.ts";

const pattern = fc.letrec<{ pattern: string }>((tie) => ({
  pattern: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("a", "b", "ab", "[ab]", "a*", "b+", "a?"),
    fc.tuple(tie("pattern"), tie("pattern")).map(([first, second]) => first + second),
    fc.tuple(tie("pattern"), tie("pattern")).map(([first, second]) => `(${first}|${second})`),
    fc.tuple(tie("pattern"), fc.constantFrom("*", "?")).map(([body, count]) => `(${body})${count}`),
  ),
})).pattern;
const text = fc.string({ unit: fc.constantFrom("a", "b"), maxLength: 6 });

test("a POSIX pattern finds the longest match", () => {
  fc.assert(
    fc.property(pattern, text, (source, subject) => {
      const whole = new RegExp(`^(?:${source})$`);
      const ends = Array.from({ length: subject.length + 1 }, (_, end) => end);
      const longest = ends.findLast((end) => whole.test(subject.slice(0, end)));
      expect(compilePattern(`^${source}`, "posix").find(subject, 0)?.end).toBe(longest);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("nested repetition does not run away", () => {
  for (const dialect of ["posix", "perl"] as const) {
    expect(compilePattern("^(a+)+b", dialect).test("a".repeat(5000))).toBe(false);
  }
});

test("any pattern either compiles or is reported as malformed", () => {
  const noise = fc.string({ unit: fc.constantFrom(..."a1,-^$.|?*+()[]{}\\:<=wb"), maxLength: 8 });
  fc.assert(
    fc.property(noise, fc.constantFrom("posix", "perl" as const), (source, dialect) => {
      try {
        compilePattern(source, dialect).find("a1-b", 0);
      } catch (thrown) {
        expect(thrown).toBeInstanceOf(RegexSyntaxError);
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test("empty matches step over whole characters", () => {
  expect(replaceAll(compilePattern("x*", "posix"), "😀a", "-")).toBe("-😀-a-");
  expect(splitText(compilePattern("", "posix"), "😀a")).toEqual(["😀", "a"]);
});
