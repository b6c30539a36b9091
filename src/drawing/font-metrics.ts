/** The size of text, by the metrics of the standard PostScript fonts, which GNU R's PDF device uses too. */
import { displayWidth } from "../text/width.ts";
import table from "./font-table.json" with { type: "json" };
import type { Font } from "./page.ts";

const MONOSPACED_WIDTH = 600;
const CAPITAL_HEIGHTS = { sans: 0.718, serif: 0.662, mono: 0.562 };
const ONLY_SHORT = /^[ acegmnopqrsuvwxyz.,:;=+\-−_αγεηικμνοπρστυχω]*$/;
const DESCENDING = /[gjpqy,;()[\]{}_βγζημξρφχψ]/;

function metricsOf({ family, bold }: Font): {
  widths: number[];
  kerning: Record<string, number | undefined>;
} {
  if (family === "serif") return bold ? table["Times-Bold"] : table["Times-Roman"];
  return bold ? table["Helvetica-Bold"] : table.Helvetica;
}

function widthOutsideLatin(character: string): number {
  const index = table.symbol.characters.indexOf(character);
  if (index >= 0) return table.Symbol.widths[index];
  return displayWidth(character) === 2 ? 1000 : displayWidth(character) * MONOSPACED_WIDTH;
}

export function textWidth(text: string, font: Font): number {
  if (font.family === "mono") return (displayWidth(text) * MONOSPACED_WIDTH * font.size) / 1000;
  const { widths, kerning } = metricsOf(font);
  let total = 0;
  let previous = "";
  for (const character of text) {
    const index = table.latin.characters.indexOf(character);
    total += index < 0 ? widthOutsideLatin(character) : widths[index] + (kerning[previous + character] ?? 0);
    previous = character;
  }
  return (total * font.size) / 1000;
}

export function capitalHeight(font: Font): number {
  return CAPITAL_HEIGHTS[font.family] * font.size;
}

/** How far the ink reaches from the baseline, judged by the kinds of letter. */
export function inkExtent(text: string, font: Font): { ascent: number; descent: number } {
  return {
    ascent: capitalHeight(font) * (ONLY_SHORT.test(text) ? 0.74 : 1),
    descent: DESCENDING.test(text) ? 0.21 * font.size : 0,
  };
}

/** Where the standard fonts keep a character. One that they lack becomes a question mark. */
export function standardGlyph(character: string): { isSymbol: boolean; code: number } {
  const latin = table.latin.characters.indexOf(character);
  if (latin >= 0) return { isSymbol: false, code: table.latin.codes[latin] };
  const symbol = table.symbol.characters.indexOf(character);
  return symbol < 0 ? { isSymbol: false, code: 63 } : { isSymbol: true, code: table.symbol.codes[symbol] };
}

/** Reads Latin-1 text as codes of the Symbol font, in which "a" is alpha. */
export function fromSymbolCodes(text: string): string {
  const { characters, codes } = table.symbol;
  return text.replace(
    /[!-ÿ]/g,
    (character) => characters[codes.indexOf(character.charCodeAt(0))] ?? character,
  );
}
