/** Measuring and placing labels, which are strings of one or more lines, or formulas. */
import { characterOf, reader } from "../builtin/index.ts";
import { type Colour, TRANSPARENT } from "../drawing/colour.ts";
import { capitalHeight, fromSymbolCodes, inkExtent, textWidth } from "../drawing/font-metrics.ts";
import type { Font, Shape, Style } from "../drawing/page.ts";
import { box, isObject, type Value } from "../values/index.ts";
import { typeset } from "./plotmath.ts";

export type Label = string | Value | null;

export const labels = reader((result, _name, call): readonly Label[] => {
  const value = box(result);
  if (value.type === "symbol" || value.type === "language") return [value];
  if (value.type === "expression") return value.data;
  return characterOf(isObject(value) ? call.invoke("as.character", [value]) : value, call).data;
});

const SYMBOL_FACE = 5;

/** What a label shows in one of R's font faces. */
export function inFace(label: Label, face: number): Label {
  return face === SYMBOL_FACE && typeof label === "string" ? fromSymbolCodes(label) : label;
}

export interface Placement {
  readonly x: number;
  readonly y: number;
  /** The share of the label that is left of, and below, the point. A NaN `vertical` centres the ink. */
  readonly horizontal: number;
  readonly vertical: number;
  readonly angle: number;
  readonly font: Font;
  readonly colour: Colour;
  /** From one baseline to the next. */
  readonly leading: number;
}

export function measureLabel(label: Label, font: Font, leading: number): [width: number, height: number] {
  if (label === null) return [0, 0];
  if (typeof label !== "string") {
    const { width, ascent, descent } = typeset(label, font);
    return [width, ascent + descent];
  }
  const lines = label.split("\n");
  return [
    Math.max(...lines.map((line) => textWidth(line, font))),
    capitalHeight(font) + (lines.length - 1) * leading,
  ];
}

function locator({ x, y, angle }: Placement): (across: number, up: number) => { x: number; y: number } {
  const [cosine, sine] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return (across, up) => ({ x: x + across * cosine - up * sine, y: y + across * sine + up * cosine });
}

function addLines(shapes: Shape[], lines: readonly string[], placement: Placement): void {
  const { horizontal, angle, font, colour, leading } = placement;
  const locate = locator(placement);
  const isCentred = Number.isNaN(placement.vertical);
  const vertical = isCentred ? 0.5 : placement.vertical;
  const { ascent, descent } = inkExtent(lines[0], font);
  const height = isCentred && lines.length === 1 ? ascent - descent : capitalHeight(font);
  const anchor = horizontal === 0.5 || horizontal === 1 ? horizontal : 0;
  for (const [index, text] of lines.entries()) {
    const across = anchor === horizontal ? 0 : -horizontal * textWidth(text, font);
    const up = ((1 - vertical) * (lines.length - 1) - index) * leading - vertical * height;
    if (text !== "") shapes.push({ kind: "text", text, ...locate(across, up), anchor, angle, font, colour });
  }
}

function addFormula(shapes: Shape[], formula: Value, placement: Placement): void {
  const { horizontal, vertical, angle, colour } = placement;
  const { width, ascent, descent, runs, rules } = typeset(formula, placement.font);
  const locate = locator(placement);
  const bottom = descent - (Number.isNaN(vertical) ? 0.5 : vertical) * (ascent + descent);
  const place = (x: number, y: number) => locate(x - horizontal * width, y + bottom);
  for (const { text, font, x, y } of runs) {
    if (text !== "") shapes.push({ kind: "text", text, ...place(x, y), anchor: 0, angle, font, colour });
  }
  const style: Style = {
    stroke: colour,
    fill: TRANSPARENT,
    width: 0.75,
    dashes: [],
    cap: "round",
    join: "round",
    mitreLimit: 10,
  };
  for (const points of rules) {
    const piece = points.flatMap((x, index) =>
      index % 2 === 0 ? Object.values(place(x, points[index + 1])) : [],
    );
    shapes.push({ kind: "path", pieces: [piece], rule: null, style });
  }
}

export function addLabel(shapes: Shape[], label: Label, placement: Placement): void {
  const { x, y, angle, font } = placement;
  if (label === null || !Number.isFinite(x + y + angle + font.size) || font.size <= 0) return;
  if (typeof label === "string") addLines(shapes, label.split("\n"), placement);
  else addFormula(shapes, label, placement);
}
