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
import { combine } from "../../../ops/combine.ts";
import {
  allocate,
  box,
  isAtomic,
  listOfType,
  listVector,
  NULL,
  namesAttribute,
  type Result,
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
  run: ({ dots, recursive, "use.names": useNames }, call) =>
    combine(dots.values, dots.names, { recursive, useNames }, call),
});

export const list = builtin("list(...)", {
  help: "Make a list.",
  args: { dots: arg.dots },
  run: ({ dots }) => listVector(dots.values, namesAttribute(dots.names)),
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
