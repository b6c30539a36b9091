/** Typesetting with boxes, after Knuth's TeX: each has a size about its baseline, and holds text and lines. */
import { inkExtent, textWidth } from "../drawing/font-metrics.ts";
import type { Font } from "../drawing/page.ts";

export interface Box {
  readonly width: number;
  readonly ascent: number;
  readonly descent: number;
  readonly runs: readonly { text: string; font: Font; x: number; y: number }[];
  /** Polylines, as x and y in turn. */
  readonly rules: readonly (readonly number[])[];
}

export const gap = (width: number): Box => ({ width, ascent: 0, descent: 0, runs: [], rules: [] });

export function glyphs(text: string, font: Font): Box {
  return {
    width: textWidth(text, font),
    ...inkExtent(text, font),
    runs: [{ text, font, x: 0, y: 0 }],
    rules: [],
  };
}

export function rule(...points: number[]): Box {
  const heights = points.filter((_, index) => index % 2 === 1);
  return {
    width: 0,
    ascent: Math.max(...heights),
    descent: -Math.min(...heights),
    runs: [],
    rules: [points],
  };
}

export function shifted(box: Box, across: number, up: number): Box {
  return {
    width: box.width + across,
    ascent: box.ascent + up,
    descent: box.descent - up,
    runs: box.runs.map((run) => ({ ...run, x: run.x + across, y: run.y + up })),
    rules: box.rules.map((points) => points.map((value, index) => value + (index % 2 === 0 ? across : up))),
  };
}

export function overlaid(...boxes: Box[]): Box {
  const largest = (side: "width" | "ascent" | "descent") => Math.max(0, ...boxes.map((box) => box[side]));
  return {
    width: largest("width"),
    ascent: largest("ascent"),
    descent: largest("descent"),
    runs: boxes.flatMap((box) => box.runs),
    rules: boxes.flatMap((box) => box.rules),
  };
}

export function row(...boxes: Box[]): Box {
  return boxes.reduce((left, right) => overlaid(left, shifted(right, left.width, 0)), gap(0));
}

/** Boxes over each other, centred, each with its baseline at the height given. */
export function column(...levels: (readonly [Box, number])[]): Box {
  const width = Math.max(...levels.map(([box]) => box.width));
  return overlaid(...levels.map(([box, height]) => shifted(box, (width - box.width) / 2, height)));
}
