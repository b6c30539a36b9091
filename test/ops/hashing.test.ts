import fc from "fast-check";
import { expect, test } from "vitest";
import { distinctRows, matchPositions } from "../../src/ops/hashing.ts";
import { characterVector, doubleVector, integerVector } from "../../src/values/index.ts";

const SETTINGS = { seed: 1, numRuns: 200 };

function listsOf<Item>(item: fc.Arbitrary<Item>) {
  return fc.array(fc.option(item), { maxLength: 60, size: "max" });
}

function firstMatches<Item>(x: Item[], table: Item[]): number[] {
  return x.map((value) => table.findIndex((other) => other === value || Object.is(other, value)));
}

test.each([3, 2147483647])("integers up to %i match their first occurrence", (limit) => {
  const lists = listsOf(fc.integer({ min: -limit, max: limit }));
  const property = fc.property(lists, lists, (x, others) => {
    const table = [...others, ...x.slice(5)];
    expect([...matchPositions(integerVector(x), integerVector(table))]).toEqual(firstMatches(x, table));
  });
  fc.assert(property, SETTINGS);
});

test("doubles match across the sign of zero, but NA is not NaN", () => {
  const lists = listsOf(fc.oneof(fc.double(), fc.constantFrom(0, -0, Number.NaN, 1, 0.5)));
  const property = fc.property(lists, lists, (x, table) => {
    expect([...matchPositions(doubleVector(x), doubleVector(table))]).toEqual(firstMatches(x, table));
  });
  fc.assert(property, SETTINGS);
});

test.each([30, 20000])("long text with %i possible values matches its first occurrence", (variety) => {
  const text = fc.option(fc.nat(variety).map((number) => (number === 0 ? "" : `id${number}x`)));
  const x = fc.sample(text, { seed: 1, numRuns: 9000 });
  const column = characterVector(x.slice());
  const table = x.slice(100, 200);
  expect([...matchPositions(column, column)]).toEqual(x.map((value) => x.indexOf(value)));
  expect([...matchPositions(column, characterVector(table.slice()))]).toEqual(firstMatches(x, table));
});

test("distinct rows are numbered in order of first appearance", () => {
  const rows = fc.array(fc.tuple(fc.option(fc.nat(3)), fc.constantFrom("a", "NA", null)), { size: "medium" });
  const property = fc.property(rows, (table) => {
    const columns = [
      integerVector(table.map(([number]) => number)),
      characterVector(table.map(([, text]) => text)),
    ];
    const keys = table.map((cells) => JSON.stringify(cells));
    const distinct = [...new Set(keys)];
    const { ids, firsts } = distinctRows(columns, table.length);
    expect([...ids]).toEqual(firstMatches(keys, distinct));
    expect([...firsts]).toEqual(firstMatches(distinct, keys));
  });
  fc.assert(property, SETTINGS);
});
