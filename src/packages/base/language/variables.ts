/** Variables by name: getting, assigning, listing, removing and locking them. */
import { arg, builtin, expressionOf, reader } from "../../../builtin/index.ts";
import { coerce } from "../../../ops/coerce.ts";
import { readBinding } from "../../../runtime/lookup.ts";
import {
  ActiveBinding,
  type Binding,
  box,
  callOf,
  characterVector,
  type Environment,
  isFunction,
  listVector,
  namesAttribute,
  RError,
  type Result,
  RPromise,
  typeName,
  unbox,
  type Value,
  valueOfBinding,
} from "../../../values/index.ts";
import { modeOf } from "../types/classes.ts";
import { environmentLike, listedNames } from "./environments.ts";

const place = arg.optional(environmentLike);

const variableName = reader((result, _name, call) => {
  if (typeof result === "string" && result !== "") return result;
  const value = box(result);
  if (value.type === "symbol") return value.name;
  if (value.type === "character" && value.length > 1) return call.fail("first argument has length > 1");
  return (
    (value.type === "character" && value.length === 1 && (value.data[0] ?? "NA")) ||
    call.fail("invalid first argument")
  );
});

function hasMode(value: Value, mode: string): boolean {
  return (
    modeOf(value) === (mode === "integer" || mode === "double" ? "numeric" : mode) || typeName(value) === mode
  );
}

function findBinding(name: string, start: Environment, mode: string, inherits: boolean): Binding | undefined {
  for (let holder: Environment | null = start; holder !== null; holder = inherits ? holder.parent : null) {
    const binding = holder.binding(name);
    if (binding !== undefined && (mode === "any" || hasMode(box(valueOfBinding(binding)), mode)))
      return binding;
  }
  return undefined;
}

export const get = builtin('get(x, pos = -1L, envir = as.environment(pos), mode = "any", inherits = TRUE)', {
  help: "Get the variable that a string names.",
  args: { x: variableName, pos: place, envir: place, mode: arg.string, inherits: arg.flag },
  run({ x, pos, envir, mode, inherits }, call) {
    const binding = findBinding(x, envir ?? pos ?? call.caller, mode, inherits);
    if (binding === undefined && mode !== "any")
      return call.fail(`object '${x}' of mode '${mode}' was not found`);
    return readBinding(binding, x);
  },
});

export const getOrDefault = builtin(
  'get0(x, envir = parent.frame(), mode = "any", inherits = TRUE, ifnotfound = NULL)',
  {
    help: "Get the variable that a string names, or a fallback.",
    args: { x: variableName, envir: place, mode: arg.string, inherits: arg.flag, ifnotfound: arg.unboxed },
    run({ x, envir, mode, inherits, ifnotfound }, call) {
      return readBinding(findBinding(x, envir ?? call.caller, mode, inherits) ?? ifnotfound, x);
    },
  },
);

export const getMany = builtin(
  'mget(x, envir = parent.frame(), mode = "any", ifnotfound, inherits = FALSE)',
  {
    help: "Get several variables, as a list.",
    args: {
      x: arg.character,
      envir: environmentLike,
      mode: arg.character,
      ifnotfound: arg.optional(arg.any),
      inherits: arg.flag,
    },
    run({ x, envir, mode, ifnotfound, inherits }, call) {
      const fallbacks = ifnotfound && coerce(ifnotfound, "list", call).data;
      const values = x.data.map((text, index) => {
        const name = text ?? "NA";
        const binding = findBinding(name, envir, mode.data[index % mode.length] ?? "any", inherits);
        if (binding !== undefined) return box(valueOfBinding(binding));
        const fallback = fallbacks?.[index % fallbacks.length] ?? call.fail(`value for ‘${name}’ not found`);
        return isFunction(fallback) ? call.invoke(fallback, [name]) : fallback;
      });
      return listVector(values, namesAttribute(x.data));
    },
  },
);

export const exists = builtin(
  'exists(x, where = -1, envir = as.environment(where), frame, mode = "any", inherits = TRUE)',
  {
    help: "Tell whether a variable exists.",
    args: {
      x: variableName,
      where: place,
      envir: place,
      frame: arg.optional(arg.any),
      mode: arg.string,
      inherits: arg.flag,
    },
    run({ x, where, envir, frame, mode, inherits }, call) {
      const numbered = frame && call.evaluate(callOf("sys.frame", frame), call.caller);
      const start = envir ?? where ?? (numbered?.type === "environment" ? numbered : call.caller);
      return findBinding(x, start, mode, inherits) !== undefined;
    },
  },
);

export const assign = builtin(
  "assign(x, value, pos = -1, envir = as.environment(pos), inherits = FALSE, immediate = TRUE)",
  {
    help: "Assign to the variable that a string names.",
    args: {
      x: variableName,
      value: arg.unboxed,
      pos: place,
      envir: place,
      inherits: arg.flag,
      immediate: arg.ignored,
    },
    visibility: "invisible",
    run({ x, value, pos, envir, inherits }, call) {
      const start = envir ?? pos ?? call.caller;
      (inherits ? (start.holderOf(x) ?? call.interpreter.global) : start).assign(x, value);
      return value;
    },
  },
);

export const delayedAssign = builtin(
  "delayedAssign(x, value, eval.env = parent.frame(1), assign.env = parent.frame(1))",
  {
    help: "Assign an expression that is evaluated when the variable is first used.",
    args: { x: variableName, value: arg.lazy, "eval.env": arg.environment, "assign.env": arg.environment },
    run({ x, value: { expression }, "eval.env": home, "assign.env": holder }, call) {
      holder.assign(
        x,
        new RPromise(expression, home, call.interpreter.prepare(expression), undefined, false),
      );
    },
  },
);

export const removers = ["rm", "remove"].map((name) =>
  builtin(`${name}(..., list = character(), pos = -1, envir = as.environment(pos), inherits = FALSE)`, {
    help: "Remove variables.",
    args: { dots: arg.lazyDots, list: arg.character, pos: place, envir: place, inherits: arg.flag },
    run({ dots, list, pos, envir, inherits }, call) {
      const written = dots.args.map(expressionOf).map((each) => {
        if (each.type === "symbol") return each.name;
        return each.type === "character"
          ? each.data[0]
          : call.fail("... must contain names or character strings");
      });
      const start = envir ?? pos ?? call.caller;
      for (const variable of [...list.data, ...written].map((each) => each ?? "NA")) {
        if (!(inherits ? start.holderOf(variable) : start)?.remove(variable))
          call.warn(`object '${variable}' not found`);
      }
    },
  }),
);

export const listers = ["ls", "objects"].map((name) =>
  builtin(
    `${name}(name, pos = -1L, envir = as.environment(pos), all.names = FALSE, pattern, sorted = TRUE)`,
    {
      help: "List the names of the variables in an environment.",
      args: {
        name: place,
        pos: place,
        envir: place,
        "all.names": arg.flag,
        pattern: arg.optional(arg.any),
        sorted: arg.flag,
      },
      run({ name, pos, envir, "all.names": allNames, pattern, sorted }, call) {
        const names = characterVector(listedNames(envir ?? name ?? pos ?? call.caller, allNames, sorted));
        return pattern ? call.invoke("grep", [pattern, names, true], ["", "", "value"]) : names;
      },
    },
  ),
);

export const lockEnvironment = builtin("lockEnvironment(env, bindings = FALSE)", {
  help: "Forbid adding or removing variables, and perhaps changing them.",
  args: { env: environmentLike, bindings: arg.flag },
  run({ env, bindings }) {
    const traits = env.ensureTraits();
    traits.locked = true;
    if (bindings) for (const name of env.names()) traits.lockedNames.add(name);
  },
});

export const environmentIsLocked = builtin("environmentIsLocked(env)", {
  help: "Tell whether an environment is locked.",
  args: { env: environmentLike },
  run: ({ env }) => env.traits?.locked ?? false,
});

function onBinding(
  name: string,
  help: string,
  run: (variable: string, holder: Environment) => Result | undefined,
) {
  return builtin(`${name}(sym, env)`, {
    help,
    args: { sym: variableName, env: environmentLike },
    run: ({ sym, env }, call) => (env.has(sym) ? run(sym, env) : call.fail(`no binding for "${sym}"`)),
  });
}

export const bindingFunctions = [
  onBinding(
    "lockBinding",
    "Forbid changing a variable.",
    (name, env) => void env.ensureTraits().lockedNames.add(name),
  ),
  onBinding(
    "unlockBinding",
    "Allow changing a variable again.",
    (name, env) => void env.traits?.lockedNames.delete(name),
  ),
  onBinding(
    "bindingIsLocked",
    "Tell whether a variable is locked.",
    (name, env) => env.traits?.lockedNames.has(name) ?? false,
  ),
  onBinding(
    "bindingIsActive",
    "Tell whether a variable is computed.",
    (name, env) => env.binding(name) instanceof ActiveBinding,
  ),
  onBinding("activeBindingFunction", "Get the function that computes a variable.", (name, env) => {
    const binding = env.binding(name);
    if (binding instanceof ActiveBinding) return binding.handler;
    throw new RError(`no active binding for "${name}"`);
  }),
];

export const makeActiveBinding = builtin("makeActiveBinding(sym, fun, env)", {
  help: "Make a variable whose value a function computes each time.",
  args: { sym: variableName, fun: arg.function, env: environmentLike },
  run({ sym, fun, env }, call) {
    if (env.has(sym) && !(env.binding(sym) instanceof ActiveBinding))
      call.fail("symbol already has a regular binding");
    const { topLevel } = call.interpreter;
    env.ensureTraits();
    env.bind(
      sym,
      new ActiveBinding(
        fun,
        () => unbox(topLevel.invoke(fun, [])),
        (value) => topLevel.invoke(fun, [value]),
      ),
    );
  },
});
