import { arg, builtin, characterOf, reader } from "../../../builtin/index.ts";
import { mapDistinctRows } from "../../../ops/distinct-mapping.ts";
import type { Invocation } from "../../../runtime/invocation.ts";
import { flattened } from "../../../text/characters.ts";
import {
  allocateArray,
  type CharacterVector,
  characterVector,
  isObject,
  type Result,
  unbox,
  type Value,
} from "../../../values/index.ts";

type Strings = readonly (string | null)[];

/** `as.character`, for a value that may be a classed string. */
export function stringsOf(value: Value, call: Invocation): CharacterVector {
  const converted = value.type === "character" && isObject(value) && call.dispatch("as.character", [value]);
  return characterOf(converted || value, call);
}

function joinRow(columns: readonly CharacterVector[], index: number, separator: string): string {
  let text = "";
  for (let position = 0; position < columns.length; position++) {
    const column = columns[position].data;
    if (position > 0) text += separator;
    if (column.length > 0) text += column[index < column.length ? index : index % column.length] ?? "NA";
  }
  return text;
}

function joinRows(columns: readonly CharacterVector[], rows: number, separator: string): CharacterVector {
  const joined = allocateArray(rows, "");
  for (let index = 0; index < rows; index++) joined[index] = flattened(joinRow(columns, index, separator));
  return characterVector(joined);
}

/** JavaScript's `join` is costly to enter, but makes no tree of pieces. */
const FEWEST_JOINED_NATIVELY = 16;

function collapsed(texts: Strings, separator: string): string {
  if (texts.length >= FEWEST_JOINED_NATIVELY && !texts.includes(null)) return texts.join(separator);
  let text = "";
  for (let index = 0; index < texts.length; index++)
    text += (index > 0 ? separator : "") + (texts[index] ?? "NA");
  return flattened(text);
}

function join(
  values: Value[],
  separator: string,
  collapse: string | undefined,
  recycle0: boolean,
  call: Invocation,
): Result {
  const columns = new Array<CharacterVector>(values.length);
  let rows = 0;
  for (let position = 0; position < values.length; position++) {
    columns[position] = stringsOf(values[position], call);
    if (columns[position].length > rows) rows = columns[position].length;
  }
  if (recycle0 && columns.some((column) => column.length === 0)) rows = 0;
  // A lone string is left in pieces, so that a loop which appends to one takes linear time.
  if (rows === 1) return joinRow(columns, 0, separator);
  if (collapse !== undefined && columns.length === 1) return collapsed(columns[0].data, collapse);
  const joined = mapDistinctRows(columns, rows, (distinct, count) => joinRows(distinct, count, separator));
  return collapse === undefined ? joined : collapsed(joined.data, collapse);
}

const separatorReader = reader((value, _name, call) => {
  const separator = unbox(value);
  return typeof separator === "string" ? separator : call.fail("invalid separator");
});

export const paste = builtin('paste(..., sep = " ", collapse = NULL, recycle0 = FALSE)', {
  help: "Join values as text, element by element.",
  args: { dots: arg.dots, sep: separatorReader, collapse: arg.nullable(arg.string), recycle0: arg.flag },
  run: ({ dots, sep, collapse, recycle0 }, call) => join(dots.values, sep, collapse, recycle0, call),
});

export const paste0 = builtin("paste0(..., collapse = NULL, recycle0 = FALSE)", {
  help: "Join values as text, with nothing between them.",
  args: { dots: arg.dots, collapse: arg.nullable(arg.string), recycle0: arg.flag },
  run: ({ dots, collapse, recycle0 }, call) => join(dots.values, "", collapse, recycle0, call),
});
