/** Formatting the elements of a vector alike. */
import { arg, builtin, generic, type ReadBy, reader } from "../../../builtin/index.ts";
import { cellsOf, layoutOf } from "../../../printing/cells.ts";
import { finishNumbers, markReaders } from "../../../printing/marks.ts";
import { describeEnvironment } from "../../../printing/references.ts";
import { currentSettings, decimalMarkOption, type PrintSettings } from "../../../printing/settings.ts";
import { countOf } from "../../../printing/vector-layout.ts";
import type { Invocation } from "../../../runtime/invocation.ts";
import { deparse, deparseLines } from "../../../syntax/deparse.ts";
import { escapedWidth, quoteString } from "../../../text/escape.ts";
import { displayWidth, type Justification, justify } from "../../../text/width.ts";
import {
  type AtomicVector,
  attributeOf,
  box,
  characterVector,
  classOf,
  integerVector,
  isAtomic,
  isNumeric,
  unbox,
  type Value,
  withAttributes,
} from "../../../values/index.ts";
import { digitsReader } from "./arguments.ts";

export const format = generic("format(x, ...)", "Turn a value into text fit for showing.");

/** A penalty so large that one notation always wins. */
const DECISIVE_PENALTY = 310;
const MOST_SMALL_DIGITS = 20;

const justifyReader = arg.optional(arg.choice("left", "right", "centre", "none"));

const formatReaders = {
  x: arg.any,
  trim: arg.optional(arg.flag),
  digits: digitsReader,
  nsmall: reader((value, name, call) => {
    const count = arg.count.read(value, name, call);
    return count <= MOST_SMALL_DIGITS ? count : call.fail("invalid 'nsmall' argument");
  }),
  justify: justifyReader,
  width: arg.nullable(arg.wholeNumber),
  "na.encode": arg.flag,
  /** Read as the penalty on scientific notation. */
  scientific: arg.optional(
    reader((result, _name, call) => {
      const value = box(result);
      if (!isNumeric(value) || value.length !== 1) return call.fail("invalid 'scientific' parameter");
      const choice = value.at(0);
      return typeof choice === "boolean" ? (choice ? -DECISIVE_PENALTY : DECISIVE_PENALTY) : choice;
    }),
  ),
  ...markReaders,
  dots: arg.ignored,
};

type FormatArguments = ReadBy<typeof formatReaders>;
type Texts = (string | null)[];

function padToCommonWidth(
  texts: Texts,
  leastWidth: number,
  side: Justification,
  measure = displayWidth,
): Texts {
  let width = leastWidth;
  for (const text of texts) if (text !== null) width = Math.max(width, measure(text));
  return texts.map((text) => (text === null ? null : justify(text, width, side, measure)));
}

function formatStrings(texts: readonly (string | null)[], args: FormatArguments): Texts {
  const encoded = texts.map((text) => text ?? (args["na.encode"] ? "NA" : null));
  return padToCommonWidth(encoded, args.width ?? 0, args.justify ?? "left", escapedWidth);
}

function formatAtomic(x: AtomicVector, args: FormatArguments, call: Invocation): Texts {
  if (x.type === "character") return formatStrings(x.data, args);
  const settings = currentSettings(call);
  settings.digits = args.digits ?? settings.digits;
  settings.scipen = args.scientific ?? settings.scipen;
  settings.decimalMark = ".";
  settings.leastDecimals = args.nsmall;
  const cells = cellsOf(x, settings);
  const width = Math.max(args.trim ? 0 : cells.width, args.width ?? 0);
  const texts = cells.texts.map((text) => text.padStart(width));
  if (x.type === "logical" || x.type === "raw") return texts;
  return finishNumbers(texts, args, {
    decimal: args["decimal.mark"] ?? decimalMarkOption(call),
    inputDecimal: ".",
    preserveWidth: args.trim ? "individual" : "common",
    replaceZero: false,
  });
}

/** An element of a list becomes one string, whatever its length. */
function formatItem(item: Value, args: FormatArguments, call: Invocation): string {
  const flat = item.type === "list" || item.type === "pairlist" ? call.invoke("unlist", [item]) : item;
  return formatValue(flat, { ...args, trim: args.trim ?? true }, call)
    .map((text) => text ?? "NA")
    .join(", ");
}

function describeInstance(x: Value): string {
  const home = unbox(attributeOf(attributeOf(x, "class"), "package"));
  const slots = countOf((x.attributes?.names.length ?? 1) - 1, "slot");
  return `<S4 class ‘${classOf(x)[0]}’${typeof home === "string" ? ` [package “${home}”]` : ""} with ${slots}>`;
}

function formatValue(x: Value, args: FormatArguments, call: Invocation): Texts {
  if (isAtomic(x)) return formatAtomic(x, args, call);
  switch (x.type) {
    case "list":
    case "pairlist":
      return x.data.map((item) => formatItem(item, args, call));
    case "environment":
      return [describeEnvironment(x, call)];
    case "S4":
      return [describeInstance(x)];
    case "symbol":
      return [deparse(x, { backtick: true })];
    default:
      return deparseLines(x.type === "language" ? withAttributes(x, null) : x);
  }
}

export const formatDefault = builtin(
  'format.default(x, trim = FALSE, digits = NULL, nsmall = 0L, justify = c("left", "right", "centre", "none"), ' +
    'width = NULL, na.encode = TRUE, scientific = NA, big.mark = "", big.interval = 3L, small.mark = "", ' +
    'small.interval = 5L, decimal.mark = getOption("OutDec"), zero.print = NULL, drop0trailing = FALSE, ...)',
  {
    help: "Write the elements of a vector in one common format.",
    args: formatReaders,
    run(args, call) {
      const { x } = args;
      const kept = isAtomic(x) ? x.attributes?.only("names", "dim", "dimnames") : x.attributes?.only("names");
      return characterVector(formatValue(x, args, call), x.type === "expression" ? null : kept);
    },
  },
);

/** The width, the decimals and the digits of the exponent less one (or 0 for fixed notation). */
function describeLayout(numbers: Float64Array, settings: PrintSettings): number[] {
  const { width, decimals, scientific } = layoutOf(numbers, settings);
  const mantissa = (decimals > 0 ? decimals + 2 : 1) + Number(numbers.some((number) => number < 0));
  return [width, decimals, scientific ? width - mantissa - 3 : 0];
}

export const formatInfo = builtin("format.info(x, digits = NULL, nsmall = 0L)", {
  help: "The width, decimals and notation that format would use.",
  args: { x: arg.any, digits: digitsReader, nsmall: formatReaders.nsmall },
  run({ x, digits, nsmall }, call) {
    if (!isAtomic(x)) return call.fail("atomic vector arguments only");
    const usual = currentSettings(call);
    const settings = { ...usual, digits: digits ?? usual.digits, leastDecimals: nsmall, quote: false };
    if (x.type === "complex") {
      const parts = [0, 1].map((part) => x.data.filter((_, index) => index % 2 === part));
      return integerVector(
        [parts[0], parts[1].map(Math.abs)].flatMap((part) => describeLayout(part, settings)),
      );
    }
    const { width } = cellsOf(x, settings);
    return integerVector(x.type === "double" ? describeLayout(x.data, settings).with(0, width) : [width]);
  },
});

export const encodeString = builtin(
  'encodeString(x, width = 0L, quote = "", na.encode = TRUE, justify = c("left", "right", "centre", "none"))',
  {
    help: "Escape, quote and pad strings as print does.",
    args: {
      x: arg.character,
      width: arg.integer,
      quote: arg.string,
      "na.encode": arg.flag,
      justify: justifyReader,
    },
    run({ x, width, quote, "na.encode": encodeMissing, justify: side = "left" }) {
      const missing = !encodeMissing ? null : quote === "" ? "<NA>" : "NA";
      const texts = x.data.map((text) => (text === null ? missing : quoteString(text, quote.slice(0, 1))));
      const least = width.length > 0 ? width.at(0) : null;
      const padded =
        least === null
          ? padToCommonWidth(texts, 0, side)
          : texts.map((text) => (text === null ? null : justify(text, least, side)));
      return characterVector(padded, x.attributes?.without("class"));
    },
  },
);
