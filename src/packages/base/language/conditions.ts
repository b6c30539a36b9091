/** Signalling and handling conditions. */
import {
  arg,
  builtin,
  characterOf,
  type DotValues,
  functionOf,
  stateKey,
  type Thunk,
} from "../../../builtin/index.ts";
import {
  callOfCondition,
  catchTransfer,
  messageOf,
  raiseError,
  raiseWarning,
  signal,
  signalMuffleable,
  simpleCondition,
} from "../../../runtime/conditions.ts";
import { Invocation } from "../../../runtime/invocation.ts";
import { Quit, Transfer } from "../../../runtime/jumps.ts";
import { describeError, describeWarnings } from "../../../runtime/reporter.ts";
import { parse } from "../../../syntax/parse.ts";
import {
  attributesOf,
  Call,
  characterVector,
  Environment,
  inherits,
  isFunction,
  keptPromise,
  listVector,
  NULL,
  namesOf,
  type Result,
  share,
  symbol,
  unbox,
  type Value,
} from "../../../values/index.ts";

function textOf({ values }: DotValues, call: Invocation): string {
  return values
    .map((value) =>
      characterOf(value, call)
        .data.map((text) => text ?? "NA")
        .join(""),
    )
    .join("");
}

function givenCondition({ values }: DotValues): Value | undefined {
  return values.length === 1 && inherits(values[0], "condition") ? values[0] : undefined;
}

/** The call of the function that called `stop` or `warning`. */
function blamed(wanted: boolean, call: Invocation): Call | null {
  return wanted ? call.interpreter.stack.call : null;
}

export const stop = builtin("stop(..., call. = TRUE, domain = NULL)", {
  help: "Signal an error.",
  args: { dots: arg.dots, "call.": arg.flag, domain: arg.ignored },
  run({ dots, "call.": withCall }, call) {
    const condition =
      givenCondition(dots) ??
      simpleCondition(textOf(dots, call), blamed(withCall, call), ["simpleError", "error"]);
    return raiseError(call.interpreter, condition);
  },
});

export const warning = builtin(
  "warning(..., call. = TRUE, immediate. = FALSE, noBreaks. = FALSE, domain = NULL)",
  {
    help: "Signal a warning.",
    args: {
      dots: arg.dots,
      "call.": arg.flag,
      "immediate.": arg.flag,
      "noBreaks.": arg.ignored,
      domain: arg.ignored,
    },
    visibility: "invisible",
    run({ dots, "call.": withCall, "immediate.": immediate }, call) {
      const condition =
        givenCondition(dots) ??
        simpleCondition(textOf(dots, call), blamed(withCall, call), ["simpleWarning", "warning"]);
      raiseWarning(call.interpreter, condition, immediate);
      return messageOf(condition);
    },
  },
);

function messenger(name: string, help: string, classes: readonly string[]) {
  return builtin(`${name}(..., domain = NULL, appendLF = TRUE)`, {
    help,
    args: { dots: arg.dots, domain: arg.ignored, appendLF: arg.flag },
    run({ dots, appendLF }, call) {
      const condition =
        givenCondition(dots) ??
        simpleCondition(textOf(dots, call) + (appendLF ? "\n" : ""), call.call, classes);
      if (signalMuffleable(call.interpreter, condition, "muffleMessage"))
        call.interpreter.errorOutput.write(messageOf(condition));
    },
  });
}

export const messengers = [
  messenger("message", "Write a note to standard error.", ["simpleMessage", "message"]),
  messenger("packageStartupMessage", "Write a note about a package being attached.", [
    "packageStartupMessage",
    "simpleMessage",
    "message",
  ]),
];

export const signalCondition = builtin("signalCondition(cond, call = NULL)", {
  help: "Offer a condition to the handlers for it.",
  args: { cond: arg.any, call: arg.ignored },
  run({ cond }, call) {
    signal(call.interpreter, cond);
    return NULL;
  },
});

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
export function catching(
  classes: readonly string[],
  body: () => Result,
  recover: (index: number, condition: Value) => Result,
  call: Invocation,
): Result {
  const { interpreter } = call;
  const handlers = {
    classes,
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
  interpreter.handlers = { classes, handle, outer };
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

export const lastError = builtin("geterrmessage()", {
  help: "Get the text of the last error.",
  args: {},
  run: (_, call) => call.interpreter.reporter.lastError,
});

export const lastWarnings = builtin("warnings(...)", {
  help: "Get the warnings of the last top-level call that gave any.",
  args: { dots: arg.ignored },
  run(_, call) {
    const kept = call.interpreter.reporter.lastWarnings;
    if (kept.length === 0) return undefined;
    return listVector(
      kept.map(callOfCondition),
      attributesOf({ names: characterVector(kept.map(messageOf)), class: "warnings" }),
    );
  },
});

export const printWarnings = builtin("print.warnings(x, ...)", {
  help: "Print a list of warnings.",
  args: { x: arg.list, dots: arg.ignored },
  visibility: "invisible",
  run({ x }, call) {
    const conditions = x.data.map((where, index) =>
      simpleCondition(namesOf(x)?.[index] ?? "", where.type === "language" ? where : null, []),
    );
    if (conditions.length > 0) call.write(describeWarnings(conditions));
    return x;
  },
});

export const quitters = ["quit", "q"].map((name) =>
  builtin(`${name}(save = "default", status = 0, runLast = TRUE)`, {
    help: "End the session.",
    args: { save: arg.choice("default", "no", "yes", "ask"), status: arg.wholeNumber, runLast: arg.flag },
    run({ save, status, runLast }, call) {
      const last = call.interpreter.global.get(".Last");
      if (runLast && last !== undefined && isFunction(last)) call.invoke(last, []);
      if (save === "yes") call.invoke("save.image", []);
      throw new Quit(status);
    },
  }),
);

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
      outer: null,
    };
    interpreter.handlers = interpreter.globalHandlers;
  },
});
