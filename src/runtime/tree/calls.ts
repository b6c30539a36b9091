/** Ordinary calls: find the function, prepare its arguments, run it. */
import {
  type Argument,
  box,
  type Call,
  DOTS,
  type Environment,
  hold,
  isFunction,
  MISSING,
  type Node,
  type Result,
  type RFunction,
  release,
  symbol,
  unbox,
  Vector,
} from "../../values/index.ts";
import type { Interpreter } from "../interpreter.ts";
import { type Entry, Invocation, type Native, type Site, takesValues } from "../invocation.ts";
import { Lookup } from "../lookup.ts";
import type { Method } from "../methods.ts";
import { ArgumentList, blankArguments, emptyArgument, optionalNode } from "./arguments.ts";
import type { Scope } from "./scope.ts";

/** More arguments than this are data, not code worth generating. */
export const MOST_ARGUMENTS = 16;
/** How many calls pass between one request for a builtin's entry and the next. */
const CALLS_BETWEEN_REQUESTS = 100;

export class CallSite implements Site {
  readonly interpreter: Interpreter;
  /** The builtin that `entry` leads into. */
  private entered: RFunction | null = null;
  private entry: Entry | null = null;
  private callsUntilRequest = CALLS_BETWEEN_REQUESTS;
  private valueNodes: readonly Node[] = [];
  private readonly argumentList: ArgumentList;
  private readonly lookup: Lookup | null;
  private calleeNode: Node | undefined;

  constructor(
    readonly call: Call,
    private readonly scope: Scope,
  ) {
    const { callee } = call;
    this.interpreter = scope.interpreter;
    const name = callee.type === "character" ? symbol(callee.data[0] ?? "NA") : callee;
    this.lookup = name.type === "symbol" ? new Lookup(name) : null;
    this.argumentList = new ArgumentList(call.args, call.names, scope);
  }

  callee(environment: Environment): RFunction {
    return this.lookup?.function(environment) ?? this.computedCallee(environment);
  }

  private computedCallee(environment: Environment): RFunction {
    const { call, scope } = this;
    if (this.lookup !== null) {
      return scope.context(call, environment).fail(`could not find function "${this.lookup.symbol.name}"`);
    }
    this.calleeNode ??= scope.node(call.callee);
    const callee = box(this.calleeNode(environment));
    return isFunction(callee) ? callee : scope.interpreter.stack.fail("attempt to apply non-function");
  }

  runWith(callee: RFunction, environment: Environment): Result {
    if (callee === this.entered) return this.enter(this.entry as Entry, environment);
    if (callee.type === "builtin" && --this.callsUntilRequest === 0) this.requestEntry(callee as Native);
    return this.invoke(callee, environment);
  }

  private requestEntry(callee: Native): void {
    const { call, scope } = this;
    this.callsUntilRequest = CALLS_BETWEEN_REQUESTS;
    const entry =
      call.args.length > MOST_ARGUMENTS || call.args.includes(DOTS) ? undefined : callee.entryFor(call);
    if (entry === undefined) return;
    if (this.entry === null) this.valueNodes = call.args.map((argument) => optionalNode(argument, scope));
    this.entered = callee;
    this.entry = entry;
  }

  private enter(entry: Entry, environment: Environment): Result {
    const nodes = this.valueNodes;
    if (nodes.length === 1) return entry(this, environment, null, nodes[0](environment));
    if (nodes.length === 2) {
      const first = nodes[0](environment);
      hold(first);
      const second = nodes[1](environment);
      release(first);
      return entry(this, environment, null, first, second);
    }
    const values = blankArguments<Result>(nodes.length);
    for (let index = 0; index < nodes.length; index++) {
      values[index] = nodes[index](environment);
      hold(values[index]);
    }
    for (let index = 0; index < nodes.length; index++) release(values[index]);
    return entry(this, environment, null, ...values);
  }

  /**
   * Indexing and replacement have already evaluated the `first` argument and the `last`. With `owned`,
   * nothing else can see the first one change.
   */
  invoke(
    callee: RFunction,
    environment: Environment,
    method: Method | null = null,
    first?: Result,
    last?: Result,
    owned = false,
  ): Result {
    const { argumentList, call, interpreter } = this;
    const names = argumentList.names(environment);
    if (!takesValues(callee)) {
      const promises = argumentList.promises(environment, first, last);
      return new Invocation(interpreter, callee, promises, names, call, environment, method).run();
    }
    const values = argumentList.values(environment, first, last);
    const invocation = new Invocation(interpreter, callee, values, names, call, environment, method);
    // Its variable and this call hold the object; the other arguments may have added a holder.
    if (owned && first instanceof Vector && first.holders <= 2) invocation.replaced = first;
    const result = (callee as Native).apply(invocation);
    for (let index = 0; index < values.length; index++) release(values[index]);
    return unbox(result);
  }

  /** Calls a builtin on arguments that have been evaluated already. */
  applyTo(callee: Native, values: Argument[], environment: Environment, method: Method | null): Result {
    const { call } = this;
    for (let index = 0; index < values.length; index++) {
      if (values[index] === MISSING) values[index] = emptyArgument(call.args[index], this.scope, environment);
      else hold(values[index]);
    }
    const result = callee.apply(
      new Invocation(this.interpreter, callee, values, call.names, call, environment, method),
    );
    for (let index = 0; index < values.length; index++) release(values[index]);
    return unbox(result);
  }
}

export function callNode(call: Call, scope: Scope): Node {
  const site = new CallSite(call, scope);
  return (environment) => site.runWith(site.callee(environment), environment);
}
