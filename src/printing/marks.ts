/** The arguments that `format`, `formatC` and `prettyNum` share, and what they do to formatted numbers. */
import { arg, type ReadBy } from "../builtin/index.ts";

import { addMarks, type Marks } from "../text/number-marks.ts";
import { displayWidth, justify, widest } from "../text/width.ts";

export const markReaders = {
  "big.mark": arg.string,
  "big.interval": arg.count,
  "small.mark": arg.string,
  "small.interval": arg.count,
  "decimal.mark": arg.optional(arg.string),
  "zero.print": arg.nullable(arg.any),
  drop0trailing: arg.flag,
};

export type MarkArguments = ReadBy<typeof markReaders>;

export interface Finish {
  decimal: string;
  inputDecimal: string;
  /** Whether all numbers keep one width, each keeps its own, or neither. */
  preserveWidth: "common" | "individual" | "none";
  /** Whether `zero.print` takes the place of the whole text, rather than overwriting its digits. */
  replaceZero: boolean;
}

function zeroText({ "zero.print": zero }: MarkArguments): string | null {
  if (zero?.type === "character") return zero.data[0] ?? "NA";
  if (zero?.type === "logical") return zero.at(0) ? "0" : " ";
  return null;
}

function overwriteZero(text: string, zero: string): string {
  const start = Math.max(0, Math.min(text.indexOf("0"), text.length - zero.length));
  return (" ".repeat(start) + zero).padEnd(text.length).slice(0, text.length);
}

function markOne(text: string, marks: Marks): string {
  const complex = /^(.*[^e])([+-])(.*)i$/.exec(text);
  if (complex === null) return addMarks(text, marks);
  return `${addMarks(complex[1], marks)}${complex[2]}${addMarks(complex[3], marks)}i`;
}

export function finishNumbers(texts: string[], args: MarkArguments, finish: Finish): string[] {
  const zero = zeroText(args);
  const marks: Marks = {
    big: args["big.mark"],
    bigInterval: args["big.interval"],
    small: args["small.mark"],
    smallInterval: args["small.interval"],
    decimal: finish.decimal,
    inputDecimal: finish.inputDecimal,
    dropTrailingZeros: args.drop0trailing,
  };
  const isPlain = marks.big === "" && marks.small === "" && marks.decimal === marks.inputDecimal;
  if (isPlain && zero === null && !marks.dropTrailingZeros) return texts;
  const marked = texts.map((text) => {
    if (zero === null || !/^ *[+-]?0[0.,]*(?:e[+-]0+)? *$/.test(text)) return markOne(text, marks);
    return finish.replaceZero ? zero : overwriteZero(text, zero);
  });
  const growth = marked.map((text, index) => Math.max(0, displayWidth(text) - displayWidth(texts[index])));
  if (finish.preserveWidth === "none" || !growth.some(Boolean)) return marked;
  if (finish.preserveWidth === "individual") {
    return marked.map((text, index) => text.slice(Math.min(growth[index], text.search(/[^ ]|$/))));
  }
  const width = widest(marked);
  return marked.map((text) => justify(text, width, "right"));
}
