/** The parts of a function. */
import { arg, builtin, functionOf, type Invocation } from "../../../builtin/index.ts";
import {
  Closure,
  Definition,
  Formals,
  isFunction,
  isList,
  NULL,
  namesOf,
  type Value,
} from "../../../values/index.ts";

export const formals = builtin("formals(fun = sys.function(sys.parent()), envir = parent.frame())", {
  help: "Get a function's arguments and their defaults.",
  args: { fun: arg.optional(arg.any), envir: arg.ignored },
  run({ fun }, call) {
    const target = targetOf(fun, call);
    return isFunction(target) && (target.type === "closure" || target.kind === "closure")
      ? target.formals.toPairlist()
      : NULL;
  },
});

function targetOf(fun: Value | undefined, call: Invocation): Value {
  if (fun === undefined) return call.interpreter.callIn(call.caller)?.callee ?? NULL;
  return fun.type === "character" ? functionOf(fun, "fun", call) : fun;
}

export const body = builtin("body(fun = sys.function(sys.parent()))", {
  help: "Get a function's code.",
  args: { fun: arg.optional(arg.any) },
  run({ fun }, call) {
    const target = targetOf(fun, call);
    return target.type === "closure" ? target.body : NULL;
  },
});

export const args = builtin("args(name)", {
  help: "Get a function with the same arguments and no body, to see how it is called.",
  args: { name: arg.any },
  run({ name }, call) {
    const target = targetOf(name, call);
    return isFunction(target)
      ? new Closure(new Definition(target.formals, NULL), call.interpreter.global)
      : NULL;
  },
});

export const asFunctionDefault = builtin("as.function.default(x, envir = parent.frame(), ...)", {
  help: "Make a function from a list of its arguments and, last, its body.",
  args: { x: arg.any, envir: arg.environment, dots: arg.ignored },
  run({ x, envir }, call) {
    if (isFunction(x)) return x;
    if (!isList(x) || x.length === 0) return call.fail("list argument expected");
    const names = x.data
      .slice(1)
      .map((_, index) => namesOf(x)?.[index] || call.fail('invalid formal argument list for "as.function"'));
    return new Closure(new Definition(new Formals(names, x.data.slice(0, -1)), x.data[x.length - 1]), envir);
  },
});
