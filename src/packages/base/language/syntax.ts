/** The keywords as functions, for when they are reached by another name or through `do.call` or `lapply`. */
import { arg, builtin, expressionOf, type Invocation } from "../../../builtin/index.ts";
import { formulaOf } from "../../../runtime/tree/language.ts";
import {
  box,
  Call,
  callOf,
  type Dots,
  namedList,
  type Result,
  RPromise,
  symbol,
  type Value,
} from "../../../values/index.ts";

/** The evaluator has the one implementation of each, as a form, so this rebuilds the call and runs that. */
function runForm(name: string, { args, names }: Dots, call: Invocation): Result {
  const operands = args.map((argument): Value => {
    if (!(argument instanceof RPromise)) return box(argument);
    const isAsWritten = argument.value === undefined && argument.environment === call.caller;
    if (isAsWritten || name === "quote") return expressionOf(argument);
    const value = box(argument.force());
    return value.type === "symbol" || value.type === "language" ? callOf("quote", value) : value;
  });
  const form = call.interpreter.scopeFor(null).form(name, new Call(symbol(name), operands, names));
  return form ? form(call.environment) : call.fail(`wrong number of arguments passed to '${name}'`);
}

const KEYWORDS = {
  "{": "Evaluate expressions in turn, giving the last value.",
  "(": "Give the value inside, visibly.",
  if: "Evaluate one of two expressions, as a condition says.",
  for: "Evaluate an expression for each element of a sequence.",
  while: "Evaluate an expression for as long as a condition holds.",
  repeat: "Evaluate an expression until it breaks out.",
  break: "Leave the innermost loop.",
  next: "Start the next turn of the innermost loop.",
  return: "Leave the current function with a value.",
  function: "Make a function.",
  switch: "Evaluate the alternative that a name or position selects.",
  quote: "Give an expression without evaluating it.",
  missing: "Tell whether the caller left an argument out.",
  UseMethod: "Hand the current call to the method for its first argument's class.",
  "&&": "Both conditions hold; the second is evaluated only if needed.",
  "||": "Either condition holds; the second is evaluated only if needed.",
  "%||%": "The first value, or the second if the first is NULL.",
  "<-": "Assign to a variable.",
  "=": "Assign to a variable.",
  "<<-": "Assign to a variable of an enclosing environment.",
};

export const keywords = Object.entries(KEYWORDS).map(([name, help]) =>
  builtin(`${name}(...)`, {
    help,
    args: { dots: arg.lazyDots },
    visibility: "as evaluated",
    run: ({ dots }, call) => runForm(name, dots, call),
  }),
);

export const invisible = builtin("invisible(x = NULL)", {
  help: "Give a value without printing it at the top level.",
  args: { x: arg.unboxed },
  visibility: "invisible",
  run: ({ x }) => x,
});

export const force = builtin("force(x)", {
  help: "Evaluate an argument now.",
  args: { x: arg.unboxed },
  run: ({ x }) => x,
});

export const withVisible = builtin("withVisible(x)", {
  help: "Evaluate an expression and tell whether its value would print.",
  args: { x: arg.lazy },
  run: ({ x }, call) => namedList({ value: x.force(), visible: call.interpreter.visible }),
});

export const tilde = builtin("~(...)", {
  help: "Make a model formula.",
  args: { dots: arg.lazyDots },
  run({ dots }, call) {
    const written =
      call.expression?.calleeName === "~" ? call.expression : callOf("~", ...dots.args.map(expressionOf));
    return formulaOf(written, call.environment);
  },
});
