/** The nested regions of a page: the inner one, the figure and the plot. Margins are in the order of the sides. */
import { builtin } from "../../builtin/index.ts";
import { type Box, type Pen, pen } from "../../graphics/pen.ts";
import { asDoubles } from "../../ops/coerce.ts";
import { attributeOf, doubleVector, integerVector, type Value } from "../../values/index.ts";

type Size = ArrayLike<number>;

const times = (values: ArrayLike<number>, factor: number) => Array.from(values, (value) => value * factor);
const over = (values: ArrayLike<number>, divisor: number) => Array.from(values, (value) => value / divisor);
const sizeOf = (shares: Box, whole: Size) => [
  (shares[1] - shares[0]) * whole[0],
  (shares[3] - shares[2]) * whole[1],
];

function centred(size: Size, whole: Size): Box {
  return [0, 1].flatMap((axis) => [-0.5, 0.5].map((half) => 0.5 + half * (size[axis] / whole[axis])));
}

function partOf(region: Box, shares: Box): Box {
  return [0, 0, 2, 2].map(
    (start, index) => region[start] + shares[index] * (region[start + 1] - region[start]),
  );
}

function insideMargins(margins: ArrayLike<number>, size: Size): Box {
  return [margins[1] / size[0], 1 - margins[3] / size[0], margins[0] / size[1], 1 - margins[2] / size[1]];
}

function outerMargins(state: Pen, line: number) {
  const givenBy = state.string("outerIn");
  const given = state.numbers(givenBy);
  const page = state.numbers("din");
  if (givenBy === "omd") {
    const omi = [given[2], given[0], 1 - given[3], 1 - given[1]].map(
      (share, side) => share * page[1 - (side % 2)],
    );
    return { oma: over(omi, line), omi, omd: given };
  }
  const omi = givenBy === "oma" ? times(given, line) : given;
  return { oma: givenBy === "oma" ? given : over(omi, line), omi, omd: insideMargins(omi, page) };
}

function figureShares(state: Pen, room: number[]): Box {
  const givenBy = state.string("figureIn");
  if (givenBy === "fig") return state.numbers("fig");
  if (givenBy === "fin") return centred(state.numbers("fin"), room);
  const place = [state.value("grid"), state.value("figure"), doubleVector(room)];
  return asDoubles(state.call.invoke("graphics:::.figureInGrid", place), state.call);
}

function plotShares(state: Pen, margins: ArrayLike<number>, figure: Size): Box {
  const givenBy = state.string("plotIn");
  if (givenBy === "plt") return state.numbers("plt");
  if (givenBy === "pin") return centred(state.numbers("pin"), figure);
  const shares = insideMargins(margins, figure);
  if (state.string("pty") !== "s") return shares;
  const size = sizeOf(shares, figure);
  const shorter = Math.min(...size);
  return partOf(shares, centred([shorter, shorter], size));
}

function placeInGrid(state: Pen): Record<string, Value> {
  const { call } = state;
  const cells = pen.read(state.value("grid"), "grid", call).value("cells");
  const [rows, columns] = asDoubles(attributeOf(cells, "dim"), call);
  const cell = asDoubles(cells, call).indexOf(state.number("figure"));
  const shape = integerVector([rows, columns]);
  const mfg = integerVector([(cell % rows) + 1, Math.floor(cell / rows) + 1, rows, columns]);
  return { mfrow: shape, mfcol: shape, mfg };
}

export const arrange = builtin(".arrange(state)", {
  help: "Bring every description of the regions into line with the ones that were given.",
  args: { state: pen },
  run({ state }) {
    const page = state.numbers("din");
    const csi = state.number("cex") * state.numbers("cin")[1];
    const line = state.number("mex") * csi;
    const outer = outerMargins(state, line);
    const room = sizeOf(outer.omd, page);
    const fig = figureShares(state, room);
    const fin = sizeOf(fig, room);
    const isInLines = state.string("marginsIn") === "mar";
    const mai = isInLines ? times(state.numbers("mar"), line) : state.numbers("mai");
    const mar = isInLines ? state.numbers("mar") : over(mai, line);
    const plt = plotShares(state, mai, fin);
    const innerBox = partOf([0, 72 * page[0], 0, 72 * page[1]], outer.omd);
    const figureBox = partOf(innerBox, fig);
    const plotBox = partOf(figureBox, plt);
    const boxes = { innerBox, figureBox, plotBox, clipBox: plotBox };
    const measures = Object.entries({ ...outer, fig, fin, mai, mar, plt, pin: sizeOf(plt, fin), ...boxes });
    const vectors = Object.fromEntries(
      measures.map(([name, values]) => [name, doubleVector(Array.from(values))]),
    );
    return state.with({ csi, line: 72 * line, ...vectors, ...placeInGrid(state) }).list;
  },
});
