/** Reading and writing one element in the cases that loops live on. Anything else is left to `ops/`. */
import {
  type AnyVector,
  box,
  growVector,
  NULL,
  namesOf,
  type Result,
  release,
  ScalarInteger,
  scalarAt,
  unbox,
  type Value,
} from "../../values/index.ts";

/** A subscript as an offset from zero, or a negative number if it is not a plain positive scalar. */
export function offsetOf(subscript: Result): number {
  if (subscript instanceof ScalarInteger) return subscript.value - 1;
  return typeof subscript === "number" && subscript >= 1 ? Math.floor(subscript) - 1 : -1;
}

/** The offset of `x[row, column]`, or a negative number. */
export function matrixOffset(x: AnyVector, row: number, column: number): number {
  const rows = x.attributes?.rows ?? 0;
  return row >= 0 && row < rows && column >= 0 && column * rows < x.length ? row + column * rows : -1;
}

/** Whether `x[i]` or `x[i, j]` has no names to keep. */
export function isUnlabelled({ attributes }: AnyVector): boolean {
  return attributes === null || attributes.isOnlyShape;
}

export function offsetOfName(x: AnyVector, name: string): number {
  const names = name === "" ? null : namesOf(x);
  if (names === null) return -1;
  for (let offset = 0; offset < names.length; offset++) if (names[offset] === name) return offset;
  return -1;
}

/** `x[[offset + 1]]`, if that exists. */
export function readCell(x: AnyVector, offset: number): Result | undefined {
  if (offset < 0 || offset >= x.length) return undefined;
  return x.type === "list" ? unbox(x.data[offset]) : scalarAt(x, offset);
}

function accepts(x: AnyVector, value: Result): boolean {
  switch (x.type) {
    case "double":
      return typeof value === "number" || value instanceof ScalarInteger;
    case "integer":
      return value instanceof ScalarInteger;
    case "logical":
      return typeof value === "boolean";
    case "character":
      return typeof value === "string";
    default:
      return x.type === "list" && value !== NULL && value !== x;
  }
}

/** `x[[offset + 1]] <- value` in place, if that keeps the type and adds or drops at most the last element. */
export function writeCell(x: AnyVector, offset: number, value: Result, mayResize: boolean): boolean {
  if (
    value === NULL &&
    mayResize &&
    x.type === "list" &&
    x.attributes === null &&
    offset === x.length - 1 &&
    offset >= 0
  ) {
    // A list that serves as a stack loses its last item this way.
    release((x.data as Value[]).pop());
    x.length--;
    return true;
  }
  if (offset < 0 || !accepts(x, value)) return false;
  if (offset >= x.length) {
    if (!mayResize || offset > x.length || x.attributes !== null) return false;
    growVector(x, offset + 1);
  }
  if (x.type === "list") {
    release(x.data[offset]);
    x.put(offset, box(value));
  } else if (typeof value === "string") (x.data as string[])[offset] = value;
  else
    (x.data as Float64Array | Int32Array)[offset] =
      value instanceof ScalarInteger ? value.value : Number(value);
  return true;
}
