/** Questions that can be asked of any value, without dispatch. */
import { attributeOf } from "./attributes.ts";
import { NA_INTEGER } from "./missing.ts";
import type { RFunction, Value } from "./value.ts";
import { type CharacterVector, type IntegerVector, type ListVector, Vector } from "./vector.ts";

export function isFunction(value: Value): value is RFunction {
  return value.type === "closure" || value.type === "builtin";
}

export function lengthOf(value: Value): number {
  if (value instanceof Vector) return value.length;
  if (value.type === "language") return value.args.length + 1;
  if (value.type === "environment") return value.names().length;
  return value.type === "NULL" ? 0 : 1;
}

/** What `names` gives for a vector or call, which for a one-dimensional array is its dimnames. */
export function namesOf(value: Value): readonly (string | null)[] | null {
  if (value.type === "language") return value.names && ["", ...value.names];
  return namesVectorOf(value)?.data ?? null;
}

/** A vector's names as they are stored, which does not write out strings that were put off. */
export function namesVectorOf(value: Value): CharacterVector | null {
  if (value.attributes === null) return null;
  const names = value.attributes.get("names");
  if (names?.type === "character") return names;
  return dimOf(value)?.length === 1 ? labelsAlong(value, 0) : null;
}

export function dimOf(value: Value): Int32Array | null {
  const dim = value.attributes?.get("dim");
  return dim?.type === "integer" ? dim.data : null;
}

function labelsAlong(value: Value, axis: number): CharacterVector | null {
  const dimnames = value.attributes?.get("dimnames");
  const labels = dimnames?.type === "list" ? dimnames.data[axis] : undefined;
  return labels?.type === "character" ? labels : null;
}

/** The labels along one axis, counted from zero. */
export function dimnamesOf(value: Value, axis: number): readonly (string | null)[] | null {
  return labelsAlong(value, axis)?.data ?? null;
}

/** Whether the value has a class attribute. */
export function isObject(value: Value): boolean {
  return value.attributes !== null && value.attributes.classes !== null;
}

export function inherits({ attributes }: Value, className: string): boolean {
  if (attributes?.classes?.includes(className)) return true;
  // An S4 object that extends an S3 class has that class in a slot.
  const extended = attributes?.isS4 ? attributes.get(".S3Class") : undefined;
  return extended?.type === "character" && extended.data.includes(className);
}

declare const factorBrand: unique symbol;
declare const dataFrameBrand: unique symbol;
/** The brands keep a failed test from ruling out every integer vector or list. */
export type Factor = IntegerVector & { readonly [factorBrand]: true };
export type DataFrame = Vector<"list"> & { readonly [dataFrameBrand]: true };

export function isFactor(value: Value): value is Factor {
  return value.type === "integer" && inherits(value, "factor");
}

export function isDataFrame(value: Value): value is DataFrame {
  return value.type === "list" && inherits(value, "data.frame");
}

export function levelsOf(value: Value): readonly (string | null)[] {
  const levels = attributeOf(value, "levels");
  return levels.type === "character" ? levels.data : [];
}

/** The number of rows that a data frame's row names stand for. */
export function rowCountOf(frame: Value): number {
  const rowNames = attributeOf(frame, "row.names");
  return isCompactRowNames(rowNames) ? Math.abs(rowNames.at(1) ?? 0) : lengthOf(rowNames);
}

export function isCompactRowNames(rowNames: Value): rowNames is IntegerVector & { length: 2 } {
  return rowNames.type === "integer" && rowNames.length === 2 && rowNames.data[0] === NA_INTEGER;
}

/** The first element with exactly this name. */
export function fieldOf(list: ListVector, name: string): Value | undefined {
  const index = namesOf(list)?.indexOf(name) ?? -1;
  return index < 0 ? undefined : list.data[index];
}

/** R's `typeof`. Builtins that GNU R writes in R pass as closures. */
export function typeName(value: Value): string {
  return value.type === "builtin" ? value.kind : value.type;
}

const CALLS_WITH_OWN_CLASS = new Set(["if", "for", "while", "(", "{", "<-", "="]);

function basicClass(value: Value): string {
  switch (value.type) {
    case "double":
      return "numeric";
    case "closure":
    case "builtin":
      return "function";
    case "symbol":
      return "name";
    case "language":
      return CALLS_WITH_OWN_CLASS.has(value.calleeName) ? value.calleeName : "call";
    default:
      return value.type;
  }
}

function shapeClasses(value: Value): string[] {
  const dim = dimOf(value);
  return dim === null ? [] : dim.length === 2 ? ["matrix", "array"] : ["array"];
}

/** R's `class`. */
export function classOf(value: Value): readonly string[] {
  if (value.attributes?.classes) return value.attributes.classes;
  return dimOf(value) ? shapeClasses(value) : [basicClass(value)];
}

const DOUBLE_CLASSES = ["double", "numeric"];
const INTEGER_CLASSES = ["integer", "numeric"];

/** The classes that S3 dispatch tries, which for a value with no class attribute include its type. */
export function dispatchClassesOf(value: Value): readonly string[] {
  const { type, attributes } = value;
  if (attributes?.classes) return attributes.classes;
  const own = type === "double" ? DOUBLE_CLASSES : type === "integer" ? INTEGER_CLASSES : [basicClass(value)];
  return attributes !== null && dimOf(value) ? shapeClasses(value).concat(own) : own;
}
