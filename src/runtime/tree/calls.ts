/** Ordinary calls: find the function, prepare its arguments, run it. */
import {
  type Argument,
  box,
  type Call,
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
import { Invocation, type Native, takesValues } from "../invocation.ts";
import { Lookup } from "../lookup.ts";
import type { Method } from "../methods.ts";
import { ArgumentList, emptyArgument } from "./arguments.ts";
import type { Scope } from "./scope.ts";

export class CallSite {
  private readonly argumentList: ArgumentList;
  private readonly lookup: Lookup | null;
  private calleeNode: Node | undefined;

  constructor(
    readonly call: Call,
    private readonly scope: Scope,
  ) {
    const { callee } = call;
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
    const { argumentList, call } = this;
    const { interpreter } = this.scope;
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

  /** Calls a builtin on arguments that compiled code has evaluated. */
  applyTo(callee: Native, values: Argument[], environment: Environment): Result {
    const { call } = this;
    for (let index = 0; index < values.length; index++) {
      if (values[index] === MISSING) values[index] = emptyArgument(call.args[index], this.scope, environment);
      else hold(values[index]);
    }
    const result = callee.apply(
      new Invocation(this.scope.interpreter, callee, values, call.names, call, environment, null),
    );
    for (let index = 0; index < values.length; index++) release(values[index]);
    return unbox(result);
  }
}

export function callNode(call: Call, scope: Scope): Node {
  const site = new CallSite(call, scope);
  return (environment) => site.invoke(site.callee(environment), environment);
}
