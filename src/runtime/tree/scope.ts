/** Turns R code into a tree of closures, once, so that running it does no more analysis. */
import {
  type Call,
  type Environment,
  type Layout,
  type Node,
  type Result,
  share,
  symbol,
  unbox,
  type Value,
} from "../../values/index.ts";
import { type CompiledLoop, compileBody, compileLoop } from "../compiler/compile.ts";
import { Heat } from "../compiler/heat.ts";
import type { Interpreter } from "../interpreter.ts";
import { contextFor, type Invocation } from "../invocation.ts";
import type { Sentinel } from "../jumps.ts";
import { Lookup } from "../lookup.ts";
import { ASSIGNMENT_FORMS } from "./assignment.ts";
import { callNode } from "./calls.ts";
import { CONTROL_FORMS } from "./control.ts";
import { INDEXING_FORMS } from "./indexing.ts";
import { LANGUAGE_FORMS } from "./language.ts";
import { LOOP_FORMS } from "./loops.ts";
import { OPERATOR_FORMS } from "./operators.ts";
import { variableNode } from "./variables.ts";

/** A node that may end early with a sentinel. */
export type Step = (environment: Environment) => Result | Sentinel;

/** Which sentinels the code around an expression will act on. Other exits have to be thrown. */
export interface Flow {
  readonly returns: boolean;
  readonly loops: boolean;
}

/** Builds the node for a call of one of base's functions, or declines, leaving it an ordinary call. */
export type Form = (call: Call, scope: Scope, flow: Flow) => Step | undefined;

const NO_FLOW: Flow = { returns: false, loops: false };

/** Keyed by symbol so that each is interned, and so knows if it is shadowed, before any R code runs. */
const FORMS = new Map(
  Object.entries<Form>({
    ...ASSIGNMENT_FORMS,
    ...CONTROL_FORMS,
    ...INDEXING_FORMS,
    ...LANGUAGE_FORMS,
    ...LOOP_FORMS,
    ...OPERATOR_FORMS,
  }).map(([name, form]) => [symbol(name), form]),
);

export class Scope {
  constructor(
    readonly interpreter: Interpreter,
    /** The layout of every frame that the code will run in, or null if it may run anywhere. */
    readonly layout: Layout | null,
  ) {}

  node(expression: Value): Node {
    return this.step(expression, NO_FLOW) as Node;
  }

  step(expression: Value, flow: Flow): Step {
    if (expression.type === "symbol") return variableNode(expression, this);
    if (expression.type === "language")
      return this.guardedForm(expression, flow) ?? callNode(expression, this);
    const { interpreter } = this;
    const constant = unbox(share(expression));
    return () => {
      interpreter.visible = true;
      return constant;
    };
  }

  /** The form for `name`, with no check on what that name now means. */
  form(name: string, call: Call): Node | undefined {
    return FORMS.get(symbol(name))?.(call, this, NO_FLOW) as Node | undefined;
  }

  /** Any name can be rebound at any time, so a form runs only while its name still means base's function. */
  private guardedForm(call: Call, flow: Flow): Step | undefined {
    const { callee } = call;
    if (callee.type !== "symbol") return undefined;
    const form = FORMS.get(callee)?.(call, this, flow);
    if (form === undefined) return undefined;
    let rebound: Step | undefined;
    return (environment) => {
      if (!callee.shadowed) return form(environment);
      rebound ??= this.checkedForm(call, form);
      return rebound(environment);
    };
  }

  private checkedForm(call: Call, form: Step): Step {
    const lookup = new Lookup(symbol(call.calleeName));
    const original = this.interpreter.base.get(call.calleeName);
    const ordinary = callNode(call, this);
    return (environment) => (lookup.function(environment) === original ? form : ordinary)(environment);
  }

  hasForm(callee: Value): boolean {
    return callee.type === "symbol" && FORMS.has(callee);
  }

  heatOf(code: Value): Heat {
    return new Heat(code, this);
  }

  compileBody(body: Value, sample: Environment): Step | undefined {
    return compileBody(body, this, sample);
  }

  compileLoop(loop: Call, sample: Environment, returns: boolean): CompiledLoop | undefined {
    return compileLoop(loop, this, sample, returns);
  }

  context(call: Call, environment: Environment): Invocation {
    return contextFor(this.interpreter, call, environment);
  }
}
