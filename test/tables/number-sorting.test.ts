import fc from "fast-check";
import { expect, test } from "vitest";
import { sortNumbers } from "../../src/tables/number-sorting.ts";
import { type DoubleVector, doubleVector } from "../../src/values/index.ts";

test.each([1, 1e300, Infinity])("doubles up to %d sort as they do by comparison", (max) => {
  const number = fc.oneof(fc.double({ min: -max, max, noNaN: true }), fc.nat(2)).map((value) => value + 0);
  const property = fc.property(fc.array(number, { maxLength: 500, size: "max" }), (numbers) => {
    const sorted = sortNumbers(doubleVector(numbers), false) as DoubleVector;
    expect(sorted.data).toEqual(Float64Array.from(numbers).sort());
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
