/** Signs that a table, though read as GNU R reads it, is not what its author meant. */
import { quoteString } from "../../text/escape.ts";
import type { Column } from "./conversion.ts";
import type { Fields } from "./fields.ts";
import type { Records } from "./records.ts";

/** A cause, and the arguments or the further step that would mend it. */
export interface Suspicion {
  readonly cause: string;
  readonly arguments?: Readonly<Record<string, string>>;
  readonly step?: string;
}

const MISSING_CODE = /^(?:#[A-Z/0]+[!?]?|n\/?a|null|none|missing|[-?.–—*]+)$/i;
const THOUSANDS = /^[+-]?\d{1,3}([,' .\u00a0\u202f])\d{3}(?:\1\d{3})*(?:[.,]\d+)?$/;
const OTHER_DECIMAL = /^[+-]?\d+([.,])\d+$/;
const WITH_UNIT = /^[-(]?[$€£¥]\s?-?[\d.,]+\)?$|^-?[\d.,]+\s?[%$€£]$|^\([\d.,]+\)$/;

export function isEmptyRecord(fields: Fields, records: Records, row: number): boolean {
  const first = records.firsts[row];
  for (let column = 0; column < records.sizes[row]; column++)
    if (fields.at(first + column).trim() !== "") return false;
  return true;
}

/** A spreadsheet pads a title with separators, which makes it look like a header of one name. */
export function paddedTitle(
  header: readonly string[],
  fields: Fields,
  records: Records,
): Suspicion | undefined {
  if (header.length < 2 || header[0] === "" || header.slice(1).some((name) => name !== "")) return undefined;
  const isFull = (first: number) => header.every((_, column) => fields.at(first + column) !== "");
  const row = records.firsts.findIndex(
    (first, index) => records.sizes[index] === header.length && isFull(first),
  );
  if (row < 0) return undefined;
  const line = fields.lineNumberOfField(records.firsts[row]);
  return {
    cause: `the first line looks like a title, and line ${line} like the column names`,
    arguments: { skip: `${line - 1}` },
  };
}

export function trailingSeparator(
  header: readonly string[],
  last: Column,
  hasRowNames: boolean,
): Suspicion | undefined {
  if (last.indices.length === 0 || last.indices.some((index) => last.fields.at(index) !== ""))
    return undefined;
  const cause = `the lines end with a separator (see line ${last.fields.lineNumberAt(last.fields.lineOffsets[0])})`;
  if (hasRowNames)
    return {
      cause: `${cause} but the header does not, so the names have shifted`,
      arguments: { "row.names": "NULL" },
    };
  return header.at(-1) === ""
    ? { cause: `${cause}, which adds an empty column`, step: `[-${header.length}]` }
    : undefined;
}

/** Why a column that is nearly all numbers has become text. */
export function spoiltNumbers(column: Column, name: string): Suspicion | undefined {
  const isOdd = (text: string) =>
    [MISSING_CODE, THOUSANDS, OTHER_DECIMAL, WITH_UNIT].some((form) => form.test(text));
  const oddRows: number[] = [];
  let numbers = 0;
  for (const row of column.indices.keys()) {
    const text = column.string(row)?.trim() ?? "";
    if (text === "") continue;
    if (column.numberIn(text) !== undefined) numbers++;
    else if (row === 0 || isOdd(text)) oddRows.push(row);
    else return undefined;
  }
  if (oddRows.length === 0) return undefined;
  const text = column.string(oddRows[0])?.trim() ?? "";
  const line = column.fields.lineNumberOfField(column.indices[oddRows[0]]);
  const cause = `column ${name} is text because of ${quoteString(text)} on line ${line}`;
  const cleaned = (pattern: string) => ({
    cause,
    step: ` |> transform(${name} = as.numeric(gsub("${pattern}", "", ${name})))`,
  });
  if (MISSING_CODE.test(text))
    return numbers > 0 ? { cause, arguments: { "na.strings": `c("NA", ${quoteString(text)})` } } : undefined;
  const thousands = THOUSANDS.exec(text)?.[1];
  if (thousands !== undefined) return cleaned(`[${thousands}]`);
  if (OTHER_DECIMAL.test(text)) return { cause, arguments: { dec: text.includes(",") ? '","' : '"."' } };
  if (WITH_UNIT.test(text)) return cleaned("[^0-9.-]");
  return numbers > 1
    ? { cause: `${cause}, which looks like a row of units`, step: "[-1, ] |> type.convert(as.is = TRUE)" }
    : undefined;
}
