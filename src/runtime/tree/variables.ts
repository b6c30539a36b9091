/** Reading and writing variables. */
import {
  type Binding,
  DOTS,
  Dots,
  type Environment,
  type Layout,
  MISSING,
  type Node,
  RError,
  type Result,
  RPromise,
  type RSymbol,
  ScalarInteger,
  Vector,
} from "../../values/index.ts";
import { dotsPosition, isAbsent, Lookup, readBinding } from "../lookup.ts";
import type { Scope } from "./scope.ts";

export type BindingReader = (environment: Environment) => Binding | undefined;

export function bindingReader(name: RSymbol, scope: Scope): BindingReader {
  const position = dotsPosition(name.name);
  if (position > 0) return dotsElementReader(position, scope);
  const lookup = new Lookup(name);
  const slot = scope.layout?.slots.get(name.name);
  if (slot === undefined) return (environment) => lookup.binding(environment);
  return (frame) => frame.slots[slot] ?? lookup.binding(frame);
}

function dotsElementReader(position: number, scope: Scope): BindingReader {
  const readDots = bindingReader(DOTS, scope);
  return (environment) => {
    const dots = readDots(environment);
    if (!(dots instanceof Dots))
      throw new RError(`..${position} used in an incorrect context, no ... to look in`);
    if (position <= dots.args.length) return dots.args[position - 1];
    throw new RError(`the ... list contains fewer than ${position} element${position === 1 ? "" : "s"}`);
  };
}

/** `readBinding`, with the commonest cases first and small enough to inline. */
export function readVariable(binding: Binding | undefined, name: string): Result {
  if (typeof binding === "number" || binding instanceof Vector || binding instanceof ScalarInteger)
    return binding;
  return binding instanceof RPromise ? (binding.value ?? binding.force()) : readBinding(binding, name);
}

/** With `optional`, a formal that was left out gives MISSING, as subscripts and builtins' arguments need. */
export function variableNode(variable: RSymbol, scope: Scope, optional = false): Node {
  if (variable === MISSING) return () => readBinding(MISSING, "");
  const { interpreter } = scope;
  const { name } = variable;
  const settle = (binding: Binding | undefined): Result =>
    optional && isAbsent(binding) ? MISSING : readBinding(binding, name);
  if (dotsPosition(name) > 0) {
    const read = bindingReader(variable, scope);
    return (environment) => {
      interpreter.visible = true;
      return settle(read(environment));
    };
  }
  const slot = scope.layout?.slots.get(name) ?? -1;
  let lookup: Lookup | undefined;
  return (environment) => {
    interpreter.visible = true;
    let binding = slot < 0 ? undefined : environment.slots[slot];
    if (binding === undefined) {
      lookup ??= new Lookup(variable);
      binding = lookup.binding(environment);
    }
    if (typeof binding !== "object") return binding ?? settle(binding);
    if (binding instanceof Vector || binding instanceof ScalarInteger) return binding;
    return (binding instanceof RPromise ? binding.value : undefined) ?? settle(binding);
  };
}

/** A name that code assigns, with its slot in the layout where that code last ran. */
export class LocalVariable {
  private layout: Layout | null = null;
  private slot = 0;

  constructor(readonly name: string) {}

  /** The slot to write to directly, or -1 if `Environment.assign` has to do it. */
  slotIn(environment: Environment): number {
    if (environment.layout !== this.layout) {
      if (environment.traits !== null) return -1;
      const slot = environment.layout.slots.get(this.name);
      if (slot === undefined) return -1;
      this.layout = environment.layout;
      this.slot = slot;
    }
    return environment.traits === null && this.slot < environment.slots.length ? this.slot : -1;
  }

  assign(environment: Environment, value: Result): void {
    const slot = this.slotIn(environment);
    if (slot < 0) environment.assign(this.name, value);
    else store(environment.slots, slot, value);
  }
}

export function store(slots: (Binding | undefined)[], slot: number, value: Result): void {
  const old = slots[slot];
  if (value instanceof Vector) value.holders++;
  if (old instanceof Vector) old.holders--;
  slots[slot] = value;
}
