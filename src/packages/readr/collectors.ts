/** Turns a column of fields into a vector by readr's rules, and guesses which rule fits. */
import { arg, builtin, reader } from "../../builtin/index.ts";
import { Column } from "../../io/delimited/conversion.ts";
import { Fields } from "../../io/delimited/fields.ts";
import { patternOfFormat, readTime } from "../../text/time/time-patterns.ts";
import { timeZoneNamed, UTC } from "../../text/time/zones.ts";
import {
  box,
  characterVector,
  classOf,
  fieldOf,
  generate,
  integerVector,
  MAX_INTEGER,
  NULL,
  namedList,
  unbox,
  type Value,
} from "../../values/index.ts";

export interface Locale {
  readonly decimal: string;
  readonly grouping: string;
  readonly dateFormat: string;
  readonly timeFormat: string;
  readonly zone: string;
  readonly encoding: string;
  readonly months: readonly string[];
}

function field(list: Value, name: string): Value {
  return (list.type === "list" && fieldOf(list, name)) || NULL;
}

export const localeArgument = reader((result, name, call): Locale => {
  const given = box(result);
  const setting = (key: string) => arg.string.read(field(given, key), name, call);
  const months = (key: string) =>
    arg.character.read(field(field(given, "date_names"), key), name, call).data.map(String);
  return {
    decimal: setting("decimal_mark"),
    grouping: setting("grouping_mark"),
    dateFormat: setting("date_format"),
    timeFormat: setting("time_format"),
    zone: setting("tz"),
    encoding: setting("encoding"),
    months: [...months("mon"), ...months("mon_ab")],
  };
});

/** `read` gives undefined for text that does not fit. */
interface Parser {
  readonly type: "logical" | "integer" | "double";
  readonly expected: string;
  read(text: string): number | boolean | undefined;
}

const DOUBLE = /^\s*[+-]?(?:\d+\.?\d*|\.\d+)(?:[ed][+-]?\d+)?\s*$/i;
/** As in readr, the first digit, point or minus sign must begin the number, so "No. 5" has none. */
const FIRST_NUMBER = /^[^\d.-]*(-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)/i;
const TRUE = new Set(["T", "t", "TRUE", "True", "true"]);
const FALSE = new Set(["F", "f", "FALSE", "False", "false"]);
const NOT_FINITE = new Map([
  ["Inf", Infinity],
  ["-Inf", -Infinity],
  ["NaN", Number.NaN],
]);

function readDouble(text: string, { decimal }: Locale): number | undefined {
  const pointed = decimal === "." ? text : text.replace(".", "?").replace(decimal, ".");
  return DOUBLE.test(pointed) ? Number(pointed.replace(/d/i, "e")) : NOT_FINITE.get(text);
}

function withoutGrouping(text: string, { decimal, grouping }: Locale): string {
  return text.replaceAll(grouping, "").replaceAll(decimal, ".");
}

function timeParser(type: string, given: string, locale: Locale): Parser {
  const format = given || (type === "date" ? locale.dateFormat : type === "time" ? locale.timeFormat : "");
  const pattern = patternOfFormat(format, locale.months);
  const zone = type === "datetime" ? timeZoneNamed(locale.zone) : UTC;
  return {
    type: "double",
    expected: `${type === "time" ? "time" : "date"} like ${given}`,
    read(text) {
      const seconds = readTime(text, pattern, zone);
      if (seconds === undefined || Number.isNaN(seconds)) return undefined;
      if (type === "time") return /%[YymdbBDF]/.test(format) ? ((seconds % 86400) + 86400) % 86400 : seconds;
      return type === "date" ? Math.floor(seconds / 86400) : seconds;
    },
  };
}

function parserOf(type: string, format: string, locale: Locale): Parser {
  switch (type) {
    case "logical": {
      const read = (text: string) =>
        TRUE.has(text) || text === "1" || (FALSE.has(text) || text === "0" ? false : undefined);
      return { type, expected: "1/0/T/F/TRUE/FALSE", read };
    }
    case "integer": {
      const read = (text: string) =>
        /^\s*[+-]?\d+$/.test(text) && Math.abs(+text) <= MAX_INTEGER ? +text : undefined;
      return { type, expected: "an integer", read };
    }
    case "double":
      return { type, expected: "a double", read: (text) => readDouble(text, locale) };
    case "number": {
      const read = (text: string) => {
        const found = FIRST_NUMBER.exec(withoutGrouping(text, locale));
        return found ? Number(found[1]) : undefined;
      };
      return { type: "double", expected: "a number", read };
    }
    default:
      return timeParser(type, format, locale);
  }
}

/** The narrowest type that fits `most` rows, spread evenly and including the last. */
function guessType(column: Column, locale: Locale, most: number, allowsInteger: boolean): string {
  const { length } = column.indices;
  if (length === 0 || most === 0) return "character";
  const count = Math.min(most, length);
  const rowAt = (index: number) => (index === count - 1 ? length - 1 : index * Math.floor(length / count));
  const texts = Array.from({ length: count }, (_, index) => column.string(rowAt(index)) ?? "").filter(
    Boolean,
  );
  if (texts.every((text) => TRUE.has(text) || FALSE.has(text))) return "logical";
  const fits = (type: string) => {
    const { read } = parserOf(type, "", locale);
    return texts.every((text) => read(text) !== undefined);
  };
  // A leading zero marks a code, such as a postal code.
  if (!texts.some((text) => /^0\d/.test(text))) {
    if (allowsInteger && fits("integer")) return "integer";
    if (fits("double")) return "double";
    const isGrouped = (text: string) =>
      /^-?\d/.test(text) && /\d$/.test(text) && DOUBLE.test(withoutGrouping(text, locale));
    if (texts.every(isGrouped)) return "number";
  }
  return ["time", "date", "datetime"].find(fits) ?? "character";
}

/** The bare values, the type that was used, and the rows that did not fit it. Factors are left as text. */
export function collect(
  column: Column,
  collector: Value,
  locale: Locale,
  guessRows: number,
  guessesInteger = false,
): Value {
  const given = classOf(collector)[0].replace("collector_", "");
  const type = given === "guess" ? guessType(column, locale, guessRows, guessesInteger) : given;
  if (type === "skip") return namedList({ type: box(type) });
  if (type === "character" || type === "factor")
    return namedList({ type: box(type), values: column.strings() });
  const format = unbox(field(collector, "format"));
  const parser = parserOf(type, typeof format === "string" ? format : "", locale);
  const failed: number[] = [];
  const isQuick = type === "double" && !column.notation.missing.some((code) => /\d/.test(code));
  const values = generate(parser.type, column.indices.length, (row) => {
    const plain = isQuick ? column.plainNumber(column.indices[row]) : Number.NaN;
    if (!Number.isNaN(plain)) return plain;
    const text = column.string(row);
    const value = text ? parser.read(text) : null;
    if (value === undefined) failed.push(row);
    return value ?? null;
  });
  const actual = characterVector(failed.map((row) => column.string(row)));
  return namedList({
    type: box(type),
    values,
    rows: integerVector(failed.map((row) => row + 1)),
    expected: box(parser.expected),
    actual,
  });
}

export const collectStrings = builtin(
  ".collect(x, collector, locale, na, guess_integer = FALSE, guess_max = Inf)",
  {
    help: "Parse strings as a collector says.",
    args: {
      x: arg.character,
      collector: arg.any,
      locale: localeArgument,
      na: arg.character,
      guess_integer: arg.flag,
      guess_max: arg.number,
    },
    run({ x, collector, locale, na, guess_integer, guess_max }) {
      const absent = "\0";
      const fields = Fields.of(x.data.map((text) => text ?? absent));
      const missing = [absent, ...na.data.filter((code) => code !== null)];
      const column = new Column(fields, Int32Array.from(x.data.keys()), { decimal: locale.decimal, missing });
      return collect(column, collector, locale, guess_max, guess_integer);
    },
  },
);
