import { arg, builtin, expressionOf, forceArgument, type Invocation } from "../../../builtin/index.ts";
import { type Axis, bind } from "../../../ops/bind.ts";
import { deparse, SIMPLE_DEPARSE } from "../../../syntax/deparse.ts";
import { box, type Dots, isObject, type Value } from "../../../values/index.ts";

const LONGEST_LABEL = 10;

function labelOf({ args, names }: Dots, argument: number, level: number): string {
  if (names?.[argument] || level === 0) return names?.[argument] ?? "";
  const expression = expressionOf(args[argument]);
  if (expression.type === "symbol") return expression.name;
  const text = level === 2 ? deparse(expression, SIMPLE_DEPARSE) : "";
  return text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}...` : text;
}

/** Any argument can choose the method, and the first that has one does. */
function methodFor(name: string, values: readonly Value[], { interpreter, caller }: Invocation) {
  for (const value of values) {
    const method = isObject(value) && interpreter.methods.forObject(name, null, value, caller);
    if (method) return method;
  }
  return undefined;
}

function binder(name: string, axis: Axis, help: string) {
  return builtin(`${name}(..., deparse.level = 1)`, {
    help,
    args: { dots: arg.lazyDots, "deparse.level": arg.wholeNumber },
    run({ dots, "deparse.level": level }, call) {
      const values = dots.args.map((argument) => box(forceArgument(argument)));
      const method = call.method === null ? methodFor(name, values, call) : undefined;
      if (method !== undefined) return call.redirect(method);
      return bind(values, axis, (argument) => labelOf(dots, argument, level), call);
    },
  });
}

export const cbind = binder("cbind", 1, "Put vectors, matrices or data frames side by side.");
export const rbind = binder("rbind", 0, "Stack vectors, matrices or data frames.");
