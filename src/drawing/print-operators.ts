/** A page as PDF's drawing operators, which a short prologue also teaches to PostScript. */
import { alphaOf, type Colour, channelsOf } from "./colour.ts";
import { standardGlyph, textWidth } from "./font-metrics.ts";
import {
  type Circle,
  type Font,
  type Page,
  type Path,
  type Raster,
  rounded,
  type Sheet,
  type Style,
  type Text,
} from "./page.ts";

/** What the two formats do differently. Each method gives operators. */
export interface Resources {
  font(name: string): string;
  opacity(stroke: number, fill: number): string;
  /** Paints into the unit square. */
  image(raster: Raster): string;
}

const FONT_NAMES = {
  sans: ["Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique"],
  serif: ["Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"],
  mono: ["Courier", "Courier-Bold", "Courier-Oblique", "Courier-BoldOblique"],
};
/** How far a Bézier curve's handles reach to make a quarter of the unit circle. */
const HANDLE = 0.5523;
const QUARTERS = [
  [1, HANDLE, HANDLE, 1, 0, 1],
  [-HANDLE, 1, -1, HANDLE, -1, 0],
  [-1, -HANDLE, -HANDLE, -1, 0, -1],
  [HANDLE, -1, 1, -HANDLE, 1, 0],
];

const fontName = ({ family, bold, italic }: Font) => FONT_NAMES[family][Number(bold) + 2 * Number(italic)];
const lengths = (values: readonly number[]) => values.map(rounded).join(" ");

function components(colour: Colour): string {
  const [red, green, blue] = channelsOf(colour);
  return [red, green, blue].map((channel) => (channel / 255).toFixed(3)).join(" ");
}

function placement(x: number, y: number, angle: number): string {
  const [cosine, sine] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return `${[cosine, sine, -sine, cosine].map((entry) => entry.toFixed(4)).join(" ")} ${lengths([x, y])} cm`;
}

function styleOperators(style: Style, resources: Resources): string {
  const cap = ["butt", "round", "square"].indexOf(style.cap);
  const join = ["miter", "round", "bevel"].indexOf(style.join);
  return [
    `${components(style.stroke)} RG ${components(style.fill)} rg`,
    resources.opacity(alphaOf(style.stroke), alphaOf(style.fill)),
    `${rounded(style.width)} w [${lengths(style.dashes)}] 0 d ${cap} J ${join} j ${style.mitreLimit} M`,
  ].join(" ");
}

function outline(shape: Path | Circle): string {
  let operators = "";
  if (shape.kind === "circle") {
    const { x, y, radius } = shape;
    const place = (offset: number, index: number) => (index % 2 === 0 ? x : y) + offset * radius;
    for (const quarter of QUARTERS) operators += `${lengths(quarter.map(place))} c `;
    return `${lengths([x + radius, y])} m ${operators}h `;
  }
  for (const piece of shape.pieces) {
    for (let index = 0; index < piece.length; index += 2) {
      operators += `${rounded(piece[index])} ${rounded(piece[index + 1])} ${index === 0 ? "m" : "l"}\n`;
    }
    if (shape.rule !== null) operators += "h ";
  }
  return operators;
}

function painting(shape: Path | Circle): string {
  const isStroked = alphaOf(shape.style.stroke) > 0;
  if (alphaOf(shape.style.fill) === 0) return isStroked ? "S" : "n";
  return (isStroked ? "B" : "f") + (shape.kind === "path" && shape.rule === "evenodd" ? "*" : "");
}

function textOperators({ text, x, y, anchor, angle, font, colour }: Text, resources: Resources): string {
  let shown = "";
  let selected = "";
  for (const character of text) {
    const { isSymbol, code } = standardGlyph(character);
    const name = isSymbol ? "Symbol" : fontName(font);
    if (name !== selected)
      shown += `${selected && "> Tj "}${resources.font(name)} ${rounded(font.size)} Tf <`;
    selected = name;
    shown += code.toString(16).padStart(2, "0");
  }
  const paint = `${components(colour)} rg ${resources.opacity(255, alphaOf(colour))}`;
  return `q ${paint} ${placement(x, y, angle)} BT ${rounded(-anchor * textWidth(text, font))} 0 Td ${shown}> Tj ET Q`;
}

export function pageOperators(page: Page, resources: Resources, sheet?: Sheet): string {
  const { width, height, background, shapes } = page;
  const lines = sheet ? [placement(sheet.x, sheet.y, 0), "q"] : ["q"];
  if (alphaOf(background) > 0)
    lines.push(`${components(background)} rg 0 0 ${lengths([width, height])} re f`);
  let style: Style | null = null;
  for (const shape of shapes) {
    if (shape.kind === "clip") {
      lines.push(`Q q ${lengths([shape.x, shape.y, shape.width, shape.height])} re W n`);
      style = null;
    } else if (shape.kind === "text") lines.push(textOperators(shape, resources));
    else if (shape.kind === "raster") {
      const scale = `${rounded(shape.width)} 0 0 ${rounded(shape.height)} 0 0 cm`;
      const place = placement(shape.x, shape.y, shape.angle);
      lines.push(`q ${resources.opacity(255, 255)} ${place} ${scale} ${resources.image(shape)} Q`);
    } else {
      if (shape.style !== style) lines.push(styleOperators(shape.style, resources));
      style = shape.style;
      lines.push(outline(shape) + painting(shape));
    }
  }
  return `${lines.join("\n")}\nQ\n`;
}

export const colourBytes = ({ pixels }: Raster) => pixels.filter((_, index) => index % 4 !== 3);
