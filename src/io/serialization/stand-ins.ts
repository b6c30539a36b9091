/**
 * A builtin that GNU R writes in R has no code to store. It is stored as `function(...) name(...)` in its
 * namespace, which works in GNU R, and which reads back here as the builtin itself. GNU R lacks a private
 * builtin, so one that ends up in objects has a twin in R, `name.portable`, which is stored in its place.
 */
import type { Interpreter } from "../../runtime/interpreter.ts";
import {
  type Builtin,
  Closure,
  callOf,
  Definition,
  DOTS,
  Formals,
  MISSING,
  type Value,
  withAttributes,
} from "../../values/index.ts";

export function standInFor(builtin: Builtin, { packages, baseNamespace }: Interpreter): Closure {
  const home = [...packages.loaded.values()].find(({ environment }) => environment.has(builtin.name));
  const portable = home?.environment.get(`${builtin.name}.portable`);
  if (portable?.type === "closure") return portable;
  const definition = new Definition(new Formals(["..."], [MISSING]), callOf(builtin.name, DOTS));
  return new Closure(definition, home?.environment ?? baseNamespace, builtin.attributes);
}

export function resolveStandIn(closure: Closure): Value {
  const { formals, body, environment, attributes } = closure;
  const forwards =
    formals.names.join() === "..." &&
    body.type === "language" &&
    body.args.length === 1 &&
    body.args[0] === DOTS;
  const target =
    forwards && environment.label?.startsWith("namespace:") ? environment.get(body.calleeName) : undefined;
  return target?.type === "builtin" ? withAttributes(target, attributes) : closure;
}
