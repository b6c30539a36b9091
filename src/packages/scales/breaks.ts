/** Tick positions by the search of Talbot, Lin and Hanrahan (2010), "An extension of Wilkinson's algorithm". */
import { arg, builtin } from "../../builtin/index.ts";
import { doubleVector } from "../../values/index.ts";

const TOLERANCE = Number.EPSILON * 100;
const LEGIBILITY = 0.05;

interface Axis {
  readonly low: number;
  readonly high: number;
  readonly wanted: number;
  /** Whether the ticks have to enclose the data. */
  readonly loose: boolean;
}

interface Labelling {
  score: number;
  first: number;
  step: number;
  count: number;
}

const score = (simplicity: number, coverage: number, density: number) =>
  0.25 * simplicity + 0.2 * coverage + 0.5 * density + LEGIBILITY;

function coverageOf({ low, high }: Axis, below: number, above: number): number {
  return 1 - (0.5 * (above ** 2 + below ** 2)) / (0.1 * (high - low)) ** 2;
}

/** Tries every start for `count` ticks that are `skip` units apart. */
function tryStarts(
  axis: Axis,
  best: Labelling,
  step: number,
  skip: number,
  count: number,
  rank: number,
): void {
  const { low, high, wanted } = axis;
  const earliest = Math.floor(high / step) * skip - (count - 1) * skip;
  for (let offset = 0; offset <= Math.ceil(low / step) * skip - earliest; offset++) {
    const first = (earliest + offset) * (step / skip);
    const last = first + step * (count - 1);
    const remainder = first - Math.floor(first / step) * step;
    const hasZero = (remainder < TOLERANCE || step - remainder < TOLERANCE) && first <= 0 && last >= 0;
    const actual = (count - 1) / (last - first);
    const target = (wanted - 1) / (Math.max(last, high) - Math.min(low, first));
    const total = score(
      1 - rank - skip + Number(hasZero),
      coverageOf(axis, low - first, high - last),
      2 - Math.max(actual / target, target / actual),
    );
    if (total > best.score && (!axis.loose || (first <= low && last >= high))) {
      Object.assign(best, { score: total, first, step, count });
    }
  }
}

/** Tries every count and power of ten that could still beat the best so far. */
function tryCounts(axis: Axis, best: Labelling, nice: number, skip: number, rank: number): void {
  const simplicity = 1 - rank - skip + 1;
  const span = axis.high - axis.low;
  for (let count = 2; ; count++) {
    const density = count >= axis.wanted ? 2 - (count - 1) / (axis.wanted - 1) : 1;
    if (score(simplicity, 1, density) < best.score) return;
    for (let power = Math.ceil(Math.log10(span / (count + 1) / skip / nice)); ; power++) {
      const step = skip * nice * Number(`1e${power}`);
      const excess = Math.max(step * (count - 1) - span, 0) / 2;
      if (!(score(simplicity, coverageOf(axis, excess, excess), density) >= best.score)) break;
      tryStarts(axis, best, step, skip, count, rank);
    }
  }
}

function search(axis: Axis, niceSteps: ArrayLike<number>): Labelling {
  const best = { score: -2, first: axis.low, step: axis.high - axis.low, count: 2 };
  for (let skip = 1; ; skip++) {
    for (let index = 0; index < niceSteps.length; index++) {
      const rank = index / Math.max(niceSteps.length - 1, 1);
      if (score(1 - rank - skip + 1, 1, 1) < best.score) return best;
      tryCounts(axis, best, niceSteps[index], skip, rank);
    }
  }
}

export const searchBreaks = builtin(".searchBreaks(low, high, n, steps, loose)", {
  help: "About n round numbers that cover a range.",
  args: { low: arg.number, high: arg.number, n: arg.number, steps: arg.double, loose: arg.flag },
  run({ low, high, n, steps, loose }, call) {
    const usable = steps.length > 0 && steps.data.every((step) => step > 0 && step < Infinity);
    if (!(n >= 1 && n <= 1000 && usable)) call.fail("`n` must be from 1 to 1000, and `Q` must be positive.");
    const span = high - low;
    const { first, step, count } =
      span >= TOLERANCE && span < 1e150
        ? search({ low, high, wanted: n, loose }, steps.data)
        : { first: low, step: span / Math.max(n - 1, 1), count: n };
    return doubleVector(Array.from({ length: count }, (_, index) => first + index * step));
  },
});
