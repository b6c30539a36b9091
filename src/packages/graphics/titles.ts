/** Titles and other text in the margins. */
import { arg, builtin, invalidValue } from "../../builtin/index.ts";
import { TRANSPARENT } from "../../drawing/colour.ts";
import { coloursOf, numbers, recycled } from "../../graphics/aesthetics.ts";
import { takePen } from "../../graphics/inline-parameters.ts";
import { type Label, labels } from "../../graphics/labels.ts";
import {
  axisAlong,
  isParallel,
  isSide,
  regionOf,
  unlessMissing,
  writeInMargin,
} from "../../graphics/margins.ts";
import { type Axis, type Box, endsOf, isEmpty, type Lettering, type Pen } from "../../graphics/pen.ts";
import { asDoubles } from "../../ops/coerce.ts";
import { fieldOf, NULL, namesOf, type Value } from "../../values/index.ts";

function shareAlong(region: Box, axis: Axis, share: number): number {
  const [start, end] = endsOf(region, axis);
  return start + share * (end - start);
}

/** The lines of a title, which may be a list of its text and `cex`, `col` or `font`. */
function titleLines(pen: Pen, title: Value, kind: string): { label: Label; lettering: Lettering }[] {
  if (isEmpty(title)) return [];
  const { call } = pen;
  const setting = (name: string) =>
    (title.type === "list" ? fieldOf(title, name) : undefined) ?? pen.value(`${name}.${kind}`);
  const isText = (_: Value, index: number) => !["cex", "col", "font"].includes(namesOf(title)?.[index] ?? "");
  const text = title.type === "list" ? (title.data.find(isText) ?? NULL) : title;
  const [sizes, faces] = [asDoubles(setting("cex"), call), asDoubles(setting("font"), call)];
  const inks = coloursOf(setting("col"), call);
  return labels.read(text, kind, call).map((label, index) => ({
    label,
    lettering: {
      cex: pen.number("cex") * recycled(sizes, index),
      face: recycled(faces, index),
      colour: recycled(inks, index) ?? TRANSPARENT,
    },
  }));
}

function writeMainTitle(pen: Pen, title: Value, line: number, isOuter: boolean): void {
  const lines = titleLines(pen, title, "main");
  const region = regionOf(pen, isOuter);
  const horizontal = pen.number("adj");
  const lowest = unlessMissing(line, (pen.numbers(isOuter ? "oma" : "mar")[2] - lines.length + 1) / 2);
  const place = {
    x: shareAlong(region, 0, horizontal),
    horizontal,
    vertical: Number.isNaN(line) ? 0.5 : 0,
    angle: 0,
  };
  for (const [index, { label, lettering }] of lines.entries()) {
    const y = region[3] + (lowest + (lines.length - 1 - index)) * pen.number("line");
    pen.write(label, { ...place, y }, lettering);
  }
}

export const title = builtin(
  "title(main = NULL, sub = NULL, xlab = NULL, ylab = NULL, line = NA, outer = FALSE, ...)",
  {
    help: "Add titles to a plot.",
    args: {
      main: arg.any,
      sub: arg.any,
      xlab: arg.any,
      ylab: arg.any,
      line: numbers,
      outer: arg.flag,
      dots: arg.dots,
    },
    run({ main, sub, xlab, ylab, line: [line = Number.NaN], outer, dots }, call) {
      const pen = takePen(dots, outer ? "page" : "figure", call);
      const region = regionOf(pen, outer);
      const adj = pen.number("adj");
      const write = (text: Value, kind: string, side: number, usual: number) => {
        const lines = titleLines(pen, text, kind);
        const place = { region, side, along: shareAlong(region, axisAlong(side), adj), adj, padj: 0, las: 0 };
        for (const [index, { label, lettering }] of lines.entries()) {
          const stacked = side === 2 ? lines.length - 1 - index : index;
          writeInMargin(pen, label, { ...place, line: unlessMissing(line, usual) + stacked }, lettering);
        }
      };
      writeMainTitle(pen, main, line, outer);
      write(sub, "sub", 1, pen.number("mgp") + 1);
      write(xlab, "lab", 1, pen.number("mgp"));
      write(ylab, "lab", 2, pen.number("mgp"));
    },
  },
);

export const marginText = builtin(
  `mtext(text, side = 3, line = 0, outer = FALSE, at = NA, adj = NA, padj = NA, cex = NA, col = NA, font = NA,
    ...)`,
  {
    help: "Write in the margins of a plot.",
    args: {
      text: labels,
      side: numbers,
      line: numbers,
      outer: numbers,
      at: numbers,
      adj: numbers,
      padj: numbers,
      cex: numbers,
      col: arg.vector,
      font: numbers,
      dots: arg.dots,
    },
    run({ text, col, dots, ...given }, call) {
      if (text.length === 0) call.fail("zero-length 'text' specified");
      if (given.side.length === 0 || !given.side.every(isSide)) call.fail(invalidValue("side"));
      const pen = takePen(dots, given.outer.includes(1) ? "page" : "figure", call);
      const las = pen.number("las");
      const inks = coloursOf(col, call);
      const lacksInk = asDoubles(call.invoke("is.na", [col]), call);
      const count = Math.max(text.length, inks.length, ...Object.values(given).map(({ length }) => length));
      for (let index = 0; index < count; index++) {
        const own = (name: keyof typeof given) => recycled(given[name], index) ?? Number.NaN;
        const [side, at, adj, isOuter] = [own("side"), own("at"), own("adj"), own("outer") > 0];
        const region = regionOf(pen, isOuter);
        const share = unlessMissing(at, isParallel(side, las) ? unlessMissing(adj, 0.5) : 0.5);
        const axis = axisAlong(side);
        const along =
          Number.isNaN(at) || isOuter ? shareAlong(region, axis, share) : pen.toDevice(axis, [at])[0];
        const place = { region, side, line: own("line"), along, adj, padj: own("padj"), las };
        writeInMargin(pen, recycled(text, index), place, {
          cex: unlessMissing(own("cex"), 1),
          face: unlessMissing(own("font"), pen.number("font")),
          colour: recycled(lacksInk, index) === 0 ? recycled(inks, index) : pen.colours("col")[0],
        });
      }
    },
  },
);
