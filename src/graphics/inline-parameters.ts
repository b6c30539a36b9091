/** The graphical parameters that are given to one drawing function. */
import type { DotValues, Invocation } from "../builtin/index.ts";
import { doubleVector, namesOf } from "../values/index.ts";
import { currentDevice } from "./devices.ts";
import { isEmpty, Pen } from "./pen.ts";

const words = (text: string) => new Set(text.split(/\s+/));

export const READ_ONLY_PARAMETERS = words("cin cra csi cxy din page");
/** Only `par()` sets these. Given to a drawing function, `cex` multiplies `par("cex")`. */
const LASTING_PARAMETERS =
  words(`ask cex fig fin mai mar mex mfcol mfg mfrow new oma omd omi pin plt ps pty usr
  xlog ylog`);
/** The entries of the state that are no parameters. */
const BOOKKEEPING =
  words(`grid figure outerIn marginsIn figureIn plotIn line innerBox figureBox plotBox clipBox
  started deviceFamily`);
/** High-level functions pass these on with the rest of `...`. */
const HIGH_LEVEL_ARGUMENTS = words("log type axes main sub xlab ylab xlim ylim asp plot");

export function isParameter(name: string, state: Pen): boolean {
  return !BOOKKEEPING.has(name) && (namesOf(state.list) ?? []).includes(name);
}

/** Whether a drawing function's argument stands in for the parameter of that name. */
export function isInline(name: string, state: Pen): boolean {
  return isParameter(name, state) && !READ_ONLY_PARAMETERS.has(name) && !LASTING_PARAMETERS.has(name);
}

export function withInline(state: Pen, { values, names }: DotValues): Pen {
  const { call } = state;
  let changed = state;
  for (let index = 0; index < values.length; index++) {
    const name = names?.[index];
    const value = values[index];
    if (!name || HIGH_LEVEL_ARGUMENTS.has(name)) continue;
    if (!isParameter(name, state)) {
      call.invoke("warning", [`"${name}" is not a graphical parameter`, false], ["", "call."]);
    } else if (isEmpty(value) || !isInline(name, state)) continue;
    else if (name === "lend" || name === "ljoin") {
      const first = call.invoke("[", [value, 1]);
      changed = changed.with({ [name]: call.invoke("graphics:::.checkedParameter", [name, first]) });
    } else if (name === "tcl") changed = changed.with({ tcl: value, tck: doubleVector([Number.NaN]) });
    else changed = changed.with({ [name]: value });
  }
  return changed;
}

export const NOT_STARTED = "plot.new has not been called yet";

/** The smallest region that drawing is confined to. `xpd` may widen it. */
export type Confinement = "plot" | "figure" | "page";

/** Readies the device for one drawing function, and gives the state with that call's parameters. */
export function takePen(given: DotValues, confinement: Confinement, call: Invocation): Pen {
  const state = Pen.current(call);
  if (!state.flag("started")) call.fail(NOT_STARTED);
  if (state.flag("new")) state.with({ new: false }).keep();
  const pen = withInline(state, given);
  const xpd = pen.number("xpd");
  const device = currentDevice(call);
  if (confinement === "page" || Number.isNaN(xpd)) device.clipTo([0, device.width, 0, device.height]);
  else device.clipTo(pen.numbers(xpd !== 0 || confinement === "figure" ? "figureBox" : "clipBox"));
  return pen;
}
