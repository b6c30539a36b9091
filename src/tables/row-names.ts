/** A data frame's row names: strings, integers, or `c(NA, n)` for 1 to n, with n negative if automatic. */

import { integersAsStrings } from "../ops/coerce.ts";
import { distinctValues } from "../ops/hashing.ts";
import { gather } from "../ops/indexing/gather.ts";
import {
  type AnyVector,
  allocateArray,
  attributeOf,
  type CharacterVector,
  type Context,
  characterVector,
  deferStrings,
  type IntegerVector,
  integerVector,
  isCompactRowNames,
  NA_INTEGER,
  type NumericVector,
  rangeVector,
  rowCountOf,
  type Value,
} from "../values/index.ts";

export type RowNames = IntegerVector | CharacterVector;

export function hasAutomaticRowNames(frame: Value): boolean {
  const stored = attributeOf(frame, "row.names");
  return isCompactRowNames(stored) ? stored.data[1] <= 0 : rowCountOf(frame) === 0;
}

/** One name for each row. */
export function rowNamesOf(frame: Value): RowNames {
  const stored = attributeOf(frame, "row.names");
  if (stored.type === "character" || (stored.type === "integer" && !isCompactRowNames(stored))) return stored;
  return rangeVector(1, rowCountOf(frame)) as IntegerVector;
}

export function rowLabels(names: RowNames): readonly (string | null)[] {
  if (names.type === "character") return names.data;
  const numbers = names.data;
  const labels = allocateArray(numbers.length, "NA");
  for (let row = 0; row < numbers.length; row++)
    if (numbers[row] !== NA_INTEGER) labels[row] = `${numbers[row]}`;
  return labels;
}

/** The row names as strings, which are written only if they are read. */
export function rowLabelVector(frame: Value): CharacterVector {
  const names = rowNamesOf(frame);
  return names.type === "character" ? names : integersAsStrings(names);
}

export function countsFromOne(names: RowNames): boolean {
  if (names.type === "character") return false;
  if (names.storage === null) return names.first === 1 && names.step >= 0;
  return names.storage.every((number, row) => number === row + 1);
}

/** The form in which GNU R stores row names that were given. */
export function storedRowNames(names: RowNames): RowNames {
  return names.length > 2 && countsFromOne(names) ? integerVector([null, names.length]) : names;
}

export function hasDuplicates(names: AnyVector): boolean {
  return names.length > 1 && distinctValues(names).firsts.length < names.length;
}

export function makeUnique(labels: CharacterVector, separator: string, context: Context): CharacterVector {
  if (!hasDuplicates(labels)) return labels;
  return context.invoke("make.unique", [labels, separator]) as CharacterVector;
}

function isIncreasing(numbers: Int32Array): boolean {
  for (let row = 1; row < numbers.length; row++) if (numbers[row] <= numbers[row - 1]) return false;
  return numbers[0] !== NA_INTEGER;
}

/** Numbers repeats as `make.unique` does. Suffixed integers cannot clash, so this needs no search. */
function spellRepeats(numbers: NumericVector): string[] {
  const { data } = numbers;
  const { ids, firsts } = distinctValues(numbers);
  const seen = firsts.fill(0);
  const labels = allocateArray(data.length, "");
  for (let row = 0; row < data.length; row++) {
    const label = data[row] === NA_INTEGER ? "NA" : `${data[row]}`;
    const repeats = seen[ids[row]]++;
    labels[row] = repeats === 0 ? label : `${label}.${repeats}`;
  }
  return labels;
}

function numberRepeats(numbers: IntegerVector): RowNames {
  const { data } = numbers;
  const areValid = isIncreasing(data) || !(data.includes(NA_INTEGER) || hasDuplicates(numbers));
  return areValid ? storedRowNames(numbers) : deferStrings(numbers, spellRepeats, false);
}

/** The row names after selecting rows, of which some may repeat or not exist. */
export function selectRowNames(frame: Value, rows: Int32Array, context: Context): RowNames {
  const selected = gather(rowNamesOf(frame), rows);
  if (selected.type === "integer") return numberRepeats(selected);
  return makeUnique(characterVector(selected.data.map((label) => label ?? "NA")), ".", context);
}
