/**
 * Recognises a table that was saved with another separator, or under a title. It steps in only where GNU R
 * fails or returns one unsplit column, and never changes a setting that the caller gave.
 */
import { parseNumber } from "../../text/number-parse.ts";
import { type Dialect, skipLines, splitFields } from "./fields.ts";

export interface Reading {
  readonly dialect: Dialect;
  readonly decimal: string;
  /** Undefined if it depends on whether the first line is one field short. */
  readonly hasHeader: boolean | undefined;
  readonly fills: boolean;
  /** Which settings the caller left to their defaults. */
  readonly free: { readonly separator: boolean; readonly decimal: boolean; readonly skip: boolean };
}

export interface Layout {
  readonly separator: string;
  readonly decimal: string;
  /** How many lines come before the table. */
  readonly skip: number;
}

/** GNU R counts the columns on this many lines. */
export const LINES_FOR_WIDTH = 5;
const SAMPLE_LINES = 40;
/** The comma is last because it is also a decimal mark. */
const SEPARATORS = [";", "\t", "|", ","];

interface SampleLine {
  readonly cells: string[];
  /** How many lines come before it, and whether the last of them is blank. */
  readonly index: number;
  readonly followsBlank: boolean;
}

function sample(text: string, start: number, dialect: Dialect): SampleLine[] {
  const fields = splitFields(text, start, { ...dialect, stripsWhite: true }, { lines: SAMPLE_LINES });
  const lines = Array.from({ length: fields.lineCount }, (_, line) => ({
    cells: fields.line(line),
    index: text.slice(start, fields.lineOffsets[line]).split(/\r\n?|\n/).length - 1,
    followsBlank: line > 0 && fields.widthOf(line - 1) === 0,
  }));
  return lines.filter(({ cells }) => cells.length > 0);
}

function isNumber(cell: string): boolean {
  return parseNumber(cell.replace(",", ".")) !== undefined;
}

/** Whether GNU R makes a table of several columns out of these lines. */
function readsAsTable(lines: readonly SampleLine[], { hasHeader, fills }: Reading): boolean {
  const widths = lines.map(({ cells }) => cells.length);
  const width = Math.max(...widths.slice(0, LINES_FOR_WIDTH));
  const shortfall = hasHeader === false ? 0 : width - widths[0];
  if (shortfall > 1 || (shortfall === 1 && lines[1].followsBlank)) return false;
  return width - shortfall > 1 && (fills || widths.slice(shortfall).every((each) => each % width === 0));
}

/** The lines from the one where a table of even width begins, if what is above it can only be a title. */
function tableWithin(lines: readonly SampleLine[]): readonly SampleLine[] | undefined {
  const widths = lines.map(({ cells }) => cells.length).sort((left, right) => left - right);
  const width = widths[Math.floor(0.75 * (widths.length - 1) + 0.5)];
  const first = lines.findIndex(({ cells }) => cells.length === width);
  const table = lines.slice(first);
  if (width < 2 || table.length < 2 || table.some(({ cells }) => cells.length > width)) return undefined;
  if (table.filter(({ cells }) => cells.length === width).length < 0.75 * table.length) return undefined;
  if (first === 0) return table;
  const beginsWithNames = !table[0].cells.some(isNumber) && table.some(({ cells }) => cells.some(isNumber));
  const isTitle = lines.slice(0, first).every(({ cells }) => !cells.every(isNumber));
  return isTitle && (table[0].followsBlank || beginsWithNames) ? table : undefined;
}

/** "1,200" alone could be either a decimal or a thousand, and so settles nothing. */
function decimalMarkOf(table: readonly SampleLine[], separator: string, usual: string): string {
  const cells = table.flatMap((line) => line.cells);
  const uses = (mark: string) => cells.some((cell) => /^[+-]?\d+(\D)(?!\d{3}$)\d+$/.exec(cell)?.[1] === mark);
  if (separator === ",") return ".";
  return uses(",") === uses(".") ? usual : uses(",") ? "," : ".";
}

/** How the text from `start` should be read, if not as the caller said. */
export function recogniseLayout(text: string, start: number, reading: Reading): Layout | undefined {
  const { dialect, decimal, free } = reading;
  // Excel writes and obeys a first line such as "sep=;".
  const declared = free.skip
    ? /^"?sep=(.)"?\s*$/.exec(text.slice(start, skipLines(text, start, 1)))?.[1]
    : undefined;
  const skipped = declared === undefined ? 0 : 1;
  const from = skipLines(text, start, skipped);
  const asGiven = sample(text, from, dialect);
  if (asGiven.length === 0 || (declared === undefined && readsAsTable(asGiven, reading))) return undefined;
  const others = free.separator
    ? declared
      ? [declared]
      : SEPARATORS.filter((each) => free.decimal || each !== decimal)
    : [];
  for (const separator of [...others, dialect.separator]) {
    const lines = sample(text, from, { ...dialect, separator });
    const table = declared === undefined ? tableWithin(lines) : lines;
    if (table === undefined || (table[0] !== lines[0] && !free.skip)) continue;
    const skip = skipped + (table[0] === lines[0] ? 0 : table[0].index);
    if (skip === 0 && separator === dialect.separator) return undefined;
    const mayChangeMark = free.decimal && separator !== dialect.separator;
    return { separator, skip, decimal: mayChangeMark ? decimalMarkOf(table, separator, decimal) : decimal };
  }
  return undefined;
}
