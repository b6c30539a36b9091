/** `lapply`, `sapply`, `vapply`, `mapply` and `replicate`: call a function for each element. */
import { arg, builtin, type DotValues, type Invocation, reader, stateKey } from "../../../builtin/index.ts";
import { RepeatedCall, repeatedCallOf } from "../../../builtin/repeated-call.ts";
import { coerce, commonType } from "../../../ops/coerce.ts";
import { itemAt } from "../../../runtime/tree/loops.ts";
import {
  type AnyVector,
  allocate,
  allocateArray,
  box,
  Closure,
  callOf,
  characterVector,
  Definition,
  Dots,
  dimnamesOf,
  dimOf,
  Formals,
  integer,
  isList,
  isNumeric,
  isObject,
  isVector,
  type ListVector,
  lengthOf,
  listVector,
  MISSING,
  NO_DOTS,
  NULL,
  namesAttribute,
  namesOf,
  type Result,
  type RFunction,
  scalarTypeOf,
  shapeAttributes,
  symbol,
  typeName,
  type Value,
  withAttributes,
} from "../../../values/index.ts";
import { boxEach, simplify, stack } from "./simplify.ts";

/** The elements to go through. An object's class says what those are. */
export function elementsOf(x: Value, call: Invocation): AnyVector {
  if (isVector(x) && !isObject(x)) return x;
  return coerce(x === NULL ? x : call.invoke("as.list", [x]), "list", call);
}

const INDEX = symbol("i");
const ON_ELEMENT = repeatedCallOf("FUN", [callOf("[[", symbol("X"), INDEX)]);

export function mapElementsWith(fun: RFunction, x: AnyVector, dots: Dots, call: Invocation): Result[] {
  const repeated = new RepeatedCall(call, fun, ON_ELEMENT, dots, x);
  return repeated.collect(x.length, (index) => repeated.withOne(itemAt(x, index)));
}

/** Strings with no names of their own name the results. */
function resultNames(x: AnyVector, useNames: boolean): readonly (string | null)[] | null {
  return namesOf(x) ?? (useNames && x.type === "character" ? x.data : null);
}

export function listOfResults(
  results: readonly Result[],
  names: readonly (string | null)[] | null,
): ListVector {
  return listVector(boxEach(results), namesAttribute(names));
}

export const lapply = builtin("lapply(X, FUN, ...)", {
  help: "Call a function on each element, giving a list.",
  args: { X: arg.any, FUN: arg.function, dots: arg.lazyDots },
  run({ X, FUN, dots }, call) {
    const x = elementsOf(X, call);
    return listOfResults(mapElementsWith(FUN, x, dots, call), namesOf(x));
  },
});

/** FALSE, TRUE or "array". */
const simplification = reader((value, name, call) =>
  value === "array" ? "array" : arg.flag.read(value, name, call),
);

function simplified(
  results: readonly Result[],
  names: readonly (string | null)[] | null,
  how: boolean | "array",
  call: Invocation,
): Value {
  return (how && simplify(results, names, how === "array", call)) || listOfResults(results, names);
}

export const sapply = builtin("sapply(X, FUN, ..., simplify = TRUE, USE.NAMES = TRUE)", {
  help: "Call a function on each element, giving a vector or matrix if the results allow.",
  args: {
    X: arg.any,
    FUN: arg.function,
    dots: arg.lazyDots,
    simplify: simplification,
    "USE.NAMES": arg.flag,
  },
  run({ X, FUN, dots, simplify: how, "USE.NAMES": useNames }, call) {
    const x = elementsOf(X, call);
    return simplified(mapElementsWith(FUN, x, dots, call), resultNames(x, useNames), how, call);
  },
});

/** The function made for each expression is kept, so that a simulation within a loop warms up only once. */
const replicated = stateKey(() => new WeakMap<Value, Definition>());

export const replicate = builtin('replicate(n, expr, simplify = "array")', {
  help: "Evaluate an expression many times, as in a simulation.",
  args: { n: arg.count, expr: arg.lazy, simplify: simplification },
  run({ n, expr, simplify: how }, call) {
    const definitions = call.state(replicated);
    const { expression } = expr;
    const definition =
      definitions.get(expression) ?? new Definition(new Formals(["..."], [MISSING]), expression);
    definitions.set(expression, definition);
    const fun = new Closure(definition, call.environment);
    return simplified(mapElementsWith(fun, allocate("integer", n), NO_DOTS, call), null, how, call);
  },
});

export const simplifyToArray = builtin("simplify2array(x, higher = TRUE, except = c(0L, 1L))", {
  help: "Turn a list of results of one length into a vector, matrix or array.",
  args: { x: arg.any, higher: arg.flag, except: arg.unsupported },
  run: ({ x, higher }, call) => (isList(x) && simplify(x.data, namesOf(x), higher, call)) || x,
});

function checkResult(result: Value, index: number, template: AnyVector, call: Invocation): void {
  if (lengthOf(result) !== template.length) {
    call.fail(
      `values must be length ${template.length},\n but FUN(X[[${index + 1}]]) result is length ${lengthOf(result)}`,
    );
  }
  const widens =
    isNumeric(result) &&
    (isNumeric(template) || template.type === "complex") &&
    commonType(result.type, template.type) === template.type;
  if (result.type !== template.type && !widens) {
    call.fail(
      `values must be type '${template.type}',\n but FUN(X[[${index + 1}]]) result is type '${typeName(result)}'`,
    );
  }
}

export const vapply = builtin("vapply(X, FUN, FUN.VALUE, ..., USE.NAMES = TRUE)", {
  help: "Call a function on each element, checking that each result has a given type and length.",
  args: { X: arg.any, FUN: arg.function, "FUN.VALUE": arg.vector, dots: arg.lazyDots, "USE.NAMES": arg.flag },
  run({ X, FUN, "FUN.VALUE": template, dots, "USE.NAMES": useNames }, call) {
    const x = elementsOf(X, call);
    const results = mapElementsWith(FUN, x, dots, call);
    for (let index = 0; index < results.length; index++) {
      const isExpected = template.length === 1 && scalarTypeOf(results[index]) === template.type;
      if (!isExpected) checkResult(box(results[index]), index, template, call);
    }
    const all = coerce(stack(results, call), template.type, call);
    const names = useNames ? resultNames(x, true) : null;
    if (template.length === 1 && dimOf(template) === null) return withAttributes(all, namesAttribute(names));
    const shape = dimOf(template) ?? [template.length];
    const model = template.attributes === null && results.length > 0 ? box(results[0]) : template;
    const inner = Array.from(shape, (_, axis) =>
      useNames ? (dimOf(template) ? dimnamesOf(model, axis) : namesOf(model)) : null,
    );
    const labels = [...inner, names].map((axis) => (axis ? characterVector(axis.slice()) : NULL));
    return withAttributes(
      all,
      shapeAttributes([...shape, x.length], labels.some((axis) => axis !== NULL) ? listVector(labels) : NULL),
    );
  },
});

function mapInParallel(
  fun: RFunction,
  { values, names }: DotValues,
  fixed: ListVector | undefined,
  call: Invocation,
): Result[] {
  const columns = values.map((value) => elementsOf(value, call));
  const lengths = columns.map((column) => column.length);
  const count = lengths.includes(0) ? 0 : Math.max(0, ...lengths);
  if (count > 0 && lengths.some((length) => count % length !== 0))
    call.warn("longer argument not a multiple of length of shorter");
  const written = columns.map((_, index) =>
    callOf("[[", callOf("[[", symbol("dots"), box(integer(index + 1))), INDEX),
  );
  const extra = new Dots(
    fixed?.data ?? [],
    fixed ? (namesOf(fixed)?.map((name) => name ?? "") ?? null) : null,
  );
  const repeated = new RepeatedCall(call, fun, repeatedCallOf("FUN", written, names), extra);
  repeated.frame.bind("dots", listVector(columns.slice()));
  const items = allocateArray<Result>(columns.length, NULL);
  return repeated.collect(count, (index) => {
    for (let column = 0; column < columns.length; column++)
      items[column] = itemAt(columns[column], index % lengths[column]);
    return repeated.with(items);
  });
}

function namesFromFirst({ values: [first] }: DotValues, count: number): readonly (string | null)[] | null {
  const names = first !== undefined && isVector(first) ? resultNames(first, true) : null;
  return names && Array.from({ length: count }, (_, index) => names[index] ?? null);
}

export const mapply = builtin("mapply(FUN, ..., MoreArgs = NULL, SIMPLIFY = TRUE, USE.NAMES = TRUE)", {
  help: "Call a function on the first elements of several vectors, then the second, and so on.",
  args: {
    FUN: arg.function,
    dots: arg.dots,
    MoreArgs: arg.nullable(arg.list),
    SIMPLIFY: simplification,
    "USE.NAMES": arg.flag,
  },
  run({ FUN, dots, MoreArgs, SIMPLIFY, "USE.NAMES": useNames }, call) {
    const results = mapInParallel(FUN, dots, MoreArgs, call);
    return simplified(results, useNames ? namesFromFirst(dots, results.length) : null, SIMPLIFY, call);
  },
});
