/** The display list. Lengths are points (1/72 inch) from the page's bottom left; angles run anticlockwise. */
import { alphaOf, type Colour } from "./colour.ts";

export interface Style {
  readonly stroke: Colour;
  readonly fill: Colour;
  readonly width: number;
  /** Lengths on and off in turn; empty for a solid line. */
  readonly dashes: readonly number[];
  readonly cap: "round" | "butt" | "square";
  readonly join: "round" | "miter" | "bevel";
  readonly mitreLimit: number;
}

export interface Font {
  readonly family: "sans" | "serif" | "mono";
  readonly size: number;
  readonly bold: boolean;
  readonly italic: boolean;
}

/** Each piece holds x and y in turn. A path with a fill rule is closed. */
export interface Path {
  readonly kind: "path";
  readonly pieces: readonly (readonly number[])[];
  readonly rule: "nonzero" | "evenodd" | null;
  readonly style: Style;
}

export interface Circle {
  readonly kind: "circle";
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly style: Style;
}

/** One line of text, whose baseline has its start (anchor 0), middle or end (1) at x and y. */
export interface Text {
  readonly kind: "text";
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly anchor: 0 | 0.5 | 1;
  readonly angle: number;
  readonly font: Font;
  readonly colour: Colour;
}

export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** RGBA bytes, row by row from the top. */
export interface Bitmap {
  readonly columns: number;
  readonly rows: number;
  readonly pixels: Uint8Array;
}

/** Turned about its bottom left corner. */
export interface Raster extends Rectangle, Bitmap {
  readonly kind: "raster";
  readonly angle: number;
  readonly smooth: boolean;
}

/** Confines the shapes that follow, in place of any earlier clip. */
export interface Clip extends Rectangle {
  readonly kind: "clip";
}

export type Shape = Path | Circle | Text | Raster | Clip;

export interface Page {
  readonly width: number;
  readonly height: number;
  readonly background: Colour;
  readonly shapes: Shape[];
}

/** The paper that a page is printed on. Its x and y are where the page's bottom left corner lies. */
export type Sheet = Rectangle;

/** An upright rectangle with no border. Smoothing its edges would leave seams between the cells of an image. */
export function isCell({ pieces, style }: Path): boolean {
  const piece = pieces[0];
  if (alphaOf(style.stroke) > 0 || pieces.length > 1 || piece.length !== 8) return false;
  return piece[1] === piece[3] && piece[2] === piece[4] && piece[5] === piece[7] && piece[6] === piece[0];
}

/** Far beyond any page, yet within what viewers can draw. */
const FARTHEST = 1e7;

/** A length as renderers write it. */
export function rounded(length: number): number {
  return Math.round(Math.max(-FARTHEST, Math.min(length, FARTHEST)) * 100) / 100;
}

/** The page stretched to another size. Text, circles and line widths keep theirs. */
export function resized(page: Page, width: number, height: number): Page {
  const across = width / page.width;
  const up = height / page.height;
  const shapes = page.shapes.map((shape): Shape => {
    if (shape.kind === "path") {
      const stretch = (value: number, index: number) => value * (index % 2 === 0 ? across : up);
      return { ...shape, pieces: shape.pieces.map((piece) => piece.map(stretch)) };
    }
    const moved = { ...shape, x: shape.x * across, y: shape.y * up };
    return "width" in moved ? { ...moved, width: moved.width * across, height: moved.height * up } : moved;
  });
  return { width, height, background: page.background, shapes };
}
