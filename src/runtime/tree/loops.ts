/** `for`, `while` and `repeat`. */

import { asCharacter, coerce, elementAsValue } from "../../ops/coerce.ts";
import {
  type AnyVector,
  allocate,
  box,
  type Call,
  type Environment,
  isFactor,
  isVector,
  type Layout,
  NULL,
  type Result,
  scalarAt,
  unbox,
} from "../../values/index.ts";
import type { CompiledLoop } from "../compiler/compile.ts";
import type { Heat } from "../compiler/heat.ts";
import { BREAK, LoopExit, RETURN, type Sentinel } from "../jumps.ts";
import { invisibleNull, truthOf } from "./control.ts";
import type { Flow, Form, Scope, Step } from "./scope.ts";
import { LocalVariable } from "./variables.ts";

/** The sentinel for a `break` or `next` that was thrown at a loop in `environment`. Rethrows all else. */
export function caughtExit(thrown: unknown, environment: Environment): Sentinel {
  if (thrown instanceof LoopExit && thrown.frame === environment) return thrown.sentinel;
  throw thrown;
}

function bodyOf(call: Call, scope: Scope, flow: Flow): Step {
  const { interpreter } = scope;
  const body = scope.step(call.args[call.args.length - 1], { returns: flow.returns, loops: true });
  return (environment) => {
    if (--interpreter.fuel < 0) interpreter.checkpoint();
    try {
      return body(environment);
    } catch (thrown) {
      return caughtExit(thrown, environment);
    }
  };
}

/** Counts a loop's turns in environments of one layout, and compiles it once there have been enough. */
class LoopCompiler {
  private layout: Layout | null = null;
  private heat: Heat | undefined;
  private compiled: CompiledLoop | undefined;

  constructor(
    private readonly loop: Call,
    private readonly scope: Scope,
    private readonly flow: Flow,
  ) {}

  beforeTurn(environment: Environment): CompiledLoop | undefined {
    if (environment.layout !== this.layout) {
      this.layout = environment.lastingLayout();
      this.heat = this.scope.heatOf(this.loop);
      this.compiled = undefined;
    }
    if (this.compiled === undefined && this.heat?.rises()) {
      this.compiled = this.scope.compileLoop(this.loop, environment, this.flow.returns);
    }
    return this.compiled;
  }
}

export function sequenceOf(result: Result, call: Call, scope: Scope, environment: Environment): AnyVector {
  const value = box(result);
  if (isFactor(value)) return asCharacter(value, scope.context(call, environment));
  if (isVector(value)) return value;
  if (value === NULL) return allocate("list", 0);
  const context = scope.context(call, environment);
  return value.type === "language"
    ? coerce(value, "list", context)
    : context.fail("invalid for() loop sequence");
}

export function itemAt(sequence: AnyVector, index: number): Result {
  return scalarAt(sequence, index) ?? unbox(elementAsValue(sequence, index));
}

const forLoop: Form = (call, scope, flow) => {
  const [name, sequenceCode] = call.args;
  if (call.args.length !== 3 || name.type !== "symbol") return undefined;
  const variable = new LocalVariable(name.name);
  const sequenceNode = scope.node(sequenceCode);
  const body = bodyOf(call, scope, flow);
  const compiler = new LoopCompiler(call, scope, flow);
  return (environment) => {
    const sequence = sequenceOf(sequenceNode(environment), call, scope, environment);
    sequence.holders++;
    if (sequence.length === 0) variable.assign(environment, NULL);
    let outcome: Result | Sentinel = NULL;
    for (let index = 0; index < sequence.length && outcome !== BREAK && outcome !== RETURN; index++) {
      const compiled = compiler.beforeTurn(environment);
      if (compiled !== undefined) outcome = compiled(environment, sequence, index) ?? BREAK;
      else {
        variable.assign(environment, itemAt(sequence, index));
        outcome = body(environment);
      }
    }
    sequence.holders--;
    return outcome === RETURN ? outcome : invisibleNull(scope.interpreter);
  };
};

const conditionalLoop: Form = (call, scope, flow) => {
  if (call.args.length === 0) return undefined;
  const test = call.args.length > 1 ? scope.node(call.args[0]) : () => true;
  const body = bodyOf(call, scope, flow);
  const compiler = new LoopCompiler(call, scope, flow);
  return (environment) => {
    for (;;) {
      const compiled = compiler.beforeTurn(environment);
      if (compiled !== undefined) return compiled(environment) ?? invisibleNull(scope.interpreter);
      if (!truthOf(test(environment), call, scope, environment)) break;
      const outcome = body(environment);
      if (outcome === RETURN) return outcome;
      if (outcome === BREAK) break;
    }
    return invisibleNull(scope.interpreter);
  };
};

export const LOOP_FORMS: Record<string, Form> = {
  for: forLoop,
  while: conditionalLoop,
  repeat: conditionalLoop,
};
