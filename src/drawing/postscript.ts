/** Renders pages as PostScript, which has no transparency: what is not invisible is opaque. */
import type { Page, Sheet } from "./page.ts";
import { colourBytes, pageOperators, type Resources } from "./print-operators.ts";

const PROLOGUE = `/q {gsave} def /Q {grestore} def /m {moveto} def /l {lineto} def /c {curveto} def
/h {closepath} def /n {newpath} def /W {clip} def /w {setlinewidth} def /d {setdash} def
/J {setlinecap} def /j {setlinejoin} def /M {setmiterlimit} def /cm {6 array astore concat} def
/re {4 2 roll m 1 index 0 rlineto 0 exch rlineto neg 0 rlineto h} def
/RG {3 array astore /pen exch def} def /rg {setrgbcolor} def
/S {q pen aload pop rg stroke Q n} def /f {fill} def /f* {eofill} def
/B {q fill Q S} def /B* {q eofill Q S} def
/BT {} def /ET {} def /Td {m} def /Tj {show} def /Tf {exch findfont exch scalefont setfont} def
/latin {/Latin exch findfont dup length dict copy dup /FID undef dup /Encoding ISOLatin1Encoding put
  definefont pop /Latin} def`;

const RESOURCES: Resources = {
  font: (name) => (name === "Symbol" ? "/Symbol" : `/${name} latin`),
  opacity: () => "",
  image(raster) {
    const { columns, rows } = raster;
    const hex = Array.from(colourBytes(raster), (byte) => byte.toString(16).padStart(2, "0")).join("");
    const source = "currentfile /ASCIIHexDecode filter false 3 colorimage";
    return `${columns} ${rows} 8 [${columns} 0 0 -${rows} 0 ${rows}] ${source}\n${hex.replace(/.{78}/g, "$&\n")}>`;
  },
};

export function renderPostScript(pages: readonly Page[], sheet?: Sheet): string {
  const { width, height } = pages[0] ?? { width: 0, height: 0 };
  const paper = sheet ?? { x: 0, y: 0, width: Math.ceil(width), height: Math.ceil(height) };
  const bounds = [
    ...[paper.x, paper.y].map(Math.floor),
    ...[paper.x + width, paper.y + height].map(Math.ceil),
  ];
  const isEncapsulated = pages.length === 1 && sheet === undefined;
  return [
    `%!PS-Adobe-3.0${isEncapsulated ? " EPSF-3.0" : ""}`,
    `%%BoundingBox: ${bounds.join(" ")}\n%%Pages: ${pages.length}\n%%EndComments`,
    PROLOGUE,
    isEncapsulated ? "" : `<< /PageSize [${paper.width} ${paper.height}] >> setpagedevice`,
    ...pages.map(
      (page, index) => `%%Page: ${index + 1} ${index + 1}\n${pageOperators(page, RESOURCES, sheet)}showpage`,
    ),
    "%%EOF\n",
  ].join("\n");
}
