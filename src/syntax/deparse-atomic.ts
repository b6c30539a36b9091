/** Atomic vectors as code. */
import { convertDouble } from "../text/c-format.ts";
import { quoteString } from "../text/escape.ts";
import { numberToString } from "../text/number-format.ts";
import { type AtomicVector, type ComplexVector, isNA, type Value } from "../values/index.ts";
import type { CodeWriter, DeparseSettings } from "./code-writer.ts";

const HEXADECIMAL = { flags: "", width: 0, precision: -1, letter: "a" };
const TYPED_NA: Partial<Record<string, string>> = {
  integer: "NA_integer_",
  double: "NA_real_",
  complex: "NA_complex_",
  character: "NA_character_",
};

/** Whether the vector is written `from:to`. */
export function isIntegerRange(vector: Value): boolean {
  if (vector.type !== "integer" || vector.length < 2) return false;
  const first = vector.at(0);
  const second = vector.at(1);
  if (first === null || second === null || Math.abs(second - first) !== 1) return false;
  if (vector.storage === null) return true;
  return vector.data.every((element, index) => element === first + index * (second - first));
}

function doubleCode(value: number, settings: DeparseSettings): string {
  if (settings.hexNumeric && Number.isFinite(value)) return convertDouble(value, HEXADECIMAL);
  const text = numberToString(value, settings.digits17 ? 17 : 15, settings.scipen);
  return settings.S_compatible && /^-?\d+$/.test(text) ? `${text}.` : text;
}

function complexCode({ data }: ComplexVector, index: number, settings: DeparseSettings): string | null {
  const [real, imaginary] = [2 * index, 2 * index + 1].map((cell) =>
    isNA(data, cell) ? "NA" : doubleCode(data[cell], settings),
  );
  if (real === "NA" && imaginary === "NA") return null;
  if (real !== "NA" && Number.isFinite(data[2 * index + 1])) {
    return `${real}${imaginary[0] === "-" ? "" : "+"}${imaginary}i`;
  }
  return settings.keepNA ? `complex(real=${real}, imaginary=${imaginary})` : null;
}

/** Null for NA. */
function elementCode(vector: AtomicVector, index: number, settings: DeparseSettings): string | null {
  if (vector.type === "complex") return complexCode(vector, index, settings);
  const element = vector.at(index);
  if (element === null) return null;
  if (typeof element === "string") return quoteString(element);
  if (typeof element === "boolean") return element ? "TRUE" : "FALSE";
  if (vector.type === "double") return doubleCode(element, settings);
  if (vector.type === "raw") return `0x${element.toString(16).padStart(2, "0")}`;
  return settings.keepInteger && !settings.S_compatible ? `${element}L` : String(element);
}

/** A plain `NA` will do unless nothing else tells the type. */
function missingCode(vector: AtomicVector, settings: DeparseSettings): string {
  if (!settings.keepNA) return "NA";
  for (let index = 0; index < vector.length; index++) if (vector.at(index) !== null) return "NA";
  return TYPED_NA[vector.type] ?? "NA";
}

export function writeAtomic(
  writer: CodeWriter,
  vector: AtomicVector,
  names: readonly (string | null)[] | null,
) {
  const { settings } = writer;
  const { type, length } = vector;
  if (length === 0) return writer.write(`${type === "double" ? "numeric" : type}(0)`);
  if (isIntegerRange(vector)) return writer.write(`${vector.at(0)}:${vector.at(length - 1)}`);
  const isCombined = length > 1 || names !== null;
  const missing = missingCode(vector, settings);
  if (type === "raw") writer.write("as.raw(");
  if (isCombined) writer.write("c(");
  for (let index = 0; index < length && !writer.isFull; index++) {
    const name = names?.[index];
    if (name) writer.tag(name);
    writer.write(elementCode(vector, index, settings) ?? missing);
    if (index < length - 1) writer.write(", ");
    if (length > 1 && writer.isPastCutoff) writer.endLine();
  }
  if (isCombined) writer.write(")");
  if (type === "raw") writer.write(")");
}
