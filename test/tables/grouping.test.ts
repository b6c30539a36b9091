import fc from "fast-check";
import { expect, test } from "vitest";
import { joinRows, sortedGroups } from "../../src/tables/grouping.ts";
import { integerVector } from "../../src/values/index.ts";

const SETTINGS = { seed: 1, numRuns: 100 };
const ids = fc.array(fc.integer({ min: -1, max: 4 }), { size: "medium" });

test("a join has the pairs that nested loops find", () => {
  const property = fc.property(ids, ids, (x, y) => {
    const { left, right } = joinRows(Int32Array.from(x), Int32Array.from(y), 5);
    const pairs = x.flatMap((id, row) =>
      y.flatMap((other, partner) => (id >= 0 && id === other ? [[row, partner]] : [])),
    );
    expect(Array.from(left, (row, index) => [row, right[index]])).toEqual(pairs);
  });
  fc.assert(property, SETTINGS);
});

test("groups are numbered in the order of their keys", () => {
  const property = fc.property(ids, (keys) => {
    const sorted = [...new Set(keys)].sort((a, b) => a - b);
    const groups = sortedGroups([integerVector(keys)]);
    expect([...groups.ids]).toEqual(keys.map((key) => sorted.indexOf(key)));
    expect([...groups.firsts]).toEqual(sorted.map((key) => keys.indexOf(key)));
  });
  fc.assert(property, SETTINGS);
});
