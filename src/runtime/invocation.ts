import { deparse } from "../syntax/deparse.ts";
import {
  type Argument,
  Builtin,
  box,
  Call,
  type Context,
  type Environment,
  hold,
  keptPromise,
  MISSING,
  type Names,
  type Node,
  NULL,
  type Result,
  type RFunction,
  RPromise,
  symbol,
  type Value,
  Vector,
} from "../values/index.ts";
import { raiseError, raiseWarning, simpleCondition } from "./conditions.ts";
import { applyClosure, runOnStack } from "./frames.ts";
import type { Interpreter, StateKey } from "./interpreter.ts";
import type { Matcher, Plan } from "./matching.ts";
import type { Method } from "./methods.ts";

/** A place in the code that calls a builtin on values. */
export interface Site {
  readonly interpreter: Interpreter;
  readonly call: Call;
  applyTo(callee: Native, values: Argument[], caller: Environment, method: Method | null): Result;
}

/** The short way into a builtin, for one pattern of arguments, which have been evaluated and are not held. */
export type Entry = (site: Site, caller: Environment, method: Method | null, ...values: Result[]) => Result;

/** The evaluator's view of a builtin. `builtin/` makes these from declarations. */
export abstract class Native extends Builtin {
  /** Whether arguments must arrive as promises. Otherwise the caller may evaluate them first. */
  abstract readonly isLazy: boolean;
  abstract apply(invocation: Invocation): Result;
  /** Undefined if the call's arguments cannot be evaluated first, or the builtin is not yet busy enough. */
  abstract entryFor(call: Call): Entry | undefined;
}

/** Whether the caller may evaluate the arguments before the call. */
export function takesValues(callee: RFunction): boolean {
  return callee.type === "builtin" && !(callee as Native).isLazy;
}

/** The call of `f<-` that an assignment to `f(x)` makes. */
export class SetterCall extends Call {
  constructor(
    readonly assignment: Call,
    setter: Value,
    args: readonly Value[],
    names: Names,
  ) {
    super(setter, args, names, null, assignment.position);
  }
}

export function forceArgument(argument: Argument): Result {
  return argument instanceof RPromise ? argument.force() : argument;
}

export function expressionOf(argument: Argument): Value {
  return argument instanceof RPromise ? argument.expression : box(argument);
}

/** One call of one function. A builtin receives it as `call`, and a closure's is an entry of R's stack. */
export class Invocation implements Context {
  /** These four are set while the call is on the stack. */
  frame: Environment | null = null;
  previous: Invocation | null = null;
  depth = 0;
  exitCode: Value[] | null = null;
  /** The object of a replacement call, if nothing else can see it change. */
  replaced: Value | null = null;

  constructor(
    readonly interpreter: Interpreter,
    readonly callee: RFunction | null,
    readonly args: readonly Argument[],
    readonly names: Names,
    /** The call as written. */
    readonly expression: Call | null,
    /** Where the call was evaluated. Use `environment` for anything that may outlive the call. */
    readonly caller: Environment,
    /** How dispatch chose the callee, if it did. */
    readonly method: Method | null,
  ) {}

  run(): Result {
    const callee = this.callee as RFunction;
    return callee.type === "closure" ? applyClosure(this, callee) : (callee as Native).apply(this);
  }

  /** The environment that the call was made from. */
  get environment(): Environment {
    this.caller.captured = true;
    return this.caller;
  }

  /** The call as `sys.call` and conditions give it, in which a method has its own name. */
  get call(): Call | null {
    const { expression, method, callee } = this;
    // GNU R reports a primitive setter against the whole assignment.
    if (expression instanceof SetterCall && callee?.type === "builtin" && callee.kind !== "closure")
      return expression.assignment;
    if (expression === null || method === null || method.name === method.generic) return expression;
    return new Call(symbol(method.name), expression.args, expression.names, null, expression.position);
  }

  fail(message: string, classes: readonly string[] = ["simpleError"]): never {
    return raiseError(this.interpreter, simpleCondition(message, this.call, [...classes, "error"]));
  }

  warn(message: string): void {
    raiseWarning(this.interpreter, simpleCondition(message, this.call, ["simpleWarning", "warning"]));
  }

  /** Writes to standard output, or wherever `sink` has sent it. */
  write(text: string): void {
    this.interpreter.output.write(text);
  }

  option(name: string): Value {
    return this.interpreter.options.get(name) ?? NULL;
  }

  /** This interpreter's instance of some state that a package declared with `stateKey`. */
  state<State>(key: StateKey<State>): State {
    return this.interpreter.state(key);
  }

  checkpoint(): void {
    this.interpreter.checkpoint();
  }

  /** Whether the builtin may change this argument in place, because nothing else holds it. */
  owns(argument: Value): boolean {
    if (!(argument instanceof Vector) || this.interpreter.alwaysCopy) return false;
    return argument === this.replaced || (argument.holders === 1 && this.args.includes(argument));
  }

  evaluate(expression: Value, environment: Environment): Value {
    return this.kept(this.interpreter.evaluate(expression, environment));
  }

  invoke(callee: RFunction | string, args: readonly (Result | undefined)[], names: Names = null): Value {
    if (typeof callee !== "string") return this.invokeAs("FUN", callee, args, names, null);
    return this.invokeAs(callee, this.interpreter.packages.functionNamed(callee), args, names, null);
  }

  dispatch(generic: string, args: readonly Result[], names: Names = null): Value | undefined {
    const { interpreter, caller } = this;
    const object = box(args[0]);
    if (object.attributes === null) return undefined;
    const formal = object.attributes.isS4
      ? interpreter.methods.formal?.forBuiltin(
          generic,
          args.map((each) => box(each)),
        )
      : undefined;
    const method = formal ?? interpreter.methods.forObject(generic, null, object, caller);
    return method && this.invokeAs(generic, method.function, args, names, method);
  }

  private invokeAs(
    name: string,
    callee: RFunction,
    values: readonly (Result | undefined)[],
    names: Names,
    method: Method | null,
  ) {
    const expressions = values.map((_, index) => symbol(index === 0 ? "x" : names?.[index] || "..."));
    const args = values.map((value, index) => {
      if (value === undefined) return MISSING;
      const promise = keptPromise(expressions[index], this.caller, value);
      promise.users++;
      return promise;
    });
    const call = new Call(symbol(name), expressions, names);
    const result = this.kept(
      new Invocation(this.interpreter, callee, args, names, call, this.caller, method).run(),
    );
    for (const argument of args) if (argument instanceof RPromise) argument.finish();
    return result;
  }

  /** TypeScript code may keep a result while more R code runs, so it counts as a holder. */
  private kept(result: Result): Value {
    const value = box(result);
    if (value === result) hold(value);
    return value;
  }

  /** Hands this call on to a method, or to the internal default. */
  redirect(method: Method, args = this.args, names = this.names): Result {
    const { interpreter, expression, caller } = this;
    const target = method.function;
    const passed = takesValues(target) ? args : this.asPromises(args);
    const invocation = new Invocation(interpreter, target, passed, names, expression, caller, method);
    if (target.type === "builtin") invocation.replaced = this.replaced;
    return invocation.run();
  }

  /** Puts back with each evaluated argument the expression it came from, for `substitute`. */
  private asPromises(args: readonly Argument[]): readonly Argument[] {
    if (this.callee?.type === "closure") return args;
    const written = this.expression?.args;
    return args.map((argument, index) => {
      if (argument instanceof RPromise || argument === MISSING) return argument;
      return keptPromise(
        written?.length === args.length ? written[index] : box(argument),
        this.caller,
        argument,
      );
    });
  }

  /** `NextMethod()`, for a builtin that is a method. */
  nextMethod(args = this.args, names = this.names): Result {
    const current = this.method ?? this.fail("NextMethod called from outside a method dispatch");
    return this.redirect(this.interpreter.methods.after(current, this.caller), args, names);
  }

  /** Runs `body` as though a closure were running in `frame`, as `eval` and `lapply` appear to in GNU R. */
  onStack(frame: Environment, body: Node, expression = this.expression): Result {
    const { interpreter, callee, args, names, caller } = this;
    return runOnStack(
      new Invocation(interpreter, callee, args, names, expression, caller, null),
      frame,
      body,
    );
  }

  takeExitCode(): Node | undefined {
    const expression = this.exitCode?.shift();
    return expression && ((frame) => this.interpreter.evaluate(expression, frame));
  }

  matchTo(matcher: Matcher, takesDots: boolean): Plan {
    const plan = matcher.plan(this.names, this.args.length);
    if (plan.conflict !== null) this.fail(plan.conflict);
    if (!takesDots && plan.leftovers.length > 0) this.rejectUnused(plan.leftovers);
    return plan;
  }

  private rejectUnused(indices: readonly number[]): never {
    const written = this.expression?.args.length === this.args.length ? this.expression.args : undefined;
    const expressions = indices.map((index) => {
      const argument = this.args[index];
      return argument instanceof RPromise ? argument.expression : (written?.[index] ?? box(argument));
    });
    const list = deparse(
      new Call(
        symbol("f"),
        expressions,
        indices.map((index) => this.names?.[index] ?? ""),
      ),
    );
    return this.fail(`unused argument${indices.length > 1 ? "s" : ""} ${list.slice(1)}`);
  }
}

/** A context for work that the evaluator does itself, such as arithmetic, on behalf of `call`. */
export function contextFor(
  interpreter: Interpreter,
  call: Call | null,
  environment: Environment,
): Invocation {
  return new Invocation(interpreter, null, NO_ARGUMENTS, null, call, environment, null);
}

const NO_ARGUMENTS: readonly Argument[] = [];
