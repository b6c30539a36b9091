/** Looking at the call stack: `sys.call`, `parent.frame`, `on.exit`, the contents of `...` and their kin. */
import { arg, builtin, type Invocation, invalidValue } from "../../../builtin/index.ts";
import { findDots } from "../../../runtime/lookup.ts";
import {
  callOf,
  characterVector,
  type Dots,
  type Environment,
  integer,
  integerVector,
  listOfType,
  NULL,
  type Result,
  symbol,
  type Value,
} from "../../../values/index.ts";

/** The call whose code made this one, or the top level. */
export function currentCall({ interpreter, caller }: Invocation): Invocation {
  return interpreter.callIn(caller) ?? interpreter.topLevel;
}

function frameOf({ frame, interpreter }: Invocation): Environment {
  if (frame === null) return interpreter.global;
  frame.captured = true;
  return frame;
}

/** The call that `call` was made from. */
function parentOf(call: Invocation): Invocation {
  let parent: Invocation | undefined;
  // `eval` can put one frame on the stack several times, and the closure that owns it is the first.
  for (let outer = call.previous; outer !== null; outer = outer.previous)
    if (outer.frame === call.caller) parent = outer;
  return parent ?? call.interpreter.topLevel;
}

/** A positive number counts from the top level, and any other back from the current call. */
function numberedCall(which: number, call: Invocation): Invocation {
  const current = currentCall(call);
  const depth = which > 0 ? which : current.depth + which;
  let found: Invocation | null = call.interpreter.stack;
  while (found !== null && found.depth !== depth) found = found.previous;
  return found ?? call.fail("not that many frames on the stack");
}

function callsUpTo(last: Invocation): Invocation[] {
  const calls: Invocation[] = [];
  for (let call = last; call.previous !== null; call = call.previous) calls.push(call);
  return calls.reverse();
}

export const sysCall = builtin("sys.call(which = 0L)", {
  help: "Get the current call, or another on the stack.",
  args: { which: arg.wholeNumber },
  run: ({ which }, call) => numberedCall(which, call).call ?? NULL,
});

export const sysFunction = builtin("sys.function(which = 0L)", {
  help: "Get the function being run, or another on the stack.",
  args: { which: arg.wholeNumber },
  run: ({ which }, call) => numberedCall(which, call).callee ?? NULL,
});

export const sysFrame = builtin("sys.frame(which = 0L)", {
  help: "Get the environment of a call on the stack.",
  args: { which: arg.wholeNumber },
  run: ({ which }, call) => (which === 0 ? call.interpreter.global : frameOf(numberedCall(which, call))),
});

export const sysParent = builtin("sys.parent(n = 1L)", {
  help: "Get the number of the calling frame.",
  args: { n: arg.count },
  run({ n }, call) {
    let ancestor = currentCall(call);
    for (let step = 0; step < n; step++) ancestor = parentOf(ancestor);
    return integer(ancestor.depth);
  },
});

export const parentFrame = builtin("parent.frame(n = 1)", {
  help: "Get the environment that the current function was called from.",
  args: { n: arg.wholeNumber },
  run({ n }, call) {
    if (n < 1) return call.fail(invalidValue("n"));
    let frame = call.caller;
    let stack: Invocation | null = call.interpreter.stack;
    for (let step = 0; step < n; step++) {
      while (stack !== null && stack.frame !== frame) stack = stack.previous;
      if (stack === null) return call.interpreter.global;
      frame = stack.environment;
      stack = stack.previous;
    }
    return frame;
  },
});

function aboutStack(name: string, help: string, describe: (current: Invocation) => Result) {
  return builtin(`${name}()`, { help, args: {}, run: (_, call) => describe(currentCall(call)) });
}

const pairlistOf = (items: Value[]) => (items.length === 0 ? NULL : listOfType("pairlist", items));

export const stackQuestions = [
  aboutStack("sys.nframe", "Count the calls on the stack.", (current) => integer(current.depth)),
  aboutStack("sys.calls", "List the calls on the stack.", (current) =>
    pairlistOf(callsUpTo(current).map(({ call }) => call ?? NULL)),
  ),
  aboutStack("sys.frames", "List the environments on the stack.", (current) =>
    pairlistOf(callsUpTo(current).map(frameOf)),
  ),
  aboutStack("sys.parents", "List each frame's caller.", (current) =>
    integerVector(callsUpTo(current).map((each) => parentOf(each).depth)),
  ),
  aboutStack("nargs", "Count the arguments of the current call.", (current) => integer(current.args.length)),
  aboutStack("sys.on.exit", "Get the code that will run on exit.", ({ exitCode }) =>
    exitCode && exitCode.length > 1 ? callOf("{", ...exitCode) : (exitCode?.[0] ?? NULL),
  ),
];

export const onExit = builtin("on.exit(expr = NULL, add = FALSE, after = TRUE)", {
  help: "Register code to run when the current function ends.",
  args: { expr: arg.lazy, add: arg.flag, after: arg.flag },
  run({ expr, add, after }, call) {
    const current = call.interpreter.callIn(call.caller);
    if (current === undefined) return;
    const kept = add ? (current.exitCode ?? []) : [];
    const added = expr.isAbsent ? [] : [expr.expression];
    current.exitCode = after ? [...kept, ...added] : [...added, ...kept];
  },
});

export const returnValue = builtin("returnValue(default = NULL)", {
  help: "In on.exit code, get the value being returned.",
  args: { default: arg.any },
  run: (args, call) => call.interpreter.returnValue ?? args.default,
});

function dotsOf(call: Invocation): Dots {
  return findDots(call.caller) ?? call.fail("incorrect context: the current call has no '...' to look in");
}

export const dotsLength = builtin("...length()", {
  help: "Count the arguments in `...`.",
  args: {},
  run: (_, call) => integer(dotsOf(call).args.length),
});

export const dotsNames = builtin("...names()", {
  help: "Get the names of the arguments in `...`.",
  args: {},
  run(_, call) {
    const { names } = dotsOf(call);
    return names ? characterVector(names.slice()) : NULL;
  },
});

export const dotsElement = builtin("...elt(n)", {
  help: "Evaluate one argument of `...`.",
  args: { n: arg.wholeNumber },
  run({ n }, call) {
    if (n < 1) return call.fail(`indexing '...' with non-positive index ${n}`);
    return call.interpreter.evaluate(symbol(`..${n}`), call.caller);
  },
});
