/** Reads delimited text into columns, mending what `read.table` mends. */
import { arg, builtin, type Invocation, type ReadBy } from "../../builtin/index.ts";
import { targetArgument } from "../../io/connections/access.ts";
import { Column } from "../../io/delimited/conversion.ts";
import { type Dialect, type Fields, skipLines, splitFields } from "../../io/delimited/fields.ts";
import { characterArgument, missingArgument, withText } from "../../io/delimited/input.ts";
import { recogniseLayout } from "../../io/delimited/layout.ts";
import { Records } from "../../io/delimited/records.ts";
import {
  paddedTitle,
  type Suspicion,
  spoiltNumbers,
  totalRow,
  trailingSeparator,
} from "../../io/delimited/suspicions.ts";
import { checkQuotes, dropEmptyRows } from "../../io/delimited/table-reader.ts";
import { quoteString } from "../../text/escape.ts";
import {
  box,
  characterVector,
  fieldOf,
  inherits,
  integerVector,
  isList,
  listVector,
  NULL,
  namedList,
  type Value,
} from "../../values/index.ts";
import { collect, localeArgument } from "./collectors.ts";

const readers = {
  file: arg.nullable(targetArgument),
  text: arg.nullable(arg.character),
  delim: characterArgument,
  quote: arg.string,
  escape_double: arg.flag,
  comment: characterArgument,
  trim_ws: arg.flag,
  skip: arg.number,
  n_max: arg.number,
  guess_max: arg.number,
  header: arg.flag,
  skip_empty_rows: arg.flag,
  na: missingArgument,
  locale: localeArgument,
  free: arg.character,
  plan: arg.function,
};
type Settings = ReadBy<typeof readers>;

/** The settings that the text calls for, where the caller left them open. */
function mended(text: string, start: number, given: Settings, notes: Suspicion[]): Settings {
  const isFree = (name: string) => given.free.data.includes(name);
  const layout = recogniseLayout(text, skipLines(text, start, given.skip), {
    dialect: dialectOf(given),
    decimal: given.locale.decimal,
    hasHeader: given.header,
    fills: true,
    free: { separator: isFree("delim"), decimal: isFree("locale"), skip: isFree("skip") },
  });
  if (layout === undefined) return given;
  const { separator, decimal, skip } = layout;
  if (skip > 0) notes.push({ cause: `the table begins on line ${skip + 1}`, arguments: { skip: `${skip}` } });
  if (separator !== given.delim) {
    const delim = quoteString(separator);
    notes.push({ cause: `fields are separated by ${delim}`, arguments: { delim } });
  }
  const isOtherMark = decimal !== given.locale.decimal;
  if (isOtherMark)
    notes.push({
      cause: `the decimal mark is "${decimal}"`,
      arguments: { locale: `locale(decimal_mark = "${decimal}")` },
    });
  const locale = isOtherMark ? { ...given.locale, decimal, grouping: given.locale.decimal } : given.locale;
  return { ...given, delim: separator, skip: given.skip + skip, locale };
}

function dialectOf({ delim, quote, escape_double, comment, trim_ws }: Settings): Dialect {
  return {
    separator: delim,
    quotes: quote,
    comment,
    stripsWhite: trim_ws,
    quotesOnlyOpen: true,
    keepsDoubledQuotes: !escape_double,
  };
}

/** One record for each line from `first`. */
function recordsOf(fields: Fields, first: number, { n_max, skip_empty_rows }: Settings): Records {
  const records = new Records();
  for (let line = first; line < fields.lineCount && records.count < n_max; line++) {
    const [start, size] = [fields.lineFields[line], fields.widthOf(line)];
    if (!skip_empty_rows || size > 1 || (size === 1 && fields.at(start).trim() !== ""))
      records.add(start, size);
  }
  return records;
}

/** The rows with too few or too many fields. The last column of a long row takes the rest, so nothing is lost. */
function raggedRows(fields: Fields, records: Records, last: Int32Array, width: number, delim: string): Value {
  const rows = [...records.sizes.keys()].filter(
    (row) => records.sizes[row] !== width && records.sizes[row] > 0,
  );
  for (const row of rows.filter((row) => records.sizes[row] > width)) {
    const rest = Array.from({ length: records.sizes[row] - width + 1 }, (_, at) => fields.at(last[row] + at));
    last[row] = fields.count;
    fields.addRebuilt(rest.join(delim || " "));
  }
  return namedList({
    rows: integerVector(rows.map((row) => row + 1)),
    sizes: integerVector(rows.map((row) => records.sizes[row])),
  });
}

/** A note is no condition, so it changes nothing that a script can see. */
function writeNote(file: unknown, notes: readonly Suspicion[], call: Invocation): void {
  if (notes.length === 0) return;
  const place = typeof file === "string" ? `in ${quoteString(file, "'")}, ` : "";
  const cures = notes
    .flatMap((note) => Object.entries(note.arguments ?? {}))
    .filter(([name]) => ["skip", "delim", "locale"].includes(name));
  const advice =
    cures.length > 0 ? ` Use read_delim() with ${cures.map((cure) => cure.join(" = ")).join(", ")}.` : "";
  call.interpreter.host.terminal.writeError(
    `Note: ${place}${notes.map(({ cause }) => cause).join("; ")}.${advice}\n`,
  );
}

function isText(outcome: Value): boolean {
  return isList(outcome) && fieldOf(outcome, "values")?.type === "character";
}

/** The first sign that some columns, under the header `top`, were not read as their author meant. */
function suspicionOf(
  top: readonly string[],
  columns: readonly Column[],
  isGuessedText: (index: number) => boolean,
) {
  return (
    trailingSeparator(top, columns[columns.length - 1], false) ??
    totalRow(columns[0]) ??
    columns.map((column, index) => isGuessedText(index) && spoiltNumbers(column, top[index])).find(Boolean)
  );
}

function readColumns(text: string, start: number, given: Settings, call: Invocation): Value {
  const notes: Suspicion[] = [];
  const settings = mended(text, start, given, notes);
  const { locale, header, delim } = settings;
  const limits = { lines: settings.n_max + 1 };
  const fields = checkQuotes(
    splitFields(text, skipLines(text, start, settings.skip), dialectOf(settings), limits),
  );
  let first = 0;
  while (first < fields.lineCount && fields.line(first).join(",").trim() === "") first++;
  const top = first < fields.lineCount ? fields.line(first) : [];
  const records = recordsOf(fields, first + Number(header), settings);
  const title = header ? paddedTitle(top, fields, records) : undefined;
  if (title === undefined && top.length > 1 && settings.skip_empty_rows)
    dropEmptyRows(fields, records, notes);
  const collectors = arg.list.read(
    call.invoke(settings.plan, [characterVector([...top])]),
    "plan",
    call,
  ).data;
  const notation = { decimal: locale.decimal, missing: settings.na };
  const columns = top.map((_, index) => new Column(fields, records.column(index), notation));
  const last = columns.at(-1);
  const ragged = last ? raggedRows(fields, records, last.indices, top.length, delim) : NULL;
  const collected = columns.map((column, index) =>
    collect(column, collectors[index], locale, settings.guess_max),
  );
  const isGuessedText = (index: number) =>
    inherits(collectors[index], "collector_guess") && isText(collected[index]);
  const suspicion = header && last && (title ?? suspicionOf(top, columns, isGuessedText));
  writeNote(given.file, suspicion ? [...notes, suspicion] : notes, call);
  return namedList({ columns: listVector(collected), ragged, delim: box(delim) });
}

export const readDelimited = builtin(`.readDelimited(${Object.keys(readers).join(", ")})`, {
  help: "Read delimited text. `plan` gets the fields of the first line, and gives a collector for each.",
  args: readers,
  run(settings, call) {
    const { file, text, locale } = settings;
    const fileEncoding = locale.encoding === "UTF-8" ? "" : locale.encoding;
    return withText(
      { file, text, fileEncoding, encoding: "", allowEscapes: false, skipNul: false },
      "rt",
      call,
      (input) => {
        const columns = readColumns(input.text, input.offset, settings, call);
        input.offset = input.text.length;
        return columns;
      },
    );
  },
});
