import { arg, builtin, characterOf, reader } from "../../../builtin/index.ts";
import type { Invocation } from "../../../runtime/invocation.ts";
import { flattened } from "../../../text/characters.ts";
import {
  allocateArray,
  characterVector,
  isObject,
  type Result,
  unbox,
  type Value,
} from "../../../values/index.ts";

type Strings = readonly (string | null)[];

/** `as.character`, for a value that may be a classed string. */
export function stringsOf(value: Value, call: Invocation): Strings {
  const converted = value.type === "character" && isObject(value) && call.dispatch("as.character", [value]);
  return characterOf(converted || value, call).data;
}

function joinRow(columns: readonly Strings[], index: number, separator: string): string {
  let text = "";
  for (let position = 0; position < columns.length; position++) {
    const column = columns[position];
    if (position > 0) text += separator;
    if (column.length > 0) text += column[index < column.length ? index : index % column.length] ?? "NA";
  }
  return text;
}

function join(
  values: Value[],
  separator: string,
  collapse: string | undefined,
  recycle0: boolean,
  call: Invocation,
): Result {
  const columns = values.map((value) => stringsOf(value, call));
  let length = 0;
  for (const column of columns) length = Math.max(length, column.length);
  if (recycle0 && columns.some((column) => column.length === 0)) length = 0;
  // A lone string is left in pieces, so that a loop which appends to one takes linear time.
  if (length === 1) return joinRow(columns, 0, separator);
  if (collapse !== undefined) {
    let text = "";
    for (let index = 0; index < length; index++)
      text += (index > 0 ? collapse : "") + joinRow(columns, index, separator);
    return flattened(text);
  }
  const joined = allocateArray(length, "");
  for (let index = 0; index < length; index++) joined[index] = flattened(joinRow(columns, index, separator));
  return characterVector(joined);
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
