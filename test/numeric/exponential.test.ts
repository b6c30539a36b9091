import fc from "fast-check";
import { expect, test } from "vitest";
import { exponential, realPower } from "../../src/numeric/special/exponential.ts";

const SETTINGS = { seed: 1, numRuns: 3000 };
const between = (min: number, max: number) =>
  fc.integer({ min: min * 1e6, max: max * 1e6 }).map((n) => n / 1e6);
const agree = (x: number, y: number) => x === y || Math.abs(x / y - 1) <= 2 * Number.EPSILON;

test("exponentials agree with the engine's to the last bit or so", () => {
  fc.assert(
    fc.property(between(-800, 800), (x) => agree(exponential(x), Math.exp(x))),
    SETTINGS,
  );
});

test("powers agree with the engine's to the last bit or so", () => {
  fc.assert(
    fc.property(between(0, 1000), between(-120, 120), (x, y) => agree(realPower(x, y), x ** y)),
    SETTINGS,
  );
});

test("results that a double can hold are exact", () => {
  expect(exponential(0)).toBe(1);
  for (let root = 2; root < 1000; root++) expect(realPower(root * root, 1.5)).toBe(root * root * root);
});
