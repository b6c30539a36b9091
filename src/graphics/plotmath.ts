/** Lays out an R expression as a formula (Murrell and Ihaka 2000, "Mathematical annotation in plots"). */
import { fromSymbolCodes } from "../drawing/font-metrics.ts";
import type { Font } from "../drawing/page.ts";
import { deparse } from "../syntax/deparse.ts";
import { numberToString } from "../text/number-format.ts";
import { type Call, isAtomic, isCallTo, NULL, type Value } from "../values/index.ts";
import { type Box, column, gap, glyphs, overlaid, row, rule, shifted } from "./boxes.ts";
import { DELIMITERS, INFIX, LARGE_OPERATORS, symbolNamed } from "./math-symbols.ts";

/** Sizes in display style, text style, scripts and scripts of scripts. */
const SCALES = [1, 1, 0.7, 0.5];
const STYLES = ["displaystyle", "textstyle", "scriptstyle", "scriptscriptstyle"];
const FACES = ["plain", "bold", "italic", "bolditalic"];
const ACCENTS = ["hat", "widehat", "tilde", "widetilde", "bar", "dot", "ring"];
/** The height of a fraction's bar, in ems. */
const AXIS = 0.27;

function textOf(value: Value): string {
  if (value.type === "symbol") return value.name;
  if (!isAtomic(value)) return value === NULL ? "" : deparse(value);
  const first = value.length > 0 ? value.at(0) : "";
  if (typeof first === "number") return numberToString(first, 7);
  return typeof first === "string" ? first : first === null ? "NA" : deparse(value);
}

class Typesetter {
  private readonly em: number;

  constructor(
    private readonly font: Font,
    private readonly level: number,
  ) {
    this.em = font.size * SCALES[level];
  }

  set(value: Value = NULL): Box {
    if (value.type === "language")
      return this.operator(value) ?? this.construct(value) ?? this.application(value);
    if (value.type === "expression") return this.set(value.data[0]);
    const symbol = value.type === "symbol" ? symbolNamed(value.name) : undefined;
    if (symbol !== undefined) return this.upright(symbol);
    return value.type === "double" || value.type === "integer"
      ? this.upright(textOf(value))
      : this.text(textOf(value));
  }

  private text(text: string): Box {
    return text === "" ? gap(0) : glyphs(text.replaceAll("\n", " "), { ...this.font, size: this.em });
  }

  private upright(text: string, scale = 1): Box {
    return glyphs(text, { ...this.font, size: this.em * scale, bold: false, italic: false });
  }

  private get script(): Typesetter {
    return new Typesetter(this.font, this.level < 2 ? 2 : 3);
  }

  private operator({ calleeName: name, args }: Call): Box | undefined {
    const [first, second] = args;
    const sign = INFIX.get(name);
    if (sign !== undefined) {
      if (args.length === 1) return row(this.upright(sign), gap(this.em / 12), this.set(first));
      const space = gap(this.level < 2 ? this.em * 0.22 : 0);
      return row(this.set(first), space, this.upright(sign), space, this.set(second));
    }
    switch (name) {
      case "*":
      case "paste":
      case "{":
        return row(...args.map((part) => this.set(part)));
      case "~":
        return row(args.length > 1 ? this.set(first) : gap(0), gap(this.em * 0.278), this.set(args.at(-1)));
      case "/":
      case ":":
        return row(this.set(first), this.upright(name), this.set(second));
      case "!":
        return row(this.upright("¬"), this.set(first));
      case "(":
        return row(this.upright("("), this.set(first), this.upright(")"));
      case "[":
        return this.scripts(this.set(first), second, undefined);
      case "^":
        if (!isCallTo(first, "[")) return this.scripts(this.set(first), undefined, second);
        return this.scripts(this.set(first.args[0]), first.args[1], second);
      default:
        return undefined;
    }
  }

  private construct({ calleeName: name, args }: Call): Box | undefined {
    const [first, second] = args;
    const face = FACES.indexOf(name);
    if (face >= 0)
      return new Typesetter({ ...this.font, bold: face % 2 === 1, italic: face > 1 }, this.level).set(first);
    if (STYLES.includes(name)) return new Typesetter(this.font, STYLES.indexOf(name)).set(first);
    if (ACCENTS.includes(name)) return this.accented(name, this.set(first));
    const large = LARGE_OPERATORS.get(name);
    if (large !== undefined) return this.largeOperator(large, args);
    switch (name) {
      case "frac":
      case "over":
      case "atop":
        return this.fraction(first, second, name !== "atop");
      case "sqrt":
      case "root":
        return this.radical(this.set(first), this.script.script.set(second));
      case "list":
        return this.listed(args);
      case "symbol":
        return this.upright(fromSymbolCodes(textOf(first ?? NULL)));
      case "phantom":
      case "vphantom":
        return { ...this.set(first), runs: [], rules: [], ...(name === "vphantom" && { width: 0 }) };
      case "underline":
        return this.underlined(this.set(first));
      case "abs":
        return this.delimited("|", this.set(first), "|", true);
      case "group":
      case "bgroup":
        if (args.length !== 3) throw new RangeError("invalid group specification");
        return this.delimited(textOf(first), this.set(second), textOf(args[2]), name === "bgroup");
      default:
        return undefined;
    }
  }

  private application({ callee, args }: Call): Box {
    return row(this.set(callee), this.upright("("), this.listed(args), this.upright(")"));
  }

  private listed(items: readonly Value[]): Box {
    const comma = row(this.upright(","), gap(this.em * 0.278));
    return row(...items.flatMap((item, index) => (index > 0 ? [comma, this.set(item)] : [this.set(item)])));
  }

  private scripts(base: Box, below: Value | undefined, above: Value | undefined): Box {
    const drop = Math.max(this.em * (above ? 0.28 : 0.2), base.descent);
    const rise = Math.max(this.em * 0.42, base.ascent - this.em * 0.3);
    const lower = below ? shifted(this.script.set(below), 0, -drop) : gap(0);
    return row(base, overlaid(lower, above ? shifted(this.script.set(above), 0, rise) : gap(0)));
  }

  private fraction(above: Value, below: Value, hasBar: boolean): Box {
    const parts = new Typesetter(this.font, Math.min(this.level + 1, 3));
    const [top, bottom] = [parts.set(above), parts.set(below)];
    const [axis, clearance] = [this.em * AXIS, this.em * 0.2];
    const stack = column([top, axis + clearance + top.descent], [bottom, axis - clearance - bottom.ascent]);
    return hasBar ? overlaid(stack, rule(0, axis, stack.width, axis)) : stack;
  }

  private radical(body: Box, order: Box): Box {
    const { em } = this;
    const [top, bottom] = [body.ascent + em * 0.18, -body.descent];
    const middle = (top + bottom) / 2;
    const hook = [0, middle * 0.8, em * 0.15, middle, em * 0.33, bottom, em * 0.55, top];
    const root = overlaid(
      rule(...hook, em * 0.7 + body.width, top),
      shifted(row(body, gap(em * 0.1)), em * 0.62, 0),
    );
    return overlaid(
      shifted(order, 0, middle + em * 0.12),
      shifted(root, Math.max(0, order.width - em * 0.3), 0),
    );
  }

  private underlined(body: Box): Box {
    const depth = -body.descent - this.em * 0.1;
    return overlaid(body, rule(0, depth, body.width, depth));
  }

  private accented(name: string, body: Box): Box {
    const { em } = this;
    const half = name === "bar" || name.startsWith("wide") ? body.width / 2 : em * 0.17;
    const traced = (count: number, point: (share: number) => number[]) =>
      rule(...Array.from({ length: count + 1 }, (_, step) => point(step / count)).flat());
    const turn = 2 * Math.PI;
    const radius = em * (name === "dot" ? 0.03 : 0.08);
    let mark = rule(-half, 0, half, 0);
    if (name.endsWith("hat")) mark = rule(-half, 0, 0, em * 0.17, half, 0);
    else if (name.endsWith("tilde"))
      mark = traced(12, (at) => [half * (2 * at - 1), em * 0.05 * (1 + Math.sin(turn * at))]);
    else if (name !== "bar")
      mark = traced(12, (at) => [radius * Math.cos(turn * at), radius * (1 + Math.sin(turn * at))]);
    return overlaid(body, shifted(mark, body.width / 2, body.ascent + em * 0.12));
  }

  private largeOperator(text: string, [body, below, above]: readonly Value[]): Box {
    const scale = text.length === 1 && this.level === 0 ? 1.4 : 1;
    const drawn = shifted(this.upright(text, scale), 0, (1 - scale) * this.em * AXIS);
    const sign = text.length === 1 ? { ...drawn, descent: drawn.descent + this.em * 0.2 } : drawn;
    const clearance = this.em * 0.15;
    const [lower, upper] = [this.script.set(below), this.script.set(above)];
    const limits = column(
      [sign, 0],
      [lower, below ? -sign.descent - clearance - lower.ascent : 0],
      [upper, above ? sign.ascent + clearance + upper.descent : 0],
    );
    return row(limits, gap(this.em / 6), this.set(body));
  }

  private delimited(left: string, body: Box, right: string, grows: boolean): Box {
    const scale = grows ? Math.max(1, (body.ascent + body.descent) / (this.em * 0.85)) : 1;
    const lift = scale > 1 ? (body.ascent - body.descent) / 2 - this.em * scale * AXIS : 0;
    const mark = (name: string) => shifted(this.upright(DELIMITERS.get(name) ?? name, scale), 0, lift);
    return row(mark(left), body, mark(right));
  }
}

export function typeset(expression: Value, font: Font): Box {
  return new Typesetter(font, 0).set(expression);
}
