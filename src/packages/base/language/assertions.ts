/** `stopifnot`. Functions check their arguments with it on every call; wording a failure is R code. */
import { arg, builtin, type Invocation, Thunk } from "../../../builtin/index.ts";
import { Environment, isCallTo, NULL, type Value } from "../../../values/index.ts";
import { currentCall } from "./stack.ts";

function check(value: Value, assertion: Value, label: string, call: Invocation): void {
  let holds = value.type === "logical";
  for (let index = 0; holds && value.type === "logical" && index < value.length; index++)
    holds = value.at(index) === true;
  if (!holds) call.invoke(".failAssertion", [value, assertion, label, currentCall(call).call ?? NULL]);
}

function assertionsIn(code: Value): readonly Value[] {
  return isCallTo(code, "{") ? code.args : code.type === "expression" ? code.data : [code];
}

export const stopIfNot = builtin("stopifnot(..., exprs, exprObject, local = TRUE)", {
  help: "Signal an error at the first condition that is not all TRUE.",
  args: { dots: arg.lazyDots, exprs: arg.lazy, exprObject: arg.optional(arg.any), local: arg.unboxed },
  run({ dots, exprs, exprObject, local }, call) {
    const code = exprs.isAbsent ? exprObject : exprs.expression;
    if (code === undefined) {
      dots.args.forEach((argument, index) => {
        const assertion = new Thunk(argument, call);
        check(assertion.force(), assertion.expression, dots.names?.[index] ?? "", call);
      });
      return;
    }
    if (dots.args.length > 0) call.fail("Must use 'exprs' or unnamed expressions, but not both");
    const isLocal = local instanceof Environment || arg.flag.read(local, "local", call);
    const environment =
      local instanceof Environment ? local : isLocal ? call.environment : call.interpreter.global;
    for (const assertion of assertionsIn(code))
      check(call.evaluate(assertion, environment), assertion, "", call);
  },
});
