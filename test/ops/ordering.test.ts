import fc from "fast-check";
import { expect, test } from "vitest";
import { orderRows } from "../../src/ops/ordering.ts";
import { compareText } from "../../src/text/collation.ts";
import { characterVector, doubleVector, integerVector } from "../../src/values/index.ts";

const SETTINGS = { seed: 1, numRuns: 150 };

const row = fc.tuple(
  fc.option(fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer({ min: -2147483647 }))),
  fc.option(fc.constantFrom("a", "B", "b", "", "_", "é")),
  fc.option(fc.oneof(fc.double({ noNaN: true }), fc.constantFrom(0, -0, 1.5))),
);

function compare(
  a: number | string | null,
  b: number | string | null,
  decreasing: boolean,
  missingFirst: boolean,
) {
  if (a === null || b === null) return (Number(a === null) - Number(b === null)) * (missingFirst ? -1 : 1);
  const ascending =
    typeof a === "string" ? compareText(a, String(b)) : Number(a > Number(b)) - Number(a < Number(b));
  return decreasing ? -ascending : ascending;
}

test("finite doubles, which are scaled first, sort exactly", () => {
  const number = fc.oneof(fc.double({ min: -1e6, max: 1e6, noNaN: true }), fc.nat(5));
  const property = fc.property(
    fc.array(number, { maxLength: 400, size: "max" }),
    fc.boolean(),
    (x, decreasing) => {
      const expected = [...x.keys()].sort((a, b) => compare(x[a], x[b], decreasing, false));
      expect([...orderRows([doubleVector(x)], { decreasing })]).toEqual(expected);
    },
  );
  fc.assert(property, SETTINGS);
});

test("radix ordering agrees with a stable comparison sort", () => {
  const directions = fc.tuple(fc.boolean(), fc.boolean(), fc.boolean());
  const rows = fc.array(row, { maxLength: 400, size: "max" });
  const property = fc.property(
    rows,
    directions,
    fc.boolean(),
    fc.nat(2),
    (table, decreasing, missingFirst, skip) => {
      const keys = [
        integerVector(table.map((cells) => cells[0])),
        characterVector(table.map((cells) => cells[1])),
        doubleVector(table.map((cells) => cells[2])),
      ];
      const byKeys = (a: number, b: number) =>
        [0, 1, 2]
          .slice(skip)
          .map((key) => compare(table[a][key], table[b][key], decreasing[key], missingFirst))
          .find(Boolean) ?? 0;
      const order = orderRows(keys.slice(skip), { decreasing: decreasing.slice(skip), missingFirst });
      expect([...order]).toEqual([...table.keys()].sort(byKeys));
    },
  );
  fc.assert(property, SETTINGS);
});

test("long keys, whose words are packed together, order as short ones do", () => {
  const spread = fc.constantFrom(1, 3, 1000, 2 ** 20, 2 ** 30);
  const property = fc.property(fc.tuple(spread, spread, spread), fc.integer(), (spreads, seed) => {
    const columns = spreads.map((max, key) =>
      fc.sample(fc.integer({ min: -max, max }), { seed: seed + key, numRuns: 1500 }),
    );
    const byKeys = (a: number, b: number) =>
      columns.map((column) => column[a] - column[b]).find(Boolean) ?? 0;
    const keys = [
      integerVector(columns[0]),
      integerVector(columns[1]),
      doubleVector(columns[2].map((x) => x / 2)),
    ];
    expect([...orderRows(keys)]).toEqual([...columns[0].keys()].sort(byKeys));
  });
  fc.assert(property, { ...SETTINGS, numRuns: 30 });
});
