/** `x[[...]]` and `x$name` without dispatch. */
import {
  type Context,
  dimnamesOf,
  dimOf,
  isAtomic,
  isList,
  isVector,
  lengthOf,
  MISSING,
  NULL,
  namesOf,
  unbox,
  type Value,
} from "../../values/index.ts";
import { elementAsValue } from "../coerce.ts";
import { invalidSubscript, type Labels, notSubsettable, outOfBounds } from "./subscripts.ts";

/** The position of `name`, or else of the only name that starts with it, or -1. */
export function partialPosition(name: string, names: Labels): number {
  const exact = names.indexOf(name);
  if (exact >= 0) return exact;
  const first = names.findIndex((candidate) => candidate?.startsWith(name));
  return first < 0 || first === names.findLastIndex((candidate) => candidate?.startsWith(name)) ? first : -1;
}

/** GNU R's messages name the internal routine that gave up. */
export function failToSelect(amount: "less" | "more", routine: string, context: Context): never {
  return context.fail(`attempt to select ${amount} than one element in ${routine}`);
}

/** The position that a zero or negative subscript leaves, which it does only among two elements. */
export function remainingPosition(number: number, extent: number, routine: string, context: Context): number {
  if (number < 0 && extent === 2 && number >= -2) return 2 + number;
  if (number < 0 && routine === "get1index <real>") context.fail(`invalid negative subscript in ${routine}`);
  return failToSelect(number === 0 || extent < 2 ? "less" : "more", routine, context);
}

/** The zero-based position that one element of a subscript selects, or -1 for NA or an unknown name. */
export function elementPosition(
  subscript: Value,
  level: number,
  extent: number,
  names: Labels | null,
  exact: boolean,
  context: Context,
): number {
  switch (subscript.type) {
    case "logical":
    case "integer":
    case "double": {
      const element = subscript.at(level);
      if (element === null || Number.isNaN(element)) return -1;
      const number = Math.trunc(Number(element));
      if (number > 0) return number - 1;
      const routine = subscript.type === "double" ? "get1index <real>" : "integerOneIndex";
      return remainingPosition(number, extent, routine, context);
    }
    case "character":
    case "symbol": {
      if (subscript === MISSING) return context.fail("missing subscript", ["MissingSubscriptError"]);
      const name = subscript.type === "symbol" ? subscript.name : subscript.data[level];
      if (!name || names === null) return -1;
      return exact ? names.indexOf(name) : partialPosition(name, names);
    }
    default:
      return invalidSubscript(subscript, context);
  }
}

/** The position of the one cell that a subscript for each axis selects, or -1. */
export function cellPosition(x: Value, dim: Int32Array, subscripts: readonly Value[], context: Context) {
  let cell = 0;
  for (let axis = dim.length - 1; axis >= 0; axis--) {
    const subscript = subscripts[axis];
    const count = lengthOf(subscript);
    if (count !== 1) failToSelect(count > 1 ? "more" : "less", "get1index", context);
    const position = elementPosition(subscript, 0, dim[axis], dimnamesOf(x, axis), true, context);
    if (position < 0 || position >= dim[axis]) return -1;
    cell = cell * dim[axis] + position;
  }
  return cell;
}

function partAt(x: Value, position: number): Value {
  if (x.type === "language") return position === 0 ? x.callee : x.args[position - 1];
  return isVector(x) ? elementAsValue(x, position) : x;
}

/** One step of recursive indexing, into the list or call that the next step indexes. */
export function descend(x: Value, path: Value, level: number, exact: boolean, context: Context) {
  if (!isList(x) && x.type !== "language" && x !== NULL) {
    if (level === 0) failToSelect("more", "vectorIndex", context);
    context.fail(`recursive indexing failed at level ${level + 1}\n`);
  }
  const position = elementPosition(path, level, lengthOf(x), namesOf(x), exact, context);
  if (position < 0 || position >= lengthOf(x)) {
    context.fail(level > 0 ? `recursive indexing failed at level ${level}\n` : "no such index at level 1\n");
  }
  return { position, part: partAt(x, position) };
}

function followPath(root: Value, path: Value, exact: boolean, context: Context): Value {
  const depth = lengthOf(path);
  if (depth === 0) failToSelect("less", "get1index", context);
  let x = root;
  for (let level = 0; level < depth - 1; level++) x = descend(x, path, level, exact, context).part;
  const length = lengthOf(x);
  const position = elementPosition(path, depth - 1, length, namesOf(x), exact, context);
  if (position < 0 && (isList(x) || x.type === "language" || x === NULL)) return NULL;
  return position < 0 || position >= length ? outOfBounds(context) : partAt(x, position);
}

export function getElement(x: Value, subscripts: readonly Value[], exact: boolean, context: Context): Value {
  if (x === NULL) return x;
  if (x.type === "environment") {
    const [name] = subscripts;
    if (subscripts.length !== 1 || name.type !== "character" || name.length !== 1) {
      return context.fail("wrong arguments for subsetting an environment");
    }
    return x.get(name.data[0] ?? "NA") ?? NULL;
  }
  if (x.type === "S4") return context.fail("this S4 class is not subsettable");
  if (!isVector(x) && x.type !== "language") return notSubsettable(x, context);
  if (subscripts.length <= 1) return followPath(x, subscripts[0] ?? MISSING, exact, context);
  const dim = dimOf(x);
  if (dim?.length !== subscripts.length) return context.fail("incorrect number of subscripts");
  const position = cellPosition(x, dim, subscripts, context);
  return position < 0 ? outOfBounds(context) : partAt(x, position);
}

export function getField(x: Value, name: string, context: Context): Value {
  if (isList(x) || x.type === "language") {
    const names = namesOf(x);
    const position = names === null ? -1 : partialPosition(name, names);
    const found = names?.[position] ?? name;
    if (found !== name && unbox(context.option("warnPartialMatchDollar")) === true) {
      context.warn(`partial match of '${name}' to '${found}'`);
    }
    return position < 0 ? NULL : partAt(x, position);
  }
  if (x === NULL) return x;
  if (x.type === "environment") return x.get(name) ?? NULL;
  if (x.type === "S4") return context.fail("$ operator not defined for this S4 class");
  return isAtomic(x) ? context.fail("$ operator is invalid for atomic vectors") : notSubsettable(x, context);
}
