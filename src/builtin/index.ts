/** All that a file of builtins needs, besides `values/` and `ops/`. */
export { stateKey } from "../runtime/interpreter.ts";
export { expressionOf, forceArgument, type Invocation } from "../runtime/invocation.ts";
export * from "./declare.ts";
export * from "./messages.ts";
export * from "./readers.ts";
export * from "./recycle.ts";
