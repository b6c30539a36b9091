/** Assembling a data frame from vectors, lists, matrices and other data frames, side by side. */

import { coerce } from "../ops/coerce.ts";
import type { Labels } from "../ops/indexing/subscripts.ts";
import { hasMissing } from "../ops/missingness.ts";
import { isSyntacticName } from "../syntax/names.ts";
import {
  attributeOf,
  type Context,
  characterVector,
  type DataFrame,
  isAtomic,
  isList,
  isObject,
  lengthOf,
  NULL,
  namesOf,
  namesVectorOf,
  rowCountOf,
  type Value,
  withAttributes,
} from "../values/index.ts";
import { dataFrame, isPlainFactor, isTwoDimensional, recycleRows } from "./columns.ts";
import {
  hasAutomaticRowNames,
  hasDuplicates,
  type RowNames,
  rowLabels,
  rowNamesOf,
  storedRowNames,
} from "./row-names.ts";

export interface FrameOptions {
  /** Undefined takes row names from the parts, and NULL numbers the rows. */
  readonly rowNames: Value | undefined;
  readonly checkRows: boolean;
  readonly checkNames: boolean;
  readonly fixEmptyNames: boolean;
  readonly stringsAsFactors: boolean;
  /** The code of a part, which names its column if nothing else does. */
  describe(index: number): string;
}

/** What one argument contributes. */
interface Part {
  readonly columns: readonly Value[];
  readonly names: Labels | null;
  readonly rows: number;
  readonly rowNames: RowNames | null;
}

function unlessBlank(names: RowNames): RowNames | null {
  return names.type !== "character" || names.data.some((label) => label !== "") ? names : null;
}

function partOf(value: Value, stringsAsFactors: boolean, context: Context): Part {
  const bare =
    isAtomic(value) && (value.attributes === null || (isPlainFactor(value) && namesVectorOf(value) === null));
  if (!(stringsAsFactors && value.type === "character")) {
    if (bare) return { columns: [value], names: null, rows: value.length, rowNames: null };
    const labels =
      isAtomic(value) && value.attributes?.names.length === 1 ? attributeOf(value, "names") : NULL;
    if (labels.type === "character" && labels.length > 0) {
      const rowNames = hasDuplicates(labels) ? null : unlessBlank(labels);
      return { columns: [withAttributes(value, null)], names: null, rows: labels.length, rowNames };
    }
  }
  const frame =
    value.type === "character" || value.type === "list"
      ? context.invoke("as.data.frame", [value, true, stringsAsFactors], ["", "optional", "stringsAsFactors"])
      : context.invoke("as.data.frame", [value, true], ["", "optional"]);
  const rowNames = hasAutomaticRowNames(frame) ? null : unlessBlank(rowNamesOf(frame));
  return {
    columns: isList(frame) ? frame.data : [],
    names: namesOf(frame),
    rows: rowCountOf(frame),
    rowNames,
  };
}

function headingsOf(part: Part, tag: string | null, describe: () => string): Labels {
  if (part.columns.length === 1) return part.names ?? [tag === "" ? describe() : tag];
  const inner = part.names ?? part.columns.map((_, index) => String(index + 1));
  return tag === "" ? inner : inner.map((name) => `${tag}.${name}`);
}

function recyclePart(part: Part, rows: number, parts: readonly Part[], context: Context): readonly Value[] {
  if (part.rows === rows) return part.columns;
  if (part.rows === 0 || rows % part.rows !== 0 || part.columns.some(isTwoDimensional)) {
    const heights = [...new Set(parts.map((each) => each.rows))].join(", ");
    context.fail(`arguments imply differing number of rows: ${heights}`);
  }
  return part.columns.map((column) => recycleRows(column, rows, context));
}

function inheritedRowNames(parts: readonly Part[], rows: number, checkRows: boolean, context: Context) {
  const candidates = parts.flatMap(({ rowNames }) =>
    rowNames && !hasDuplicates(rowNames) ? [rowNames] : [],
  );
  const chosen = candidates[0];
  if (chosen === undefined) return null;
  const labels = checkRows ? rowLabels(chosen).join("\r") : "";
  const other = checkRows
    ? parts.findIndex(({ rowNames }) => rowNames && rowLabels(rowNames).join("\r") !== labels)
    : -1;
  if (other >= 0) context.fail(`mismatch of row names in arguments of 'data.frame', item ${other + 1}`);
  if (chosen.length === rows) return chosen;
  context.warn("row names were found from a short variable and have been discarded");
  return null;
}

function validRowNames(value: Value, rows: number, context: Context): RowNames {
  if (lengthOf(value) !== rows) context.fail("row names supplied are of the wrong length");
  let names: RowNames;
  if (isObject(value)) names = context.invoke("as.character", [value]) as RowNames;
  else names = value.type === "integer" ? value : withAttributes(coerce(value, "character", context), null);
  if (hasMissing(names, false)) context.fail("row names contain missing values");
  if (hasDuplicates(names)) {
    const seen = new Set<string | null>();
    const repeated = new Set(rowLabels(names).filter((label) => seen.has(label) || !seen.add(label)));
    context.fail(`duplicate row.names: ${[...repeated].join(", ")}`);
  }
  return names;
}

/** The column that a single name or number designates as the row names, or -1 if it is a row name itself. */
function rowNameColumn(rowNames: Value, names: Labels, rows: number, context: Context): number {
  if (!isAtomic(rowNames) || rowNames.length !== 1) return -1;
  const position =
    rowNames.type === "character" ? names.indexOf(rowNames.data[0]) : Number(rowNames.at(0)) - 1;
  if (rows === 1) return -1;
  if (!(position >= 0 && position < names.length))
    context.fail("'row.names' should specify one of the variables");
  return position;
}

function checkedNames(names: Labels, keepEmpty: boolean, context: Context): Labels {
  if (names.every((name) => name !== null && isSyntacticName(name)) && new Set(names).size === names.length)
    return names;
  const fixed = context.invoke("make.names", [characterVector(names.slice()), true], ["", "unique"]);
  return coerce(fixed, "character", context).data.map((name, index) =>
    keepEmpty && names[index] === "" ? "" : name,
  );
}

export function buildFrame(
  values: readonly Value[],
  tags: Labels | null,
  options: FrameOptions,
  context: Context,
): DataFrame {
  const parts = values.map((value) => partOf(value, options.stringsAsFactors, context));
  const given = options.rowNames;
  const rows = parts.reduce(
    (most, part) => Math.max(most, part.rows),
    parts.length ? 0 : lengthOf(given ?? NULL),
  );
  const columns: Value[] = [];
  const headings: (string | null)[] = [];
  parts.forEach((part, index) => {
    const describe = () => (options.fixEmptyNames ? options.describe(index) : "");
    for (const column of recyclePart(part, rows, parts, context)) columns.push(column);
    for (const heading of headingsOf(part, tags === null ? "" : tags[index], describe))
      headings.push(heading);
  });
  const names = (
    options.checkNames ? checkedNames(headings, !options.fixEmptyNames, context) : headings
  ).slice();
  let rowNames = given === undefined ? inheritedRowNames(parts, rows, options.checkRows, context) : given;
  const designated = given === undefined ? -1 : rowNameColumn(given, names, rows, context);
  if (designated >= 0) {
    [rowNames] = columns.splice(designated, 1);
    names.splice(designated, 1);
  }
  if (rowNames === null || rowNames === NULL) return dataFrame(columns, names, rows);
  return dataFrame(columns, names, storedRowNames(validRowNames(rowNames, rows, context)));
}
