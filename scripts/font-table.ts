/** Rewrites `src/drawing/font-table.json` from Adobe's metrics of the standard PostScript fonts. */
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as StandardFonts from "@pdf-lib/standard-fonts";

const { Encodings, Font }: typeof StandardFonts = createRequire(import.meta.url)("@pdf-lib/standard-fonts");
type Encoding = typeof Encodings.WinAnsi;

function glyphsOf(encoding: Encoding) {
  return encoding.supportedCodePoints
    .filter((point) => point < 0xe000)
    .map((point) => ({ character: String.fromCodePoint(point), ...encoding.encodeUnicodeCodePoint(point) }));
}

function describeEncoding(encoding: Encoding) {
  const glyphs = glyphsOf(encoding);
  return {
    characters: glyphs.map(({ character }) => character).join(""),
    codes: glyphs.map(({ code }) => code),
  };
}

function describeFont(name: Parameters<typeof Font.load>[0], encoding: Encoding) {
  const font = Font.load(name);
  // GNU R sets a hyphen as a minus sign.
  const glyphs = glyphsOf(encoding).map((glyph) =>
    glyph.character === "-" ? { ...glyph, name: "minus" } : glyph,
  );
  const ascii = glyphs.filter(({ code }) => code < 127);
  const pairs = ascii.flatMap((first) =>
    ascii.map((second) => [
      first.character + second.character,
      font.getXAxisKerningForPair(first.name, second.name),
    ]),
  );
  return {
    widths: glyphs.map((glyph) => font.getWidthOfGlyph(glyph.name) ?? 0),
    kerning: Object.fromEntries(pairs.filter(([, amount]) => amount)),
  };
}

const LATIN_FONTS = ["Helvetica", "Helvetica-Bold", "Times-Roman", "Times-Bold"] as const;
const table = {
  latin: describeEncoding(Encodings.WinAnsi),
  symbol: describeEncoding(Encodings.Symbol),
  Symbol: describeFont("Symbol", Encodings.Symbol),
  ...Object.fromEntries(LATIN_FONTS.map((name) => [name, describeFont(name, Encodings.WinAnsi)])),
};
writeFileSync("src/drawing/font-table.json", `${JSON.stringify(table)}\n`);
