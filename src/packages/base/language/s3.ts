/** S3 methods: passing a call on, and registering and finding methods. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { dispatchObject } from "../../../runtime/dispatch.ts";
import { readBinding } from "../../../runtime/lookup.ts";
import { matcherFor } from "../../../runtime/matching.ts";
import type { Method } from "../../../runtime/methods.ts";
import {
  type Argument,
  characterVector,
  MISSING,
  NULL,
  type RFunction,
  RPromise,
  symbol,
} from "../../../values/index.ts";

/** A method that was called directly has to work out its place from its own name. */
function impliedMethod(current: Invocation, generic: string | undefined, call: Invocation): Method {
  const classes = call.interpreter.methods.classesOf(dispatchObject(current));
  const name = current.expression?.calleeName ?? "";
  const position = classes.findIndex((each) => name.endsWith(`.${each}`));
  const stem = position >= 0 ? name.slice(0, -classes[position].length - 1) : name.replace(/\.[^.]*$/, "");
  const callee = current.callee as RFunction;
  return {
    function: callee,
    name,
    generic: generic ?? (stem || call.fail("generic function not specified")),
    group: null,
    classes,
    position,
    operands: null,
  };
}

/** Each argument that matched a formal is passed on as that formal, so a change made to it shows. */
function argumentsByFormal({ callee, frame, args, names }: Invocation): Argument[] {
  const passed = [...args];
  if (callee?.type !== "closure" || frame === null) return passed;
  matcherFor(callee.formals)
    .plan(names, args.length)
    .sources.forEach((source, formal) => {
      const name = callee.formals.names[formal];
      if (source < 0 || args[source] === MISSING) return;
      passed[source] = new RPromise(
        symbol(name),
        frame,
        () => readBinding(frame.slots[formal], name),
        undefined,
        false,
      );
    });
  return passed;
}

export const nextMethod = builtin("NextMethod(generic = NULL, object = NULL, ...)", {
  help: "Pass the current call on to the method for the next class.",
  args: { generic: arg.nullable(arg.string), object: arg.lazy, dots: arg.lazyDots },
  visibility: "as evaluated",
  run({ generic, dots }, call) {
    let current = call.interpreter.callIn(call.caller);
    // Inside a helper that a method defines, or in `tryCatch`, the method is further out.
    for (
      let outer = call.caller.parent;
      outer?.layout.kind === "frame" && !current?.method;
      outer = outer.parent
    ) {
      const enclosing = call.interpreter.callIn(outer);
      if (enclosing?.method) current = enclosing;
    }
    if (current === undefined) return call.fail("NextMethod called from outside a method dispatch");
    const next = call.interpreter.methods.after(
      current.method ?? impliedMethod(current, generic, call),
      call.caller,
    );
    const args = argumentsByFormal(current);
    if (dots.args.length === 0) return current.redirect(next, args);
    const names = [...(current.names ?? args.map(() => ""))];
    dots.args.forEach((argument, index) => {
      const name = dots.names?.[index] ?? "";
      const position = name !== "" && names.includes(name) ? names.indexOf(name) : args.length;
      args[position] = argument;
      names[position] = name;
    });
    return current.redirect(next, args, names);
  },
});

export const registerMethod = builtin("registerS3method(genname, class, method, envir = parent.frame())", {
  help: "Make a function the S3 method of a generic for a class.",
  args: { genname: arg.string, class: arg.string, method: arg.function, envir: arg.ignored },
  run: (args, call) => call.interpreter.methods.register(`${args.genname}.${args.class}`, args.method),
});

export const findMethod = builtin(".findS3method(generic, class, envir = parent.frame())", {
  help: "Get an S3 method, or NULL.",
  args: { generic: arg.string, class: arg.string, envir: arg.environment },
  run: (args, call) => call.interpreter.methods.named(args.generic, args.class, args.envir) ?? NULL,
});

export const registeredMethods = builtin(".registeredS3methods()", {
  help: "List the names of the methods that have been registered.",
  args: {},
  run: (_, call) => characterVector([...call.interpreter.methods.registry.keys()]),
});
