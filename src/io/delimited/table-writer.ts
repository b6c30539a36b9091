/** Writes columns as delimited text. */
import type { Output } from "../../runtime/interpreter.ts";
import { numberToString } from "../../text/number-format.ts";
import { type AtomicVector, NA_INTEGER } from "../../values/index.ts";

export interface Style {
  readonly separator: string;
  readonly lineEnding: string;
  readonly missing: string;
  readonly decimal: string;
  /** What a quote inside a quoted string becomes. */
  readonly escapedQuote: string;
  readonly scipen: number;
}

/** Gives a column's text for each row. */
export type CellWriter = (row: number) => string;

const ROWS_PER_WRITE = 512;

export function quoteCell(text: string, { escapedQuote }: Style): string {
  return `"${text.includes('"') ? text.replaceAll('"', escapedQuote) : text}"`;
}

/** For the column whose first element is at `offset` in the vector. */
export function cellWriter(
  vector: AtomicVector,
  offset: number,
  isQuoted: boolean,
  style: Style,
): CellWriter {
  const { missing, decimal, scipen } = style;
  const number = (value: number) =>
    decimal === "."
      ? numberToString(value, 15, scipen)
      : numberToString(value, 15, scipen).replace(".", decimal);
  if (vector.type === "character") {
    const { data } = vector;
    return (row) => {
      const text = data[offset + row];
      return text === null ? missing : isQuoted ? quoteCell(text, style) : text;
    };
  }
  const { data } = vector;
  switch (vector.type) {
    case "double":
      return (row) => (Number.isNaN(data[offset + row]) ? missing : number(data[offset + row]));
    case "integer":
      return (row) => (data[offset + row] === NA_INTEGER ? missing : String(data[offset + row]));
    case "logical":
      return (row) => (data[offset + row] === NA_INTEGER ? missing : data[offset + row] ? "TRUE" : "FALSE");
    case "raw":
      return (row) => data[offset + row].toString(16).padStart(2, "0");
    case "complex":
      return (row) => {
        const value = vector.at(offset + row);
        return value === null
          ? missing
          : `${number(value.real)}${value.imaginary < 0 ? "" : "+"}${number(value.imaginary)}i`;
      };
  }
}

export function writeRows(
  columns: readonly CellWriter[],
  rowCount: number,
  style: Style,
  output: Output,
): void {
  const { separator, lineEnding } = style;
  for (let first = 0; first < rowCount; first += ROWS_PER_WRITE) {
    let text = "";
    for (let row = first; row < Math.min(first + ROWS_PER_WRITE, rowCount); row++) {
      for (let column = 0; column < columns.length; column++)
        text += column === 0 ? columns[0](row) : separator + columns[column](row);
      text += lineEnding;
    }
    output.write(text);
  }
}
