import { expect, test } from "vitest";
import { TRANSPARENT, WHITE } from "../../src/drawing/colour.ts";
import type { Shape, Style } from "../../src/drawing/page.ts";
import { withSwarmsPainted } from "../../src/drawing/swarms.ts";

const style: Style = {
  stroke: 0xff0000ff,
  fill: 0x0000ffff,
  width: 2,
  dashes: [],
  cap: "round",
  join: "round",
  mitreLimit: 10,
};

/** The colours of some pixels, counted from the top left, once a shape has been repeated into a swarm. */
function coloursAt(shape: Shape, places: [column: number, row: number][]): number[] {
  const page = { width: 20, height: 30, background: WHITE, shapes: Array(1000).fill(shape) };
  const [raster] = withSwarmsPainted(page, 1).shapes;
  if (raster.kind !== "raster") throw new Error("the swarm was not painted");
  return places.map(([column, row]) => new DataView(raster.pixels.buffer).getUint32(4 * (20 * row + column)));
}

test("a circle has its fill inside its border, and stops at the side of the page", () => {
  const circle: Shape = { kind: "circle", x: 2.5, y: 19.5, radius: 5, style };
  expect(
    coloursAt(circle, [
      [2, 10],
      [7, 10],
      [10, 10],
      [19, 9],
    ]),
  ).toEqual([style.fill, style.stroke, 0, 0]);
});

test("only a closed path is filled", () => {
  const pieces = [[2, 2, 18, 2, 10, 20]];
  const open: Shape = { kind: "path", pieces, rule: null, style: { ...style, fill: TRANSPARENT } };
  expect(
    coloursAt(open, [
      [10, 22],
      [10, 27],
      [5, 19],
    ]),
  ).toEqual([0, style.stroke, 0]);
  const closed: Shape = { kind: "path", pieces, rule: "nonzero", style };
  expect(
    coloursAt(closed, [
      [10, 22],
      [5, 19],
      [1, 10],
    ]),
  ).toEqual([style.fill, style.stroke, 0]);
});
