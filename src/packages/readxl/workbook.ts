/** Cells out of Excel workbooks, by SheetJS. Which of them make the table is decided in R. */

import { type CellObject, type ParsingOptions, read, SSF, type WorkBook } from "@e965/xlsx";
import { arg, builtin, type Invocation, invalidArgument } from "../../builtin/index.ts";
import {
  Attributes,
  attributesOf,
  characterVector,
  generate,
  integerVector,
  listVector,
  type Value,
} from "../../values/index.ts";

/** The order in which the guess of a column's type rises. */
const KINDS = { blank: 0, logical: 1, date: 2, numeric: 3, text: 4 };

function open(file: Value, options: ParsingOptions, call: Invocation): WorkBook {
  if (file.type !== "raw") return call.fail(invalidArgument("bytes"));
  try {
    return read(file.data.slice(0, file.length), { ...options, type: "array" });
  } catch {
    return call.fail("the file is damaged, or is not an Excel workbook");
  }
}

function kindOf({ t: type, v: value, z: format }: CellObject): number {
  if (value === undefined || type === "e") return KINDS.blank;
  if (type === "b") return KINDS.logical;
  if (type !== "n") return KINDS.text;
  return typeof format === "string" && SSF.is_date(format) ? KINDS.date : KINDS.numeric;
}

function textOf({ t: type, v: value }: CellObject): string {
  return type === "b" ? String(value).toUpperCase() : String(value);
}

export const sheetNames = builtin(".sheetNames(bytes)", {
  help: "The names of a workbook's sheets.",
  args: { bytes: arg.any },
  run: ({ bytes }, call) => characterVector([...(open(bytes, { bookSheets: true }, call).SheetNames ?? [])]),
});

export const sheetCells = builtin(".sheetCells(bytes, sheet)", {
  help: "The place, kind, number and text of each filled cell of one sheet, and the workbook's first year.",
  args: { bytes: arg.any, sheet: arg.count },
  run({ bytes, sheet }, call) {
    const wanted = { sheets: sheet - 1, dense: true, cellNF: true };
    const book = open(bytes, { ...wanted, cellText: false, cellHTML: false, cellFormula: false }, call);
    const rows: CellObject[][] = book.Sheets[book.SheetNames[sheet - 1]]?.["!data"] ?? [];
    const cells = rows
      .flatMap((line, row) => (line ?? []).map((cell, column) => ({ cell, row, column, kind: kindOf(cell) })))
      .filter(({ kind }) => kind !== KINDS.blank);
    const fields = {
      row: integerVector(cells.map(({ row }) => row + 1)),
      column: integerVector(cells.map(({ column }) => column + 1)),
      kind: integerVector(cells.map(({ kind }) => kind)),
      number: generate("double", cells.length, (index) =>
        cells[index].kind === KINDS.text ? null : Number(cells[index].cell.v),
      ),
      text: characterVector(cells.map(({ cell }) => textOf(cell))),
    };
    const origin = attributesOf({ from1904: Boolean(book.Workbook?.WBProps?.date1904) });
    return listVector(
      Object.values(fields),
      Attributes.with(origin, "names", characterVector(Object.keys(fields))),
    );
  },
});
