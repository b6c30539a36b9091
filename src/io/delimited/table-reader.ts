/** Reads delimited text into named columns of fields, by the rules of R's `read.table`. */
import { quoteString } from "../../text/escape.ts";
import { type Context, RError } from "../../values/index.ts";
import { Column } from "./conversion.ts";
import { type Dialect, type Fields, skipLines, splitFields } from "./fields.ts";
import { LINES_FOR_WIDTH, type Reading, recogniseLayout } from "./layout.ts";
import { groupRecords, type Records } from "./records.ts";
import { isEmptyRecord, paddedTitle, type Suspicion, totalRow, trailingSeparator } from "./suspicions.ts";

export interface TableSettings extends Reading {
  readonly skip: number;
  readonly mostRows: number;
  readonly names: readonly string[] | undefined;
  readonly missing: readonly string[];
  readonly flushes: boolean;
  readonly skipsBlankLines: boolean;
}

export interface TextTable {
  /** One fewer than the columns if the first column holds row names. */
  readonly names: readonly string[];
  readonly columns: readonly Column[];
  readonly rowCount: number;
  /** What was mended, and what was left as GNU R leaves it. */
  readonly repairs: Suspicion[];
  readonly suspicions: Suspicion[];
  /** The offset after the last line read. */
  readonly end: number;
}

/** GNU R would join lines up to the next quote, or drop them, with at most a warning. */
export function checkQuotes(fields: Fields): Fields {
  const offset = fields.strayQuote >= 0 ? fields.strayQuote : fields.unclosedQuote;
  if (offset < 0) return fields;
  const cure = 'If quotes in this file are ordinary characters, use quote = ""';
  throw new RError(
    `the quote (${fields.text[offset]}) on line ${fields.lineNumberAt(offset)} is not closed. ${cure}`,
  );
}

function mendLayout(
  text: string,
  start: number,
  settings: TableSettings,
  repairs: Suspicion[],
): TableSettings {
  const layout = settings.names
    ? undefined
    : recogniseLayout(text, skipLines(text, start, settings.skip), settings);
  if (layout === undefined) return settings;
  const { separator, decimal, skip } = layout;
  if (skip > 0)
    repairs.push({ cause: `the table begins on line ${skip + 1}`, arguments: { skip: `${skip}` } });
  if (separator !== settings.dialect.separator) {
    repairs.push({
      cause: `fields are separated by ${quoteString(separator)}`,
      arguments: { sep: quoteString(separator) },
    });
  }
  if (decimal !== settings.decimal)
    repairs.push({ cause: `the decimal mark is "${decimal}"`, arguments: { dec: `"${decimal}"` } });
  return { ...settings, dialect: { ...settings.dialect, separator }, decimal, skip: settings.skip + skip };
}

interface Heading {
  readonly header: readonly string[] | undefined;
  readonly names: readonly string[];
  readonly width: number;
  readonly end: number;
}

function readHeading(text: string, start: number, settings: TableSettings, context: Context): Heading {
  const dialect: Dialect = { ...settings.dialect, stripsWhite: true };
  const lines = Math.min(LINES_FOR_WIDTH, settings.mostRows + (settings.hasHeader ? 1 : 0));
  const top = checkQuotes(splitFields(text, start, dialect, { lines }));
  const filled = [...Array(top.lineCount).keys()].filter((line) => top.widthOf(line) > 0);
  if (filled.length === 0) {
    if (settings.names === undefined) throw new RError("no lines available in input");
    return { header: undefined, names: settings.names, width: settings.names.length, end: start };
  }
  const first = top.line(filled[0]);
  const named = settings.names?.length ?? first.length;
  const widest = Math.max(named, ...filled.slice(1).map((line) => top.widthOf(line)));
  const hasHeader = settings.hasHeader ?? (settings.names === undefined && widest === named + 1);
  if (hasHeader && named !== first.length) context.warn("header and 'col.names' are of different lengths");
  const names =
    settings.names ?? (hasHeader ? first : Array.from({ length: widest }, (_, column) => `V${column + 1}`));
  if (widest > names.length + (hasHeader ? 1 : 0)) throw new RError("more columns than column names");
  return {
    header: hasHeader ? first : undefined,
    names,
    width: widest,
    end: hasHeader ? top.lineOffsets[filled[0] + 1] : start,
  };
}

/** Spreadsheets write a line of separators for each row that once had something in it. */
export function dropEmptyRows(fields: Fields, records: Records, repairs: Suspicion[]): void {
  const isEmpty = (row: number) => isEmptyRecord(fields, records, row);
  const first = records.firsts.findIndex((_, row) => isEmpty(row));
  if (first < 0) return;
  const cause = `rows with nothing but separators, from line ${fields.lineNumberOfField(records.firsts[first])}, were left out`;
  records.keep((row) => !isEmpty(row));
  const step = ' |> (\\(x) x[rowSums(!is.na(x) & x != "") > 0, ])()';
  repairs.push(
    records.count === first && first > 0 ? { cause, arguments: { nrows: `${first}` } } : { cause, step },
  );
}

export function readTextTable(
  text: string,
  start: number,
  given: TableSettings,
  context: Context,
): TextTable {
  const repairs: Suspicion[] = [];
  const settings = mendLayout(text, start, given, repairs);
  const { header, names, width, end } = readHeading(
    text,
    skipLines(text, start, settings.skip),
    settings,
    context,
  );
  const fields = checkQuotes(splitFields(text, end, settings.dialect, { lines: settings.mostRows }));
  const records = groupRecords(fields, {
    ...settings,
    width,
    spansLines: false,
    mostRecords: settings.mostRows,
  });
  const title = header && paddedTitle(header, fields, records);
  if (title === undefined && width > 1 && settings.skipsBlankLines && settings.dialect.separator !== "")
    dropEmptyRows(fields, records, repairs);
  const columns = Array.from(
    { length: width },
    (_, column) => new Column(fields, records.column(column), settings),
  );
  const overfull = records.overfullLine >= 0 && {
    cause: `line ${fields.lineNumberAt(fields.lineOffsets[records.overfullLine])} has more than ${width} fields, so it makes several rows`,
    arguments: { flush: "TRUE" },
  };
  const suspicions = [
    title,
    overfull,
    header && trailingSeparator(header, columns[width - 1], width > names.length),
    totalRow(columns[0]),
  ];
  return {
    names,
    columns,
    rowCount: records.count,
    repairs,
    suspicions: suspicions.flatMap((each) => each || []),
    end: fields.end,
  };
}
