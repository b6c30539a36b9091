/** The graphics package's state, an R list that `stdlib/graphics/R/parameters.R` describes, as TypeScript sees it. */
import { arg, characterOf, type Invocation, reader } from "../builtin/index.ts";
import type { Colour } from "../drawing/colour.ts";
import type { Font } from "../drawing/page.ts";
import { asDoubles } from "../ops/coerce.ts";
import {
  box,
  fieldOf,
  isVector,
  type ListVector,
  listVector,
  NULL,
  namesOf,
  type Result,
  type Value,
} from "../values/index.ts";
import { coloursOf, fontOf } from "./aesthetics.ts";
import { currentDevice } from "./devices.ts";
import { addLabel, inFace, type Label, type Placement } from "./labels.ts";

/** 0 is x, and 1 is y. */
export type Axis = 0 | 1;
/** Left, right, bottom and top. */
export type Box = ArrayLike<number>;

export const endsOf = (region: Box, axis: Axis): [number, number] => [region[2 * axis], region[2 * axis + 1]];

export interface Lettering {
  /** Multiplies the point size. */
  readonly cex: number;
  readonly face: number;
  readonly colour: Colour;
}

export class Pen {
  constructor(
    readonly list: ListVector,
    readonly call: Invocation,
  ) {}

  /** The state of the current device. */
  static current(call: Invocation): Pen {
    const kept = currentDevice(call).state.get("plotting");
    if (kept?.type === "list") return new Pen(kept, call);
    return pen.read(call.invoke("graphics:::.initialPlotting", []), "plotting", call).keep();
  }

  keep(): Pen {
    currentDevice(this.call).state.assign("plotting", this.list);
    return this;
  }

  value(name: string): Value {
    return fieldOf(this.list, name) ?? NULL;
  }

  numbers(name: string): Float64Array {
    return asDoubles(this.value(name), this.call);
  }

  number(name: string): number {
    return this.numbers(name)[0] ?? Number.NaN;
  }

  flag(name: string): boolean {
    return this.number(name) > 0;
  }

  string(name: string): string {
    return characterOf(this.value(name), this.call).data[0] ?? "";
  }

  colours(name: string): Colour[] {
    return coloursOf(this.value(name), this.call);
  }

  /** A copy with other values for some of the entries that it has. */
  with(changes: Record<string, Result>): Pen {
    const names = namesOf(this.list) ?? [];
    const items = [...this.list.data];
    for (const name in changes) items[names.indexOf(name)] = box(changes[name]);
    return new Pen(listVector(items, this.list.attributes), this.call);
  }

  isLog(axis: Axis): boolean {
    return this.flag(axis === 0 ? "xlog" : "ylog");
  }

  /** From user coordinates to points. */
  toDevice(axis: Axis, values: ArrayLike<number>): Float64Array {
    const [from, to] = endsOf(this.numbers("usr"), axis);
    const [start, end] = endsOf(this.numbers("plotBox"), axis);
    const scale = (end - start) / (to - from);
    const isLog = this.isLog(axis);
    const points = new Float64Array(values.length);
    for (let index = 0; index < points.length; index++) {
      points[index] =
        start + ((isLog ? Math.log10(Math.max(values[index], 0)) : values[index]) - from) * scale;
    }
    return points;
  }

  font({ cex, face }: Lettering): { font: Font; leading: number } {
    const size = this.number("ps") * cex;
    const family = this.string("family") || this.string("deviceFamily");
    return { font: fontOf(family, face, size), leading: size * 1.2 * this.number("lheight") };
  }

  write(label: Label, place: Omit<Placement, "font" | "leading" | "colour">, lettering: Lettering): void {
    const placement = { ...place, ...this.font(lettering), colour: lettering.colour };
    addLabel(currentDevice(this.call).shapes, inFace(label, lettering.face), placement);
  }
}

export const pen = reader((value, name, call): Pen => new Pen(arg.list.read(value, name, call), call));

export const isEmpty = (value: Value): boolean => value === NULL || (isVector(value) && value.length === 0);
