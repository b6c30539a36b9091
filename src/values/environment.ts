import type { Attributes } from "./attributes.ts";
import { ActiveBinding, type Binding, Dots, RPromise } from "./bindings.ts";
import { RError } from "./errors.ts";
import { MISSING, symbolTable } from "./language.ts";
import { box } from "./scalar.ts";
import { hold, release, share } from "./sharing.ts";
import type { Result, Value } from "./value.ts";

/**
 * Which slot each name has. All frames of one function share a layout, and it only grows. Other small
 * environments with the same names share a "shape", which never changes: gaining a name means taking another.
 */
export class Layout {
  readonly slots = new Map<string, number>();
  /** How many names it started with, for the environments that GNU R keeps as a list and not hashed. */
  initialCount: number | null = null;
  /** Until a cached lookup has been here, a new name can mislead none. Most `new.env()`s only hold data. */
  isSearched = false;

  /** For a shape, the shapes that have one more name. */
  private readonly extensions: Map<string, Layout> | null;

  constructor(readonly kind: "frame" | "shape" | "plain" | "base") {
    this.extensions = kind === "shape" ? new Map() : null;
  }

  copyAs(kind: "shape" | "plain"): Layout {
    const copy = new Layout(kind);
    for (const [name, slot] of this.slots) copy.slots.set(name, slot);
    return copy;
  }

  /** The shape with one more name, unless this is no shape or there are too many. */
  extendedBy(name: string): Layout | undefined {
    let extended = this.extensions?.get(name);
    if (
      extended === undefined &&
      this.extensions !== null &&
      this.slots.size < LARGEST_SHAPE &&
      shapesLeft > 0
    ) {
      shapesLeft--;
      extended = this.copyAs("shape");
      extended.slotFor(name);
      this.extensions.set(name, extended);
    }
    return extended;
  }

  slotFor(name: string): number {
    const known = this.slots.get(name);
    if (known !== undefined) return known;
    this.slots.set(name, this.slots.size);
    announceName(name, this.kind !== "base", this.isSearched);
    return this.slots.size - 1;
  }
}

const LARGEST_SHAPE = 24;
/** Shapes hold only names, so interpreters share them. This bounds the memory that they take. */
let shapesLeft = 4000;
const EMPTY_SHAPE = new Layout("shape");

/** Tells cached lookups that `name` may now be found somewhere nearer. */
export function announceName(name: string, shadowsBase = true, misleads = true): void {
  const interned = symbolTable.get(name);
  if (interned === undefined) return;
  if (misleads) interned.version++;
  interned.shadowed ||= shadowsBase;
}

/** Two environments have the same lineage only if their whole chains have the same layouts. */
export class Lineage {
  /** The evaluator's caches of where methods are and, from a labelled environment, variables. */
  methods: unknown = null;
  places: unknown = null;
  methodSearches = 0;
  /** As in `Layout`, for an environment that has a shape. */
  isSearched = false;
}

/** Every slot array is made here, so that the engine gives them all one representation. */
export function blankSlots(length: number): (Binding | undefined)[] {
  const slots = new Array<Binding | undefined>(length + 1);
  slots[length] = undefined;
  return slots;
}

/** Supplies a package's variables on first use. */
export interface LazyBindings {
  names(): Iterable<string>;
  load(name: string): Binding | undefined;
}

/** What few environments have, kept apart so that frames stay small. */
export class Traits {
  lazyBindings: LazyBindings | null = null;
  locked = false;
  readonly lockedNames = new Set<string>();
}

export class Environment {
  readonly type = "environment";
  /** Environments are references, so this changes in place. */
  attributes: Attributes | null = null;
  /** "R_GlobalEnv", "namespace:stats", "package:stats" and the like. */
  label: string | null = null;
  /** Set once there are locks, active bindings or lazy bindings: then `assign` cannot be bypassed. */
  traits: Traits | null = null;
  /** Whether anything may use this frame after its call ends; if not, its values are released then. */
  captured = false;

  constructor(
    public parent: Environment | null,
    public layout: Layout,
    /** Undefined where the name is unbound. May be shorter than the layout. */
    readonly slots: (Binding | undefined)[],
    public lineage: Lineage,
  ) {}

  static create(parent: Environment | null, layout = EMPTY_SHAPE): Environment {
    const environment = new Environment(parent, layout, blankSlots(0), new Lineage());
    environment.captured = true;
    return environment;
  }

  /** A layout that may grow, and that the environment keeps from now on. */
  lastingLayout(): Layout {
    if (this.layout.kind === "shape") {
      this.layout = this.layout.copyAs("plain");
      this.layout.isSearched = this.lineage.isSearched;
    }
    return this.layout;
  }

  private addSlot(name: string): number {
    const extended = this.layout.extendedBy(name);
    if (extended === undefined) return this.lastingLayout().slotFor(name);
    this.layout = extended;
    if (this.lineage.isSearched) announceName(name);
    return extended.slots.size - 1;
  }

  ensureTraits(): Traits {
    this.traits ??= new Traits();
    return this.traits;
  }

  /** The name's slot, or -1 if the layout has none. */
  slotOf(name: string): number {
    const slot = this.layout.slots.get(name);
    if (slot !== undefined) return slot;
    const loaded = this.traits?.lazyBindings?.load(name);
    if (loaded === undefined) return -1;
    this.bind(name, share(loaded));
    if (this.traits?.locked) this.traits.lockedNames.add(name);
    return this.slotOf(name);
  }

  /** This environment's own binding, not forced. */
  binding(name: string): Binding | undefined {
    const slot = this.slotOf(name);
    return slot < 0 ? undefined : this.slots[slot];
  }

  has(name: string): boolean {
    return this.binding(name) !== undefined;
  }

  /** This environment's own variable. A formal that was not supplied gives MISSING. */
  get(name: string): Value | undefined {
    const binding = this.binding(name);
    return binding === undefined ? undefined : box(valueOfBinding(binding));
  }

  /** The nearest environment, from this one outwards, that binds the name. */
  holderOf(name: string): Environment | undefined {
    let environment: Environment | null = this;
    while (environment !== null && !environment.has(name)) environment = environment.parent;
    return environment ?? undefined;
  }

  find(name: string): Value | undefined {
    return this.holderOf(name)?.get(name);
  }

  /** Assigns as `<-` does, respecting locks and active bindings. */
  assign(name: string, value: Result | RPromise): void {
    if (this.traits !== null) {
      const current = this.binding(name);
      if (this.traits.lockedNames.has(name))
        throw new RError(`cannot change value of locked binding for '${name}'`);
      if (current === undefined && this.traits.locked) {
        throw new RError("cannot add bindings to a locked environment");
      }
      if (current instanceof ActiveBinding) {
        current.write(valueOfBinding(value));
        return;
      }
    }
    this.bind(name, value);
  }

  /** Stores a binding with no checks. */
  bind(name: string, binding: Binding): void {
    const slot = this.layout.slots.get(name) ?? this.addSlot(name);
    while (this.slots.length <= slot) this.slots.push(undefined);
    hold(binding);
    release(this.slots[slot]);
    this.slots[slot] = binding;
  }

  /** Returns whether there was such a variable. */
  remove(name: string): boolean {
    if (!this.has(name)) return false;
    if (this.traits?.locked) throw new RError("cannot remove bindings from a locked environment");
    this.traits?.lockedNames.delete(name);
    const slot = this.slotOf(name);
    release(this.slots[slot]);
    this.slots[slot] = undefined;
    return true;
  }

  /** The bound names, oldest first. */
  names(): string[] {
    const names: string[] = [];
    for (const [name, slot] of this.layout.slots) if (this.slots[slot] !== undefined) names.push(name);
    for (const name of this.traits?.lazyBindings?.names() ?? [])
      if (!this.layout.slots.has(name)) names.push(name);
    return names;
  }

  /** Changes the enclosure, which may change what any name means. */
  reparent(parent: Environment): void {
    this.parent = parent;
    this.lineage = new Lineage();
    for (const interned of symbolTable.values()) interned.version++;
  }
}

export function valueOfBinding(binding: Binding): Result {
  if (binding instanceof RPromise) return binding.force();
  if (binding instanceof ActiveBinding) return binding.read();
  return binding instanceof Dots ? MISSING : binding;
}
