/** `<-`, `=` and `<<-`. */
import {
  type Call,
  type Environment,
  hold,
  isCode,
  type Node,
  type Result,
  type RSymbol,
  release,
  scalarTypeOf,
  symbol,
  unbox,
  Vector,
} from "../../values/index.ts";
import { assignedName } from "../function-code.ts";
import { Lookup } from "../lookup.ts";
import { optionalNode } from "./arguments.ts";
import { CallSite } from "./calls.ts";
import { writeCell } from "./cells.ts";
import { Ownership } from "./indexing.ts";
import { hasPlainArguments } from "./operators.ts";
import { type Accessor, accessorsOf } from "./replacement.ts";
import type { Form, Scope } from "./scope.ts";
import { LocalVariable, readVariable } from "./variables.ts";

/** Carries out an assignment, given the value of its right-hand side. */
export type Assigner = (environment: Environment, value: Result) => void;

/** Finds the environment that `<<-` assigns in. */
function enclosingHolder(name: string, scope: Scope): (environment: Environment) => Environment {
  const lookup = new Lookup(symbol(name));
  const { global } = scope.interpreter;
  return ({ parent }) => {
    const nearest = parent === null ? null : lookup.locate(parent);
    if (nearest?.slots[lookup.slot] !== undefined) return nearest;
    return nearest?.holderOf(name) ?? global;
  };
}

export function assignerFor(call: Call, isLocal: boolean, scope: Scope): Assigner {
  const name = assignedName(call.args[0]);
  if (name === undefined || name === "") {
    const message =
      call.args[0].type === "language"
        ? "target of assignment expands to non-language object"
        : "invalid (do_set) left-hand side to assignment";
    return (environment) => scope.context(call, environment).fail(message);
  }
  const variable = new LocalVariable(name);
  const holderFor = isLocal ? null : enclosingHolder(name, scope);
  if (call.args[0].type !== "language") {
    return (environment, value) =>
      variable.assign(holderFor === null ? environment : holderFor(environment), value);
  }
  const lookup = new Lookup(symbol(name));
  const mayOwn = !scope.interpreter.alwaysCopy;
  let accessor: Accessor | undefined;
  return (environment, value) => {
    accessor ??= accessorsOf(call, scope);
    const holder = holderFor === null ? environment : holderFor(environment);
    const slot = variable.slotIn(holder);
    const own = slot < 0 ? undefined : holder.slots[slot];
    const object = readVariable(own ?? lookup.binding(holder), name);
    hold(value);
    const isOwned = mayOwn && own instanceof Vector && own.holders === 1;
    const changed = accessor.replace(object, value, isOwned ? Ownership.Whole : Ownership.None, environment);
    variable.assign(holder, unbox(changed));
    release(value);
  };
}

/** Whether the assignment is like `x <- c(x, y)`, after which the old value of `x` is of no use. */
export function isAppending({ args: [target, value] }: Call): boolean {
  if (value.type !== "language" || target.type !== "symbol" || value.args[0] !== target || value.names?.[0])
    return false;
  return value.calleeName === "c" || value.calleeName === "append";
}

function appendingNode(call: Call, scope: Scope): Node {
  const site = new CallSite(call, scope);
  const variable = new LocalVariable((call.args[0] as RSymbol).name);
  const original = scope.interpreter.base.get(call.calleeName);
  const itemNode =
    hasPlainArguments(call, 2) && isCode(call.args[1]) ? optionalNode(call.args[1], scope) : undefined;
  return (environment) => {
    const callee = site.callee(environment);
    const slot = variable.slotIn(environment);
    const old = slot < 0 || scope.interpreter.alwaysCopy ? undefined : environment.slots[slot];
    if (callee !== original || !(old instanceof Vector) || old.holders !== 1)
      return site.runWith(callee, environment);
    old.holders++;
    const item = itemNode?.(environment);
    // Evaluating the item may have given the vector another holder.
    const isOwned = --old.holders === 1 && environment.slots[slot] === old;
    const isScalar = item !== undefined && scalarTypeOf(item) !== undefined;
    if (isOwned && isScalar && writeCell(old, old.length, item, true)) return old;
    return site.invoke(callee, environment, null, old, item, isOwned);
  };
}

function assignmentForm(isLocal: boolean): Form {
  return (call, scope) => {
    if (call.args.length !== 2) return undefined;
    const { interpreter } = scope;
    const valueNode =
      isLocal && isAppending(call) ? appendingNode(call.args[1] as Call, scope) : scope.node(call.args[1]);
    const assign = assignerFor(call, isLocal, scope);
    return (environment) => {
      const value = valueNode(environment);
      assign(environment, value);
      interpreter.visible = false;
      return value;
    };
  };
}

export const ASSIGNMENT_FORMS: Record<string, Form> = {
  "<-": assignmentForm(true),
  "=": assignmentForm(true),
  "<<-": assignmentForm(false),
};
