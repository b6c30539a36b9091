/** Finding NA and NaN. A list's item counts as missing if it is a lone NA. */
import {
  type AnyVector,
  allocateIntegers,
  type CharacterVector,
  isAtomic,
  isList,
  isNumeric,
  isVector,
  logicalVector,
  NA_INTEGER,
  type Value,
} from "../values/index.ts";
import { mapDistinct } from "./distinct-mapping.ts";
import { distinctValues } from "./hashing.ts";
import { gather } from "./indexing/gather.ts";

function flagDoubles(data: Float64Array, flags: Int32Array): void {
  for (let index = 0; index < flags.length; index++) flags[index] = +(data[index] !== data[index]);
}

function flagIntegers(data: Int32Array, flags: Int32Array): void {
  for (let index = 0; index < flags.length; index++) flags[index] = +(data[index] === NA_INTEGER);
}

function flagStrings(data: readonly (string | null)[], flags: Int32Array): void {
  for (let index = 0; index < flags.length; index++) flags[index] = +(data[index] === null);
}

/** One where an element is missing, and zero elsewhere. */
export function missingFlags(x: AnyVector): Int32Array {
  if (x.spelling?.strings === null) return mapDistinct(x, (strings) => logicalVector(flagsOf(strings))).data;
  return flagsOf(x);
}

function flagsOf(x: AnyVector): Int32Array {
  const flags = allocateIntegers(x.length);
  if (isNumeric(x) && x.storage === null) return flags;
  if (x.type === "double") flagDoubles(x.data, flags);
  else if (x.type === "integer" || x.type === "logical") flagIntegers(x.data, flags);
  else if (x.type === "character") flagStrings(x.data, flags);
  else for (let index = 0; index < flags.length; index++) flags[index] = +isMissingAt(x, index);
  return flags;
}

export function isMissingAt(x: AnyVector, index: number): boolean {
  if (x.type === "complex") return Number.isNaN(x.data[2 * index]) || Number.isNaN(x.data[2 * index + 1]);
  if (x.type === "double") return Number.isNaN(x.at(index) ?? Number.NaN);
  if (!isList(x)) return x.at(index) === null;
  const item = x.data[index];
  return isAtomic(item) && item.length === 1 && isMissingAt(item, 0);
}

/** A vector with every string of `x`, which leaves out repeats if that saves writing them. */
function withFewerRepeats(x: CharacterVector): CharacterVector {
  const { spelling } = x;
  return spelling?.isElementwise && spelling.strings === null
    ? gather(x, distinctValues(spelling.numbers).firsts)
    : x;
}

export function hasMissing(x: Value, recursive: boolean): boolean {
  if (!isVector(x) || (isNumeric(x) && x.storage === null)) return false;
  if (x.type === "double") return x.data.includes(Number.NaN);
  if (x.type === "integer" || x.type === "logical") return x.data.includes(NA_INTEGER);
  if (x.type === "character") return withFewerRepeats(x).data.includes(null);
  if (recursive && isList(x)) return x.data.some((item) => hasMissing(item, true));
  for (let index = 0; index < x.length; index++) if (isMissingAt(x, index)) return true;
  return false;
}
