/** Blocks, branches and early exits. */
import { conditionOf, shortCircuitOperand } from "../../ops/operators/logic.ts";
import {
  box,
  type Call,
  DOTS,
  type Environment,
  isAtomic,
  isFactor,
  isNumeric,
  MISSING,
  missingScalar,
  type Node,
  NULL,
  type Result,
  ScalarInteger,
  unbox,
} from "../../values/index.ts";
import type { Interpreter } from "../interpreter.ts";
import { BREAK, FunctionReturn, LoopExit, NEXT, RETURN, Sentinel } from "../jumps.ts";
import type { Flow, Form, Scope, Step } from "./scope.ts";

export function invisibleNull(interpreter: Interpreter): Result {
  interpreter.visible = false;
  return NULL;
}

/** The truth of the test of an `if` or `while`, which is `call`. */
export function truthOf(test: Result, call: Call, scope: Scope, environment: Environment): boolean {
  return typeof test === "boolean" ? test : conditionOf(box(test), scope.context(call, environment));
}

const block: Form = (call, scope, flow) => {
  const steps = call.args.map((statement) => scope.step(statement, flow));
  if (steps.length <= 1) return steps[0] ?? scope.node(NULL);
  const last = steps.length - 1;
  return (environment) => {
    for (let index = 0; index < last; index++) {
      const outcome = steps[index](environment);
      if (outcome instanceof Sentinel) return outcome;
    }
    return steps[last](environment);
  };
};

const parentheses: Form = (call, scope) => {
  if (call.args.length !== 1 || call.args[0] === DOTS) return undefined;
  const { interpreter } = scope;
  const inner = scope.node(call.args[0]);
  return (environment) => {
    const value = inner(environment);
    interpreter.visible = true;
    return value;
  };
};

const branch: Form = (call, scope, flow) => {
  if (call.args.length < 2) return undefined;
  const test = scope.node(call.args[0]);
  // Most branches of library code are never taken, so each is built when it first is.
  let yes: Step | undefined;
  let no: Step | undefined = call.args.length > 2 ? undefined : () => invisibleNull(scope.interpreter);
  return (environment) => {
    if (truthOf(test(environment), call, scope, environment)) {
      yes ??= scope.step(call.args[1], flow);
      return yes(environment);
    }
    no ??= scope.step(call.args[2], flow);
    return no(environment);
  };
};

/** One side of the `&&` or `||` that is `call`, with null for NA. */
export function operandTruth(
  operand: Result,
  side: "x" | "y",
  call: Call,
  scope: Scope,
  environment: Environment,
) {
  if (typeof operand === "boolean") return operand;
  return shortCircuitOperand(box(operand), side, call.calleeName, scope.context(call, environment));
}

/** `decisive` is the value of either side that settles the answer. */
export function shortCircuitResult(x: boolean | null, y: boolean | null, decisive: boolean): Result {
  return y !== decisive && (x === null || y === null) ? missingScalar("logical") : y === true;
}

function shortCircuit(decisive: boolean): Form {
  return (call, scope) => {
    if (call.args.length !== 2) return undefined;
    const [left, right] = call.args.map((operand) => scope.node(operand));
    return (environment) => {
      const x = operandTruth(left(environment), "x", call, scope, environment);
      const y = x === decisive ? x : operandTruth(right(environment), "y", call, scope, environment);
      scope.interpreter.visible = true;
      return shortCircuitResult(x, y, decisive);
    };
  };
}

const orElse: Form = (call, scope) => {
  if (call.args.length !== 2 || call.args.includes(DOTS)) return undefined;
  const preferred = scope.node(call.args[0]);
  let fallback: Node | undefined;
  return (environment) => {
    const value = preferred(environment);
    scope.interpreter.visible = true;
    if (value !== NULL) return value;
    fallback ??= scope.node(call.args[1]);
    return fallback(environment);
  };
};

/** Ends the current function with what `value` gives. */
export function returning(value: Node, scope: Scope, flow: Flow): Step {
  const { interpreter } = scope;
  if (flow.returns) {
    return (environment) => {
      interpreter.returned = value(environment);
      return RETURN;
    };
  }
  return (environment) => {
    const result = value(environment);
    if (interpreter.callIn(environment) === undefined) {
      interpreter.stack.fail("no function to return from, jumping to top level");
    }
    throw new FunctionReturn(environment, result);
  };
}

const returnForm: Form = (call, scope, flow) => {
  if (call.args.length > 1)
    return (environment) => scope.context(call, environment).fail("multi-argument returns are not permitted");
  return returning(scope.node(call.args[0] ?? NULL), scope, flow);
};

function loopExit(sentinel: Sentinel): Form {
  return (_call, _scope, flow) => {
    if (flow.loops) return () => sentinel;
    return (environment) => {
      throw new LoopExit(environment, sentinel);
    };
  };
}

/** Which argument of a `switch` call, counting from 1, its first argument selects; 0 for none. */
export function switchSelector(
  call: Call,
  scope: Scope,
): (selector: Result, environment: Environment) => number {
  const byName = new Map<string, number>();
  let fallback = 0;
  for (let index = call.args.length - 1, target = 0; index > 0; index--) {
    // An empty alternative falls through to the next one that is not.
    if (call.args[index] !== MISSING) target = index;
    const name = call.names?.[index];
    if (name) byName.set(name, target);
    else fallback = target;
  }
  const select = (selector: Result, environment: Environment): number => {
    if (typeof selector === "string") return byName.get(selector) ?? fallback;
    const position = selector instanceof ScalarInteger ? selector.value : selector;
    if (typeof position === "number")
      return position >= 1 && position < call.args.length ? Math.trunc(position) : 0;
    const value = box(selector);
    const context = scope.context(call, environment);
    if (!isAtomic(value) || value.length !== 1) return context.fail("EXPR must be a length 1 vector");
    if (isFactor(value)) {
      context.warn(
        `EXPR is a "factor", treated as integer.\n Consider using 'switch(as.character(*), ...)' instead.`,
      );
    }
    if (value.type === "character") return select(value.at(0) ?? "NA", environment);
    return select(isNumeric(value) ? Number(value.at(0)) : 0, environment);
  };
  return select;
}

const switchForm: Form = (call, scope, flow) => {
  if (call.args.length === 0 || call.args.includes(DOTS)) return undefined;
  const selector = scope.node(call.args[0]);
  const select = switchSelector(call, scope);
  const alternatives: Step[] = [() => invisibleNull(scope.interpreter)];
  return (environment) => {
    const index = select(unbox(selector(environment)), environment);
    alternatives[index] ??= scope.step(call.args[index], flow);
    return alternatives[index](environment);
  };
};

export const CONTROL_FORMS: Record<string, Form> = {
  "{": block,
  "(": parentheses,
  if: branch,
  "&&": shortCircuit(false),
  "||": shortCircuit(true),
  "%||%": orElse,
  return: returnForm,
  break: loopExit(BREAK),
  next: loopExit(NEXT),
  switch: switchForm,
};
