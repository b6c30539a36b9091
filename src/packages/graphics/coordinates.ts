/** User coordinates, and their way to the device. */
import { arg, builtin, type Invocation, invalidValue } from "../../builtin/index.ts";
import { numbers } from "../../graphics/aesthetics.ts";
import { withInline } from "../../graphics/inline-parameters.ts";
import { type Axis, endsOf, Pen, pen } from "../../graphics/pen.ts";
import { tickRange } from "../../graphics/ticks.ts";
import { asDoubles } from "../../ops/coerce.ts";
import { doubleVector, type Value } from "../../values/index.ts";

type Limits = [from: number, to: number];

export const conversions = ([0, 1] as const).map((axis) =>
  builtin(`.device${"XY"[axis]}(pen, values)`, {
    help: "User coordinates as points on the device.",
    args: { pen, values: numbers },
    run: ({ pen, values }) => doubleVector(pen.toDevice(axis, values)),
  }),
);

function ticksFor(state: Pen): { xaxp: Value; yaxp: Value } {
  const along = (axis: Axis) =>
    doubleVector(
      tickRange(...endsOf(state.numbers("usr"), axis), state.isLog(axis), state.numbers("lab")[axis]),
    );
  return { xaxp: along(0), yaxp: along(1) };
}

export const placeTicks = builtin(".placeTicks(state)", {
  help: "The state with ticks that suit its user coordinates.",
  args: { state: pen },
  run: ({ state }) => state.with(ticksFor(state)).list,
});

function checkedLimits(value: Value, name: string, isLog: boolean, call: Invocation): Limits {
  const limits = value.type === "character" ? [] : asDoubles(value, call);
  if (limits.length !== 2) call.fail(invalidValue(name));
  const [from, to] = limits;
  if (!Number.isFinite(from) || !Number.isFinite(to)) call.fail(`need finite '${name}' values`);
  if (!isLog) return [from, to];
  if (from < 0 || to < 0) call.fail("Logarithmic axis must have positive limits");
  return [Math.max(Math.log10(from), -307), Math.max(Math.log10(to), -307)];
}

/** Widens one pair of limits, so that a unit of y is `aspect` times as long as one of x. */
function withAspect(limits: Limits[], aspect: number, inches: Float64Array): Limits[] {
  const units = [aspect, 1];
  const spans = limits.map(([from, to], axis) => Math.abs(to - from) / units[axis]);
  const perInch = Math.max(spans[0] / inches[0], spans[1] / inches[1]);
  if (!(perInch > 0 && perInch < Infinity)) return limits;
  return limits.map(([from, to], axis) => {
    const added = (((inches[axis] * perInch - spans[axis]) * units[axis]) / 2) * (to < from ? -1 : 1);
    return [from - added, to + added];
  });
}

function axisRange([from, to]: Limits, style: string, call: Invocation): Limits {
  const scale = Math.max(Math.abs(from), Math.abs(to));
  const isPoint = Math.abs(to - from) < scale * 16 * Number.EPSILON;
  const widening = scale === 0 ? 1 : isPoint ? scale * (from === to ? 0.4 : 0.01) : 0;
  const [start, end] = [from - widening, to + widening];
  if (style === "i") return [start, end];
  if (style !== "r") call.fail(`axis style "${style}" unimplemented`);
  return [start - 0.04 * (end - start), end + 0.04 * (end - start)];
}

export const plotWindow = builtin('plot.window(xlim, ylim, log = "", asp = NA, ...)', {
  help: "Set the user coordinates of the plot.",
  args: { xlim: arg.any, ylim: arg.any, log: arg.string, asp: numbers, dots: arg.dots },
  run({ xlim, ylim, log, asp: [aspect], dots }, call) {
    if (/[^xy]/.test(log)) call.fail(`invalid "log=${log}" specification`);
    const before = Pen.current(call);
    const state = before.with({
      xlog: before.isLog(0) || log.includes("x"),
      ylog: before.isLog(1) || log.includes("y"),
    });
    const given = withInline(state, dots);
    let limits = [
      checkedLimits(xlim, "xlim", state.isLog(0), call),
      checkedLimits(ylim, "ylim", state.isLog(1), call),
    ];
    if (log === "" && aspect > 0 && aspect < Infinity)
      limits = withAspect(limits, aspect, state.numbers("pin"));
    const usr = doubleVector(
      limits.flatMap((ends, axis) => axisRange(ends, given.string(`${"xy"[axis]}axs`), call)),
    );
    state.with({ usr, ...ticksFor(given.with({ usr })) }).keep();
  },
});
