/** Reading and setting attributes by R's rules for names, dim, dimnames, class, row.names and tsp. */
import {
  Attributes,
  attributeOf,
  Call,
  type Context,
  dimOf,
  generate,
  integerVector,
  isCompactRowNames,
  isList,
  isNumeric,
  isObject,
  isVector,
  lengthOf,
  listVector,
  NA_INTEGER,
  NULL,
  namesAttribute,
  namesOf,
  namesVectorOf,
  rangeVector,
  rowCountOf,
  type Value,
  withAttributes,
} from "../values/index.ts";
import { asCharacter, callToList, coerce } from "./coerce.ts";

/** What `attr(x, name, exact = TRUE)` gives. */
export function getAttribute(x: Value, name: string): Value {
  const stored = attributeOf(x, name);
  if (name === "row.names" && isCompactRowNames(stored)) return rangeVector(1, rowCountOf(x));
  if (name !== "names" || stored !== NULL) return stored;
  if (x.type === "environment") return stored;
  if (x.type === "language") return attributeOf(callToList(x), "names");
  const names = namesVectorOf(x);
  return names === null ? NULL : withAttributes(names, null);
}

/** `attr(x, name) <- value`. With `owned`, a vector is changed in place. */
export function setAttribute(x: Value, name: string, value: Value, context: Context, owned = false): Value {
  if (x.type === "NULL") return value === NULL ? x : context.fail("attempt to set an attribute on NULL");
  if (x.type === "language" && name === "names") return renameArguments(x, value, context);
  const attributes = attributesWith(x, name, value, context);
  if (!owned || !isVector(x)) return withAttributes(x, attributes);
  x.attributes = attributes;
  return x;
}

/** The stored form of the row names 1, 2, ..., `rows`. */
export function automaticRowNames(rows: number): Value {
  return integerVector(rows === 0 ? [] : [null, -rows]);
}

function attributesWith(x: Value, name: string, value: Value, context: Context): Attributes | null {
  const { attributes } = x;
  if (name === "names" && dimOf(x)?.length === 1) {
    const dimnames = listVector([value], attributeOf(x, "dimnames").attributes);
    return attributesWith(x, "dimnames", value === NULL ? NULL : dimnames, context);
  }
  if (value === NULL)
    return name === "dim"
      ? (attributes?.without("dim", "dimnames") ?? null)
      : Attributes.with(attributes, name, NULL);
  const check = CHECKS.get(name);
  const kept = name === "dim" ? (attributes?.without("dimnames") ?? null) : attributes;
  return Attributes.with(kept, name, check ? check(x, value, context) : value);
}

/** Each returns the value to store. */
const CHECKS = new Map<string, (x: Value, value: Value, context: Context) => Value>([
  ["names", checkNames],
  ["dim", checkDim],
  ["dimnames", checkDimnames],
  ["class", checkClass],
  ["row.names", checkRowNames],
  ["tsp", checkTimeParameters],
]);

function labelsFrom(value: Value, context: Context): Value {
  const dispatched = isObject(value) ? context.dispatch("as.character", [value]) : undefined;
  return withAttributes(dispatched ?? asCharacter(value, context), null);
}

function checkNames(x: Value, value: Value, context: Context): Value {
  if (!isVector(x) && x.type !== "language" && x.type !== "S4")
    return context.fail("names() applied to a non-vector");
  const names = coerce(labelsFrom(value, context), "character", context);
  const length = lengthOf(x);
  if (names.length === length || x.type === "S4") return names;
  if (names.length < length) return generate("character", length, (index) => names.data[index] ?? null);
  return context.fail(
    `'names' attribute [${names.length}] must be the same length as the vector [${length}]`,
  );
}

function renameArguments(call: Call, value: Value, context: Context): Call {
  const given = value === NULL ? [] : coerce(checkNames(call, value, context), "character", context).data;
  const names = given.slice(1).map((name) => name ?? "NA");
  return new Call(call.callee, call.args, names.some(Boolean) ? names : null, call.attributes);
}

function checkDim(x: Value, value: Value, context: Context): Value {
  if (!isVector(x)) return context.fail("invalid first argument, must be vector (list or atomic)");
  if (!isNumeric(value) && value.type !== "character") {
    return context.fail("invalid second argument, must be numeric or NULL");
  }
  const dim = coerce(value, "integer", context);
  if (dim.length === 0) return context.fail("length-0 dimension vector is invalid");
  let product = 1;
  for (const extent of dim.data) {
    if (extent === NA_INTEGER) return context.fail("the dims contain missing values");
    if (extent < 0) return context.fail("the dims contain negative values");
    product *= extent;
  }
  if (product !== x.length) {
    return context.fail(`dims [product ${product}] do not match the length of object [${x.length}]`);
  }
  return withAttributes(dim, dim.attributes?.only("names") ?? null);
}

function checkDimnames(x: Value, value: Value, context: Context): Value {
  const dim = dimOf(x);
  if (dim === null) return context.fail("'dimnames' applied to non-array");
  if (!isList(value)) return context.fail("'dimnames' must be a list");
  if (value.length > dim.length) {
    return context.fail(`length of 'dimnames' [${value.length}] must match that of 'dims' [${dim.length}]`);
  }
  const axes = Array.from(dim, (extent, axis) => {
    const labels = value.data[axis] ?? NULL;
    if (labels !== NULL && !isVector(labels)) {
      return context.fail(`invalid type (${labels.type}) for 'dimnames' (must be a vector)`);
    }
    if (lengthOf(labels) === 0) return NULL;
    if (lengthOf(labels) !== extent)
      return context.fail(`length of 'dimnames' [${axis + 1}] not equal to array extent`);
    return withAttributes(
      asCharacter(labels, context),
      labels.type === "character" ? labels.attributes : null,
    );
  });
  const names = namesOf(value);
  if (value.length === 0 || (axes.length === 1 && axes[0] === NULL && names === null)) return NULL;
  return listVector(axes, namesAttribute(names && axes.map((_, axis) => names[axis] ?? "")));
}

function checkClass(x: Value, value: Value, context: Context): Value {
  if (lengthOf(value) === 0) return NULL;
  if (value.type !== "character") return context.fail("attempt to set invalid 'class' attribute");
  if (x.type !== "integer" && value.data.includes("factor")) {
    return context.fail('adding class "factor" to an invalid object');
  }
  return value;
}

function checkRowNames(_x: Value, value: Value, context: Context): Value {
  if (value.type === "character") return value;
  const compactDoubles = value.type === "double" && value.length === 2 && value.at(0) === null;
  if (value.type !== "integer" && !compactDoubles) {
    return context.fail(`row names must be 'character' or 'integer', not '${value.type}'`);
  }
  const numbers = coerce(value, "integer", context);
  const counts =
    numbers.storage === null
      ? numbers.first === 1 && numbers.step >= 0
      : numbers.data.every((row, index) => row === index + 1);
  // A positive count marks row names that were given, although they could have been automatic.
  return counts && numbers.length > 2 ? integerVector([null, numbers.length]) : numbers;
}

function checkTimeParameters(x: Value, value: Value, context: Context): Value {
  if (!isNumeric(value) || value.length !== 3)
    return context.fail("'tsp' attribute must be numeric of length three");
  const parameters = withAttributes(coerce(value, "double", context), null);
  const [start, end, frequency] = parameters.data;
  const rows = dimOf(x)?.[0] ?? lengthOf(x);
  if (rows === 0) return context.fail("cannot assign 'tsp' to zero-length vector");
  if (!(frequency > 0) || Math.abs(end - start - (rows - 1) / frequency) > 1e-5) {
    return context.fail("invalid time series parameters specified");
  }
  return parameters;
}
