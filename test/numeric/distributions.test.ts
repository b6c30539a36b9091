import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RIVET, runScript } from "../../scripts/run-script.ts";
import { betaDistribution, studentT } from "../../src/numeric/distributions/beta-family.ts";
import { binomial } from "../../src/numeric/distributions/counts.ts";
import { probabilityAt, quantileAt } from "../../src/numeric/distributions/distribution.ts";
import { gammaDistribution } from "../../src/numeric/distributions/gamma-family.ts";
import { Tail } from "../../src/numeric/special/tail.ts";

const rowsOf = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" "));

test("densities, probabilities and quantiles agree with GNU R's on the recorded grid", async () => {
  const recorded = rowsOf(readFileSync("test/numeric/distribution-grid.txt", "utf8"));
  const computed = rowsOf((await runScript(RIVET, "test/numeric/distribution-grid.R")).stdout);
  expect(computed.map((row) => row.length)).toEqual(recorded.map((row) => row.length));
  recorded.forEach(([tolerance, label, ...values], row) => {
    values.forEach((expected, column) => {
      const actual = computed[row][column + 2];
      const error =
        actual === expected || Number(actual) === Number(expected)
          ? 0
          : Math.abs(Number(actual) / Number(expected) - 1);
      expect(error, `${label}: ${actual} for ${expected}`).toBeLessThanOrEqual(Number(tolerance));
    });
  });
});

const SETTINGS = { seed: 1, numRuns: 500 };
const powerOfTen = (min: number, max: number) =>
  fc.integer({ min: 100 * min, max: 100 * max }).map((exponent) => 10 ** (exponent / 100));

test("a quantile has the probability that was asked for", () => {
  const families = fc.constantFrom(gammaDistribution, betaDistribution, studentT);
  const property = fc.property(
    families,
    powerOfTen(-40, -1),
    powerOfTen(0, 4),
    powerOfTen(0, 4),
    (family, p, a, b) => {
      const x = quantileAt(family, p, Tail.LOWER, a, b, 0);
      expect(probabilityAt(family, x, Tail.LOWER, a, b, 0) / p).toBeCloseTo(1, 9);
    },
  );
  fc.assert(property, SETTINGS);
});

test("the quantile of a count's probability is that count", () => {
  const property = fc.property(
    fc.nat(300),
    fc.integer({ min: 1, max: 300 }),
    powerOfTen(-2, -0.1),
    (count, rest, chance) => {
      const logP = probabilityAt(binomial, count, Tail.LOG_UPPER, count + rest, chance, 0);
      fc.pre(logP < -1e-300);
      expect(quantileAt(binomial, logP, Tail.LOG_UPPER, count + rest, chance, 0)).toBe(count);
    },
  );
  fc.assert(property, SETTINGS);
});
