/** Reading values or records from delimited text. */
import { arg, builtin, type Invocation, type ReadBy } from "../../../builtin/index.ts";
import { targetArgument } from "../../../io/connections/access.ts";
import type { TextReader } from "../../../io/connections/text-reader.ts";
import { Column, type Notation } from "../../../io/delimited/conversion.ts";
import { type Dialect, type Fields, skipLines, splitFields } from "../../../io/delimited/fields.ts";
import {
  characterArgument,
  inputArguments,
  missingArgument,
  quotesArgument,
  withText,
} from "../../../io/delimited/input.ts";
import { groupRecords, type Records } from "../../../io/delimited/records.ts";
import { countOf } from "../../../printing/vector-layout.ts";
import {
  isAtomic,
  isList,
  listVector,
  NULL,
  namesAttribute,
  namesOf,
  type Value,
} from "../../../values/index.ts";

const READERS = {
  file: arg.optional(targetArgument),
  what: arg.any,
  nmax: arg.number,
  n: arg.number,
  sep: characterArgument,
  quote: arg.optional(quotesArgument),
  dec: characterArgument,
  skip: arg.number,
  nlines: arg.number,
  "na.strings": missingArgument,
  flush: arg.flag,
  fill: arg.flag,
  "strip.white": arg.logical,
  quiet: arg.flag,
  "blank.lines.skip": arg.flag,
  "multi.line": arg.flag,
  "comment.char": characterArgument,
  ...inputArguments,
};
type ScanArguments = ReadBy<typeof READERS>;

function vectorsOf(
  what: Value,
  fields: Fields,
  records: Records,
  notation: Notation,
  call: Invocation,
): Value {
  const convert = (template: Value, column: number) => {
    if (template === NULL) return NULL;
    if (!isAtomic(template)) return call.fail("invalid 'what' argument");
    return new Column(fields, records.column(column), notation).as(template.type);
  };
  return isList(what) ? listVector(what.data.map(convert), namesAttribute(namesOf(what))) : convert(what, 0);
}

const limit = (count: number) => (count > 0 ? count : Infinity);

/** The prompt is the number of the next item. */
function promptForItem(
  lines: readonly string[],
  { what, sep, n, nmax, nlines }: ScanArguments,
  call: Invocation,
): boolean {
  const typed = lines.filter(Boolean);
  const fields = typed.flatMap((line) => (sep ? line.split(sep) : (line.match(/"[^"]*"|\S+/g) ?? [])));
  const count = Math.floor(fields.length / (isList(what) ? what.length : 1));
  if (count >= Math.min(limit(n), limit(nmax)) || typed.length >= limit(nlines)) return false;
  call.interpreter.host.terminal.write(`${count + 1}: `);
  return true;
}

function dialectOf(args: ScanArguments, call: Invocation): Dialect {
  const stripped = args["strip.white"].toArray();
  if (new Set(stripped).size > 1)
    call.fail("a different 'strip.white' for each field is not supported in Rivet");
  const quotes = args.quote ?? (args.sep === "\n" ? "" : "'\"");
  return { separator: args.sep, quotes, comment: args["comment.char"], stripsWhite: stripped[0] === true };
}

function readRecords(input: TextReader, args: ScanArguments, call: Invocation): Value {
  const { what, flush: flushes, fill: fills } = args;
  const width = isList(what) ? what.length : 1;
  if (width === 0) call.fail("empty 'what' specified");
  const mostRecords = Math.min(limit(args.nmax), limit(args.n));
  const start = skipLines(input.text, input.offset, args.skip);
  const text = args.nlines > 0 ? input.text.slice(0, skipLines(input.text, start, args.nlines)) : input.text;
  const limits = flushes || fills ? { lines: mostRecords } : { fields: width * mostRecords };
  const fields = splitFields(text, start, dialectOf(args, call), limits);
  input.offset = fields.end;
  if (fields.unclosedQuote >= 0) call.warn("EOF within quoted string");
  const lines = { spansLines: args["multi.line"] && !fills, skipsBlankLines: args["blank.lines.skip"] };
  const records = groupRecords(fields, { width, fills, flushes, mostRecords, ...lines });
  const result = vectorsOf(what, fields, records, { decimal: args.dec, missing: args["na.strings"] }, call);
  const noun = isList(what) ? "record" : "item";
  if (!args.quiet) call.interpreter.errorOutput.write(`Read ${countOf(records.count, noun)}\n`);
  return result;
}

export const scan = builtin(
  `scan(file = "", what = double(), nmax = -1L, n = -1L, sep = "", quote = if (identical(sep, "\\n")) "" else "'\\"",
    dec = ".", skip = 0L, nlines = 0L, na.strings = "NA", flush = FALSE, fill = FALSE, strip.white = FALSE,
    quiet = FALSE, blank.lines.skip = TRUE, multi.line = TRUE, comment.char = "", allowEscapes = FALSE,
    fileEncoding = "", encoding = "unknown", text, skipNul = FALSE)`,
  {
    help: "Read values or records from a file, a connection or text.",
    args: READERS,
    run(args, call) {
      const prompt = (lines: readonly string[]) => promptForItem(lines, args, call);
      return withText({ ...args, prompt }, "r", call, (input) => readRecords(input, args, call));
    },
  },
);
