/** Making vectors and lists. */
import {
  arg,
  builtin,
  expressionOf,
  type Invocation,
  invalidArgument,
  reader,
} from "../../../builtin/index.ts";
import { coerce, isVectorType } from "../../../ops/coerce.ts";
import { combine, combineInPlace } from "../../../ops/combine.ts";
import { dispatchedLength } from "../../../ops/length.ts";
import {
  type Attributes,
  allocate,
  box,
  isAtomic,
  isObject,
  lengthOf,
  listOfType,
  listVector,
  NULL,
  namesAttribute,
  type Result,
  rangeVector,
} from "../../../values/index.ts";

export const vectorLength = reader((result: Result, name: string, call: Invocation) => {
  const value = box(result);
  const length = isAtomic(value) && value.length === 1 ? coerce(value, "double", call).at(0) : -1;
  if (length === null || length !== length) return call.fail("vector size cannot be NA");
  if (length === Infinity) return call.fail("vector size cannot be infinite");
  return length < 0 ? call.fail(invalidArgument(name)) : Math.trunc(length);
});

export const vector = builtin('vector(mode = "logical", length = 0L)', {
  help: "Make a vector of a given type and length.",
  args: { mode: arg.string, length: vectorLength },
  run({ mode, length }, call) {
    const type = mode === "numeric" ? "double" : mode;
    return isVectorType(type)
      ? allocate(type, length)
      : call.fail(`vector: cannot make a vector of mode '${mode}'.`);
  },
});

export const blankVectors = (["logical", "integer", "double", "numeric", "character", "raw"] as const).map(
  (mode) =>
    builtin(`${mode}(length = 0L)`, {
      help: `Make a ${mode} vector of a given length.`,
      args: { length: vectorLength },
      run: ({ length }) => allocate(mode === "numeric" ? "double" : mode, length),
    }),
);

export const c = builtin("c(..., recursive = FALSE, use.names = TRUE)", {
  help: "Combine values into one vector or list.",
  args: { dots: arg.dots, recursive: arg.flag, "use.names": arg.flag },
  dispatch: "internal",
  run({ dots: { values, names }, recursive, "use.names": useNames }, call) {
    const grew = values[0] === call.replaced && names === null && !recursive && combineInPlace(values, call);
    return grew ? values[0] : combine(values, names, { recursive, useNames }, call);
  },
});

export const append = builtin("append(x, values, after = length(x))", {
  help: "Insert elements into a vector, at the end unless told where.",
  args: { x: arg.any, values: arg.any, after: arg.optional(arg.number) },
  run({ x, values, after }, call) {
    if (after === undefined && !isObject(x) && lengthOf(x) > 0) {
      const grew = x === call.replaced && combineInPlace([x, values], call);
      return grew ? x : combine([x, values], null, { recursive: false, useNames: true }, call);
    }
    const count = dispatchedLength(x, call);
    const before = Math.trunc(Math.min(after ?? count, count));
    if (before < 0) call.fail("only 0's may be mixed with negative subscripts");
    const part = (first: number, length: number) => call.invoke("[", [x, rangeVector(first, length)]);
    if (before === 0) return call.invoke("c", [values, x]);
    return call.invoke(
      "c",
      before === count ? [x, values] : [part(1, before), values, part(before + 1, count - before)],
    );
  },
});

/** The calls from one place have the very same array of names, so their lists can share one attribute. */
const knownNames = new WeakMap<readonly string[], Attributes | null>();

function attributesFor(names: readonly string[]): Attributes | null {
  if (!knownNames.has(names)) knownNames.set(names, namesAttribute(names));
  return knownNames.get(names) ?? null;
}

export const list = builtin("list(...)", {
  help: "Make a list.",
  args: { dots: arg.dots },
  run: ({ dots }) => listVector(dots.values, dots.names && attributesFor(dots.names)),
});

export const pairlist = builtin("pairlist(...)", {
  help: "Make a pairlist, the kind of list that holds a function's formals.",
  args: { dots: arg.dots },
  run: ({ dots }) =>
    dots.values.length === 0 ? NULL : listOfType("pairlist", dots.values, namesAttribute(dots.names)),
});

export const expression = builtin("expression(...)", {
  help: "Make a vector of unevaluated expressions.",
  args: { dots: arg.lazyDots },
  run: ({ dots }) => listOfType("expression", dots.args.map(expressionOf), namesAttribute(dots.names)),
});

export const alist = builtin("alist(...)", {
  help: "Make a list of unevaluated arguments, which may be empty.",
  args: { dots: arg.lazyDots },
  run: ({ dots }) => listVector(dots.args.map(expressionOf), namesAttribute(dots.names)),
});
