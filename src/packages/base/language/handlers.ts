/** Handling conditions. */
import { arg, builtin, functionOf, stateKey, type Thunk } from "../../../builtin/index.ts";
import { callOfCondition, catchTransfer, messageOf } from "../../../runtime/conditions.ts";
import { Invocation } from "../../../runtime/invocation.ts";
import { Transfer } from "../../../runtime/jumps.ts";
import { describeError } from "../../../runtime/reporter.ts";
import { parse } from "../../../syntax/parse.ts";
import {
  attributesOf,
  Call,
  characterVector,
  Environment,
  inherits,
  isFunction,
  keptPromise,
  NULL,
  namesOf,
  type Result,
  share,
  symbol,
  unbox,
  type Value,
} from "../../../values/index.ts";

/** What GNU R's stack shows while `tryCatch` runs, which scripts print as the call of a condition. */
const gnuCalls = stateKey(() => {
  const [guarded, handler] = parse({
    name: "<text>",
    text: "doTryCatch(return(expr), name, parentenv, handler); value[[3L]](cond)",
  });
  return { guarded: guarded as Call, handler: handler as Call };
});

function runHandler(handler: Value, condition: Value, written: Call, call: Invocation): Result {
  if (!isFunction(handler)) return call.fail("attempt to apply non-function");
  const args = [keptPromise(written.args[0], call.caller, condition)];
  return new Invocation(call.interpreter, handler, args, null, written, call.caller, null).run();
}

/** Runs the code with its own entry on the stack, so that errors in it are blamed on `written`. */
function forceOnStack(code: Thunk, written: Call | null, call: Invocation): Result {
  if (code.isAbsent) return NULL;
  return call.onStack(Environment.create(call.interpreter.baseNamespace), () => code.force(), written);
}

/** Runs `body`; a condition of one of the classes unwinds it and goes to `recover` instead. */
function catching(
  classes: readonly string[],
  body: () => Result,
  recover: (index: number, condition: Value) => Result,
  call: Invocation,
): Result {
  const { interpreter } = call;
  const handlers = {
    classes,
    exit: true,
    outer: interpreter.handlers,
    handle(index: number, condition: Value) {
      throw new Transfer(handlers, () => recover(index, condition));
    },
  };
  return catchTransfer(
    interpreter,
    (target) => target === handlers,
    () => {
      interpreter.handlers = handlers;
      return body();
    },
  );
}

export const tryCatch = builtin("tryCatch(expr, ..., finally)", {
  help: "Evaluate an expression, leaving it for a handler if a condition of the handler's class is signalled.",
  args: { expr: arg.lazy, dots: arg.dots, finally: arg.lazy },
  visibility: "as evaluated",
  run({ expr, dots, finally: cleanUp }, call) {
    const classes = dots.names ?? [];
    const functions = dots.values;
    const { guarded, handler } = call.state(gnuCalls);
    const attempt = () =>
      catching(
        classes,
        () => forceOnStack(expr, classes.length > 0 ? guarded : call.expression, call),
        (index, condition) => runHandler(functions[index], condition, handler, call),
        call,
      );
    if (cleanUp.isAbsent) return attempt();
    const frame = Environment.create(call.interpreter.baseNamespace);
    frame.bind("finally", cleanUp.argument);
    return call.onStack(frame, () => {
      call.interpreter.stack.exitCode = [symbol("finally")];
      return attempt();
    });
  },
});

export const tryExpression = builtin("try(expr, silent = FALSE, outFile = NULL)", {
  help: "Evaluate an expression, giving an object of class try-error if it fails.",
  args: { expr: arg.lazy, silent: arg.flag, outFile: arg.nullable(arg.any) },
  visibility: "as evaluated",
  run({ expr, silent, outFile }, call) {
    const { interpreter } = call;
    const recover = (_: number, condition: Value) => {
      const text =
        callOfCondition(condition) === NULL ? `Error : ${messageOf(condition)}\n` : describeError(condition);
      interpreter.reporter.lastError = text;
      if (!silent && unbox(call.option("show.error.messages")) !== false) {
        const file = outFile ?? call.option("try.outFile");
        if (file === NULL) interpreter.errorOutput.write(text);
        else call.invoke("cat", [text, file], ["", "file"]);
      }
      interpreter.visible = false;
      return characterVector([text], attributesOf({ class: "try-error", condition }));
    };
    return catching(["error"], () => forceOnStack(expr, call.expression, call), recover, call);
  },
});

function withHandlers(
  classes: readonly string[],
  handle: (index: number, condition: Value) => void,
  code: Thunk,
  call: Invocation,
) {
  const { interpreter } = call;
  const outer = interpreter.handlers;
  interpreter.handlers = { classes, handle, exit: false, outer };
  try {
    return forceOnStack(code, call.expression, call);
  } finally {
    interpreter.handlers = outer;
  }
}

export const withCallingHandlers = builtin("withCallingHandlers(expr, ...)", {
  help: "Evaluate an expression, calling handlers for conditions without leaving it.",
  args: { expr: arg.lazy, dots: arg.dots },
  visibility: "as evaluated",
  run({ expr, dots }, call) {
    const classes = dots.names ?? [];
    const functions = dots.values;
    const handle = (index: number, condition: Value) =>
      runHandler(functions[index], condition, new Call(functions[index], [condition]), call);
    return withHandlers(classes, handle, expr, call);
  },
});

function suppressor(signature: string, kind: string, restartName: string) {
  return builtin(signature, {
    help: `Evaluate an expression, hiding its ${kind}s.`,
    args: { expr: arg.lazy, classes: arg.character },
    visibility: "as evaluated",
    run({ expr, classes }, call) {
      const muffle = (_: number, condition: Value) => {
        if (classes.data.some((name) => inherits(condition, name ?? "")))
          call.invoke("tryInvokeRestart", [restartName]);
      };
      return withHandlers([kind], muffle, expr, call);
    },
  });
}

export const suppressors = [
  suppressor('suppressWarnings(expr, classes = "warning")', "warning", "muffleWarning"),
  suppressor('suppressMessages(expr, classes = "message")', "message", "muffleMessage"),
  suppressor(
    'suppressPackageStartupMessages(expr, classes = "packageStartupMessage")',
    "message",
    "muffleMessage",
  ),
];

export const setGlobalHandlers = builtin(".setGlobalHandlers(handlers)", {
  help: "Set the calling handlers that see conditions after all others.",
  args: { handlers: arg.list },
  run({ handlers }, { interpreter }) {
    const { topLevel } = interpreter;
    const handle = (index: number, condition: Value) =>
      topLevel.invoke(functionOf(handlers.data[index], "handler", topLevel), [condition]);
    interpreter.globalHandlers = {
      classes: namesOf(share(handlers))?.map(String) ?? [],
      handle,
      exit: false,
      outer: null,
    };
    interpreter.handlers = interpreter.globalHandlers;
  },
});
