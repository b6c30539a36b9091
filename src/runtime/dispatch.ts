/** Handing a call on to a method: from `UseMethod`, and from builtins that dispatch by themselves. */
import {
  box,
  isObject,
  MISSING,
  NULL,
  type Result,
  ScalarInteger,
  type Value,
  Vector,
  valueOfBinding,
} from "../values/index.ts";
import { contextFor, forceArgument, type Invocation } from "./invocation.ts";
import { matcherFor } from "./matching.ts";
import { type Method, withOperands } from "./methods.ts";

/** "internal" dispatches on the first argument, as `length` does. The others name R's group generics. */
export type DispatchKind = "internal" | "Math" | "Summary" | "Complex" | "Ops" | "matrixOps";

export function hasClass(result: Result): result is Value {
  if (result instanceof Vector) return result.attributes !== null && result.attributes.classes !== null;
  return typeof result === "object" && !(result instanceof ScalarInteger) && isObject(result);
}

/** The result of the method for the builtin's arguments, or undefined if its own code should run. */
export function dispatchBuiltin(call: Invocation, generic: string, kind: DispatchKind): Result | undefined {
  const { args, interpreter, caller } = call;
  if (args.length === 0) return undefined;
  const isOperator = kind === "Ops" || kind === "matrixOps";
  const first = forceArgument(args[0]);
  const second = isOperator && args.length > 1 ? forceArgument(args[1]) : 0;
  if (!hasClass(first) && !hasClass(second)) return undefined;
  const { methods } = interpreter;
  if (methods.formal !== null && (box(first).attributes?.isS4 || box(second).attributes?.isS4)) {
    const formal = methods.formal.forBuiltin(
      generic,
      args.map((argument) => box(forceArgument(argument))),
    );
    if (formal !== undefined) return call.redirect(formal);
  }
  const method = isOperator
    ? operatorMethod(call, generic, kind, box(first), box(second))
    : methods.forObject(generic, kind === "internal" ? null : kind, box(first), caller);
  if (method === undefined) return undefined;
  if (kind !== "Summary" || call.names?.includes("na.rm")) return call.redirect(method);
  return call.redirect(method, [...args, false], [...(call.names ?? args.map(() => "")), "na.rm"]);
}

/** GNU R lets dates and times win over a time difference without complaint. */
function yieldsTo(method: Method, other: Method): boolean {
  return method.name === "Ops.difftime" && /^[-+]\.(Date|POSIXt)$/.test(other.name);
}

function operatorMethod(call: Invocation, generic: string, group: string, left: Value, right: Value) {
  const { methods } = call.interpreter;
  let forLeft = methods.forObject(generic, group, left, call.caller);
  let forRight = methods.forObject(generic, group, right, call.caller);
  if (forLeft && forRight && forLeft.function !== forRight.function) {
    const prefers = (x: Value, y: Value, own: Method, other: Method, reverse: boolean) => {
      const args = [x, y, own.function, other.function, call.expression ?? NULL, reverse];
      const answer = call.dispatch("chooseOpsMethod", args);
      return answer?.type === "logical" && answer.at(0) === true;
    };
    if (yieldsTo(forRight, forLeft) || prefers(left, right, forLeft, forRight, false)) forRight = undefined;
    else if (yieldsTo(forLeft, forRight) || prefers(right, left, forRight, forLeft, true))
      forLeft = undefined;
    else {
      call.warn(`Incompatible methods ("${forLeft.name}", "${forRight.name}") for "${generic}"`);
      return undefined;
    }
  }
  const chosen = forLeft ?? forRight;
  const operands = call.args.length > 1 ? [forLeft !== undefined, forRight !== undefined] : [true];
  return chosen && withOperands(chosen, operands);
}

/** The argument that a generic closure dispatches on: the one for its first formal. */
export function dispatchObject(call: Invocation): Value {
  const { callee, args, frame } = call;
  if (callee === null || callee.formals.names.length === 0) return NULL;
  const { formals } = callee;
  const plan = call.matchTo(matcherFor(formals), formals.dotsIndex >= 0);
  const index = formals.dotsIndex === 0 ? (plan.leftovers[0] ?? -1) : plan.sources[0];
  if (index >= 0 && args[index] !== MISSING) return box(forceArgument(args[index]));
  if (args.length > 0 && args[0] !== MISSING) return box(forceArgument(args[0]));
  const fallback = box(valueOfBinding(frame?.slots[0] ?? NULL));
  return fallback === MISSING ? NULL : fallback;
}

/** `UseMethod(generic)` inside the closure that `call` is running. */
export function useMethod(
  call: Invocation,
  generic: string,
  object = dispatchObject(call),
  blamed = call.expression,
): Result {
  const { methods } = call.interpreter;
  const classes = methods.classesOf(object);
  const home = call.callee?.type === "closure" ? call.callee.environment : call.caller;
  const method =
    methods.orDefault(generic, null, classes, 0, call.caller) ??
    methods.orDefault(generic, null, classes, 0, home);
  if (method !== undefined) return call.redirect(method);
  const described = classes.length === 1 ? classes[0] : `c('${classes.join("', '")}')`;
  return contextFor(call.interpreter, blamed, call.caller).fail(
    `no applicable method for '${generic}' applied to an object of class "${described}"`,
  );
}
