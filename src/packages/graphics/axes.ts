/** Drawing an axis whose ticks and labels are known. */
import { arg, builtin, type ReadBy } from "../../builtin/index.ts";
import { type Colour, TRANSPARENT } from "../../drawing/colour.ts";
import { colours, numbers, recycled, STYLE_READERS, stylesOf } from "../../graphics/aesthetics.ts";
import { currentDevice } from "../../graphics/devices.ts";
import { type Label, labels, measureLabel } from "../../graphics/labels.ts";
import {
  axisAlong,
  edgeOf,
  isParallel,
  outwards,
  regionOf,
  unlessMissing,
  writeInMargin,
} from "../../graphics/margins.ts";
import { endsOf, type Pen, pen } from "../../graphics/pen.ts";

const READERS = {
  pen,
  side: arg.wholeNumber,
  at: numbers,
  labels,
  tick: numbers,
  line: numbers,
  pos: numbers,
  outer: arg.flag,
  font: numbers,
  lty: STYLE_READERS.lty,
  lwd: numbers,
  tickWidth: numbers,
  col: colours,
  tickColour: colours,
  hadj: numbers,
  padj: numbers,
  gap: numbers,
};
type AxisArguments = ReadBy<typeof READERS>;

interface Layout {
  /** Each tick's place along the side, in points. */
  readonly along: Float64Array;
  /** The indices of the ticks that lie beside the plot. */
  readonly visible: number[];
  /** Lines out from the side. */
  readonly offset: number;
}

function layoutOf({ pen, side, at, line, pos, outer }: AxisArguments): Layout {
  const along = pen.toDevice(axisAlong(side), at);
  const [start, end] = endsOf(pen.numbers("plotBox"), axisAlong(side));
  const visible = [...along.keys()].filter(
    (index) => along[index] >= start - 1e-6 && along[index] <= end + 1e-6,
  );
  const beyond = pen.toDevice(axisAlong(side + 1), pos)[0] - edgeOf(regionOf(pen, outer), side);
  const usual = unlessMissing(line[0], 0) + pen.numbers("mgp")[2];
  return { along, visible, offset: unlessMissing((outwards(side) * beyond) / pen.number("line"), usual) };
}

function tickLength(pen: Pen, side: number): number {
  const share = pen.number("tck");
  if (Number.isNaN(share)) return pen.number("tcl") * pen.number("line");
  const [left, right, bottom, top] = pen.numbers("plotBox");
  const size = [right - left, top - bottom];
  return share * (Math.abs(share) > 0.5 ? size[side % 2] : Math.min(...size));
}

function drawTicks(args: AxisArguments, { along, visible, offset }: Layout): void {
  const { pen, side, lty } = args;
  const { call } = pen;
  const { shapes } = currentDevice(call);
  const stroke = (segments: number[][], col: Colour[], lwd: Float64Array) => {
    if (!(lwd[0] > 0)) return;
    const lend = STYLE_READERS.lend.read(pen.value("lend"), "lend", call);
    const ljoin = STYLE_READERS.ljoin.read(pen.value("ljoin"), "ljoin", call);
    const style = stylesOf({ col, fill: [TRANSPARENT], lwd, lty, lend, ljoin, lmitre: pen.number("lmitre") })(
      0,
    );
    for (const ends of segments) {
      const piece = axisAlong(side) === 0 ? ends : [ends[1], ends[0], ends[3], ends[2]];
      if (piece.every(Number.isFinite)) shapes.push({ kind: "path", pieces: [piece], rule: null, style });
    }
  };
  const base = edgeOf(regionOf(pen, args.outer), side) + outwards(side) * offset * pen.number("line");
  const tip = base - outwards(side) * tickLength(pen, side);
  const [start, end] = endsOf(pen.numbers("plotBox"), axisAlong(side));
  const reached = along.filter((place) => !Number.isNaN(place)).sort();
  const within = (place: number) => Math.min(Math.max(place, start), end);
  stroke([[within(reached[0]), base, within(reached[reached.length - 1]), base]], args.col, args.lwd);
  stroke(
    visible.map((index) => [along[index], base, along[index], tip]),
    args.tickColour,
    args.tickWidth,
  );
}

/** Writes the labels that there is room for, going along the axis. */
function drawLabels(args: AxisArguments, { along, visible, offset }: Layout): void {
  const { pen, side } = args;
  const las = pen.number("las");
  const parallel = isParallel(side, las);
  const lettering = {
    cex: pen.number("cex") * pen.number("cex.axis"),
    face: unlessMissing(args.font[0], pen.number("font.axis")),
    colour: pen.colours("col.axis")[0],
  };
  const { font, leading } = pen.font(lettering);
  const extentOf = (label: Label) => measureLabel(label, font, leading)[parallel ? 0 : 1];
  const gap = unlessMissing(args.gap[0], parallel ? 1 : 0.25) * extentOf("m");
  const mgp = pen.numbers("mgp");
  const margin = { region: regionOf(pen, args.outer), side, line: offset + mgp[1] - mgp[2], las };
  let reached = -Infinity;
  for (const index of visible.toSorted((first, second) => along[first] - along[second])) {
    const half = extentOf(args.labels[index]) / 2;
    if (along[index] - half - reached < gap) continue;
    reached = along[index] + half;
    const adjustments = { adj: recycled(args.hadj, index), padj: recycled(args.padj, index) };
    writeInMargin(pen, args.labels[index], { ...margin, along: along[index], ...adjustments }, lettering);
  }
}

export const drawAxis = builtin(
  `.drawAxis(pen, side, at, labels, tick, line, pos, outer, font, lty, lwd, tickWidth, col, tickColour, hadj,
    padj, gap)`,
  {
    help: "Draw an axis with a label for every tick, or for none.",
    args: READERS,
    run(args) {
      const layout = layoutOf(args);
      if (args.tick[0] !== 0) drawTicks(args, layout);
      if (args.labels.length > 0) drawLabels(args, layout);
    },
  },
);
