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
const WITH_UNIT = /^-?[$€£¥]\s?-?[\d.,]+$|^-?[\d.,]+\s?[%$€£]$/;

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

export function totalRow(first: Column): Suspicion | undefined {
  const { fields, indices } = first;
  const label = indices.length > 2 ? fields.at(indices[indices.length - 1]) : "";
  if (!/^(?:grand )?totals?:?$/i.test(label)) return undefined;
  return {
    cause: `line ${fields.lineNumberOfField(indices[indices.length - 1])} holds totals`,
    arguments: { nrows: `${indices.length - 1}` },
  };
}

/** The first row that is not a number, if the column holds numbers but for a few words and odd notations. */
function firstOddRow(column: Column): number | undefined {
  const isOddNumber = (text: string) => [THOUSANDS, OTHER_DECIMAL, WITH_UNIT].some((form) => form.test(text));
  const mostWords = Math.max(1, column.indices.length / 100);
  let [first, numbers, words] = [-1, 0, 0];
  for (const row of column.indices.keys()) {
    const text = column.string(row)?.trim() ?? "";
    if (text === "") continue;
    const isNumber = column.numberIn(text) !== undefined;
    if (!isNumber && first < 0) first = row;
    if (isNumber || isOddNumber(text)) numbers++;
    else if (!MISSING_CODE.test(text) && ++words > Math.min(mostWords, numbers + 2)) return undefined;
  }
  return first >= 0 && numbers > words ? first : undefined;
}

/** Why a column that is nearly all numbers has become text. */
export function spoiltNumbers(column: Column, name: string): Suspicion | undefined {
  const row = firstOddRow(column);
  if (row === undefined) return undefined;
  const text = column.string(row)?.trim() ?? "";
  const cause = `column ${name} is text because of ${quoteString(text)} on line ${column.fields.lineNumberOfField(column.indices[row])}`;
  const converted = (code: string) => {
    const pointed = column.notation.decimal === "," ? `sub(",", ".", ${code})` : code;
    return { cause, step: ` |> transform(${name} = as.numeric(${pointed}))` };
  };
  const thousands = THOUSANDS.exec(text)?.[1];
  if (thousands !== undefined) return converted(`gsub("[${thousands}]", "", ${name})`);
  if (OTHER_DECIMAL.test(text)) return { cause, arguments: { dec: text.includes(",") ? '","' : '"."' } };
  if (WITH_UNIT.test(text)) return converted(`gsub("[^0-9${column.notation.decimal}-]", "", ${name})`);
  if (/[\u2212\u2013]\d/.test(text)) return converted(`sub("[\\u2212\\u2013]", "-", ${name})`);
  if (row === 0 && !MISSING_CODE.test(text) && !/\p{Nd}/u.test(text)) {
    return {
      cause: `${cause}, which looks like a row of units`,
      step: "[-1, ] |> type.convert(as.is = TRUE)",
    };
  }
  if (/\p{Nd}/u.test(text))
    return {
      cause: `${cause}, which needs mending in the file`,
      arguments: { colClasses: `c(${name} = "numeric")` },
    };
  return { cause, arguments: { "na.strings": `c("NA", ${quoteString(text)})` } };
}
