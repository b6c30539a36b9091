/** `formatC` and `prettyNum`, which format each number by itself. */
import { arg, builtin } from "../../../builtin/index.ts";
import { asCharacter, coerce, elementAsValue } from "../../../ops/coerce.ts";
import { finishNumbers, markReaders } from "../../../printing/marks.ts";
import { decimalMarkOption } from "../../../printing/settings.ts";
import type { Invocation } from "../../../runtime/invocation.ts";
import {
  type Conversion,
  convertDouble,
  convertInteger,
  dropTrailingZeros,
  padField,
  padNumber,
  signOf,
} from "../../../text/c-format.ts";
import { fixedDigits, leadingDigits } from "../../../text/decimal.ts";
import { escapedWidth } from "../../../text/escape.ts";
import { nonFiniteToString } from "../../../text/number-format.ts";
import { widest } from "../../../text/width.ts";
import { characterVector, isNumeric, type Value } from "../../../values/index.ts";
import { invokeOn, joinArguments } from "./arguments.ts";

const DEFAULT_DIGITS = 4;

/** R's own "fg": fixed notation, with the precision counting significant digits. */
function convertSignificant(value: number, conversion: Conversion): string {
  if (value === 0) return "0";
  const count = conversion.precision < 0 ? DEFAULT_DIGITS : Math.max(conversion.precision, 1);
  const { exponent } = leadingDigits(Math.abs(value), count);
  const digits = fixedDigits(Math.abs(value), Math.max(0, count - 1 - exponent));
  const shown = conversion.flags.includes("#") ? digits.replace(/^\d+$/, "$&.") : dropTrailingZeros(digits);
  // GNU R does not pad the numbers that C would have written with a negative exponent.
  const field = exponent < -4 ? { ...conversion, width: 0 } : conversion;
  return padNumber(signOf(value < 0, conversion.flags), shown, field);
}

function convertFinite(value: number, conversion: Conversion): string {
  if (conversion.letter === "fg") return convertSignificant(value, conversion);
  if (conversion.letter === "d") return convertInteger(value, { ...conversion, precision: -1 });
  return convertDouble(value, conversion);
}

function convertNumbers(x: Value, conversion: Conversion, call: Invocation): string[] {
  if (!/^(?:[dfeEgG]|fg)$/.test(conversion.letter)) {
    call.fail(`'format' must be one of {"f","e","E","g","G", "fg", "s"}`);
  }
  const numbers = coerce(x, conversion.letter === "d" ? "integer" : "double", call).toArray();
  const special = (number: number | null) => (number === null ? "NA" : nonFiniteToString(number));
  const specialWidth = widest(numbers.filter((number) => !Number.isFinite(number)).map(special));
  const specialField = { ...conversion, width: Math.max(conversion.width, specialWidth) };
  return numbers.map((number) =>
    number !== null && Number.isFinite(number)
      ? convertFinite(number, conversion)
      : padField(special(number), specialField),
  );
}

export const formatC = builtin(
  'formatC(x, digits = NULL, width = NULL, format = NULL, flag = "", mode = NULL, big.mark = "", ' +
    'big.interval = 3L, small.mark = "", small.interval = 5L, decimal.mark = getOption("OutDec"), ' +
    'preserve.width = "individual", zero.print = NULL, replace.zero = TRUE, drop0trailing = FALSE)',
  {
    help: "Format each number by itself, in the manner of C.",
    args: {
      x: arg.vector,
      digits: arg.nullable(arg.wholeNumber),
      width: arg.nullable(arg.wholeNumber),
      format: arg.nullable(arg.string),
      flag: arg.string,
      mode: arg.nullable(arg.choice("double", "integer", "character")),
      ...markReaders,
      "preserve.width": arg.choice("individual", "common", "none"),
      "replace.zero": arg.flag,
    },
    run(args, call) {
      const { x, digits, format, flag, mode = x.type } = args;
      if (!isNumeric(x) && x.type !== "character") return call.fail("unsupported type");
      if (!/^[0+\-# 'I]*$/.test(flag)) return call.fail("'flag' should contain only characters [0+- #'I].");
      const width = args.width ?? (digits ?? -1) + 1;
      const letter = format ?? (mode === "double" ? "g" : "d");
      const conversion = {
        flags: width < 0 ? `-${flag}` : flag,
        width: Math.abs(width),
        precision: digits ?? DEFAULT_DIGITS,
        letter,
      };
      const attributes = x.attributes?.without("class");
      if (x.type === "character" || x.type === "logical" || mode === "character" || letter === "s") {
        const texts = coerce(x, "character", call).data.map((text) => text ?? "NA");
        return characterVector(
          texts.map((text) => padField(text, conversion, escapedWidth(text))),
          attributes,
        );
      }
      const texts = finishNumbers(convertNumbers(x, conversion, call), args, {
        decimal: args["decimal.mark"] ?? decimalMarkOption(call),
        inputDecimal: ".",
        preserveWidth: args["preserve.width"],
        replaceZero: args["replace.zero"],
      });
      return characterVector(texts, attributes);
    },
  },
);

export const prettyNum = builtin(
  'prettyNum(x, big.mark = "", big.interval = 3L, small.mark = "", small.interval = 5L, ' +
    'decimal.mark = getOption("OutDec"), input.d.mark = decimal.mark, ' +
    'preserve.width = c("common", "individual", "none"), zero.print = NULL, replace.zero = FALSE, ' +
    "drop0trailing = FALSE, is.cmplx = NA, ...)",
  {
    help: "Add separators to numbers, or to text that holds numbers.",
    args: {
      x: arg.vector,
      ...markReaders,
      "input.d.mark": arg.optional(arg.string),
      "preserve.width": arg.optional(arg.choice("common", "individual", "none")),
      "replace.zero": arg.flag,
      "is.cmplx": arg.ignored,
      dots: arg.dots,
    },
    run(args, call) {
      const { x } = args;
      const isText = x.type === "character";
      const decimal = args["decimal.mark"] ?? decimalMarkOption(call);
      const formatting = joinArguments(args.dots, { "decimal.mark": "." });
      const texts = Array.from({ length: x.length }, (_, index) =>
        isText
          ? x.data[index]
          : asCharacter(invokeOn("format", elementAsValue(x, index), formatting, call), call).data[0],
      );
      const finished = finishNumbers(
        texts.map((text) => text ?? "NA"),
        args,
        {
          decimal,
          inputDecimal: isText ? (args["input.d.mark"] ?? decimal) : ".",
          preserveWidth: isText ? (args["preserve.width"] ?? "common") : "none",
          replaceZero: args["replace.zero"],
        },
      );
      return characterVector(finished, x.attributes?.only("names", "dim", "dimnames"));
    },
  },
);
