import { arg, builtin } from "../../../builtin/index.ts";
import { coerce } from "../../../ops/coerce.ts";
import { mapDistinctRows } from "../../../ops/distinct-mapping.ts";
import { stateKey } from "../../../runtime/interpreter.ts";
import type { Invocation } from "../../../runtime/invocation.ts";
import { type Conversion, convertDouble, convertInteger, padField, signOf } from "../../../text/c-format.ts";
import { byteCount, flattened, sliceCharacters } from "../../../text/characters.ts";
import { Memo } from "../../../text/memo.ts";
import { nonFiniteToString } from "../../../text/number-format.ts";
import {
  allocate,
  allocateArray,
  type CharacterVector,
  characterVector,
  type IntegerVector,
  isList,
  isNumeric,
  isObject,
  lengthOf,
  MAX_INTEGER,
  type Value,
} from "../../../values/index.ts";
import { stringsOf } from "./paste.ts";

/** One `%` directive. Arguments are counted from zero, with -1 for none. */
interface Directive extends Conversion {
  text: string;
  argument: number;
  widthArgument: number;
  precisionArgument: number;
}

interface Template {
  pieces: (string | Directive)[];
  used: Set<number>;
}

const PIECE = /[^%]+|%%|%(?:(\d+)\$)?([-+ 0#']*)(\*(?:\d+\$)?|\d*)(?:\.(\*(?:\d+\$)?|\d*))?(.?)/gs;
const WIDEST_FIELD = 8192;

function parseTemplate(format: string, call: Invocation): Template {
  const used = new Set<number>();
  let next = 0;
  const take = (position: string | undefined): number => {
    const argument = position ? Number.parseInt(position, 10) - 1 : next++;
    used.add(argument);
    return argument;
  };
  const pieces = Array.from(format.matchAll(PIECE), ([text, position, flags, width, precision, letter]) => {
    if (letter === undefined) return text === "%%" ? "%" : text;
    if (!/[dioxXfeEgGaAs]/.test(letter)) call.fail(`unrecognised format specification '${text}'`);
    const widthArgument = width.startsWith("*") ? take(width.slice(1)) : -1;
    const precisionArgument = precision?.startsWith("*") ? take(precision.slice(1)) : -1;
    const sizes = {
      width: Number(width) || 0,
      precision: precision === undefined ? -1 : Number(precision) || 0,
    };
    return { text, flags, letter, ...sizes, widthArgument, precisionArgument, argument: take(position) };
  });
  return { pieces, used };
}

const templates = stateKey(() => new Memo<Template>());

function templateFor(format: string, call: Invocation): Template {
  return call.state(templates).get(format, () => parseTemplate(format, call));
}

function specialText(number: number | null, conversion: Conversion): string {
  const text = number === null ? "NA" : nonFiniteToString(number);
  const flags = number === Infinity ? conversion.flags : conversion.flags.replace("+", "");
  return padField(number === -Infinity ? text : signOf(false, flags) + text, conversion);
}

/** The arguments of one call, converted to text at most once each. */
class Operands {
  private readonly strings: (readonly (string | null)[] | undefined)[] = [];

  constructor(
    private readonly values: readonly Value[],
    private readonly call: Invocation,
  ) {}

  private valueAt(argument: number): Value {
    return this.values[argument] ?? this.call.fail("too few arguments");
  }

  private numberAt(argument: number, index: number, text: string): number | null {
    let value = this.valueAt(argument);
    if (isList(value)) value = coerce(value, "double", this.call);
    if (!isNumeric(value)) {
      const advice =
        value.type === "character" && `invalid format '${text}'; use format %s for character objects`;
      return this.call.fail(advice || "unsupported type");
    }
    const number = value.at(index % value.length);
    return number === null ? null : Number(number);
  }

  private withStars(directive: Directive, index: number): Directive {
    const { widthArgument, precisionArgument, flags, text } = directive;
    const width = widthArgument < 0 ? directive.width : (this.numberAt(widthArgument, index, text) ?? 0);
    const precision =
      precisionArgument < 0 ? directive.precision : (this.numberAt(precisionArgument, index, text) ?? -1);
    const sizes = { width: Math.trunc(Math.abs(width)), precision: Math.trunc(precision) };
    return { ...directive, ...sizes, flags: width < 0 ? `-${flags}` : flags };
  }

  private convertString(directive: Directive, index: number): string {
    const { argument, precision, width } = directive;
    this.strings[argument] ??= stringsOf(this.valueAt(argument), this.call).data;
    const strings = this.strings[argument];
    const whole = strings[index % strings.length] ?? "NA";
    const text = precision < 0 ? whole : sliceCharacters(whole, 0, precision);
    // GNU R leaves the padding to C, which counts bytes.
    return width === 0 ? text : padField(text, directive, byteCount(text));
  }

  convert(given: Directive, index: number): string {
    const directive =
      given.widthArgument < 0 && given.precisionArgument < 0 ? given : this.withStars(given, index);
    const { letter, text } = directive;
    if (!(directive.width <= 1e3 * WIDEST_FIELD && directive.precision <= WIDEST_FIELD)) {
      this.call.fail(`the field of format '${text}' is too wide`);
    }
    if (letter === "s") return this.convertString(directive, index);
    const number = this.numberAt(directive.argument, index, text);
    if (!"dioxX".includes(letter)) {
      return number !== null && Number.isFinite(number)
        ? convertDouble(number, directive)
        : specialText(number, directive);
    }
    if (number === null) return padField("NA", directive);
    if (Number.isInteger(number) && Math.abs(number) <= MAX_INTEGER) return convertInteger(number, directive);
    return this.call.fail(`invalid format '${text}'; use format %f, %e, %g or %a for numeric objects`);
  }
}

function warnOfUnused(formats: readonly (string | null)[], given: number, call: Invocation): void {
  const { used } = templateFor(formats[0] ?? "NA", call);
  let unused = 0;
  for (let argument = 0; argument < given; argument++) {
    if (
      !used.has(argument) &&
      !formats.some((format) => templateFor(format ?? "NA", call).used.has(argument))
    )
      unused++;
  }
  if (unused === 0) return;
  const subject = unused === 1 ? "one argument" : `${unused} arguments`;
  call.warn(`${subject} not used by format${formats.length === 1 ? ` '${formats[0] ?? "NA"}'` : ""}`);
}

function fillIn(
  formats: readonly (string | null)[],
  values: readonly Value[],
  length: number,
  call: Invocation,
): CharacterVector {
  const results = allocateArray<string | null>(length, null);
  const operands = new Operands(values, call);
  let { pieces } = templateFor(formats[0] ?? "NA", call);
  for (let index = 0; index < length; index++) {
    if (formats.length > 1) pieces = templateFor(formats[index % formats.length] ?? "NA", call).pieces;
    let text = "";
    for (const piece of pieces) text += typeof piece === "string" ? piece : operands.convert(piece, index);
    results[index] = flattened(text);
  }
  return characterVector(results);
}

/** Whether equal elements are written alike, which 0 and -0 are not. */
function isDiscrete(value: Value): value is IntegerVector | CharacterVector {
  return (value.type === "integer" || value.type === "character") && !isObject(value);
}

export const sprintf = builtin("sprintf(fmt, ...)", {
  help: "Fill in a C-style format, element by element.",
  args: { fmt: arg.any, dots: arg.dots },
  run({ fmt, dots: { values } }, call) {
    if (fmt.type !== "character") return call.fail("'fmt' is not a character vector");
    let length = fmt.length;
    for (const value of values) {
      if (value.type === "language" || value.type === "symbol") call.fail("unsupported type");
      length = length === 0 || lengthOf(value) === 0 ? 0 : Math.max(length, lengthOf(value));
    }
    if (length === 0) return allocate("character", 0);
    const results =
      fmt.length === 1 && values.every(isDiscrete)
        ? mapDistinctRows(values, length, (distinct, rows) => fillIn(fmt.data, distinct, rows, call))
        : fillIn(fmt.data, values, length, call);
    warnOfUnused(fmt.data, values.length, call);
    return results;
  },
});
