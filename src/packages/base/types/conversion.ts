/** The `as.*` functions for the basic types. */
import { arg, builtin, generic, type Invocation } from "../../../builtin/index.ts";
import { asCharacter, callToList, coerce, isVectorType, listToCall } from "../../../ops/coerce.ts";
import { fitsInteger, scalarNumber } from "../../../ops/operators/arithmetic.ts";
import { dispatchBuiltin, hasClass } from "../../../runtime/dispatch.ts";
import {
  type AtomicType,
  box,
  dimOf,
  integer,
  isAtomic,
  isFactor,
  isList,
  isVector,
  lengthOf,
  listOfType,
  NULL,
  namesAttribute,
  namesOf,
  onlyNames,
  type Result,
  symbol,
  type Value,
  withAttributes,
} from "../../../values/index.ts";

function bare(x: Value, type: AtomicType, call: Invocation): Value {
  const labelled = isFactor(x) && (type === "character" || type === "logical") ? asCharacter(x, call) : x;
  // GNU R reports what goes wrong in a coercion against the function that asked for it.
  const converted = coerce(labelled, type, call.interpreter.stack);
  if (converted === x) return withAttributes(converted, null);
  converted.attributes = null;
  return converted;
}

/** The conversions between unboxed numbers, which scalar loops make often. */
function convertScalar(x: Result, type: AtomicType): Result | undefined {
  const number = scalarNumber(x);
  if (number === undefined || type === "double") return number;
  return type === "integer" && fitsInteger(number) ? integer(number) : undefined;
}

export const converters = (["logical", "integer", "double", "complex", "character", "raw"] as const).map(
  (type) =>
    builtin(`as.${type}(x = NULL, ...)`, {
      help: `Convert to a ${type} vector with no attributes.`,
      args: { x: arg.unboxed, dots: arg.ignored },
      dispatch: "internal",
      run({ x }, call) {
        const mayDispatch = type === "double" && call.method === null && hasClass(x);
        const dispatched = mayDispatch ? dispatchBuiltin(call, "as.numeric", "internal") : undefined;
        return dispatched ?? convertScalar(x, type) ?? bare(box(x), type, call);
      },
    }),
);

function asSymbol(x: Value, call: Invocation): Value {
  if (x.type === "symbol") return x;
  if (!isVector(x) || x.length === 0)
    return call.fail(`invalid type/length (symbol/${lengthOf(x)}) in vector allocation`);
  const name = asCharacter(x, call).data[0] ?? "NA";
  return name === "" ? call.fail("attempt to use zero-length variable name") : symbol(name);
}

export const symbolConverters = ["as.name", "as.symbol"].map((name) =>
  builtin(`${name}(x)`, {
    help: "Make a name from a string.",
    args: { x: arg.any },
    run: ({ x }, call) => asSymbol(x, call),
  }),
);

function asList(x: Value, call: Invocation): Value {
  if (x.type === "language") return withAttributes(callToList(x), namesAttribute(namesOf(x)));
  if (x.type === "environment") return call.invoke("as.list.environment", [x]);
  const list = coerce(x, "list", call);
  return isAtomic(x) && dimOf(x) ? withAttributes(list, onlyNames(x)) : list;
}

export const asVector = builtin('as.vector(x, mode = "any")', {
  help: "Convert to a plain vector.",
  args: { x: arg.any, mode: arg.string },
  dispatch: "internal",
  run({ x, mode }, call) {
    const type = mode === "numeric" ? (x.type === "integer" ? "integer" : "double") : mode;
    if (type === "any") return isAtomic(x) ? bare(x, isFactor(x) ? "character" : x.type, call) : x;
    if (type === "symbol" || type === "name") return asSymbol(x, call);
    if (type === "list") return isAtomic(x) ? coerce(x, "list", call) : asList(x, call);
    if (type === "pairlist") return lengthOf(x) === 0 ? NULL : coerce(x, type, call);
    if (type === "expression") return x === NULL ? listOfType(type, [x]) : coerce(x, type, call);
    return isVectorType(type)
      ? bare(x, type as AtomicType, call)
      : call.fail(`vector: cannot make a vector of mode '${mode}'.`);
  },
});

export const asListGeneric = generic("as.list(x, ...)", "Convert to a list.");

export const asListDefault = builtin("as.list.default(x, ...)", {
  help: "Convert to a list.",
  args: { x: arg.any, dots: arg.ignored },
  run: ({ x }, call) =>
    isAtomic(x) ? withAttributes(coerce(x, "list", call), onlyNames(x)) : asList(x, call),
});

export const asCall = builtin("as.call(x)", {
  help: "Make a call from a list of a function and its arguments.",
  args: { x: arg.any },
  dispatch: "internal",
  run({ x }, call) {
    if (x.type === "language") return x;
    if (x.type === "character" && x.length === 1) return call.invoke("str2lang", [x]);
    return isList(x) && x.length > 0
      ? withAttributes(listToCall(x), null)
      : call.fail("invalid argument list");
  },
});
