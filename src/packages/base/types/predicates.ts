/** The `is.*` functions. */
import { arg, builtin } from "../../../builtin/index.ts";
import { hasMissing, isMissingAt, missingFlags } from "../../../ops/missingness.ts";
import {
  allocate,
  dimOf,
  isAtomic,
  isFactor,
  isFunction,
  isNA,
  isNumeric,
  isObject,
  isVector,
  lengthOf,
  logicalVector,
  NA_INTEGER,
  NULL,
  typeName,
  type Value,
} from "../../../values/index.ts";
import { modeOf } from "./classes.ts";

const ofType = (type: Value["type"]) => (x: Value) => x.type === type;

const KINDS: Record<string, [description: string, test: (x: Value) => boolean]> = {
  "is.null": ["NULL", ofType("NULL")],
  "is.logical": ["a logical vector", ofType("logical")],
  "is.integer": ["an integer vector", (x) => x.type === "integer" && !isFactor(x)],
  "is.double": ["a vector of doubles", ofType("double")],
  "is.complex": ["a complex vector", ofType("complex")],
  "is.character": ["a character vector", ofType("character")],
  "is.raw": ["a vector of bytes", ofType("raw")],
  "is.symbol": ["a name", ofType("symbol")],
  "is.name": ["a name", ofType("symbol")],
  "is.call": ["a call", ofType("language")],
  "is.expression": ["a vector of expressions", ofType("expression")],
  "is.environment": ["an environment", ofType("environment")],
  "is.list": ["a list", (x) => x.type === "list" || x.type === "pairlist"],
  "is.pairlist": ["a pairlist or NULL", (x) => x.type === "pairlist" || x === NULL],
  "is.language": ["code", (x) => x.type === "symbol" || x.type === "language" || x.type === "expression"],
  "is.function": ["a function", isFunction],
  "is.primitive": ["a primitive function", (x) => x.type === "builtin" && x.kind !== "closure"],
  "is.atomic": ["a vector that is not a list", isAtomic],
  "is.recursive": [
    "made of other values",
    (x) => !isAtomic(x) && !["NULL", "symbol", "S4", "externalptr"].includes(x.type),
  ],
  "is.object": ["an object with a class attribute", isObject],
  isS4: ["an S4 object", (x) => x.attributes?.isS4 ?? false],
  isTRUE: ["a single TRUE", (x) => x.type === "logical" && x.length === 1 && x.at(0) === true],
  isFALSE: ["a single FALSE", (x) => x.type === "logical" && x.length === 1 && x.at(0) === false],
};

const GENERIC_KINDS: typeof KINDS = {
  "is.numeric": ["a vector of numbers", (x) => x.type === "double" || (x.type === "integer" && !isFactor(x))],
  "is.matrix": ["a matrix", (x) => dimOf(x)?.length === 2],
  "is.array": ["an array", (x) => dimOf(x) !== null],
};

export const kindTests = Object.entries({ ...KINDS, ...GENERIC_KINDS }).map(([name, [description, test]]) =>
  builtin(`${name}(x)`, {
    help: `Tell whether a value is ${description}.`,
    args: { x: arg.any },
    dispatch: name in GENERIC_KINDS ? "internal" : undefined,
    run: ({ x }) => test(x),
  }),
);

export const isPlainVector = builtin('is.vector(x, mode = "any")', {
  help: "Tell whether a value is a vector with no attribute but names.",
  args: { x: arg.any, mode: arg.string },
  run({ x, mode }) {
    const fits =
      mode === "any"
        ? isVector(x) && x.type !== "pairlist"
        : mode === x.type || mode === modeOf(x) || (mode === "list" && x.type === "expression");
    return fits && (x.attributes?.names.every((name) => name === "names") ?? true);
  },
});

const shapeOf = (x: Value) => x.attributes?.only("names", "dim", "dimnames");

export const isMissing = builtin("is.na(x)", {
  help: "Tell which elements are missing.",
  args: { x: arg.any },
  dispatch: "internal",
  run({ x }, call) {
    if (isVector(x) && x.length === 1 && x.attributes === null) return isMissingAt(x, 0);
    if (isVector(x)) return logicalVector(missingFlags(x), shapeOf(x));
    if (x !== NULL) call.warn(`is.na() applied to non-(list or vector) of type '${typeName(x)}'`);
    return allocate("logical", lengthOf(x));
  },
});

export const anyNA = builtin("anyNA(x, recursive = FALSE)", {
  help: "Tell whether any element is missing.",
  args: { x: arg.any, recursive: arg.flag },
  dispatch: "internal",
  run({ x, recursive }, call) {
    const flags = isObject(x) ? call.dispatch("is.na", [x]) : undefined;
    return flags?.type === "logical" ? flags.data.includes(1) : hasMissing(x, recursive);
  },
});

function numberTest(name: string, description: string, test: (data: Float64Array, index: number) => boolean) {
  return builtin(`${name}(x)`, {
    help: `Tell which elements are ${description}.`,
    args: { x: arg.any },
    dispatch: "internal",
    run({ x }, call) {
      if (x !== NULL && !isAtomic(x))
        return call.fail(`default method not implemented for type '${typeName(x)}'`);
      const result = allocate("logical", lengthOf(x), shapeOf(x));
      const flags = result.data;
      const wantsAll = name === "is.finite";
      if (x.type === "double") {
        const { data } = x;
        for (let index = 0; index < flags.length; index++) flags[index] = +test(data, index);
      } else if (x.type === "complex") {
        for (let index = 0; index < flags.length; index++) {
          flags[index] = +(+test(x.data, 2 * index) + +test(x.data, 2 * index + 1) > +wantsAll);
        }
      } else if (wantsAll && isNumeric(x)) {
        for (let index = 0; index < flags.length; index++) flags[index] = +(x.data[index] !== NA_INTEGER);
      }
      return result;
    },
  });
}

export const numberTests = [
  numberTest("is.finite", "neither missing nor infinite", (data, index) => Number.isFinite(data[index])),
  numberTest("is.infinite", "infinite", (data, index) => Math.abs(data[index]) === Infinity),
  numberTest(
    "is.nan",
    "NaN, as opposed to NA",
    (data, index) => data[index] !== data[index] && !isNA(data, index),
  ),
];
