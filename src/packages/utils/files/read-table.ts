/** `read.table` and its variants for CSV and tab-separated files. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { targetArgument } from "../../../io/connections/access.ts";
import { ByteConnection } from "../../../io/connections/byte-connection.ts";
import type { Connection } from "../../../io/connections/connection.ts";
import { numeralsArgument } from "../../../io/delimited/conversion.ts";
import { skipLines, splitFields } from "../../../io/delimited/fields.ts";
import {
  characterArgument,
  inputArguments,
  missingArgument,
  quotesArgument,
  withText,
} from "../../../io/delimited/input.ts";
import type { Suspicion } from "../../../io/delimited/suspicions.ts";
import { readTextTable } from "../../../io/delimited/table-reader.ts";
import { deparse } from "../../../syntax/deparse.ts";
import { quoteString } from "../../../text/escape.ts";
import { box, Call, integerVector, NULL, symbol } from "../../../values/index.ts";
import { frameOf } from "./table-frame.ts";

/** The call as the user wrote it, with the arguments and steps that mend it. */
function mendedCall(name: string, file: unknown, mends: readonly Suspicion[], call: Invocation): string {
  const written =
    call.expression?.calleeName === name
      ? call.expression
      : new Call(symbol(name), [typeof file === "string" ? box(file) : symbol("file")]);
  const added = new Map(mends.flatMap((mend) => Object.entries(mend.arguments ?? {})));
  const kept = written.args.flatMap((argument, index) => {
    const tag = written.names?.[index];
    const code = deparse(argument, { cutoff: 200, maxLines: 1 });
    return tag && added.has(tag) ? [] : [tag ? `${tag} = ${code}` : code];
  });
  const args = [...kept, ...[...added].map(([tag, code]) => `${tag} = ${code}`)];
  return `${name}(${args.join(", ")})${mends.map(({ step }) => step ?? "").join("")}`;
}

/** A note is no condition, so it changes nothing that a script can see. */
function writeNote(
  name: string,
  file: unknown,
  repairs: Suspicion[],
  suspicion: Suspicion | undefined,
  call: Invocation,
): void {
  const mends = suspicion ? [...repairs, suspicion] : repairs;
  if (mends.length === 0) return;
  const place = typeof file === "string" ? `in ${quoteString(file, "'")}, ` : "";
  const advice = suspicion ? "To mend this, try" : "To read it in GNU R too, use";
  const causes = mends.map(({ cause }) => cause).join("; ");
  call.interpreter.host.terminal.writeError(
    `Note: ${place}${causes}. ${advice} ${mendedCall(name, file, mends, call)}\n`,
  );
}

const UTF16: Suspicion = { cause: "the text is UTF-16", arguments: { fileEncoding: '"UTF-16"' } };

function isUndeclaredUtf16(connection: Connection): boolean {
  return connection instanceof ByteConnection && connection.encoding === "" && connection.unread()[0] >= 0xfe;
}

const LATER_FORMALS = `numerals = c("allow.loss", "warn.loss", "no.loss"), row.names, col.names, as.is = !stringsAsFactors,
  tryLogical = TRUE, na.strings = "NA", colClasses = NA, nrows = -1, skip = 0, check.names = TRUE`;
const LAST_FORMALS = `allowEscapes = FALSE, flush = FALSE, stringsAsFactors = FALSE, fileEncoding = "", encoding = "unknown",
  text, skipNul = FALSE`;
const WHITE_SPACE_FORMALS = "strip.white = FALSE, blank.lines.skip = TRUE";

const tableArguments = {
  file: arg.optional(targetArgument),
  header: arg.optional(arg.flag),
  sep: arg.optional(characterArgument),
  quote: quotesArgument,
  dec: arg.optional(characterArgument),
  numerals: arg.optional(numeralsArgument),
  "row.names": arg.optional(arg.any),
  "col.names": arg.optional(arg.character),
  "as.is": arg.optional(arg.vector),
  tryLogical: arg.flag,
  "na.strings": missingArgument,
  colClasses: arg.character,
  nrows: arg.number,
  skip: arg.optional(arg.number),
  "check.names": arg.flag,
  fill: arg.optional(arg.flag),
  "strip.white": arg.flag,
  "blank.lines.skip": arg.flag,
  "comment.char": characterArgument,
  flush: arg.flag,
  stringsAsFactors: arg.flag,
  ...inputArguments,
};

function tableReader(name: string, separator: string, decimal: string) {
  const isPlain = separator === "";
  const formals = isPlain
    ? `header = FALSE, sep = "", quote = "\\"'", dec = ".", ${LATER_FORMALS}, fill = !blank.lines.skip, ${WHITE_SPACE_FORMALS}, comment.char = "#"`
    : `header = TRUE, sep = ${quoteString(separator)}, quote = "\\"", dec = "${decimal}", fill = TRUE, comment.char = "", ${LATER_FORMALS}, ${WHITE_SPACE_FORMALS}`;
  return builtin(`${name}(file, ${formals}, ${LAST_FORMALS})`, {
    help: "Read a table of delimited text into a data frame.",
    args: tableArguments,
    run(args, call) {
      const { file, sep, dec, skip } = args;
      if (file === undefined && args.text === undefined)
        call.fail('argument "file" is missing, with no default');
      const settings = {
        dialect: {
          separator: sep ?? separator,
          quotes: args.quote,
          comment: args["comment.char"],
          stripsWhite: args["strip.white"],
        },
        free: { separator: sep === undefined, decimal: dec === undefined, skip: skip === undefined },
        decimal: dec ?? decimal,
        hasHeader: args.header ?? (isPlain ? undefined : true),
        fills: args.fill ?? (!isPlain || !args["blank.lines.skip"]),
        skip: skip ?? 0,
        mostRows: args.nrows > 0 ? args.nrows : Infinity,
        names: args["col.names"]?.data.map((label) => label ?? "NA"),
        missing: args["na.strings"],
        flushes: args.flush,
        skipsBlankLines: args["blank.lines.skip"],
      };
      const repairs: Suspicion[] = [];
      const inspect = (connection: Connection) =>
        typeof file === "string" && isUndeclaredUtf16(connection) && repairs.push(UTF16);
      const read = (input: { text: string; offset: number }) => {
        const table = readTextTable(input.text, input.offset, settings, call);
        input.offset = table.end;
        return table;
      };
      const table = withText(args, "rt", call, read, inspect);
      const frame = frameOf(table, args, call);
      writeNote(name, file, [...repairs, ...table.repairs], table.suspicions[0], call);
      return frame;
    },
  });
}

export const tableReaders = [
  tableReader("read.table", "", "."),
  tableReader("read.csv", ",", "."),
  tableReader("read.csv2", ";", ","),
  tableReader("read.delim", "\t", "."),
  tableReader("read.delim2", "\t", ","),
];

const PLAIN_INPUT = { text: undefined, fileEncoding: "", encoding: "", allowEscapes: false, skipNul: false };

export const countFields = builtin(
  'count.fields(file, sep = "", quote = "\\"\'", skip = 0, blank.lines.skip = TRUE, comment.char = "#")',
  {
    help: "How many fields each line has.",
    args: {
      file: targetArgument,
      sep: characterArgument,
      quote: quotesArgument,
      skip: arg.number,
      "blank.lines.skip": arg.flag,
      "comment.char": characterArgument,
    },
    run: (args, call) =>
      withText({ ...PLAIN_INPUT, file: args.file }, "r", call, (input) => {
        const dialect = {
          separator: args.sep,
          quotes: args.quote,
          comment: args["comment.char"],
          stripsWhite: false,
        };
        const fields = splitFields(input.text, skipLines(input.text, input.offset, args.skip), dialect);
        input.offset = fields.end;
        const counts = Array.from({ length: fields.lineCount }, (_, line) => {
          // A line that ends inside quotes has no count of its own.
          const continued = fields
            .line(line)
            .join("")
            .split("\n")
            .slice(1)
            .map(() => null);
          return fields.widthOf(line) === 0 && args["blank.lines.skip"]
            ? []
            : [...continued, fields.widthOf(line)];
        }).flat();
        return counts.length === 0 ? NULL : integerVector(counts);
      }),
  },
);
