/** Bitmaps, by libraries that stay outside the bundle and load when the first one is made. */
import { dirname, join } from "node:path";
import type { Images } from "../../host/plots.ts";

const FACES = ["400Regular", "400Regular_Italic", "700Bold", "700Bold_Italic"];
/** Other families, and characters beyond Latin, Greek and Cyrillic. */
const NEEDS_SYSTEM_FONTS = /<text [^>]*font-family|[^\n -\u052f\u2010-\u2044←↑→↓∂∏∑−√∞∩∫≈≠≡≤≥]/;

export function nodeImages(folder: string): Images {
  const library = () => process.getBuiltinModule("node:module").createRequire(join(folder, "rivet.cjs"));
  return {
    rasterise(svg, width) {
      const require = library();
      const { Resvg }: typeof import("@resvg/resvg-js") = require("@resvg/resvg-js");
      const fonts = dirname(require.resolve("@expo-google-fonts/arimo/package.json"));
      const font = {
        fontFiles: FACES.map((face) => join(fonts, face, `Arimo_${face}.ttf`)),
        loadSystemFonts: NEEDS_SYSTEM_FONTS.test(svg),
        defaultFontFamily: "Arimo",
      };
      // Browsers need this style for sharp pixels, but resvg does not know it and would blur them.
      const sharp = svg.replaceAll(' style="image-rendering:pixelated"', "");
      const image = new Resvg(sharp, { font, fitTo: { mode: "width", value: Math.max(1, width) } }).render();
      return { columns: image.width, rows: image.height, pixels: image.pixels, png: () => image.asPng() };
    },
    encodeJpeg({ columns, rows, pixels }, quality) {
      const { encode }: typeof import("jpeg-js") = library()("jpeg-js");
      return encode({ width: columns, height: rows, data: pixels }, quality).data;
    },
  };
}
