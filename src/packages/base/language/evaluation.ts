/** Running code that is data: `eval`, `do.call` and their kin. */
import { arg, builtin, functionOf, stateKey } from "../../../builtin/index.ts";
import { Invocation } from "../../../runtime/invocation.ts";
import { FunctionReturn } from "../../../runtime/jumps.ts";
import { deparse } from "../../../syntax/deparse.ts";
import {
  box,
  Call,
  callOf,
  Environment,
  isCode,
  isFunction,
  isList,
  NULL,
  namesOf,
  type Result,
  RPromise,
  symbol,
  typeName,
  unbox,
  type Value,
} from "../../../values/index.ts";
import { environmentFromList, environmentOf } from "./environments.ts";
import { currentCall } from "./stack.ts";

function evaluationEnvironment(
  envir: Value | undefined,
  enclos: Value | undefined,
  call: Invocation,
): Environment {
  if (envir === undefined) return call.environment;
  if (envir.type === "environment" || envir.type === "S4") return environmentOf(envir, call);
  if (isList(envir) || envir === NULL) {
    const enclosure =
      enclos === NULL ? call.interpreter.base : enclos ? environmentOf(enclos, call) : call.environment;
    return isList(envir) ? environmentFromList(envir, enclosure) : enclosure;
  }
  if (envir.type !== "integer" && envir.type !== "double")
    return call.fail(`invalid 'envir' argument of type '${typeName(envir)}'`);
  if (envir.length !== 1) return call.fail("numeric 'envir' arg not of length one");
  // Counting back starts from `eval` itself, so -1 is its caller.
  const number = envir.at(0) ?? 0;
  if (number === -1) return call.environment;
  return environmentOf(
    call.evaluate(callOf("sys.frame", box(number < 0 ? number + 1 : number)), call.caller),
    call,
  );
}

/** Evaluates with an entry on the stack, at which `return` and `on.exit` stop. */
function evaluateIn(code: Value, environment: Environment, call: Invocation): Result {
  const { interpreter } = call;
  interpreter.visible = true;
  if (code.type !== "language" && code.type !== "symbol" && code.type !== "expression") return code;
  return call.onStack(environment, (frame) => {
    let result: Result = NULL;
    for (const statement of code.type === "expression" ? code.data : [code])
      result = interpreter.evaluate(statement, frame);
    return result;
  });
}

const where = { envir: arg.optional(arg.any), enclos: arg.optional(arg.any) };

export const evaluate = builtin("eval(expr, envir = parent.frame(), enclos = parent.frame())", {
  help: "Evaluate code in an environment, list or data frame.",
  args: { expr: arg.any, ...where },
  visibility: "as evaluated",
  run: ({ expr, envir, enclos }, call) => evaluateIn(expr, evaluationEnvironment(envir, enclos, call), call),
});

export const evaluateQuoted = builtin("evalq(expr, envir = parent.frame(), enclos = parent.frame())", {
  help: "Evaluate an expression, as written, in an environment, list or data frame.",
  args: { expr: arg.lazy, ...where },
  visibility: "as evaluated",
  run: ({ expr, envir, enclos }, call) =>
    evaluateIn(expr.expression, evaluationEnvironment(envir, enclos, call), call),
});

export const local = builtin("local(expr, envir = new.env())", {
  help: "Evaluate an expression in an environment of its own.",
  args: { expr: arg.lazy, envir: arg.optional(arg.any) },
  visibility: "as evaluated",
  run: ({ expr, envir }, call) =>
    evaluateIn(
      expr.expression,
      envir ? evaluationEnvironment(envir, undefined, call) : Environment.create(call.environment),
      call,
    ),
});

export const doCall = builtin("do.call(what, args, quote = FALSE, envir = parent.frame())", {
  help: "Call a function with the elements of a list as its arguments.",
  args: { what: arg.any, args: arg.any, quote: arg.flag, envir: arg.environment },
  visibility: "as evaluated",
  run({ what, args, quote, envir }, call) {
    const name = unbox(what);
    if (!isFunction(what) && typeof name !== "string")
      return call.fail("'what' must be a function or character string");
    if (!isList(args)) return call.fail("second argument must be a list");
    const names = namesOf(args)?.map((each) => each ?? "NA") ?? null;
    const values = quote
      ? args.data.map((value) => (isCode(value) ? callOf("quote", value) : value))
      : args.data;
    const built = new Call(
      typeof name === "string" ? symbol(name) : what,
      values.slice(),
      names?.some(Boolean) ? names : null,
    );
    if (!isFunction(what) || values.some(isCode)) return call.interpreter.evaluate(built, envir);
    // With nothing to evaluate there is no need for a tree, which matters when the list is long.
    return new Invocation(call.interpreter, what, values.map(unbox), built.names, built, envir, null).run();
  },
});

export const recall = builtin("Recall(...)", {
  help: "Call the current function again, whatever its name.",
  args: { dots: arg.lazyDots },
  visibility: "as evaluated",
  run({ dots }, call) {
    const callee = currentCall(call).callee ?? call.fail("'Recall' called from outside a closure");
    return new Invocation(
      call.interpreter,
      callee,
      dots.args,
      dots.names,
      call.expression,
      call.caller,
      null,
    ).run();
  },
});

export const matchFunction = builtin("match.fun(FUN, descend = TRUE)", {
  help: "Get a function that is given as itself or by name.",
  args: { FUN: arg.lazy, descend: arg.flag },
  run({ FUN }, call) {
    const value = FUN.force();
    if (isFunction(value)) return value;
    // The name is the one that the caller of our caller wrote, and is looked up there.
    const outer = currentCall(call);
    const isName = value.type === "symbol" || (value.type === "character" && value.length === 1);
    const written = FUN.expression.type === "symbol" ? call.caller.binding(FUN.expression.name) : undefined;
    const wanted = isName ? value : written instanceof RPromise ? written.expression : FUN.expression;
    return functionOf(
      wanted,
      deparse(wanted),
      new Invocation(call.interpreter, null, [], null, call.expression, outer.caller, null),
    );
  },
});

export const tailCall = builtin(".tailCall(code, envir, frame)", {
  help: "End the call running in a frame, and evaluate code in its place.",
  args: { code: arg.any, envir: arg.environment, frame: arg.environment },
  visibility: "as evaluated",
  run({ code, envir, frame }, { interpreter }) {
    // Only the outermost of a chain of tail calls evaluates, so that the stack stays flat.
    const chain = interpreter.state(tailCalls);
    if (chain.depth === interpreter.callIn(frame)?.depth) {
      chain.next = { code, envir };
      throw new FunctionReturn(frame, NULL);
    }
    const outer = chain.depth;
    chain.depth = interpreter.stack.depth + 1;
    try {
      let result: Result = NULL;
      for (let step: TailCall | null = { code, envir }; step !== null; step = chain.next) {
        chain.next = null;
        result = interpreter.evaluate(step.code, step.envir);
      }
      throw new FunctionReturn(frame, result);
    } finally {
      chain.depth = outer;
    }
  },
});

type TailCall = { code: Value; envir: Environment };
const tailCalls = stateKey(() => ({ depth: -1, next: null as TailCall | null }));
