/** Readers for the vectors that say how shapes look: colours, line types and fonts. */
import { arg, type Invocation, type ReadBy, reader, stateKey } from "../builtin/index.ts";
import { type Colour, parseColour, TRANSPARENT } from "../drawing/colour.ts";
import type { Font, Style } from "../drawing/page.ts";
import { asDoubles } from "../ops/coerce.ts";
import { box, NULL, type Value } from "../values/index.ts";

const DEFAULT_PALETTE = ["black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "gray62"];

export const COLOURS = stateKey(() => ({
  palette: DEFAULT_PALETTE.map(parseColour),
  parsed: new Map<string, Colour>(),
}));

export const recycled = <Item>(items: ArrayLike<Item>, index: number): Item => items[index % items.length];

/** Names, "#RRGGBB" or numbers in the palette. NA and 0 are transparent. */
export function coloursOf(value: Value, call: Invocation): Colour[] {
  const { palette, parsed } = call.state(COLOURS);
  const numbered = (number: number) => {
    if (number < 0) call.fail(`numerical color values must be >= 0, found ${Math.trunc(number)}`);
    return number >= 1 && number < Infinity ? recycled(palette, Math.trunc(number) - 1) : TRANSPARENT;
  };
  if (value === NULL) return [];
  if (value.type === "list") return value.data.flatMap((item) => coloursOf(item, call));
  if (value.type !== "character") return Array.from(asDoubles(value, call), numbered);
  return value.data.map((text) => {
    if (text === null) return TRANSPARENT;
    if (/^\d/.test(text)) return numbered(Number.parseFloat(text));
    const colour = parsed.get(text) ?? parseColour(text);
    if (!text.startsWith("#")) parsed.set(text, colour);
    return colour;
  });
}

export const colours = reader((value, _name, call) => {
  const read = coloursOf(box(value), call);
  return read.length > 0 ? read : [TRANSPARENT];
});

export const numbers = reader((value, _name, call) => asDoubles(box(value), call));

const LINE_TYPES = ["solid", "dashed", "dotted", "dotdash", "longdash", "twodash"];
const DASH_PATTERNS = ["", "44", "13", "1343", "73", "2262"];

function patternOf(type: string | number | null, call: Invocation): string | null {
  if (type === null || type === "blank") return null;
  if (typeof type === "number") return type >= 1 ? recycled(DASH_PATTERNS, Math.trunc(type) - 1) : null;
  if (LINE_TYPES.includes(type)) return DASH_PATTERNS[LINE_TYPES.indexOf(type)];
  if (/^([1-9a-f]{2}){1,4}$/i.test(type)) return type;
  return call.fail("invalid line type: must be length 2, 4, 6 or 8 which are non-zero");
}

/** Hexadecimal lengths on and off, or null for no line. */
const lineTypes = reader((result, _name, call) => {
  const value = box(result);
  const types = value.type === "character" ? value.data : Array.from(asDoubles(value, call));
  return types.length > 0 ? types.map((type) => patternOf(type, call)) : [""];
});

export const STYLE_FORMALS =
  'col = "black", fill = NA, lwd = 1, lty = 1, lend = "round", ljoin = "round", lmitre = 10';
export const STYLE_READERS = {
  col: colours,
  fill: colours,
  lwd: numbers,
  lty: lineTypes,
  lend: arg.choice("round", "butt", "square"),
  ljoin: arg.choice("round", "mitre", "bevel"),
  lmitre: arg.number,
};
export type StyleArguments = ReadBy<typeof STYLE_READERS>;

/** `lwd = 1` is 1/96 inch. */
const POINTS_PER_LINE_WIDTH = 0.75;

function dashesOf(pattern: string, width: number, cap: Style["cap"]): number[] {
  const unit = Math.max(width, POINTS_PER_LINE_WIDTH);
  // A cap lengthens each dash, so GNU R takes that off.
  const overhang = cap === "butt" ? 0 : 1;
  return [...pattern].map(
    (digit, index) => (Number.parseInt(digit, 16) + (index % 2 ? overhang : -overhang)) * unit,
  );
}

/** The style of each shape. Shapes that look alike share one object, which renderers write once for a run. */
export function stylesOf({
  col,
  fill,
  lwd,
  lty,
  lend,
  ljoin,
  lmitre,
}: StyleArguments): (index: number) => Style {
  const join = ljoin === "mitre" ? "miter" : ljoin;
  const byStroke = new Map<Colour, { style: Style; pattern: string | null }>();
  return (index) => {
    const pattern = recycled(lty, index);
    const given = (lwd.length > 0 ? recycled(lwd, index) : 1) * POINTS_PER_LINE_WIDTH;
    const width = given > 0 ? given : 0.01;
    const stroke = pattern === null || !Number.isFinite(given) ? TRANSPARENT : recycled(col, index);
    const inside = recycled(fill, index);
    const last = byStroke.get(stroke);
    if (last?.pattern === pattern && last.style.fill === inside && last.style.width === width)
      return last.style;
    const dashes = dashesOf(pattern ?? "", width, lend);
    const style: Style = { stroke, fill: inside, width, dashes, cap: lend, join, mitreLimit: lmitre };
    byStroke.set(stroke, { style, pattern });
    return style;
  };
}

/** `face` is R's: 1 plain, 2 bold, 3 italic, 4 both. */
export function fontOf(family: string | null, face: number, size: number): Font {
  const name = family ?? "";
  const kind = /mono|courier/i.test(name)
    ? "mono"
    : /^serif|times|palatino|georgia/i.test(name)
      ? "serif"
      : "sans";
  return { family: kind, size, bold: face === 2 || face === 4, italic: face === 3 || face === 4 };
}
