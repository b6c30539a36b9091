/** Renders a page as SVG. */

import { bytesAsCharacters } from "../text/utf8.ts";
import { encodePng } from "./bitmaps.ts";
import { alphaOf, type Colour, hexOf } from "./colour.ts";
import { CSS_FAMILIES } from "./font-families.ts";
import {
  type Circle,
  isCell,
  type Page,
  type Path,
  type Raster,
  type Rectangle,
  rounded,
  type Style,
  type Text,
} from "./page.ts";

/** XML has no way to write control characters or half a surrogate pair. */
function escaped(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

function paint(property: "fill" | "stroke", colour: Colour): string {
  const alpha = alphaOf(colour);
  if (alpha === 0) return ` ${property}="none"`;
  const opacity = alpha < 255 ? ` ${property}-opacity="${(alpha / 255).toFixed(3)}"` : "";
  return ` ${property}="${hexOf(colour)}"${opacity}`;
}

function styleAttributes({ stroke, fill, width, dashes, cap, join, mitreLimit }: Style): string {
  if (alphaOf(stroke) === 0) return paint("fill", fill);
  return [
    `${paint("fill", fill)}${paint("stroke", stroke)} stroke-width="${rounded(width)}"`,
    dashes.length > 0 ? ` stroke-dasharray="${dashes.map(rounded).join(" ")}"` : "",
    cap === "round" ? "" : ` stroke-linecap="${cap}"`,
    join === "round" ? "" : ` stroke-linejoin="${join}" stroke-miterlimit="${mitreLimit}"`,
  ].join("");
}

function outline(shape: Path | Circle, top: number): string {
  if (shape.kind === "circle") {
    return `<circle cx="${rounded(shape.x)}" cy="${rounded(top - shape.y)}" r="${rounded(shape.radius)}"/>`;
  }
  let data = "";
  for (const piece of shape.pieces) {
    for (let index = 0; index < piece.length; index += 2) {
      data += `${index === 0 ? "M" : "L"}${rounded(piece[index])} ${rounded(top - piece[index + 1])}`;
    }
    if (shape.rule !== null) data += "Z";
  }
  const rule = shape.rule === "evenodd" ? ' fill-rule="evenodd"' : "";
  return `<path d="${data}"${rule}${isCell(shape) ? ' shape-rendering="crispEdges"' : ""}/>`;
}

function textElement({ text, x, y, anchor, angle, font, colour }: Text, top: number): string {
  const [across, down] = [rounded(x), rounded(top - y)];
  return [
    `<text x="${across}" y="${down}" font-size="${rounded(font.size)}"${paint("fill", colour)}`,
    angle === 0 ? "" : ` transform="rotate(${rounded(-angle)} ${across} ${down})"`,
    anchor === 0 ? "" : ` text-anchor="${anchor === 1 ? "end" : "middle"}"`,
    font.family === "sans" ? "" : ` font-family="${CSS_FAMILIES[font.family]}"`,
    font.bold ? ' font-weight="bold"' : "",
    font.italic ? ' font-style="italic"' : "",
    /^ | $| {2}/.test(text) ? ' xml:space="preserve"' : "",
    `>${escaped(text)}</text>`,
  ].join("");
}

function imageElement(raster: Raster, top: number): string {
  const data = btoa(bytesAsCharacters(encodePng(raster)));
  const placement = `translate(${rounded(raster.x)} ${rounded(top - raster.y)}) rotate(${rounded(-raster.angle)})`;
  return [
    '<image y="-1" width="1" height="1" preserveAspectRatio="none"',
    ` transform="${placement} scale(${rounded(raster.width)} ${rounded(raster.height)})"`,
    raster.smooth ? "" : ' image-rendering="optimizeSpeed" style="image-rendering:pixelated"',
    ` href="data:image/png;base64,${data}"/>`,
  ].join("");
}

/** A clip is named after its bounds, so that plots inlined in one document cannot clash. */
function clipGroup(clip: Rectangle, top: number, defined: Set<string>): string {
  const [x, y, width, height] = [clip.x, top - clip.y - clip.height, clip.width, clip.height].map(rounded);
  const id = `clip_${x}_${y}_${width}_${height}`;
  const definition = `<clipPath id="${id}"><rect x="${x}" y="${y}" width="${width}" height="${height}"/></clipPath>`;
  const isNew = !defined.has(id);
  defined.add(id);
  return `</g>${isNew ? definition : ""}<g clip-path="url(#${id})">`;
}

/** A page in "px" is meant for a rasteriser. */
export function renderSvg({ width, height, background, shapes }: Page, unit: "pt" | "px" = "pt"): string {
  const lines = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}${unit}" height="${height}${unit}"` +
      ` viewBox="0 0 ${width} ${height}" font-family="${CSS_FAMILIES.sans}"` +
      ' stroke-linecap="round" stroke-linejoin="round">',
    `<rect width="100%" height="100%"${paint("fill", background)}/><g>`,
  ];
  const clips = new Set<string>();
  let openStyle: Style | null = null;
  for (const shape of shapes) {
    const style = shape.kind === "path" || shape.kind === "circle" ? shape.style : null;
    if (style !== openStyle) {
      if (openStyle !== null) lines.push("</g>");
      if (style !== null) lines.push(`<g${styleAttributes(style)}>`);
      openStyle = style;
    }
    if (shape.kind === "clip") lines.push(clipGroup(shape, height, clips));
    else if (shape.kind === "text") lines.push(textElement(shape, height));
    else lines.push(shape.kind === "raster" ? imageElement(shape, height) : outline(shape, height));
  }
  lines.push(`${openStyle === null ? "" : "</g>"}</g></svg>\n`);
  return lines.join("\n");
}
