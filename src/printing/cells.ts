/** The elements of an atomic vector as text, in one format that suits them all. */

import { quoteString } from "../text/escape.ts";
import { formatNumber, NumberExtent, type NumberLayout, withDecimalMark } from "../text/number-format.ts";
import { widest } from "../text/width.ts";
import { type AtomicVector, allocateArray, type ComplexVector, isNA } from "../values/index.ts";
import type { NumberStyle, PrintSettings } from "./settings.ts";

/** Texts without padding, and the width of a column that holds them. */
export interface Cells {
  texts: string[];
  width: number;
}

export function cellsOfTexts(texts: string[], leastWidth = 0): Cells {
  return { texts, width: Math.max(widest(texts), leastWidth) };
}

function collect(start: number, end: number, textAt: (index: number) => string): string[] {
  const texts = allocateArray(end - start, "");
  for (let index = start; index < end; index++) texts[index - start] = textAt(index);
  return texts;
}

export function layoutOf(
  numbers: Float64Array,
  style: NumberStyle,
  start = 0,
  end = numbers.length,
): NumberLayout {
  const extent = new NumberExtent(style.digits);
  for (let index = start; index < end; index++)
    if (Number.isFinite(numbers[index])) extent.include(numbers[index]);
  return extent.layout(style.scipen, style.leastDecimals);
}

function doubleCells(
  data: Float64Array,
  style: NumberStyle,
  missing: string,
  start = 0,
  end = data.length,
): Cells {
  const layout = layoutOf(data, style, start, end);
  const texts = collect(start, end, (index) =>
    isNA(data, index) ? missing : withDecimalMark(formatNumber(data[index], layout), style.decimalMark),
  );
  return cellsOfTexts(texts, layout.width);
}

/** The real parts share one format and the imaginary parts another. */
function complexCells(x: ComplexVector, start: number, end: number, settings: PrintSettings): Cells {
  const numbers = Array.from({ length: end - start }, (_, index) => x.at(start + index));
  const known = numbers.filter((number) => number !== null);
  const reals = doubleCells(
    Float64Array.from(known, (number) => number.real),
    settings,
    "",
  );
  const imaginaries = doubleCells(
    Float64Array.from(known, (number) => Math.abs(number.imaginary)),
    settings,
    "",
  );
  let next = 0;
  const texts = numbers.map((number) => {
    if (number === null) return settings.missing ?? "NA";
    const imaginary = imaginaries.texts[next].padStart(imaginaries.width);
    return `${reals.texts[next++]}${number.imaginary < 0 ? "-" : "+"}${imaginary}i`;
  });
  return cellsOfTexts(texts, known.length > 0 ? reals.width + imaginaries.width + 2 : 0);
}

export function logicalText(value: boolean | null, missing = "NA"): string {
  return value === null ? missing : value ? "TRUE" : "FALSE";
}

export function byteText(byte: number): string {
  return byte.toString(16).padStart(2, "0");
}

/** A name, as it is shown above or beside elements. */
export function labelText(label: string | null): string {
  return label === null ? "<NA>" : quoteString(label, "");
}

function stringText(text: string | null, { quote, missing }: PrintSettings): string {
  if (text === null) return missing ?? (quote ? "NA" : "<NA>");
  return quoteString(text, quote ? '"' : "");
}

/** The elements from `start` up to but not including `end`. */
export function cellsOf(x: AtomicVector, settings: PrintSettings, start = 0, end = x.length): Cells {
  const missing = settings.missing ?? "NA";
  switch (x.type) {
    case "logical":
      return cellsOfTexts(collect(start, end, (index) => logicalText(x.at(index), missing)));
    case "integer":
      return cellsOfTexts(collect(start, end, (index) => String(x.at(index) ?? missing)));
    case "double":
      return doubleCells(x.data, settings, missing, start, end);
    case "complex":
      return complexCells(x, start, end, settings);
    case "character":
      return cellsOfTexts(collect(start, end, (index) => stringText(x.data[index], settings)));
    case "raw":
      return cellsOfTexts(collect(start, end, (index) => byteText(x.data[index])));
  }
}
