/** Vectorised drawing on the current device, in points from its bottom left. Non-finite places are skipped. */
import { arg, builtin, type ReadBy, reader } from "../../builtin/index.ts";
import { channelsOf } from "../../drawing/colour.ts";
import { addMarker, MARKER_COUNT, markerStyle } from "../../drawing/markers.ts";
import type { Path, Shape, Style } from "../../drawing/page.ts";
import {
  colours,
  fontOf,
  numbers,
  recycled,
  STYLE_FORMALS,
  STYLE_READERS,
  stylesOf,
} from "../../graphics/aesthetics.ts";
import { currentDevice } from "../../graphics/devices.ts";
import { addLabel, inFace, labels, measureLabel } from "../../graphics/labels.ts";
import { asDoubles } from "../../ops/coerce.ts";
import { box, doubleVector, namedList } from "../../values/index.ts";

const FULL_STOP = 46;

function commonLength(...vectors: ArrayLike<unknown>[]): number {
  const lengths = vectors.map(({ length }) => length);
  return lengths.includes(0) ? 0 : Math.max(...lengths);
}

/** The runs of two or more finite points. */
function piecesOf(x: Float64Array, y: Float64Array): number[][] {
  const pieces: number[][] = [[]];
  for (let index = 0, count = commonLength(x, y); index < count; index++) {
    const across = recycled(x, index);
    const up = recycled(y, index);
    if (Number.isFinite(across + up)) pieces[pieces.length - 1].push(across, up);
    else pieces.push([]);
  }
  return pieces.filter(({ length }) => length > 2);
}

function rectangle(left: number, bottom: number, right: number, top: number, style: Style): Path {
  return {
    kind: "path",
    pieces: [[left, bottom, right, bottom, right, top, left, top]],
    rule: "nonzero",
    style,
  };
}

/** Symbols below 26, and characters by their code points. */
const markers = reader((result, _name, call) => {
  const value = box(result);
  if (value.type === "character") return value.data.map((text) => text?.codePointAt(0) ?? Number.NaN);
  return asDoubles(value, call).map((code) => Math.abs(Math.trunc(code)));
});

function addCharacter(shapes: Shape[], code: number, x: number, y: number, size: number, style: Style): void {
  if (code === FULL_STOP) {
    const half = Math.max(size / 24, 0.5);
    shapes.push(rectangle(x - half, y - half, x + half, y + half, markerStyle(15, style)));
  } else if (code > 32) {
    const look = { font: fontOf("", 1, size), colour: style.stroke, angle: 0, leading: 0 };
    addLabel(shapes, String.fromCodePoint(code), { x, y, horizontal: 0.5, vertical: Number.NaN, ...look });
  }
}

export const drawPoints = builtin(`.drawPoints(x, y, pch = 1, size = 12, ${STYLE_FORMALS})`, {
  help: "Draw plotting symbols, as large as suits a font of the size given.",
  args: { x: numbers, y: numbers, pch: markers, size: numbers, ...STYLE_READERS },
  run(args, call) {
    const { x, y, pch, size } = args;
    const { shapes } = currentDevice(call);
    const styleAt = stylesOf(args);
    const known = new Map<number, { given: Style; style: Style }>();
    for (let index = 0, count = commonLength(x, y); index < count; index++) {
      const across = recycled(x, index);
      const up = recycled(y, index);
      const marker = recycled(pch, index);
      const height = recycled(size, index);
      if (!Number.isFinite(across + up + marker + height) || height <= 0) continue;
      const given = styleAt(index);
      if (marker >= MARKER_COUNT) {
        addCharacter(shapes, marker, across, up, height, given);
        continue;
      }
      const key = given.stroke * MARKER_COUNT + marker;
      let look = known.get(key);
      if (look?.given !== given) {
        look = { given, style: markerStyle(marker, given) };
        known.set(key, look);
      }
      addMarker(shapes, marker, across, up, height, look.style);
    }
  },
});

export const drawCircles = builtin(`.drawCircles(x, y, radius, ${STYLE_FORMALS})`, {
  help: "Draw circles.",
  args: { x: numbers, y: numbers, radius: numbers, ...STYLE_READERS },
  run(args, call) {
    const { shapes } = currentDevice(call);
    const styleAt = stylesOf(args);
    for (let index = 0, count = commonLength(args.x, args.y, args.radius); index < count; index++) {
      const [x, y, radius] = [args.x, args.y, args.radius].map((values) => recycled(values, index));
      if (Number.isFinite(x + y + radius) && radius >= 0)
        shapes.push({ kind: "circle", x, y, radius, style: styleAt(index) });
    }
  },
});

export const drawPaths = builtin(`.drawPaths(x, y, kind = "lines", ${STYLE_FORMALS})`, {
  help: "Draw lines or polygons that NA separates, or one shape with holes by a fill rule.",
  args: {
    x: numbers,
    y: numbers,
    kind: arg.choice("lines", "polygons", "winding", "evenodd"),
    ...STYLE_READERS,
  },
  run(args, call) {
    const { shapes } = currentDevice(call);
    const styleAt = stylesOf(args);
    const pieces = piecesOf(args.x, args.y);
    const rule = args.kind === "lines" ? null : args.kind === "evenodd" ? "evenodd" : "nonzero";
    const groups =
      args.kind === "lines" || args.kind === "polygons" ? pieces.map((piece) => [piece]) : [pieces];
    for (const [index, group] of groups.entries()) {
      if (group.length > 0) shapes.push({ kind: "path", pieces: group, rule, style: styleAt(index) });
    }
  },
});

function betweenCorners(name: string, help: string, shape: typeof rectangle) {
  return builtin(`${name}(x0, y0, x1, y1, ${STYLE_FORMALS})`, {
    help,
    args: { x0: numbers, y0: numbers, x1: numbers, y1: numbers, ...STYLE_READERS },
    run(args, call) {
      const { shapes } = currentDevice(call);
      const styleAt = stylesOf(args);
      const corners = [args.x0, args.y0, args.x1, args.y1];
      const count = commonLength(...corners);
      if (count === 0 && corners.some(({ length }) => length > 0)) {
        call.fail("cannot mix zero-length and non-zero-length coordinates");
      }
      for (let index = 0; index < count; index++) {
        const [x0, y0, x1, y1] = corners.map((values) => recycled(values, index));
        if (Number.isFinite(x0 + y0 + x1 + y1)) shapes.push(shape(x0, y0, x1, y1, styleAt(index)));
      }
    },
  });
}

export const cornered = [
  betweenCorners(".drawRectangles", "Draw rectangles.", rectangle),
  betweenCorners(".drawSegments", "Draw straight lines.", (x0, y0, x1, y1, style) => ({
    kind: "path",
    pieces: [[x0, y0, x1, y1]],
    rule: null,
    style,
  })),
];

const FONT_FORMALS = 'size = 12, font = 1, family = "", lineheight = 1.2';
const FONT_READERS = { size: numbers, font: numbers, family: arg.character, lineheight: arg.number };

function fontAt({ family, font, size, lineheight }: ReadBy<typeof FONT_READERS>, index: number) {
  const height = recycled(size, index);
  return {
    font: fontOf(recycled(family.data, index), recycled(font, index), height),
    leading: height * lineheight,
  };
}

export const drawText = builtin(
  `.drawText(x, y, labels, hjust = 0.5, vjust = NA, angle = 0, col = "black", ${FONT_FORMALS})`,
  {
    help: "Draw strings or mathematical expressions.",
    args: {
      x: numbers,
      y: numbers,
      labels,
      hjust: numbers,
      vjust: numbers,
      angle: numbers,
      col: colours,
      ...FONT_READERS,
    },
    run(args, call) {
      const { shapes } = currentDevice(call);
      const vectors = [args.x, args.y, args.hjust, args.vjust, args.angle];
      for (let index = 0, count = commonLength(args.x, args.y, args.labels); index < count; index++) {
        const [x, y, hjust, vertical, angle] = vectors.map((values) => recycled(values, index));
        const label = inFace(recycled(args.labels, index), recycled(args.font, index));
        const horizontal = Number.isFinite(hjust) ? hjust : 0.5;
        const look = { colour: recycled(args.col, index), ...fontAt(args, index) };
        addLabel(shapes, label, { x, y, horizontal, vertical, angle, ...look });
      }
    },
  },
);

export const measureText = builtin(`.measureText(labels, ${FONT_FORMALS})`, {
  help: "The width and height of labels in points. It needs no device.",
  args: { labels, ...FONT_READERS },
  run(args) {
    const sizes = args.labels.map((label, index) => {
      const { font, leading } = fontAt(args, index);
      return measureLabel(label, font, leading);
    });
    const extent = (axis: number) => doubleVector(sizes.map((size) => size[axis]));
    return namedList({ width: extent(0), height: extent(1) });
  },
});

export const drawRaster = builtin(
  ".drawRaster(colours, columns, x, y, width, height, angle = 0, interpolate = TRUE)",
  {
    help: "Draw an image whose colours are given row by row from the top.",
    args: {
      colours,
      columns: arg.count,
      x: arg.number,
      y: arg.number,
      width: arg.number,
      height: arg.number,
      angle: arg.number,
      interpolate: arg.flag,
    },
    run({ colours, interpolate, ...place }, call) {
      const rows = colours.length / place.columns;
      if (!Number.isInteger(rows)) call.fail("Empty raster");
      const pixels = Uint8Array.from(colours.flatMap(channelsOf));
      currentDevice(call).shapes.push({ kind: "raster", ...place, rows, pixels, smooth: interpolate });
    },
  },
);

export const clipTo = builtin(".clipTo(bounds)", {
  help: "Confine what is drawn next to c(left, right, bottom, top).",
  args: { bounds: numbers },
  run: ({ bounds }, call) => currentDevice(call).clipTo(bounds),
});
