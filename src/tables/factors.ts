/** Encoding values as a factor. Only the distinct values are sorted and turned into text. */

import { coerce } from "../ops/coerce.ts";
import { distinctValues } from "../ops/hashing.ts";
import { consecutive, gather, gatherIntegers, oneBased, zeroBased } from "../ops/indexing/gather.ts";
import type { Labels } from "../ops/indexing/subscripts.ts";
import { matchValues } from "../ops/matching.ts";
import { orderRows } from "../ops/ordering.ts";
import {
  type AtomicVector,
  Attributes,
  allocate,
  allocateIntegers,
  type CharacterVector,
  type Context,
  characterVector,
  type Factor,
  type IntegerVector,
  integerVector,
  isAtomic,
  isFactor,
  isNumeric,
  isObject,
  isVector,
  NA_INTEGER,
  NULL,
  type NumericVector,
  namesAttribute,
  namesOf,
  type Value,
  withAttributes,
} from "../values/index.ts";
import { isPlainFactor, takeRows } from "./columns.ts";

export function makeFactor(
  codes: Int32Array,
  levels: Labels,
  ordered = false,
  names: Labels | null = null,
): Factor {
  const levelled = Attributes.with(namesAttribute(names), "levels", characterVector(levels.slice()));
  const classes = characterVector(ordered ? ["ordered", "factor"] : ["factor"]);
  return integerVector(codes, Attributes.with(levelled, "class", classes)) as Factor;
}

/** `as.character`, with dispatch. */
export function textOf(x: Value, context: Context): CharacterVector {
  const text = isObject(x) ? context.invoke("as.character", [x]) : x;
  return withAttributes(coerce(text, "character", context), null);
}

/** The distinct values of a vector, and which of them each element is. */
function distinctOf(x: Value, context: Context): { values: Value; ids: Int32Array } {
  if (x === NULL) return { values: allocate("character", 0), ids: new Int32Array(0) };
  if (isVector(x) && (isAtomic(x) || !isObject(x))) {
    const { ids, firsts } = distinctValues(x);
    return { values: isObject(x) ? takeRows(x, firsts, context) : gather(x, firsts), ids };
  }
  const values = context.invoke("unique", [x]);
  return { values, ids: matchValues(x, values, context) };
}

/** The zero-based positions that `order` gives for these keys. */
export function orderOf(keys: readonly Value[], context: Context): Int32Array {
  const isPlain = (key: Value): key is AtomicVector =>
    isAtomic(key) && (!isObject(key) || isPlainFactor(key));
  return keys.every(isPlain)
    ? orderRows(keys)
    : zeroBased((context.invoke("order", [...keys]) as IntegerVector).data);
}

function sortedText(values: Value, text: CharacterVector, context: Context): CharacterVector {
  const sorted = gather(text, orderOf([values], context));
  // Doubles that differ only beyond 15 digits share a level.
  return values.type === "character" ? sorted : gather(sorted, distinctValues(sorted).firsts);
}

function isPlainNumeric(x: Value): x is NumericVector {
  return isNumeric(x) && !isObject(x);
}

export interface Encoding {
  /** One-based, or NA for a value that is not a level. */
  readonly codes: Int32Array;
  readonly levels: Labels;
}

/** Encodes `x` by the given levels, or else its own sorted values, less any in `exclude` (by default NA). */
export function encode(
  x: Value,
  given: Value | undefined,
  exclude: Value | undefined,
  context: Context,
): Encoding {
  const { values, ids } = distinctOf(x, context);
  const text = textOf(values, context);
  const candidates = given === undefined ? sortedText(values, text, context) : textOf(given, context);
  const excluded = exclude === undefined ? null : matchValues(candidates, textOf(exclude, context), context);
  const kept = consecutive(candidates.length).filter((index) =>
    excluded ? excluded[index] < 0 : candidates.data[index] !== null,
  );
  const levels = gather(candidates, kept);
  // Numbers of different types, such as TRUE and 1, are equal although they are written differently.
  const byValue =
    given !== undefined &&
    isPlainNumeric(given) &&
    isPlainNumeric(values) &&
    values.type !== "double" &&
    values.type !== given.type;
  const found = byValue
    ? matchValues(values, gather(given, kept), context)
    : matchValues(text, levels, context);
  return { codes: gatherIntegers(oneBased(found).data, ids), levels: levels.data };
}

export function asFactor(x: Value, context: Context): Factor {
  if (isFactor(x)) return x;
  const { codes, levels } = encode(x, undefined, undefined, context);
  return makeFactor(codes, levels, false, isAtomic(x) ? namesOf(x) : null);
}

/** The codes after giving each level a label. Levels with one label merge. */
export function relabel({ codes }: Encoding, labels: CharacterVector): Encoding {
  const { ids, firsts } = distinctValues(labels);
  const merged = firsts.length === labels.length ? codes : gatherIntegers(oneBased(ids).data, codes, 1);
  return { codes: merged, levels: gather(labels, firsts).data };
}

function addAxis(previous: Int32Array, codes: Int32Array, stride: number): Int32Array {
  const cells = allocateIntegers(previous.length);
  for (let row = 0; row < cells.length; row++)
    cells[row] = (codes[row] | previous[row]) < 0 ? NA_INTEGER : previous[row] + (codes[row] - 1) * stride;
  return cells;
}

/** Each row's one-based cell, or NA, in the array that has an axis for each variable. To read only. */
export function cellNumbers(variables: readonly Encoding[]): Int32Array {
  let cells = variables[0].codes;
  let stride = variables[0].levels.length;
  for (const { codes, levels } of variables.slice(1)) {
    cells = addAxis(cells, codes, stride);
    stride *= levels.length;
  }
  return cells;
}
