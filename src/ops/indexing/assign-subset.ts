/** `x[...] <- value` without dispatch. */
import {
  type AnyVector,
  allocate,
  type Context,
  copyDouble,
  copyVector,
  dimOf,
  isList,
  isVector,
  lengthOf,
  listOfType,
  MISSING,
  NULL,
  typeName,
  type Value,
} from "../../values/index.ts";
import { callToList, coerce } from "../coerce.ts";
import {
  convertElements,
  deleteItems,
  editCall,
  incompatibleTypes,
  lengthen,
  promotedType,
  writable,
} from "../reshaping.ts";
import { scatter } from "./gather.ts";
import {
  axisPositions,
  cellPositions,
  hasAbsent,
  type Labels,
  largestOf,
  notSubsettable,
  vectorPositions,
} from "./subscripts.ts";

const NOT_A_MULTIPLE = "number of items to replace is not a multiple of replacement length";
const NA_SUBSCRIPT = "NAs are not allowed in subscripted assignments";

/** Gives each name that was not found a position from `length` on, and returns those names. */
export function placeNewNames(wanted: Labels, positions: Int32Array, length: number): Labels {
  const added: (string | null)[] = [];
  const placed = new Map<string | null, number>();
  wanted.forEach((name, index) => {
    if (positions[index] >= 0) return;
    positions[index] = placed.get(name) ?? length + added.push(name) - 1;
    if (name) placed.set(name, positions[index]);
  });
  return added;
}

/** The new elements as a vector. */
function replacementFor(x: AnyVector, value: Value, context: Context): AnyVector {
  if (isVector(value)) return value;
  if (value === NULL) return allocate(x.type, 0);
  if (!isList(x)) return incompatibleTypes(x.type, typeName(value), context);
  return value.type === "language" && x.type !== "expression"
    ? callToList(value)
    : listOfType(x.type, [value]);
}

/** `x[row, ] <- values` in place, which is how loops collect their results. False if it is not that. */
function assignRow(x: AnyVector, [row, columns]: readonly Value[], values: Value): boolean {
  const rows = x.attributes?.rows ?? 0;
  if (columns !== MISSING || x.type !== "double" || values.type !== "double") return false;
  if ((row.type !== "integer" && row.type !== "double") || row.length !== 1) return false;
  const position = Math.trunc(row.at(0) ?? 0) - 1;
  if (!(position >= 0 && position < rows) || values.length * rows !== x.length) return false;
  const [target, source] = [x.data, values.data];
  for (let column = 0; column < source.length; column++)
    copyDouble(target, position + column * rows, source, column);
  return true;
}

function assignCells(
  x: AnyVector,
  subscripts: readonly Value[],
  value: Value,
  owned: boolean,
  context: Context,
) {
  const dim = dimOf(x);
  if (dim?.length !== subscripts.length) {
    return context.fail(`incorrect number of subscripts${subscripts.length === 2 ? " on matrix" : ""}`);
  }
  const axes = subscripts.map((subscript, axis) => axisPositions(x, axis, dim[axis], subscript, context));
  const cells = cellPositions(axes, dim);
  const source = replacementFor(x, value, context);
  if (cells.length > 0) {
    if (source.length === 0 && value !== NULL) context.fail("replacement has length zero");
    if (cells.length % source.length !== 0) context.fail(NOT_A_MULTIPLE);
    if (source.length > 1 && axes.some(hasAbsent)) context.fail(NA_SUBSCRIPT);
  }
  const type = promotedType(x.type, source.type, context);
  const target = writable(x, type, owned && x !== source, context);
  scatter(target, cells, convertElements(source, type, context));
  return target;
}

function assignElements(x: AnyVector, subscript: Value, value: Value, owned: boolean, context: Context) {
  const positions = vectorPositions(x, x.length, subscript, context);
  const adds =
    subscript.type === "character" && subscript.length === positions.length && hasAbsent(positions);
  const newNames = adds ? placeNewNames(subscript.data, positions, x.length) : null;
  const length = Math.max(largestOf(positions) + 1, subscript.type === "logical" ? subscript.length : 0);
  if (value === NULL && isList(x)) {
    const padded = length > x.length ? copyVector(x) : x;
    if (padded !== x) lengthen(padded, length, newNames);
    return deleteItems(padded, positions);
  }
  const source = replacementFor(x, value, context);
  if (source.length > 1 && hasAbsent(positions)) context.fail(NA_SUBSCRIPT);
  const type = promotedType(x.type, source.type, context);
  if (positions.length > 0) {
    if (source.length === 0) context.fail("replacement has length zero");
    if (positions.length % source.length !== 0) context.warn(NOT_A_MULTIPLE);
  }
  const target = writable(x, type, owned && x !== source, context);
  if (length > target.length) lengthen(target, length, newNames);
  scatter(target, positions, convertElements(source, type, context));
  return target;
}

/** When `owned`, `x` may be changed in place. Nothing changes if there is an error. */
export function assignSubset(
  x: Value,
  subscripts: readonly Value[],
  value: Value,
  owned: boolean,
  context: Context,
): Value {
  if (x.type === "language")
    return editCall(x, (parts) => assignSubset(parts, subscripts, value, false, context));
  if (x.type === "pairlist")
    return assignSubset(coerce(x, "list", context), subscripts, value, false, context);
  if (x === NULL) {
    if (lengthOf(value) === 0) return x;
    return assignSubset(
      allocate(isVector(value) && value.type !== "pairlist" ? value.type : "list", 0),
      subscripts,
      value,
      true,
      context,
    );
  }
  if (!isVector(x)) return notSubsettable(x, context);
  if (x.length === 0 && lengthOf(value) === 0 && (value === NULL || value.type === x.type || isList(value)))
    return x;
  if (owned && subscripts.length === 2 && assignRow(x, subscripts, value)) return x;
  if (subscripts.length > 1) return assignCells(x, subscripts, value, owned, context);
  return assignElements(x, subscripts[0] ?? MISSING, value, owned, context);
}
