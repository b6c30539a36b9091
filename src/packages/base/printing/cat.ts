/** Writing values as plain text. */
import { arg, builtin } from "../../../builtin/index.ts";
import { targetArgument, writeText } from "../../../io/connections/access.ts";
import { byteText, cellsOf, logicalText } from "../../../printing/cells.ts";
import { currentSettings, type PrintSettings } from "../../../printing/settings.ts";
import { numberToString, withDecimalMark } from "../../../text/number-format.ts";
import { displayWidth } from "../../../text/width.ts";
import { type AtomicVector, isAtomic, isList, NULL, typeName, type Value } from "../../../values/index.ts";

function elementText(x: AtomicVector, index: number, settings: PrintSettings): string {
  switch (x.type) {
    case "character":
      return x.data[index] ?? "NA";
    case "double": {
      const number = x.at(index);
      if (number === null) return "NA";
      return withDecimalMark(numberToString(number, settings.digits, settings.scipen), settings.decimalMark);
    }
    case "integer":
      return String(x.at(index) ?? "NA");
    case "logical":
      return logicalText(x.at(index));
    case "raw":
      return byteText(x.data[index]);
    case "complex":
      return cellsOf(x, settings, index, index + 1).texts[0];
  }
}

/** Undefined for what `cat` cannot show. */
function textsOf(x: Value, settings: PrintSettings): string[] | undefined {
  if (x.type === "symbol") return [x.name];
  const texts: string[] = [];
  if (isAtomic(x)) {
    for (let index = 0; index < x.length; index++) texts.push(elementText(x, index, settings));
  } else if (isList(x)) {
    for (const item of x.data) {
      const inner = isList(item) ? undefined : textsOf(item, settings);
      if (inner?.length !== 1) return undefined;
      texts.push(inner[0]);
    }
  } else if (x !== NULL) return undefined;
  return texts;
}

/** Joins texts with separators taken in turn, and breaks lines at `width`. */
class Filler {
  private text = "";
  private column = 0;
  private lines = 0;
  private separatorsUsed = 0;

  constructor(
    private readonly separators: readonly (string | null)[],
    private readonly width: number,
    private readonly labels: readonly (string | null)[],
  ) {}

  private get separator(): string {
    return this.separators.length === 0
      ? ""
      : (this.separators[this.separatorsUsed % this.separators.length] ?? "NA");
  }

  separate(): void {
    this.text += this.separator;
    this.separatorsUsed++;
  }

  add(text: string): void {
    if (this.width < Infinity) {
      const needed = displayWidth(text) + displayWidth(this.separator);
      if (this.lines === 0 || this.column + needed > this.width) this.startLine();
      this.column += needed;
    }
    this.text += text;
  }

  private startLine(): void {
    const { labels } = this;
    const label = labels.length > 0 ? `${labels[this.lines % labels.length] ?? "NA"} ` : "";
    this.text += this.lines++ > 0 ? `\n${label}` : label;
    this.column = displayWidth(label);
  }

  finish(): string {
    const endsLine = this.width < Infinity || this.separators.some((separator) => separator?.includes("\n"));
    return endsLine ? `${this.text}\n` : this.text;
  }
}

export const cat = builtin('cat(..., file = "", sep = " ", fill = FALSE, labels = NULL, append = FALSE)', {
  help: "Write values one after another, without quotes or indices.",
  args: {
    dots: arg.dots,
    file: arg.optional(targetArgument),
    sep: arg.any,
    fill: arg.optional(arg.numeric),
    labels: arg.nullable(arg.character),
    append: arg.flag,
  },
  run({ dots, file = "", sep, fill, labels, append }, call) {
    if (sep.type !== "character") return call.fail("invalid 'sep' specification");
    const settings = currentSettings(call);
    const filling = fill?.at(0);
    if (typeof filling === "number" && filling <= 0)
      call.warn("non-positive 'fill' argument will be ignored");
    const width = filling === true ? settings.width : Number(filling) > 0 ? Number(filling) : Infinity;
    const filler = new Filler(sep.data, width, labels?.data ?? []);
    dots.values.forEach((value, position) => {
      if (position > 0 && value !== NULL) filler.separate();
      const texts =
        textsOf(value, settings) ??
        call.fail(`argument ${position + 1} (type '${typeName(value)}') cannot be handled by 'cat'`);
      for (let index = 0; index < texts.length; index++) {
        if (index > 0) filler.separate();
        filler.add(texts[index]);
      }
    });
    writeText(file, filler.finish(), call, append);
  },
});
