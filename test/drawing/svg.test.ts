import fc from "fast-check";
import { expect, test } from "vitest";
import { WHITE } from "../../src/drawing/colour.ts";
import { renderSvg } from "../../src/drawing/svg.ts";

function svgOf(text: string): string {
  const font = { family: "sans", size: 12, bold: false, italic: false } as const;
  const shape = { kind: "text", text, x: 0, y: 0, anchor: 0, angle: 0, font, colour: 255 } as const;
  return renderSvg({ width: 10, height: 10, background: WHITE, shapes: [shape] });
}

test("a label never adds markup", () => {
  const tags = (text: string) => svgOf(text).match(/<\/?\w*/g);
  expect(svgOf("</text><script>")).toContain("&lt;/text&gt;&lt;script&gt;");
  fc.assert(
    fc.property(fc.string(), (text) => void expect(tags(text)).toEqual(tags("plain"))),
    { seed: 1 },
  );
});
