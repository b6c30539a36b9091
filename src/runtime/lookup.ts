/** Finding variables and functions by name, with a cache for each place in the code that asks. */
import {
  ActiveBinding,
  type Binding,
  Builtin,
  Closure,
  Dots,
  type Environment,
  type Lineage,
  MISSING,
  RError,
  type Result,
  type RFunction,
  RPromise,
  RSymbol,
  valueOfBinding,
} from "../values/index.ts";

function search(environment: Environment, { name }: RSymbol): number {
  environment.layout.isSearched = true;
  environment.lineage.isSearched = true;
  return environment.slotOf(name);
}

interface Place {
  readonly holder: Environment | null;
  readonly slot: number;
  readonly version: number;
}

/** Where a name is, as seen from the global environment or a namespace. All code within shares the answer. */
function placeOf(name: RSymbol, top: Environment): Place {
  top.lineage.places ??= new Map();
  const places = top.lineage.places as Map<RSymbol, Place>;
  const known = places.get(name);
  if (known?.version === name.version) return known;
  let holder: Environment | null = top;
  let slot = -1;
  for (; holder !== null; holder = holder.parent) {
    slot = search(holder, name);
    if (slot >= 0) break;
  }
  const place = { holder, slot, version: name.version };
  places.set(name, place);
  return place;
}

export class Lookup {
  private lineage: Lineage | null = null;
  private version = -1;
  /** The holder, unless it is a frame, which differs from call to call and is `depth` enclosures out. */
  private fixedHolder: Environment | null = null;
  private depth = 0;
  /** The name's slot in the holder that `locate` last gave. */
  slot = -1;
  /** Carries on past a holder whose slot is empty or is not a function. */
  private further: Lookup | null = null;
  /** Finding this again in the fixed holder spares testing that it is a function. */
  private lastFunction: RFunction | null = null;

  constructor(readonly symbol: RSymbol) {}

  /** The nearest environment with a slot for the name, though the slot may be empty. */
  locate(start: Environment): Environment | null {
    if (start.lineage !== this.lineage || this.symbol.version !== this.version) this.resolve(start);
    if (this.fixedHolder !== null || this.slot < 0) return this.fixedHolder;
    let holder = start;
    for (let depth = this.depth; depth > 0; depth--) holder = holder.parent as Environment;
    return holder;
  }

  private resolve(start: Environment): void {
    let holder: Environment | null = start;
    for (this.depth = 0; holder !== null && holder.label === null; holder = holder.parent, this.depth++) {
      this.slot = search(holder, this.symbol);
      if (this.slot >= 0) break;
    }
    if (holder === null || holder.label === null) {
      this.fixedHolder = holder?.layout.kind === "frame" ? null : holder;
    } else {
      const place = placeOf(this.symbol, holder);
      this.fixedHolder = place.holder;
      this.slot = place.slot;
    }
    this.lineage = start.lineage;
    this.version = this.symbol.version;
  }

  private beyond(): Lookup {
    this.further ??= new Lookup(this.symbol);
    return this.further;
  }

  binding(start: Environment): Binding | undefined {
    const holder = this.locate(start);
    if (holder === null) return undefined;
    return (
      holder.slots[this.slot] ?? (holder.parent === null ? undefined : this.beyond().binding(holder.parent))
    );
  }

  /** Skips variables that are not functions, as a call does. */
  function(start: Environment): RFunction | undefined {
    const { fixedHolder, lastFunction } = this;
    const isCurrent = start.lineage === this.lineage && this.symbol.version === this.version;
    if (isCurrent && fixedHolder !== null && fixedHolder.slots[this.slot] === lastFunction)
      return lastFunction as RFunction;
    return this.searchFunction(start);
  }

  private searchFunction(start: Environment): RFunction | undefined {
    const holder = this.locate(start);
    if (holder === null) return undefined;
    const binding = holder.slots[this.slot];
    if (binding instanceof Closure || binding instanceof Builtin) {
      if (holder === this.fixedHolder) this.lastFunction = binding;
      return binding;
    }
    const value = binding === undefined ? undefined : readBinding(binding, this.symbol.name);
    if (value instanceof Closure || value instanceof Builtin) return value;
    return holder.parent === null ? undefined : this.beyond().function(holder.parent);
  }
}

export function missingArgument(name: string): RError {
  return new RError(`argument "${name}" is missing, with no default`, ["evalError", "missingArgError"]);
}

/** The value of a variable, or the error that reading it gives. */
export function readBinding(binding: Binding | undefined, name: string): Result {
  if (binding instanceof RPromise) return binding.force();
  if (binding === undefined) throw new RError(`object '${name}' not found`);
  if (binding === MISSING) throw missingArgument(name);
  if (binding instanceof Dots) throw new RError("'...' used in an incorrect context");
  return binding instanceof ActiveBinding ? valueOfBinding(binding) : binding;
}

/** The number in `..1`, `..2` and so on, or 0 for any other name. */
export function dotsPosition(name: string): number {
  return name[1] === "." && /^\.\.\d+$/.test(name) ? Number(name.slice(2)) : 0;
}

export function findDots(environment: Environment): Dots | undefined {
  const binding = environment.holderOf("...")?.binding("...");
  return binding instanceof Dots ? binding : undefined;
}

/** Whether using the binding would fail because an argument was left out, here or by a caller. */
export function isAbsent(binding: Binding | undefined): boolean {
  if (!(binding instanceof RPromise)) return binding === MISSING;
  if (binding.value !== undefined || binding.isDefault || !(binding.expression instanceof RSymbol))
    return false;
  const { environment, expression } = binding;
  return environment.layout.kind === "frame" && isAbsent(environment.binding(expression.name));
}

/** R's `missing`, which is also true of a formal that has its default. */
export function isMissing(name: string, environment: Environment): boolean {
  const position = dotsPosition(name);
  const binding =
    position > 0 ? (findDots(environment)?.args[position - 1] ?? MISSING) : environment.binding(name);
  if (binding instanceof Dots) return binding.args.length === 0;
  if (!(binding instanceof RPromise)) return binding === MISSING;
  if (binding.isDefault) return true;
  // GNU R follows a promise to the caller's formal only if that has no default.
  return isAbsent(binding);
}
