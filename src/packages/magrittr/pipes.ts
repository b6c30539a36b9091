/** The pipe operators. A whole chain is planned once, by its outermost operator. */
import { arg, builtin, type Invocation, stateKey } from "../../builtin/index.ts";
import {
  box,
  Call,
  callOf,
  DOTS,
  Environment,
  isCallTo,
  listVector,
  type Result,
  RPromise,
  symbol,
  type Value,
} from "../../values/index.ts";

interface Step {
  readonly operator: string;
  /** The call with the dot in its place, or a parenthesised expression that gives one. */
  readonly code: Value;
}

interface Chain {
  readonly source: Value;
  readonly steps: readonly Step[];
}

const DOT = symbol(".");
const OPERATORS = ["%>%", "%<>%", "%T>%", "%$%", "%!>%"];
const CALLED_AS_A_WHOLE = new Set(["::", ":::", "$", "function"]);
const plannedChains = stateKey(() => new WeakMap<Value, Chain>());

function withDot(code: Value): Value {
  // `return` ends only the pipe.
  if (code === symbol("return")) return DOT;
  if (isCallTo(code, "return")) return code.args[0] ?? DOT;
  if (code.type !== "language") return new Call(code, [DOT]);
  if (code.calleeName === "{" || code.calleeName === "(") return code;
  if (code.calleeName !== "function" && code.args.includes(DOT)) return code;
  if (CALLED_AS_A_WHOLE.has(code.calleeName) && code.args.length > 1) return new Call(code, [DOT]);
  return new Call(code.callee, [DOT, ...code.args], code.names && ["", ...code.names], null, code.position);
}

function planChain(left: Value, operator: string, right: Value): Chain {
  const step = { operator, code: operator === "%$%" ? callOf("with", DOT, right) : withDot(right) };
  if (left.type !== "language" || !OPERATORS.includes(left.calleeName) || left.args.length !== 2)
    return { source: left, steps: [step] };
  const { source, steps } = planChain(left.args[0], left.calleeName, left.args[1]);
  return { source, steps: [...steps, step] };
}

/** The value of the step, which is not computed until the next step asks for it. */
function delayStep({ operator, code }: Step, input: RPromise, home: Environment, call: Invocation): RPromise {
  const run = () => {
    if (operator === "%!>%") input.force();
    const scope = Environment.create(home);
    scope.bind(".", input);
    const resolved = isCallTo(code, "(") ? withDot(call.evaluate(code, home)) : code;
    const result = call.interpreter.evaluate(resolved, scope);
    if (operator !== "%T>%") return result;
    call.interpreter.visible = true;
    return input.force();
  };
  return new RPromise(code, home, run, undefined, false);
}

function runChain({ source, steps }: Chain, call: Invocation): Result {
  const home = call.environment;
  if (source === DOT) {
    const body = steps.map(({ operator, code }) => (operator === "%T>%" ? callOf("{", code, DOT) : code));
    return call.invoke("magrittr:::.functionalSequence", [listVector(body), home]);
  }
  let value = new RPromise(source, home, call.interpreter.prepare(source), undefined, false);
  for (const step of steps) value = delayStep(step, value, home, call);
  const result = value.force();
  if (steps[0].operator !== "%<>%") return result;
  return call.interpreter.evaluate(callOf("<-", source, callOf("quote", box(result))), home);
}

export const pipes = OPERATORS.map((operator) =>
  builtin(`${operator}(lhs, rhs)`, {
    help: "Pass a value on to the call that follows.",
    args: { lhs: arg.lazy, rhs: arg.lazy },
    visibility: "as evaluated",
    run({ lhs, rhs }, call) {
      const chains = call.state(plannedChains);
      const written = call.expression?.calleeName === operator && !call.expression.args.includes(DOTS);
      const key = written ? call.expression : null;
      const chain = (key && chains.get(key)) ?? planChain(lhs.expression, operator, rhs.expression);
      if (key) chains.set(key, chain);
      return runChain(chain, call);
    },
  }),
);
