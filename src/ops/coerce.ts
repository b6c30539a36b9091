/** Converting between vector types, as `as.vector` does, but keeping attributes. */

import { deparse, deparseLines, SIMPLE_DEPARSE } from "../syntax/deparse.ts";
import { doubleAsCharacter, withDecimalMark } from "../text/number-format.ts";
import { parseNumber } from "../text/number-parse.ts";
import {
  type AnyVector,
  type AtomicType,
  type AtomicVector,
  allocate,
  allocateArray,
  allocateDoubles,
  allocateIntegers,
  box,
  Call,
  type CharacterVector,
  type Complex,
  type Context,
  characterVector,
  codedStrings,
  type DoubleVector,
  deferStrings,
  doubleVector,
  type Element,
  ENGINE_KEEPS_NA,
  generate,
  type IntegerVector,
  integerVector,
  isAtomic,
  isFactor,
  isList,
  isNA,
  isNumeric,
  type ListType,
  type ListVector,
  levelsOf,
  listOfType,
  listVector,
  logicalVector,
  NA_INTEGER,
  type NumericVector,
  namesAttribute,
  namesOf,
  scalarAt,
  setNA,
  typeName,
  type Value,
  type Vector,
  type VectorOf,
  type VectorType,
  withAttributes,
} from "../values/index.ts";
import { mapDistinct } from "./distinct-mapping.ts";

const RANK: Readonly<Record<VectorType, number>> = {
  raw: 0,
  logical: 1,
  integer: 2,
  double: 3,
  complex: 4,
  character: 5,
  pairlist: 6,
  list: 7,
  expression: 8,
};

export function isVectorType(name: string): name is VectorType {
  return Object.hasOwn(RANK, name);
}

/** The type that can hold the elements of both. */
export function commonType<Type extends VectorType>(first: Type, second: Type): Type {
  return first === second || RANK[first] > RANK[second] ? first : second;
}

/** Returns `x` itself if it already has the type. */
export function coerce<Type extends VectorType>(x: Value, type: Type, context: Context): VectorOf<Type>;
export function coerce(x: Value, type: VectorType, context: Context): Value {
  if (x.type === type) return x;
  if (x.type === "NULL") return allocate(type, 0);
  if (type === "list" || type === "expression" || type === "pairlist") return toList(x, type, context);
  if (isAtomic(x)) return convertAtomic(x, type, context);
  if (isList(x)) return listToAtomic(x, type, context);
  if (type === "character" && x.type === "symbol") return box(x.name);
  if (type === "character" && x.type === "language") {
    return withAttributes(listToAtomic(callToList(x), type, context), null);
  }
  if (x.type === "language") return context.fail(`'language' object cannot be coerced to type '${type}'`);
  return context.fail(`cannot coerce type '${typeName(x)}' to vector of type '${type}'`);
}

/** The elements as doubles, to read only: this may be the vector's own storage. */
export function asDoubles(x: Value, context: Context): Float64Array {
  return isNumeric(x) ? doublesOf(x) : coerce(x, "double", context).data;
}

/** Like `coerce` to character, but a factor gives its labels. Classes are not dispatched on. */
export function asCharacter(x: Value, context: Context): CharacterVector {
  if (!isFactor(x)) return coerce(x, "character", context);
  const labels = codedStrings(levelsOf(x), x);
  labels.attributes = x.attributes?.without("levels", "class") ?? null;
  return labels;
}

export function doublesOf(x: NumericVector): Float64Array {
  if (x.type === "double") return x.data;
  const doubles = allocateDoubles(x.length);
  if (x.storage === null) fillRange(doubles, x.first ?? 0, x.step);
  else widen(x.storage, doubles);
  return doubles;
}

function fillRange(doubles: Float64Array, first: number, step: number): void {
  for (let index = 0; index < doubles.length; index++) doubles[index] = first + index * step;
}

/** What to add to an integer that is present, and to one that is NA. */
const PRESENT_OR_NA = new Float64Array(2);
setNA(PRESENT_OR_NA, 1);

/** The loop does not branch on NA, which in a survey's answers is as good as random. */
function widen(integers: Int32Array, doubles: Float64Array): void {
  for (let index = 0; index < integers.length; index++) {
    const isMissing = integers[index] === NA_INTEGER;
    if (ENGINE_KEEPS_NA) doubles[index] = integers[index] + PRESENT_OR_NA[+isMissing];
    else if (isMissing) setNA(doubles, index);
    else doubles[index] = integers[index];
  }
}

/** Returns whether any number was too large. */
function truncate(doubles: Float64Array, integers: Int32Array): boolean {
  let overflowed = false;
  for (let index = 0; index < doubles.length; index++) {
    const number = doubles[index];
    if (number > -2147483648 && number < 2147483648) integers[index] = number;
    else {
      integers[index] = NA_INTEGER;
      overflowed ||= number === number;
    }
  }
  return overflowed;
}

function convertAtomic(x: AtomicVector, type: AtomicType, context: Context): AtomicVector {
  switch (type) {
    case "logical":
      return logicalVector(toLogicals(x), x.attributes);
    case "integer":
      return integerVector(toIntegers(x, context), x.attributes);
    case "double":
      return doubleVector(toDoubles(x, context), x.attributes);
    case "complex":
      return toComplex(x, context);
    case "character": {
      const strings = toStrings(x, context);
      strings.attributes = x.attributes;
      return strings;
    }
    case "raw":
      return toRaw(x, context);
  }
}

export function parseLogical(text: string | null): boolean | null {
  if (text === "TRUE" || text === "T" || text === "true" || text === "True") return true;
  return text === "FALSE" || text === "F" || text === "false" || text === "False" ? false : null;
}

function toLogicals(x: AtomicVector): Int32Array {
  if (x.type === "character")
    return generate("logical", x.length, (index) => parseLogical(x.data[index])).data;
  const numbers =
    x.type === "complex" ? x.toArray().map((z) => Math.hypot(z?.real ?? NaN, z?.imaginary ?? 0)) : x.data;
  const missing = x.type === "integer" ? NA_INTEGER : Number.NaN;
  const logicals = allocateIntegers(x.length);
  for (let index = 0; index < logicals.length; index++) {
    const number = numbers[index];
    logicals[index] = number !== number || number === missing ? NA_INTEGER : number === 0 ? 0 : 1;
  }
  return logicals;
}

function toIntegers(x: AtomicVector, context: Context): Int32Array {
  const integers = allocateIntegers(x.length);
  if (x.type === "logical" || x.type === "integer" || x.type === "raw") {
    integers.set(x.data);
    return integers;
  }
  if (truncate(toDoubles(x, context), integers)) context.warn("NAs introduced by coercion to integer range");
  return integers;
}

function toDoubles(x: AtomicVector, context: Context): Float64Array {
  if (isNumeric(x)) return doublesOf(x);
  if (x.type === "raw") return Float64Array.from(x.data);
  if (x.type === "character")
    return mapDistinct(x, (strings) => parseEach(strings, "double", parseNumber, context)).data;
  const elements = x.toArray();
  if (elements.some((z) => z?.imaginary)) context.warn("imaginary parts discarded in coercion");
  return generate("double", x.length, (index) => elements[index]?.real ?? null).data;
}

function parseEach<Type extends "double" | "complex">(
  strings: CharacterVector,
  type: Type,
  parse: (text: string) => Element[Type] | undefined,
  context: Context,
): VectorOf<Type> {
  const parsed: VectorOf<Type> = allocate(type, strings.length, strings.attributes);
  let failed = false;
  for (let index = 0; index < strings.length; index++) {
    const text = strings.data[index];
    const element = text === null ? null : parse(text);
    if (element === undefined) failed ||= !/^\s*(NA)?\s*$/.test(text ?? "");
    parsed.put(index, element ?? null);
  }
  if (failed) context.warn("NAs introduced by coercion");
  return parsed;
}

export function parseComplex(text: string): Complex | undefined {
  const whole = parseNumber(text);
  if (whole !== undefined) return { real: whole, imaginary: 0 };
  const parts = /^(?:(.*[^eE\s])(?=[-+]))?(.+)i\s*$/.exec(text);
  const real = parseNumber(parts?.[1] ?? "0");
  const imaginary = parseNumber(parts?.[2] ?? "");
  return real === undefined || imaginary === undefined ? undefined : { real, imaginary };
}

function toComplex(x: AtomicVector, context: Context): Vector<"complex"> {
  if (x.type === "character") return parseEach(x, "complex", parseComplex, context);
  const reals = toDoubles(x, context);
  const result = allocate("complex", x.length, x.attributes);
  for (let index = 0; index < reals.length; index++) {
    if (isNA(reals, index)) setNA(result.data, 2 * index);
    else result.data[2 * index] = reals[index];
  }
  return result;
}

function toRaw(x: AtomicVector, context: Context): Vector<"raw"> {
  const integers = toIntegers(x, context);
  const fits = (number: number) => number >= 0 && number < 256;
  if (!integers.every(fits)) context.warn("out-of-range values treated as 0 in coercion to raw");
  return generate("raw", x.length, (index) => (fits(integers[index]) ? integers[index] : 0), x.attributes);
}

function complexAsCharacter({ real, imaginary }: Complex): string {
  return `${doubleAsCharacter(real)}${imaginary < 0 ? "-" : "+"}${doubleAsCharacter(Math.abs(imaginary))}i`;
}

function stringsFrom<Type extends AtomicType>(
  x: Vector<Type>,
  write: (element: NonNullable<Element[Type]>) => string,
) {
  const strings = allocateArray<string | null>(x.length, null);
  for (let index = 0; index < x.length; index++) {
    const element = x.at(index);
    if (element !== null) strings[index] = write(element);
  }
  return strings;
}

function spellIntegers(numbers: NumericVector): (string | null)[] {
  const strings = allocateArray<string | null>(numbers.length, null);
  const { data } = numbers;
  for (let index = 0; index < data.length; index++) {
    if (data[index] !== NA_INTEGER) strings[index] = `${data[index]}`;
  }
  return strings;
}

/** Integers as strings with no attributes, written when they are first read. */
export function integersAsStrings(x: IntegerVector): CharacterVector {
  return deferStrings(x, spellIntegers);
}

function doublesAsStrings(x: DoubleVector, context: Context): CharacterVector {
  const scipen = Number(asDoubles(context.option("scipen"), context)[0] ?? 0);
  const mark = context.option("OutDec");
  const decimalMark = (mark.type === "character" && mark.data[0]) || ".";
  return deferStrings(x, (numbers) =>
    stringsFrom(numbers as DoubleVector, (number) =>
      withDecimalMark(doubleAsCharacter(number, scipen), decimalMark),
    ),
  );
}

function toStrings(x: AtomicVector, context: Context): CharacterVector {
  switch (x.type) {
    case "logical":
      return characterVector(stringsFrom(x, (truth) => (truth ? "TRUE" : "FALSE")));
    case "integer":
      return integersAsStrings(x);
    case "double":
      return doublesAsStrings(x, context);
    case "complex":
      return characterVector(stringsFrom(x, complexAsCharacter));
    case "raw":
      return characterVector(stringsFrom(x, (byte) => byte.toString(16).padStart(2, "0")));
    case "character":
      return characterVector(x.data.slice());
  }
}

/** One element as a vector of length one with no attributes, or the item of a list. */
export function elementAsValue(x: AnyVector, index: number): Value {
  if (isList(x)) return x.data[index];
  const scalar = scalarAt(x, index);
  return scalar === undefined ? generate(x.type, 1, () => x.at(index)) : box(scalar);
}

function toList(x: Value, type: ListType, context: Context): ListVector {
  if (isList(x)) return listOfType(type, x.data.slice(), x.attributes);
  if (isAtomic(x)) {
    const items = allocateArray<Value>(x.length, x);
    for (let index = 0; index < x.length; index++) items[index] = elementAsValue(x, index);
    return listOfType(type, items, x.attributes);
  }
  if (x.type === "language" && type !== "expression") return toList(callToList(x), type, context);
  if (x.type === "symbol" || type === "expression") return listOfType(type, [x]);
  return context.fail(`cannot coerce type '${typeName(x)}' to vector of type '${type}'`);
}

function itemAsString(item: Value): string | null {
  if (item.type === "character" && item.length === 1) return item.data[0];
  if (item.type === "symbol") return item.name;
  if (item.type === "language") return deparseLines(item, { ...SIMPLE_DEPARSE, cutoff: 500 }).join("\n");
  return deparse(item, { ...SIMPLE_DEPARSE, niceNames: true });
}

function listToAtomic(list: ListVector, type: AtomicType, context: Context): AtomicVector {
  if (type === "character") return characterVector(list.data.map(itemAsString), list.attributes);
  const element = (index: number) => {
    const item = list.data[index];
    if (isAtomic(item) && item.length === 1) return coerce(item, type, context).at(0);
    return context.fail(`'${list.type}' object cannot be coerced to type '${type}'`);
  };
  return generate(type, list.length, element, list.attributes);
}

/** The function and then the arguments, with their names but no other attributes. */
export function callToList(call: Call): Vector<"list"> {
  return listVector([call.callee, ...call.args], namesAttribute(namesOf(call)));
}

/** The reverse of `callToList`, for a list that is not empty. Attributes other than names are kept. */
export function listToCall(list: ListVector): Call {
  const names = namesOf(list)
    ?.slice(1)
    .map((name) => name ?? "NA");
  const attributes = list.attributes?.without("names");
  return new Call(list.data[0], list.data.slice(1), names?.some(Boolean) ? names : null, attributes);
}
