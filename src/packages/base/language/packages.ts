/** Namespaces and the search path. `library` and its kin are R code on top of these. */
import { arg, builtin, expressionOf, invalidArgument, type Reader } from "../../../builtin/index.ts";
import { characterVector, NULL, namedList, valueOfBinding } from "../../../values/index.ts";
import { environmentLike, searchName } from "./environments.ts";

const writtenName = {
  kind: "lazy",
  read(argument, name, call) {
    const written = expressionOf(argument);
    return written.type === "symbol" ? written.name : arg.string.read(written, name, call);
  },
} satisfies Reader<string>;

export const exported = builtin("::(pkg, name)", {
  help: "Get what a package exports under a name.",
  args: { pkg: writtenName, name: writtenName },
  run({ pkg, name }, call) {
    const binding = call.interpreter.packages.require(pkg).exported(name);
    if (binding === undefined)
      return call.interpreter.topLevel.fail(`'${name}' is not an exported object from 'namespace:${pkg}'`);
    return valueOfBinding(binding);
  },
});

export const internal = builtin(":::(pkg, name)", {
  help: "Get any variable of a package.",
  args: { pkg: writtenName, name: writtenName },
  run: ({ pkg, name }, call) =>
    call.interpreter.packages.require(pkg).environment.get(name) ?? call.fail(`object '${name}' not found`),
});

export const findNamespace = builtin(".findNamespace(name)", {
  help: "Load a package's namespace, or give NULL if there is no such package.",
  args: { name: arg.string },
  run: ({ name }, call) => call.interpreter.packages.find(name)?.environment ?? NULL,
});

export const forgetNamespace = builtin(".forgetNamespace(name)", {
  help: "Make the next use of a package load it afresh.",
  args: { name: arg.string },
  run: ({ name }, call) => call.interpreter.packages.loaded.delete(name),
});

export const attachPackage = builtin(".attachPackage(name, pos, hidden = NULL)", {
  help: "Put a package on the search path.",
  args: { name: arg.string, pos: arg.wholeNumber, hidden: arg.character },
  run: ({ name, pos, hidden }, call) => call.interpreter.packages.attach(name, pos, new Set(hidden.data)),
});

export const packageFacts = builtin(".packageFacts(name)", {
  help: "Get a package's description and exports.",
  args: { name: arg.string },
  run({ name }, call) {
    const namespace = call.interpreter.packages.require(name);
    return namedList({
      description: namedList(namespace.source.manifest.description),
      exports: characterVector(namespace.exportedNames()),
      data: characterVector([...namespace.data.names()]),
    });
  },
});

export const loadedNamespaces = builtin("loadedNamespaces()", {
  help: "List the packages that are loaded.",
  args: {},
  run: (_, call) => characterVector([...call.interpreter.packages.loaded.keys()]),
});

export const isNamespace = builtin("isNamespace(ns)", {
  help: "Tell whether a value is a package's namespace.",
  args: { ns: arg.any },
  run: ({ ns }) => ns.type === "environment" && (ns.label?.startsWith("namespace:") ?? false),
});

export const search = builtin("search()", {
  help: "List the environments in which names are looked up.",
  args: {},
  run: (_, call) => characterVector(call.interpreter.packages.searchPath().map(searchName)),
});

export const attachEnvironment = builtin(".attachEnvironment(env, pos)", {
  help: "Put an environment on the search path.",
  args: { env: environmentLike, pos: arg.wholeNumber },
  run: ({ env, pos }, call) => call.interpreter.packages.insert(env, pos),
});

export const detachPosition = builtin(".detachPosition(pos)", {
  help: "Take an environment off the search path.",
  args: { pos: arg.wholeNumber },
  visibility: "invisible",
  run({ pos }, call) {
    const path = call.interpreter.packages.searchPath();
    if (pos === path.length) return call.fail('detaching "package:base" is not allowed');
    if (pos < 2 || pos > path.length) return call.fail(invalidArgument("pos"));
    path[pos - 2].reparent(path[pos]);
    return path[pos - 1];
  },
});
