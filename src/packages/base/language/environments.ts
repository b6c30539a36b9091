/** Making, finding and converting environments. */
import { arg, builtin, type Invocation, reader } from "../../../builtin/index.ts";
import { storageOrder } from "../../../ops/storage-order.ts";
import { compareText } from "../../../text/collation.ts";
import {
  attributeOf,
  box,
  Closure,
  characterVector,
  Environment,
  isList,
  type ListVector,
  listVector,
  NULL,
  namesAttribute,
  namesOf,
  share,
  unbox,
  type Value,
  withAttribute,
} from "../../../values/index.ts";

/** The variables of a list or data frame, as an environment. Of two with one name, the first wins. */
export function environmentFromList(list: ListVector, parent: Environment): Environment {
  const environment = Environment.create(parent);
  namesOf(list)?.forEach((name, index) => {
    if (name && !environment.has(name)) environment.bind(name, unbox(list.data[index]));
  });
  return environment;
}

/** `as.environment`: from a position or name on the search path, a list, or an object that extends one. */
export function environmentOf(x: Value, call: Invocation): Environment {
  if (x.type === "environment") return x;
  const { packages, empty } = call.interpreter;
  if (isList(x)) return environmentFromList(x, empty);
  if (x.type === "character") {
    const name = x.data[0];
    return (
      packages.searchPath().find((entry) => searchName(entry) === name) ??
      call.fail(`no item called "${name}" on the search list`)
    );
  }
  if (x.type === "integer" || x.type === "double") {
    const position = x.at(0) ?? 0;
    return position === -1
      ? call.environment
      : ([...packages.searchPath(), empty][position - 1] ?? call.fail("invalid 'pos' argument"));
  }
  const extended = attributeOf(x, ".xData");
  if (extended.type === "environment") return extended;
  return call.fail(
    x === NULL ? "using 'as.environment(NULL)' is defunct" : "invalid object for 'as.environment'",
  );
}

export function searchName(entry: Environment): string {
  if (entry.label === "R_GlobalEnv") return ".GlobalEnv";
  const name = attributeOf(entry, "name");
  return entry.label === "base"
    ? "package:base"
    : ((name.type === "character" ? name.data[0] : null) ?? "(unknown)");
}

export const environmentLike = reader((value, _name, call) => environmentOf(box(value), call));

export const asEnvironment = builtin("as.environment(x)", {
  help: "Get the environment at a place on the search path, or make one from a list.",
  args: { x: environmentLike },
  dispatch: "internal",
  run: ({ x }) => x,
});

/** Hashing shows only in the order in which the variables are listed. */
function newEnvironmentIn(parent: Environment, isHashed: boolean): Environment {
  const environment = Environment.create(parent);
  if (!isHashed) environment.lastingLayout().initialCount = 0;
  return environment;
}

export const newEnvironment = builtin("new.env(hash = TRUE, parent = parent.frame(), size = 29L)", {
  help: "Make an empty environment.",
  args: { hash: arg.flag, parent: arg.environment, size: arg.ignored },
  run: ({ hash, parent }) => newEnvironmentIn(parent, hash),
});

export const fixedEnvironments = (["global", "base", "empty"] as const).map((name) =>
  builtin(`${name}env()`, {
    help: `The ${name} environment.`,
    args: {},
    run: (_, call) => call.interpreter[name],
  }),
);

export const environment = builtin("environment(fun = NULL)", {
  help: "Get the environment of a function or formula, or the current one.",
  args: { fun: arg.any },
  run({ fun }, call) {
    if (fun === NULL) return call.environment;
    if (fun.type === "builtin")
      return fun.kind === "closure" ? call.interpreter.packages.homeOf(fun.name) : NULL;
    return fun.type === "closure" ? fun.environment : attributeOf(fun, ".Environment");
  },
});

export const setEnvironment = builtin("environment<-(fun, value)", {
  help: "Set the environment of a function or formula.",
  args: { fun: arg.any, value: arg.any },
  run({ fun, value }, call) {
    if (value.type !== "environment" && (value !== NULL || fun.type === "closure")) {
      return call.fail("replacement object is not an environment");
    }
    if (fun.type === "closure" && value.type === "environment")
      return new Closure(fun.definition, value, fun.attributes);
    return fun.type === "builtin" ? fun : withAttribute(fun, ".Environment", value);
  },
});

export const parentEnvironment = builtin("parent.env(env)", {
  help: "Get the enclosing environment.",
  args: { env: arg.any },
  run({ env }, call) {
    if (env.type !== "environment" && env.type !== "S4") return call.fail("argument is not an environment");
    return environmentOf(env, call).parent ?? call.fail("the empty environment has no parent");
  },
});

export const setParentEnvironment = builtin("parent.env<-(env, value)", {
  help: "Set the enclosing environment.",
  args: { env: arg.environment, value: arg.environment },
  run({ env, value }, call) {
    if (env.parent === null) return call.fail("can not set parent of the empty environment");
    for (let outer: Environment | null = value; outer !== null; outer = outer.parent) {
      if (outer === env) return call.fail("an environment cannot enclose itself");
    }
    env.reparent(value);
    return env;
  },
});

export const environmentName = builtin("environmentName(env)", {
  help: "Get the name of the global environment or of a package's.",
  args: { env: arg.any },
  run({ env }) {
    if (env.type !== "environment") return characterVector([]);
    return env.attributes?.get("name") ?? env.label?.replace(/^namespace:/, "") ?? "";
  },
});

export const topEnvironment = builtin("topenv(envir = parent.frame(), matchThisEnv = NULL)", {
  help: "Get the nearest enclosing namespace, package or global environment.",
  args: { envir: arg.environment, matchThisEnv: arg.any },
  run({ envir, matchThisEnv }, call) {
    let top: Environment | null = envir;
    while (top !== null && top.label === null && top !== matchThisEnv) top = top.parent;
    return top?.parent ? top : call.interpreter.global;
  },
});

export function listedNames(environment: Environment, allNames: boolean, sorted: boolean): string[] {
  const names = sorted ? environment.names().sort(compareText) : storageOrder(environment);
  return allNames ? names : names.filter((name) => name[0] !== ".");
}

export const environmentAsList = builtin("as.list.environment(x, all.names = FALSE, sorted = FALSE, ...)", {
  help: "Put an environment's variables in a list.",
  args: { x: environmentLike, "all.names": arg.flag, sorted: arg.flag, dots: arg.ignored },
  run({ x, "all.names": allNames, sorted }) {
    const names = listedNames(x, allNames, sorted);
    return listVector(
      names.map((name) => share(x.get(name) ?? NULL)),
      namesAttribute(names.length > 0 ? names : null),
    );
  },
});

export const listToEnvironment = builtin(
  "list2env(x, envir = NULL, parent = parent.frame(), hash = TRUE, size = 29L)",
  {
    help: "Assign the elements of a list in an environment.",
    args: {
      x: arg.list,
      envir: arg.nullable(arg.environment),
      parent: arg.environment,
      hash: arg.ignored,
      size: arg.ignored,
    },
    run({ x, parent, envir: given }, call) {
      const envir = given ?? newEnvironmentIn(parent, x.length > 100);
      const names =
        namesOf(x) ??
        (x.length === 0 ? [] : call.fail("names(x) must be a character vector of the same length as x"));
      names.forEach((name, index) => {
        envir.assign(name || call.fail("attempt to use zero-length variable name"), unbox(x.data[index]));
      });
      return envir;
    },
  },
);
