/** Building and taking apart calls. */
import {
  arg,
  builtin,
  characterOf,
  completeChoice,
  expressionOf,
  type Invocation,
  matchChoice,
} from "../../../builtin/index.ts";
import { coerce } from "../../../ops/coerce.ts";
import { findDots } from "../../../runtime/lookup.ts";
import { matcherFor } from "../../../runtime/matching.ts";
import { deparse } from "../../../syntax/deparse.ts";
import {
  ActiveBinding,
  type Attributes,
  box,
  Call,
  callOf,
  characterVector,
  DOTS,
  Dots,
  type Environment,
  isCallTo,
  isCode,
  isList,
  listOfType,
  MISSING,
  NULL,
  namesAttribute,
  namesOf,
  symbol,
  unbox,
  type Value,
} from "../../../values/index.ts";
import { environmentFromList } from "./environments.ts";
import { currentCall } from "./stack.ts";

type Entry = readonly [name: string, value: Value];

function callFromEntries(
  callee: Value,
  entries: readonly Entry[],
  attributes: Attributes | null = null,
): Call {
  const names = entries.map(([name]) => name);
  return new Call(
    callee,
    entries.map(([, value]) => value),
    names.some(Boolean) ? names : null,
    attributes,
  );
}

/** The arguments of a call, with each replaced by what `rewrite` gives for it. */
function rewriteArguments(code: Call, rewrite: (argument: Value, name: string) => Entry[]): Entry[] {
  return code.args.flatMap((argument, index) => rewrite(argument, code.names?.[index] ?? ""));
}

function substituteIn(code: Value, environment: Environment): Value {
  if (code.type === "symbol") {
    const binding = code === MISSING ? undefined : environment.binding(code.name);
    if (binding === undefined || binding instanceof Dots || binding instanceof ActiveBinding) return code;
    return binding === MISSING && environment.layout.kind !== "frame" ? code : expressionOf(binding);
  }
  if (code.type !== "language") return code;
  const entries = rewriteArguments(code, (argument, name) => {
    const dots = argument === DOTS ? environment.binding("...") : undefined;
    if (!(dots instanceof Dots)) return [[name, substituteIn(argument, environment)]];
    return dots.args.map((each, index) => [dots.names?.[index] ?? "", expressionOf(each)]);
  });
  return callFromEntries(substituteIn(code.callee, environment), entries, code.attributes);
}

export const substitute = builtin("substitute(expr, env)", {
  help: "Give an expression with variables replaced by what they were given as.",
  args: { expr: arg.lazy, env: arg.optional(arg.any) },
  run({ expr: { expression }, env }, call) {
    const { global, empty } = call.interpreter;
    const source =
      env === undefined
        ? call.caller
        : isList(env)
          ? environmentFromList(env, empty)
          : env === NULL
            ? empty
            : env;
    if (source.type !== "environment") return call.fail("invalid environment specified");
    if (source === global) return expression;
    if (!isCallTo(expression, "...")) return substituteIn(expression, source);
    // `substitute(...())` is an old idiom for the expressions of `...`.
    const { args, names } = substituteIn(callOf("list", DOTS), source) as Call;
    return args.length === 0 ? NULL : listOfType("pairlist", args.slice(), namesAttribute(names));
  },
});

export const backquote = builtin("bquote(expr, where = parent.frame(), splice = FALSE)", {
  help: "Quote an expression, but evaluate the parts in .() and splice those in ..().",
  args: { expr: arg.lazy, where: arg.any, splice: arg.flag },
  run({ expr, where, splice }, call) {
    const environment = isList(where)
      ? environmentFromList(where, call.environment)
      : arg.environment.read(where, "where", call);
    const unquote = (code: Value): Value => {
      if (code.type === "pairlist") return listOfType("pairlist", code.data.map(unquote), code.attributes);
      if (code.type !== "language") return code;
      if (code.calleeName === ".") return call.evaluate(code.args[0], environment);
      const entries = rewriteArguments(code, (argument, name) => {
        if (!splice || !isCallTo(argument, "..")) return [[name, unquote(argument)]];
        const items = coerce(call.evaluate(argument.args[0], environment), "list", call);
        return items.data.map((item, index) => [namesOf(items)?.[index] ?? "", item]);
      });
      return callFromEntries(unquote(code.callee), entries, code.attributes);
    };
    return unquote(expr.expression);
  },
});

export const makeCall = builtin("call(name, ...)", {
  help: "Make a call from a function's name and the values of its arguments.",
  args: { name: arg.any, dots: arg.dots },
  run({ name, dots }, call) {
    const text = unbox(name);
    if (typeof text !== "string") return call.fail("first argument must be a character string");
    return new Call(symbol(text), dots.values, dots.names);
  },
});

/** Arguments that came through the caller's `...` appear as `..1`, `..2`, unless they are constants. */
function withDotsExpanded(code: Call, environment: Environment): Entry[] {
  return rewriteArguments(code, (argument, name) => {
    if (argument !== DOTS) return [[name, argument]];
    const dots = findDots(environment);
    return (dots?.args ?? []).map((each, index) => {
      const written = expressionOf(each);
      return [dots?.names?.[index] ?? "", isCode(written) ? symbol(`..${index + 1}`) : written];
    });
  });
}

export const matchCall = builtin(
  "match.call(definition = sys.function(sys.parent()), call = sys.call(sys.parent()), expand.dots = TRUE, envir = parent.frame(2L))",
  {
    help: "Give a call with its arguments named in full and in order.",
    args: {
      definition: arg.nullable(arg.function),
      call: arg.optional(arg.any),
      "expand.dots": arg.flag,
      envir: arg.optional(arg.environment),
    },
    run({ definition, call: given, "expand.dots": expandDots, envir }, call) {
      const current = owningCall(currentCall(call));
      const formals = (
        definition ??
        current.callee ??
        call.fail("match.call() was called from outside a function")
      ).formals;
      const code = given?.type === "expression" ? given.data[0] : (given ?? current.call);
      if (code?.type !== "language") return call.fail("invalid 'call' argument");
      const entries = withDotsExpanded(code, envir ?? current.caller);
      const names = entries.map(([name]) => name);
      const plan = matcherFor(formals).plan(names.some(Boolean) ? names : null, entries.length);
      const extra = plan.leftovers.map((index) => entries[index]);
      if (plan.conflict !== null) return call.fail(plan.conflict);
      if (formals.dotsIndex < 0 && extra.length > 0) {
        return call.fail(
          `unused argument${extra.length > 1 ? "s" : ""} ${deparse(callFromEntries(symbol("f"), extra)).slice(1)}`,
        );
      }
      const matched = formals.names.flatMap((name, formal): readonly Entry[] => {
        const source = plan.sources[formal];
        if (name !== "...")
          return source < 0 || entries[source][1] === MISSING ? [] : [[name, entries[source][1]]];
        if (expandDots || extra.length === 0) return extra;
        return [
          [
            name,
            listOfType(
              "pairlist",
              extra.map(([, value]) => value),
              namesAttribute(plan.leftoverNames),
            ),
          ],
        ];
      });
      return callFromEntries(code.callee, matched);
    },
  },
);

/** The closure whose frame a call runs in, rather than an `eval` that borrowed it. */
function owningCall(current: Invocation): Invocation {
  let call: Invocation | null = current;
  while (call !== null && (call.frame !== current.frame || call.callee?.type !== "closure"))
    call = call.previous;
  return call ?? current;
}

export const matchArgument = builtin("match.arg(arg, choices, several.ok = FALSE)", {
  help: "Complete an argument to one of its allowed values.",
  args: { arg: arg.lazy, choices: arg.optional(arg.any), "several.ok": arg.flag },
  run({ arg: argument, choices, "several.ok": several }, call) {
    const formals = owningCall(currentCall(call)).callee?.formals;
    const declared = () => formals?.defaults[formals.names.indexOf(deparse(argument.expression))] ?? MISSING;
    const allowed = characterOf(choices ?? call.evaluate(declared(), call.caller), call).data.map(
      (choice) => choice ?? "NA",
    );
    const value = argument.force();
    if (!several || value.type !== "character") return matchChoice(value, allowed, call);
    if (value.length === 0) return call.fail("'arg' must be of length >= 1");
    const completed = value.data.flatMap((given) => completeChoice(given ?? "NA", allowed) ?? []);
    return completed.length > 0
      ? characterVector(completed)
      : matchChoice(box(value.data[0] ?? "NA"), allowed, call);
  },
});

function namesIn(code: Value, functions: boolean, found: string[]): string[] {
  if (code.type === "symbol" && code !== MISSING) found.push(code.name);
  if (code.type === "language" && functions) namesIn(code.callee, functions, found);
  for (const part of code.type === "language" ? code.args : code.type === "expression" ? code.data : [])
    namesIn(part, functions, found);
  return found;
}

function nameLister(signature: string, help: string) {
  return builtin(signature, {
    help,
    args: { expr: arg.any, functions: arg.flag, "max.names": arg.wholeNumber, unique: arg.flag },
    run({ expr, functions, "max.names": most, unique }) {
      const names = namesIn(expr, functions, []);
      return characterVector((unique ? [...new Set(names)] : names).slice(0, most < 0 ? undefined : most));
    },
  });
}

export const nameListers = [
  nameLister(
    "all.names(expr, functions = TRUE, max.names = -1L, unique = FALSE)",
    "List every name in an expression.",
  ),
  nameLister(
    "all.vars(expr, functions = FALSE, max.names = -1L, unique = TRUE)",
    "List the variables in an expression.",
  ),
];
