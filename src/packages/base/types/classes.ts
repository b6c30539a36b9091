/** A value's class, type and mode. */
import { arg, builtin } from "../../../builtin/index.ts";
import { setAttribute } from "../../../ops/attributes.ts";
import { coerce, isVectorType } from "../../../ops/coerce.ts";
import {
  attributeOf,
  characterVector,
  classOf,
  dimOf,
  integerVector,
  isFactor,
  isFunction,
  isObject,
  NULL,
  typeName,
  type Value,
  withAttribute,
} from "../../../values/index.ts";

export const typeOf = builtin("typeof(x)", {
  help: "Name the way a value is stored.",
  args: { x: arg.any },
  run: ({ x }) => (x.type === "S4" && !x.attributes?.isS4 ? "object" : typeName(x)),
});

/** R's `mode`. */
export function modeOf(x: Value): string {
  if (x.type === "integer" || x.type === "double") return "numeric";
  if (x.type === "language") return x.calleeName === "(" ? "(" : "call";
  return x.type === "symbol" ? "name" : isFunction(x) ? "function" : x.type;
}

export const mode = builtin("mode(x)", {
  help: "Name the broad kind of a value.",
  args: { x: arg.any },
  run: ({ x }) => modeOf(x),
});

export const storageMode = builtin("storage.mode(x)", {
  help: "Name the type of the elements.",
  args: { x: arg.any },
  run: ({ x }) => (isFunction(x) ? "function" : x.type),
});

export const setStorageMode = builtin("storage.mode<-(x, value)", {
  help: "Change the type of the elements, keeping attributes.",
  args: { x: arg.any, value: arg.string },
  run({ x, value }, call) {
    const type = value === "numeric" ? "double" : value;
    if (type === x.type) return x;
    if (isFactor(x)) return call.fail("invalid to change the storage mode of a factor");
    return isVectorType(type) ? coerce(x, type, call) : call.fail("invalid value");
  },
});

export const classGetter = builtin("class(x)", {
  help: "Get the class.",
  args: { x: arg.any },
  run: ({ x }) => x.attributes?.get("class") ?? characterVector(classOf(x).slice()),
});

export const dispatchClasses = builtin(".class2(x)", {
  help: "Get the classes that S3 dispatch tries.",
  args: { x: arg.any },
  run: ({ x }, call) => characterVector(call.interpreter.methods.classesOf(x).slice()),
});

export const oldClass = builtin("oldClass(x)", {
  help: "Get the class attribute, or NULL.",
  args: { x: arg.any },
  run: ({ x }) => attributeOf(x, "class"),
});

export const setOldClass = builtin("oldClass<-(x, value)", {
  help: "Set the class attribute.",
  args: { x: arg.any, value: arg.any },
  run: ({ x, value }, call) => setAttribute(x, "class", value, call, call.owns(x)),
});

export const setClass = builtin("class<-(x, value)", {
  help: "Set the class. The name of a basic type converts to that type.",
  args: { x: arg.any, value: arg.any },
  run({ x, value }, call) {
    const name = value.type === "character" && value.length === 1 ? (value.data[0] ?? "") : "";
    const bare = () => setAttribute(x, "class", NULL, call, call.owns(x));
    if (name === "numeric") return x.type === "integer" ? bare() : coerce(bare(), "double", call);
    if (isVectorType(name)) return coerce(bare(), name, call);
    if (name === "function" || name === "matrix" || name === "array") {
      if (classOf(withAttribute(x, "class", NULL)).includes(name)) return bare();
      const rank = dimOf(x)?.length ?? 0;
      return call.fail(
        name === "matrix"
          ? `invalid to set the class to matrix unless the dimension attribute is of length 2 (was ${rank})`
          : `cannot set the class of this object to "${name}"`,
      );
    }
    return setAttribute(
      x,
      "class",
      value === NULL ? value : coerce(value, "character", call),
      call,
      call.owns(x),
    );
  },
});

export const unclass = builtin("unclass(x)", {
  help: "Drop the class attribute.",
  args: { x: arg.any },
  run({ x }, call) {
    if (!isObject(x)) return x;
    return x.type === "environment"
      ? call.fail("cannot unclass an environment")
      : setAttribute(x, "class", NULL, call, call.owns(x));
  },
});

export const inheritsFrom = builtin("inherits(x, what, which = FALSE)", {
  help: "Tell whether a value has any of these classes.",
  args: { x: arg.any, what: arg.any, which: arg.flag },
  run({ x, what, which }, call) {
    const wanted = what.type === "character" ? what : call.dispatch("nameOfClass", [what]);
    if (wanted?.type !== "character") {
      return call.fail("'what' must be a character vector or an object with a nameOfClass() method");
    }
    const classes: readonly (string | null)[] = x.attributes?.isS4
      ? call.interpreter.methods.classesOf(x)
      : classOf(x);
    return which
      ? integerVector(wanted.data.map((name) => classes.indexOf(name) + 1))
      : wanted.data.some((name) => classes.includes(name));
  },
});
