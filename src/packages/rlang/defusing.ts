/** Turning arguments into quosures, dynamic dots, and evaluating quosures among data. */
import { arg, builtin, forceArgument, type Invocation, type Thunk } from "../../builtin/index.ts";
import { findDots } from "../../runtime/lookup.ts";
import { evaluateMasked, isQuosure, maskInScope, maskOfColumns, quosure } from "../../tables/masks.ts";
import {
  attributesOf,
  type Binding,
  box,
  Dots,
  inherits,
  isCallTo,
  isObject,
  isVector,
  listVector,
  MISSING,
  NULL,
  namesAttribute,
  RPromise,
  type Value,
  withAttributes,
} from "../../values/index.ts";
import {
  afterBangs,
  captureVariable,
  definedName,
  type Entry,
  emptyEnvironment,
  inject,
  splicedEntries,
  variableNamed,
  writtenAs,
} from "./injection.ts";

function argumentName(argument: Thunk, call: Invocation): string {
  const { expression } = argument;
  return expression.type === "symbol" ? expression.name : call.fail("`arg` must be a symbol.");
}

export const enquo = builtin("enquo(arg)", {
  help: "Capture what the caller wrote for an argument, with its environment.",
  args: { arg: arg.lazy },
  run: (given, call) => captureVariable(argumentName(given.arg, call), given.arg.environment, call),
});

export const enexpr = builtin("enexpr(arg)", {
  help: "Capture what the caller wrote for an argument.",
  args: { arg: arg.lazy },
  run(given, call) {
    const variable = variableNamed(argumentName(given.arg, call), given.arg.environment, call);
    return inject(...writtenAs(variable, call), call);
  },
});

function listOfEntries(entries: readonly Entry[], alwaysNamed: boolean): Value {
  const isNamed = alwaysNamed || entries.some(([name]) => name !== "");
  return listVector(
    entries.map(([, value]) => value),
    isNamed ? namesAttribute(entries.map(([name]) => name)) : null,
  );
}

function defuse(name: string, argument: Binding, bare: boolean, call: Invocation): Entry[] {
  const [code, home] = writtenAs(argument, call);
  const wrap = (value: Value) => (bare ? value : quosure(value, home));
  const spliced = afterBangs(code, 3);
  if (spliced)
    return splicedEntries(call.evaluate(spliced, home), call).map(([key, item]) => [key, wrap(item)]);
  if (!isCallTo(code, ":=")) return [[name, wrap(inject(code, home, call))]];
  return [[definedName(code.args[0], home, call), wrap(inject(code.args[1], home, call))]];
}

export const defuseDots = builtin(".defuseDots(frame, caller = NULL, bare = FALSE)", {
  help: "The dots of a frame as quosures or code. Names written in `caller` stand for its arguments.",
  args: { frame: arg.environment, caller: arg.nullable(arg.environment), bare: arg.flag },
  run({ frame, caller, bare }, call) {
    const { args, names } = findDots(frame) ?? new Dots([], null);
    const entries = args.flatMap((argument, index) => {
      const name = names?.[index] ?? "";
      if (argument === MISSING && name === "" && index === args.length - 1) return [];
      const own =
        argument instanceof RPromise && argument.environment === caller ? argument.expression : NULL;
      const meant = caller && own.type === "symbol" ? variableNamed(own.name, caller, call) : argument;
      return defuse(name, meant, bare, call);
    });
    return listOfEntries(entries, true);
  },
});

export const list2 = builtin("list2(...)", {
  help: "Collect arguments in a list, allowing `!!!`, `:=` and a trailing comma.",
  args: { dots: arg.lazyDots },
  run({ dots: { args, names } }, call) {
    const entries = args.flatMap((argument, index): Entry[] => {
      if (argument === MISSING)
        return index === args.length - 1 ? [] : call.fail(`Argument ${index + 1} can't be empty.`);
      const [code, home] = argument instanceof RPromise ? writtenAs(argument, call) : [NULL, call.caller];
      const spliced = afterBangs(code, 3);
      if (spliced) return splicedEntries(call.evaluate(spliced, home), call);
      if (isCallTo(code, ":="))
        return [[definedName(code.args[0], home, call), call.evaluate(code.args[1], home)]];
      const value = box(forceArgument(argument));
      if (value.type === "list" && inherits(value, "rlang_box_splice"))
        return splicedEntries(value.data[0], call);
      return [[names?.[index] ?? "", value]];
    });
    return listOfEntries(entries, false);
  },
});

export const evalTidy = builtin("eval_tidy(expr, data = NULL, env = caller_env())", {
  help: "Evaluate a quosure or code with the columns of `data` in scope.",
  args: { expr: arg.any, data: arg.any, env: arg.optional(arg.environment) },
  visibility: "as evaluated",
  run({ expr, data, env }, call) {
    if (data !== NULL && data.type !== "environment" && !isVector(data))
      call.fail("`data` must be a vector, list, data frame, or environment.");
    const mask = data.type === "environment" ? data : maskOfColumns(data);
    return evaluateMasked(expr, mask, env ?? call.environment, call);
  },
});

export const maskedTilde = builtin(".maskedTilde(...)", {
  help: "What `~` means among masked data: a quosure evaluates itself, and a formula is as ever.",
  args: { dots: arg.lazyDots },
  run(_, call) {
    const written = call.expression ?? NULL;
    if (isQuosure(written))
      return evaluateMasked(
        written,
        maskInScope(call.caller) ?? maskOfColumns(NULL),
        emptyEnvironment(call),
        call,
      );
    if (isObject(written)) return written;
    return withAttributes(written, attributesOf({ class: "formula", ".Environment": call.environment }));
  },
});
