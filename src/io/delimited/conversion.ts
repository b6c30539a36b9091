/** Turns a column of fields into a vector, of a given type or of the narrowest that fits. */
import { arg } from "../../builtin/index.ts";
import { parseComplex, parseLogical } from "../../ops/coerce.ts";
import { parseNumber, parsePlainNumber } from "../../text/number-parse.ts";
import {
  type AtomicType,
  type AtomicVector,
  allocateArray,
  allocateDoubles,
  allocateIntegers,
  type CharacterVector,
  type Context,
  characterVector,
  doubleVector,
  generate,
  integerVector,
  MAX_INTEGER,
  NA_INTEGER,
  RError,
  setNA,
} from "../../values/index.ts";
import type { Fields } from "./fields.ts";

export interface Notation {
  readonly decimal: string;
  /** The strings that stand for NA. */
  readonly missing: readonly string[];
}

const INTEGER = /^\s*[+-]?\d+$/;
const LOGICAL_WORDS = new Set(["T", "F", "TRUE", "FALSE"]);
const EXPECTED = {
  logical: "a logical",
  integer: "an integer",
  double: "a real",
  complex: "a complex",
  raw: "a raw",
};

/** The fields at `indices`, where -1 is an empty field. */
export class Column {
  /** Whether every number read so far was written as an integer. */
  private allIntegers = true;
  private readonly decimalCode: number;

  constructor(
    readonly fields: Fields,
    readonly indices: Int32Array,
    readonly notation: Notation,
  ) {
    this.decimalCode = notation.decimal.charCodeAt(0);
  }

  /** Null for NA. */
  string(row: number): string | null {
    const string = this.fields.at(this.indices[row]);
    return this.notation.missing.includes(string) ? null : string;
  }

  /** Outside character columns, a blank field is NA too. */
  private filled(row: number): string | null {
    const string = this.string(row);
    return string?.trim() ? string : null;
  }

  strings(): CharacterVector {
    const strings = allocateArray<string | null>(this.indices.length, null);
    for (let row = 0; row < strings.length; row++) strings[row] = this.string(row);
    return characterVector(strings);
  }

  /** NaN unless the field is a number in its simplest form. */
  plainNumber(index: number): number {
    const { text, spans } = this.fields;
    if (index < 0 || spans[2 * index] < 0) return Number.NaN;
    const end = spans[2 * index + 1];
    const number = parsePlainNumber(text, spans[2 * index], end, this.decimalCode);
    if (this.allIntegers && number === number) {
      for (let offset = spans[2 * index]; offset < end; offset++)
        if (text.charCodeAt(offset) === this.decimalCode) this.allIntegers = false;
      if (Math.abs(number) > MAX_INTEGER) this.allIntegers = false;
    }
    return number;
  }

  /** With "." as the decimal mark. */
  private standardised(string: string): string {
    const { decimal } = this.notation;
    return decimal === "." ? string : string.includes(".") ? "?" : string.replace(decimal, ".");
  }

  numberIn(string: string): number | undefined {
    return parseNumber(this.standardised(string));
  }

  private complexIn(string: string) {
    return parseComplex(this.standardised(string));
  }

  /** The numbers, or else the first row that holds something else. */
  private numbers(): Float64Array | number {
    const { indices } = this;
    const numbers = allocateDoubles(indices.length);
    const hasNumericCodes = this.notation.missing.some((code) => this.numberIn(code) !== undefined);
    for (let row = 0; row < indices.length; row++) {
      const plain =
        hasNumericCodes && this.string(row) === null ? Number.NaN : this.plainNumber(indices[row]);
      numbers[row] = plain;
      if (plain === plain) continue;
      const string = this.filled(row);
      const number = string === null ? null : this.numberIn(string);
      if (number === undefined) return row;
      if (number === null || string === null) setNA(numbers, row);
      else {
        numbers[row] = number;
        this.allIntegers &&= INTEGER.test(string) && Math.abs(number) <= MAX_INTEGER;
      }
    }
    return numbers;
  }

  private every(test: (string: string) => boolean): boolean {
    return this.indices.every((_, row) => {
      const string = this.filled(row);
      return string === null || test(string);
    });
  }

  /** The narrowest type that holds every field. */
  guess(triesLogical: boolean): AtomicVector {
    if (this.every((string) => triesLogical && LOGICAL_WORDS.has(string))) return this.as("logical");
    const numbers = this.numbers();
    if (typeof numbers !== "number") return this.allIntegers ? integersOf(numbers) : doubleVector(numbers);
    return this.every((string) => this.complexIn(string) !== undefined) ? this.as("complex") : this.strings();
  }

  /** What `scan` does. */
  as(type: AtomicType): AtomicVector {
    if (type === "character") return this.strings();
    const refuse = (row: number): never => {
      throw new RError(`scan() expected '${EXPECTED[type]}', got '${this.string(row)?.trim()}'`);
    };
    const parsed =
      <Parsed>(parse: (string: string) => Parsed | null | undefined) =>
      (row: number) => {
        const string = this.filled(row)?.trim();
        return string === undefined || this.notation.missing.includes(string)
          ? null
          : (parse(string) ?? refuse(row));
      };
    const { length } = this.indices;
    if (type === "logical") return generate(type, length, parsed(parseLogical));
    if (type === "raw") return generate(type, length, (row) => parsed(parseByte)(row) ?? 0);
    if (type === "complex") return generate(type, length, parsed(this.complexIn.bind(this)));
    const numbers = this.numbers();
    if (typeof numbers !== "number") {
      if (type === "double") return doubleVector(numbers);
      if (this.allIntegers) return integersOf(numbers);
    }
    // Some field is no such number, and reading them one by one names it.
    return generate(type, length, parsed(type === "integer" ? parseInteger : this.numberIn.bind(this)));
  }
}

function parseInteger(string: string): number | undefined {
  return INTEGER.test(string) && Math.abs(Number(string)) <= MAX_INTEGER ? Number(string) : undefined;
}

function parseByte(string: string): number | undefined {
  return /^[\da-f]{1,2}$/i.test(string) ? Number.parseInt(string, 16) : undefined;
}

function integersOf(numbers: Float64Array): AtomicVector {
  const integers = allocateIntegers(numbers.length);
  for (let row = 0; row < numbers.length; row++)
    integers[row] = numbers[row] === numbers[row] ? numbers[row] : NA_INTEGER;
  return integerVector(integers);
}

export const numeralsArgument = arg.choice("allow.loss", "warn.loss", "no.loss");

export interface Guessing {
  /** What to do about numbers with more digits than a double holds. */
  readonly numerals: "allow.loss" | "warn.loss" | "no.loss" | undefined;
  readonly tryLogical: boolean;
}

/** What `type.convert` does, short of making factors. */
export function guessVector(
  column: Column,
  { numerals = "allow.loss", tryLogical }: Guessing,
  context: Context,
): AtomicVector {
  const vector = column.guess(tryLogical);
  if (vector.type !== "double" || numerals === "allow.loss") return vector;
  const strings = column.strings();
  const inexact = strings.data.filter((string) => Number(string?.replace(/[eE].*|\D/g, "")) > 2 ** 53);
  if (numerals === "no.loss") return inexact.length > 0 ? strings : vector;
  for (const string of inexact) context.warn(`accuracy loss in conversion from "${string}" to numeric`);
  return vector;
}
