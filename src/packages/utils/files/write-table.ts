/** `write.table` and its variants for CSV files. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { type Target, targetArgument, withConnection } from "../../../io/connections/access.ts";
import { type OutputColumn, type Style, writeRows } from "../../../io/delimited/table-writer.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { isTwoDimensional } from "../../../tables/columns.ts";
import { textOf } from "../../../tables/factors.ts";
import { rowLabels, rowNamesOf } from "../../../tables/row-names.ts";
import {
  type AtomicVector,
  characterVector,
  dimnamesOf,
  dimOf,
  isAtomic,
  isDataFrame,
  isFactor,
  isList,
  isObject,
  namesOf,
  rowCountOf,
  type Value,
} from "../../../values/index.ts";

type Labels = readonly (string | null)[];

interface TableColumn {
  readonly name: string | null;
  readonly vector: AtomicVector;
  readonly offset: number;
  /** Whether it was text or a factor to begin with: dates are written as text, but not quoted. */
  readonly isText: boolean;
}

interface Table {
  readonly columns: readonly TableColumn[];
  readonly rowCount: number;
  rowNames(): Labels;
}

function atomic(column: Value, call: Invocation): AtomicVector {
  if (isObject(column)) return textOf(column, call);
  if (isAtomic(column)) return column;
  if (isList(column) && column.data.every((item) => isAtomic(item) && item.length === 1))
    return textOf(column, call);
  return call.fail(`unimplemented type '${column.type}' in 'EncodeElement'\n`);
}

function isText(column: Value): boolean {
  return column.type === "character" || isFactor(column);
}

function matrixTable(matrix: Value, textColumns: readonly boolean[] | null, call: Invocation): Table {
  const [rowCount, width] = dimOf(matrix) ?? [];
  const vector = isAtomic(matrix) && !isFactor(matrix) ? matrix : atomic(matrix, call);
  const columns = Array.from({ length: width }, (_, column) => ({
    name: dimnamesOf(matrix, 1)?.[column] ?? `V${column + 1}`,
    vector,
    offset: column * rowCount,
    isText: textColumns?.[column] ?? isText(matrix),
  }));
  return {
    columns,
    rowCount,
    rowNames: () => dimnamesOf(matrix, 0) ?? Array.from({ length: rowCount }, (_, row) => `${row + 1}`),
  };
}

function tableOf(x: Value, call: Invocation): Table {
  if (!isDataFrame(x))
    return dimOf(x)?.length === 2
      ? matrixTable(x, null, call)
      : tableOf(call.invoke("data.frame", [x]), call);
  const widthOf = (column: Value) => (isDataFrame(column) ? column.length : (dimOf(column)?.[1] ?? 1));
  if (x.data.some((column) => isTwoDimensional(column) && (widthOf(column) > 1 || isDataFrame(column)))) {
    // GNU R formats such a frame as a whole, with fewer digits.
    const textColumns = x.data.flatMap((column) =>
      isDataFrame(column) ? column.data.map(isText) : Array(widthOf(column)).fill(isText(column)),
    );
    return matrixTable(call.invoke("as.matrix", [x]), textColumns, call);
  }
  const columns = x.data.map((column, index) => ({
    name: namesOf(x)?.[index] ?? null,
    vector: atomic(column, call),
    offset: 0,
    isText: isText(column),
  }));
  return { columns, rowCount: rowCountOf(x), rowNames: () => rowLabels(rowNamesOf(x)) };
}

interface Request {
  readonly x: Value;
  readonly file: Target;
  readonly append: boolean;
  readonly quote: AtomicVector;
  readonly "row.names": Value;
  /** NA asks for an empty name above the row names. */
  readonly "col.names": Value | null;
  readonly fileEncoding: string;
}

function chosenLabels(
  choice: Value,
  name: string,
  count: number,
  own: () => Labels,
  call: Invocation,
): Labels | null {
  if (choice.type === "logical" && choice.length === 1) return choice.data[0] === 0 ? null : own();
  const labels = textOf(choice, call).data;
  return labels.length === count ? labels : call.fail(`invalid '${name}' specification`);
}

function headerOf(
  { columns }: Table,
  choice: Value | null,
  hasRowNames: boolean,
  call: Invocation,
): Labels | null {
  const own = () => columns.map(({ name }) => name);
  if (choice === null) return hasRowNames ? ["", ...own()] : own();
  if (choice.type !== "logical" || choice.at(0) !== null)
    return chosenLabels(choice, "col.names", columns.length, own, call);
  return hasRowNames ? ["", ...own()] : call.fail("'col.names = NA' makes no sense when 'row.names = FALSE'");
}

function write(request: Request, layout: Omit<Style, "scipen">, call: Invocation): void {
  const { file, append, quote } = request;
  const style = { ...layout, scipen: asDoubles(call.option("scipen"), call)[0] || 0 };
  const table = tableOf(request.x, call);
  const { columns, rowCount } = table;
  const listed = quote.type === "logical" ? null : asDoubles(quote, call);
  if (listed?.some((column) => !(column >= 0 && column <= columns.length)))
    call.fail("invalid numbers in 'quote'");
  const quotes = listed !== null || quote.at(0) === true;
  const rowNames = chosenLabels(request["row.names"], "row.names", rowCount, table.rowNames, call);
  const header = headerOf(table, request["col.names"], rowNames !== null, call);
  const labelColumn = (labels: Labels) => ({
    vector: characterVector(labels.slice()),
    offset: 0,
    isQuoted: quotes,
  });
  const body = columns.map(
    ({ vector, offset, isText }, index): OutputColumn => ({
      vector,
      offset,
      isQuoted: listed?.includes(index + 1) ?? (quotes && isText),
    }),
  );
  if (rowNames !== null) body.unshift(labelColumn(rowNames));
  if (append && header !== null) call.warn("appending column names to file");
  const access = {
    mode: append ? "a" : "w",
    encoding: request.fileEncoding,
    blame: 'file(file, ifelse(append, "a", "w"))',
  };
  withConnection(file, access, call, (connection) => {
    if (header !== null)
      writeRows(
        (header.length > 0 ? header : [""]).map((name) => labelColumn([name ?? "NA"])),
        1,
        style,
        connection,
      );
    writeRows(body, rowCount, style, connection);
  });
}

const shared = {
  x: arg.any,
  file: targetArgument,
  quote: arg.numeric,
  eol: arg.string,
  na: arg.string,
  "row.names": arg.any,
  fileEncoding: arg.string,
};

export const writeTable = builtin(
  `write.table(x, file = "", append = FALSE, quote = TRUE, sep = " ", eol = "\\n", na = "NA", dec = ".",
    row.names = TRUE, col.names = TRUE, qmethod = c("escape", "double"), fileEncoding = "")`,
  {
    help: "Write a data frame or matrix as delimited text.",
    args: {
      ...shared,
      append: arg.flag,
      sep: arg.string,
      dec: arg.string,
      "col.names": arg.any,
      qmethod: arg.choice("escape", "double"),
    },
    run(args, call) {
      const escapedQuote = args.qmethod === "escape" ? '\\"' : '""';
      write(
        args,
        { separator: args.sep, lineEnding: args.eol, missing: args.na, decimal: args.dec, escapedQuote },
        call,
      );
    },
  },
);

const FIXED_IN_CSV = ["append", "col.names", "sep", "dec", "qmethod"] as const;
const fixed = arg.optional(arg.any);

function csvWriter(name: string, separator: string, decimal: string) {
  const formals =
    'x, file = "", append, quote = TRUE, sep, eol = "\\n", na = "NA", dec, row.names = TRUE, col.names, qmethod';
  return builtin(`${name}(${formals}, fileEncoding = "")`, {
    help: "Write a data frame or matrix as a CSV file.",
    args: { ...shared, append: fixed, "col.names": fixed, sep: fixed, dec: fixed, qmethod: fixed },
    run(args, call) {
      for (const setting of FIXED_IN_CSV)
        if (args[setting] !== undefined) call.warn(`attempt to set '${setting}' ignored`);
      const style = { separator, lineEnding: args.eol, missing: args.na, decimal, escapedQuote: '""' };
      write({ ...args, append: false, "col.names": null }, style, call);
    },
  });
}

export const csvWriters = [csvWriter("write.csv", ",", "."), csvWriter("write.csv2", ";", ",")];
