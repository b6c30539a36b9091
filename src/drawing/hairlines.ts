/**
 * resvg paints a line no wider than a pixel by a shortcut that leaves slopes pale and small circles angular.
 * A line just over a pixel wide, and fainter in proportion, has the same ink and is painted evenly.
 */
import { alphaOf } from "./colour.ts";
import type { Page, Shape, Style } from "./page.ts";

const EVEN_PIXELS = 1.05;
/** For a line of more coordinates the shortcut's speed matters more. */
const MOST_COORDINATES = 4000;

export function withoutHairlines(page: Page, scale: number): Page {
  const width = EVEN_PIXELS / scale;
  const widened = new Map<Style, Style>();
  const shapes = page.shapes.map((shape): Shape => {
    if (shape.kind !== "path" && shape.kind !== "circle") return shape;
    if (shape.style.width >= width) return shape;
    if (shape.kind === "path" && shape.pieces[0].length > MOST_COORDINATES) return shape;
    const { stroke } = shape.style;
    const alpha = Math.ceil((alphaOf(stroke) * shape.style.width) / width);
    const style = widened.get(shape.style) ?? {
      ...shape.style,
      width,
      stroke: stroke - alphaOf(stroke) + alpha,
    };
    widened.set(shape.style, style);
    return { ...shape, style };
  });
  return { ...page, shapes };
}
