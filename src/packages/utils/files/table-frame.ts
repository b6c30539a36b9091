/** Makes `read.table`'s data frame from columns of fields: their classes, names and row names. */
import type { Invocation } from "../../../builtin/index.ts";
import { type Column, type Guessing, guessVector } from "../../../io/delimited/conversion.ts";
import { spoiltNumbers } from "../../../io/delimited/suspicions.ts";
import type { TextTable } from "../../../io/delimited/table-reader.ts";
import { automaticRowNames } from "../../../ops/attributes.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { quoteName } from "../../../syntax/names.ts";
import { asFactor, textOf } from "../../../tables/factors.ts";
import { hasDuplicates, storedRowNames } from "../../../tables/row-names.ts";
import {
  type AnyVector,
  type AtomicType,
  attributesOf,
  type CharacterVector,
  characterVector,
  isObject,
  isVector,
  listVector,
  NULL,
  namesOf,
  type Value,
} from "../../../values/index.ts";

export interface FrameSettings extends Guessing {
  readonly "row.names": Value | undefined;
  readonly "as.is": AnyVector | undefined;
  readonly colClasses: CharacterVector;
  readonly "check.names": boolean;
  readonly stringsAsFactors: boolean;
}

const BASIC_CLASSES = new Map<string, AtomicType>([
  ...(["logical", "integer", "double", "complex", "character", "raw"] as const).map(
    (type) => [type, type] as const,
  ),
  ["numeric", "double"],
  ["real", "double"],
]);

function classesOf(given: CharacterVector, names: readonly string[], call: Invocation): (string | null)[] {
  const labels = namesOf(given);
  // A list of classes spells NA as a string once it is text.
  const classes = given.data.map((name) => (name === "NA" ? null : name));
  if (labels === null) return names.map((_, column) => classes[column % given.length] ?? null);
  if (labels.some((label) => !names.includes(label ?? "")))
    call.warn("not all columns named in 'colClasses' exist");
  return names.map((name) => classes[labels.indexOf(name)] ?? null);
}

/** For each column, whether text stays text. */
function keptAsText(
  { "as.is": given, stringsAsFactors }: FrameSettings,
  names: readonly string[],
  call: Invocation,
): boolean[] {
  if (given === undefined) return names.map(() => !stringsAsFactors);
  if (given.type === "logical") return names.map((_, column) => given.data[column % given.length] === 1);
  if (given.type === "character") {
    if (given.data.some((name) => !names.includes(name ?? "")))
      call.warn("not all columns named in 'as.is' exist");
    return names.map((name) => given.data.includes(name));
  }
  const positions = asDoubles(given, call);
  if (positions.some((position) => !(position >= 1 && position <= names.length)))
    call.fail("invalid numeric 'as.is' expression");
  return names.map((_, column) => positions.includes(column + 1));
}

function asClass(column: Column, className: string, call: Invocation): Value {
  const type = BASIC_CLASSES.get(className);
  if (type !== undefined) return column.as(type);
  if (className === "factor") return asFactor(column.strings(), call);
  if (className === "Date" || className === "POSIXct")
    return call.invoke(`as.${className}`, [column.strings()]);
  return call.invoke("methods::as", [column.strings(), className]);
}

function checkedRowNames(given: Value, rowCount: number, call: Invocation): Value {
  const labels = given.type === "integer" && !isObject(given) ? given : textOf(given, call);
  if (labels.length !== rowCount) call.fail("invalid 'row.names' length");
  if (hasDuplicates(labels)) call.fail("duplicate 'row.names' are not allowed");
  if (labels.toArray().includes(null)) call.fail("missing values in 'row.names' are not allowed");
  return storedRowNames(labels);
}

/** The position of the column that holds the row names, or -1. */
function rowNameColumn(
  given: Value | undefined,
  hasUnnamedColumn: boolean,
  names: readonly string[],
  call: Invocation,
): number {
  if (given === undefined) return hasUnnamedColumn ? 0 : -1;
  if (given === NULL || (given.type === "character" && given.length !== 1)) return -1;
  const isOne = isVector(given) && given.length === 1 && given.type !== "logical";
  const column =
    given.type === "character"
      ? names.indexOf(given.data[0] ?? "")
      : isOne
        ? asDoubles(given, call)[0] - 1
        : -1;
  return column >= 0 && column < names.length ? column : call.fail("invalid 'row.names' specification");
}

export function frameOf(table: TextTable, settings: FrameSettings, call: Invocation): Value {
  const { columns, rowCount, suspicions } = table;
  const written = characterVector(table.names.slice());
  const labels = settings["check.names"] ? textOf(call.invoke("make.names", [written, true]), call) : written;
  const hasUnnamedColumn = columns.length > labels.length;
  const allNames = [...(hasUnnamedColumn ? ["row.names"] : []), ...labels.data.map((label) => label ?? "NA")];
  const classes = classesOf(settings.colClasses, allNames, call);
  const isText = keptAsText(settings, allNames, call);
  const kept = [...columns.keys()].filter((index) => classes[index] !== "NULL");
  const names = kept.map((index) => allNames[index]);
  const values = kept.map((index) => {
    const className = classes[index] ?? (hasUnnamedColumn && index === 0 ? "character" : null);
    if (className !== null) return asClass(columns[index], className, call);
    const vector = guessVector(columns[index], settings, call);
    if (vector.type !== "character") return vector;
    const suspicion = suspicions.length === 0 && spoiltNumbers(columns[index], quoteName(allNames[index]));
    if (suspicion) suspicions.push(suspicion);
    return isText[index] ? vector : asFactor(vector, call);
  });
  const given = settings["row.names"];
  const source = rowNameColumn(given, hasUnnamedColumn, names, call);
  if (source >= 0) names.splice(source, 1);
  const rowNames = source >= 0 ? values.splice(source, 1)[0] : (given ?? NULL);
  const stored = rowNames === NULL ? automaticRowNames(rowCount) : checkedRowNames(rowNames, rowCount, call);
  return listVector(
    values,
    attributesOf({ names: characterVector(names), class: "data.frame", "row.names": stored }),
  );
}
