/** R's 26 plotting symbols. */
import { TRANSPARENT } from "./colour.ts";
import type { Shape, Style } from "./page.ts";

/** Outlines for a radius of 1. A number is the radius of a circle; a piece of two points is a line. */
type Part = number | readonly number[];

const scaled = (outline: readonly number[], factor: number) => outline.map((value) => value * factor);

function partsOfMarkers(): Part[][] {
  const square = [-1, -1, 1, -1, 1, 1, -1, 1];
  const diamond = [-1, 0, 0, 1, 1, 0, 0, -1];
  // The equilateral triangle with the area of the unit circle.
  const apex = Math.sqrt((4 * Math.PI) / (3 * Math.sqrt(3)));
  const half = (apex * Math.sqrt(3)) / 2;
  const up = [0, apex, half, -apex / 2, -half, -apex / 2];
  const centred = [0, apex, half, -apex * 0.75, -half, -apex * 0.75];
  const plus = (reach: number) => [scaled([-1, 0, 1, 0], reach), scaled([0, -1, 0, 1], reach)];
  const cross = [scaled([1, 1, -1, -1], 1), scaled([1, -1, -1, 1], 1)];
  const wideDiamond = scaled(diamond, Math.SQRT2);
  const open = [[square], [1], [up], plus(Math.SQRT2), cross, [wideDiamond], [scaled(up, -1)]];
  const combined = [
    [square, ...cross],
    [...cross, ...plus(Math.SQRT2)],
    [wideDiamond, ...plus(Math.SQRT2)],
    [1, ...plus(1)],
    [centred, scaled(centred, -1)],
    [square, ...plus(1)],
    [1, ...cross],
    [square, [0, 1, 1, -1, -1, -1]],
  ];
  const solid = [[square], [1], [up], [diamond], [1], [2 / 3]];
  const equalAreas = [scaled(square, Math.sqrt(Math.PI / 4)), scaled(diamond, Math.sqrt(Math.PI / 2))];
  return [...open, ...combined, ...solid, ...[1, ...equalAreas, up, scaled(up, -1)].map((part) => [part])];
}

const MARKERS = partsOfMarkers();
export const MARKER_COUNT = 26;
/** A symbol's radius, as a share of the font size. */
const RADIUS = 0.225;

/** 0 to 14 are outlines, 15 to 20 are solid in the line's colour, and the rest take the fill. */
export function markerStyle(marker: number, style: Style): Style {
  if (marker > 20) return style;
  if (marker < 15) return { ...style, fill: TRANSPARENT };
  return { ...style, fill: style.stroke, stroke: marker < 19 ? TRANSPARENT : style.stroke };
}

export function addMarker(shapes: Shape[], marker: number, x: number, y: number, size: number, style: Style) {
  const radius = size * RADIUS;
  for (const part of MARKERS[marker]) {
    if (typeof part === "number") shapes.push({ kind: "circle", x, y, radius: radius * part, style });
    else {
      const piece = part.map((offset, index) => (index % 2 === 0 ? x : y) + offset * radius);
      shapes.push({ kind: "path", pieces: [piece], rule: part.length > 4 ? "nonzero" : null, style });
    }
  }
}
