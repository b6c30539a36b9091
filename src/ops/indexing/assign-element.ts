/** `x[[...]] <- value` and `x$name <- value` without dispatch. When `owned`, `x` may be changed in place. */
import {
  type AnyVector,
  allocate,
  type Context,
  dimOf,
  integerVector,
  isAtomic,
  isList,
  isVector,
  lengthOf,
  MISSING,
  NA_INTEGER,
  NULL,
  namesOf,
  typeName,
  unbox,
  type Value,
} from "../../values/index.ts";
import { coerce } from "../coerce.ts";
import { convertElements, deleteItems, editCall, lengthen, promotedType, writable } from "../reshaping.ts";
import { cellPosition, descend, failToSelect, remainingPosition } from "./element.ts";
import { copyRun, replaceItem, slice } from "./gather.ts";
import { invalidSubscript, type Labels, notSubsettable, outOfBounds } from "./subscripts.ts";

/** Stores or deletes the element at a position, which may lie beyond the end and be given a name. */
function store(
  x: AnyVector,
  position: number,
  name: Labels | null,
  value: Value,
  owned: boolean,
  context: Context,
) {
  if (value === NULL) return position < x.length ? deleteItems(x, Int32Array.of(position)) : x;
  const type = isList(x) ? x.type : isAtomic(value) ? promotedType(x.type, value.type, context) : "list";
  const target = writable(x, type, owned && x !== value, context);
  if (position >= target.length) lengthen(target, position + 1, name);
  if (isList(target)) replaceItem(target, position, value);
  else if (isVector(value)) copyRun(target, position, convertElements(value, type, context), 0, 1);
  return target;
}

function storeNamed(
  x: AnyVector,
  name: string | null,
  value: Value,
  owned: boolean,
  context: Context,
): Value {
  const position = name ? (namesOf(x)?.indexOf(name) ?? -1) : -1;
  return store(x, position < 0 ? x.length : position, position < 0 ? [name] : null, value, owned, context);
}

function storeAt(x: AnyVector, subscript: Value, value: Value, owned: boolean, context: Context): Value {
  switch (subscript.type) {
    case "character":
      return storeNamed(x, subscript.data[0], value, owned, context);
    case "symbol":
      if (subscript === MISSING) context.fail("missing subscript", ["MissingSubscriptError"]);
      return storeNamed(x, subscript.name, value, owned, context);
    case "logical":
    case "integer":
    case "double": {
      const number = Math.trunc(Number(subscript.at(0) ?? NA_INTEGER));
      const routine = subscript.type === "double" ? "OneIndex <real>" : "integerOneIndex";
      const position = number > 0 ? number - 1 : remainingPosition(number, x.length, routine, context);
      return store(x, position, null, value, owned, context);
    }
    default:
      return invalidSubscript(subscript, context);
  }
}

function storeAlongPath(
  x: AnyVector,
  path: AnyVector,
  value: Value,
  owned: boolean,
  context: Context,
): Value {
  const { position, part } = descend(x, path, 0, true, context);
  if (path.length > 2 && isAtomic(part)) context.fail("recursive indexing failed at level 1\n");
  const changed = assignElement(part, [slice(path, 1, path.length - 1)], value, false, context);
  return changed === NULL ? x : assignElement(x, [integerVector([position + 1])], changed, owned, context);
}

function storeCell(
  x: AnyVector,
  subscripts: readonly Value[],
  value: Value,
  owned: boolean,
  context: Context,
) {
  const dim = dimOf(x);
  if (dim?.length !== subscripts.length) return context.fail("[[ ]] improper number of subscripts");
  const position = cellPosition(x, dim, subscripts, context);
  if (position < 0) outOfBounds(context, "[[ ]] subscript out of bounds");
  if (value === NULL) context.fail("incompatible types (from NULL to list) in [[ assignment");
  return store(x, position, null, value, owned, context);
}

export function assignElement(
  x: Value,
  subscripts: readonly Value[],
  value: Value,
  owned: boolean,
  context: Context,
): Value {
  const subscript = subscripts[0] ?? MISSING;
  if (x === NULL)
    return value === NULL ? x : assignElement(allocate("list", 0), subscripts, value, true, context);
  if (x.type === "language")
    return editCall(x, (parts) => assignElement(parts, subscripts, value, false, context));
  if (x.type === "environment") {
    if (subscripts.length !== 1 || subscript.type !== "character" || subscript.length !== 1) {
      return context.fail("wrong args for environment subassignment");
    }
    return assignField(x, subscript.data[0] ?? "NA", value, owned, context);
  }
  if (x.type === "S4")
    return context.fail('[[<- defined for objects of type "S4" only for subclasses of environment');
  if (!isVector(x)) return notSubsettable(x, context);
  if (!isList(x)) {
    if (lengthOf(value) === 0) context.fail("replacement has length zero");
    if (lengthOf(value) > 1) context.fail("more elements supplied than there are to replace");
    if (!isVector(value))
      context.fail(`incompatible types (from ${typeName(value)} to ${x.type}) in [[ assignment`);
  }
  if (subscripts.length > 1) return storeCell(x, subscripts, value, owned, context);
  if (lengthOf(subscript) === 0) failToSelect("less", "OneIndex", context);
  if (isVector(subscript) && subscript.length > 1) return storeAlongPath(x, subscript, value, owned, context);
  return storeAt(x, subscript, value, owned, context);
}

export function assignField(x: Value, name: string, value: Value, owned: boolean, context: Context): Value {
  if (isList(x)) return storeNamed(x, name, value, owned, context);
  if (x === NULL) return value === NULL ? x : storeNamed(allocate("list", 0), name, value, true, context);
  if (x.type === "language") return editCall(x, (parts) => storeNamed(parts, name, value, false, context));
  if (x.type === "environment") {
    x.assign(name, unbox(value));
    return x;
  }
  if (x.type === "S4") return context.fail("no method for assigning subsets of this S4 class");
  if (!isVector(x)) return notSubsettable(x, context);
  if (x.length > 0) context.warn("Coercing LHS to a list");
  return storeNamed(coerce(x, "list", context), name, value, false, context);
}
