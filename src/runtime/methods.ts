/** Finding S3 methods, and the hook through which the methods package adds S4. */
import {
  announceName,
  dispatchClassesOf,
  type Environment,
  isFunction,
  RError,
  type RFunction,
  symbol,
  type Value,
} from "../values/index.ts";
import type { Interpreter } from "./interpreter.ts";
import type { Invocation } from "./invocation.ts";
import { Lookup } from "./lookup.ts";

/** A method and the search that found it, which `NextMethod` continues. */
export interface Method {
  readonly function: RFunction;
  /** Such as "print.factor". The generic's own name means its internal default. */
  readonly name: string;
  readonly generic: string;
  readonly group: string | null;
  readonly classes: readonly string[];
  /** The index in `classes` that matched. */
  readonly position: number;
  /** For an operator, which operands have this method. */
  readonly operands: readonly boolean[] | null;
}

export interface FormalDispatch {
  /** The S4 method that a builtin should hand these arguments to. */
  forBuiltin(generic: string, args: readonly Value[]): Method | undefined;
  /** The method for a call of a generic made by `setGeneric`. */
  forGeneric(generic: string, call: Invocation): Method | undefined;
  /** An S4 object's class and all that it extends. */
  lineageOf(object: Value): readonly string[];
}

/** One possible method name. */
class Candidate extends Lookup {
  registered: RFunction | undefined = undefined;
  registeredVersion = -1;

  constructor(
    generic: string,
    readonly className: string,
  ) {
    super(symbol(`${generic}.${className}`));
  }
}

/** The candidates of one generic, by class. */
class Candidates {
  private readonly byClass = new Map<string, Candidate>();
  /** The last one asked for at each place in a list of classes. */
  private readonly recent: Candidate[] = [];
  private fallback: Candidate | undefined = undefined;

  constructor(readonly generic: string) {}

  for(className: string, position = 0): Candidate {
    const { recent } = this;
    if (position < recent.length && recent[position].className === className) return recent[position];
    let candidate = this.byClass.get(className);
    if (candidate === undefined) {
      candidate = new Candidate(this.generic, className);
      this.byClass.set(className, candidate);
    }
    if (position <= recent.length) recent[position] = candidate;
    return candidate;
  }

  get default(): Candidate {
    this.fallback ??= new Candidate(this.generic, "default");
    return this.fallback;
  }
}

/** The candidates of each generic. A busy lineage has a table of its own, where their lookups stay cached. */
class CandidateTable {
  private readonly byGeneric = new Map<string, Candidates>();
  private last: Candidates | undefined = undefined;

  for(generic: string): Candidates {
    if (this.last?.generic === generic) return this.last;
    this.last = this.byGeneric.get(generic);
    if (this.last === undefined) {
      this.last = new Candidates(generic);
      this.byGeneric.set(generic, this.last);
    }
    return this.last;
  }
}

const SEARCHES_BEFORE_OWN_TABLE = 64;

export class Methods {
  /** Null until a class or generic is defined. */
  formal: FormalDispatch | null = null;
  /** What `registerS3method` recorded. The methods in a loaded namespace need no registering. */
  readonly registry = new Map<string, RFunction>();
  private readonly commonTable = new CandidateTable();

  constructor(private readonly interpreter: Interpreter) {}

  register(name: string, method: RFunction): void {
    this.registry.set(name, method);
    announceName(name);
  }

  private candidatesFor(generic: string, { lineage }: Environment): Candidates {
    if (lineage.methods === null && lineage.methodSearches++ === SEARCHES_BEFORE_OWN_TABLE)
      lineage.methods = new CandidateTable();
    return ((lineage.methods as CandidateTable | null) ?? this.commonTable).for(generic);
  }

  private resolve(candidate: Candidate, from: Environment): RFunction | undefined {
    const visible = candidate.function(from);
    if (visible !== undefined) return visible;
    if (candidate.registeredVersion !== candidate.symbol.version) {
      const { name } = candidate.symbol;
      const found = this.registry.get(name) ?? this.interpreter.packages.findInNamespaces(name);
      candidate.registered = found && isFunction(found) ? found : undefined;
      candidate.registeredVersion = candidate.symbol.version;
    }
    return candidate.registered;
  }

  named(generic: string, className: string, from: Environment): RFunction | undefined {
    return this.resolve(this.candidatesFor(generic, from).for(className), from);
  }

  /** The method for the first of `classes`, from `start` on, that has one for the generic or its group. */
  find(generic: string, group: string | null, classes: readonly string[], start: number, from: Environment) {
    const candidates = this.candidatesFor(generic, from);
    for (let position = start; position < classes.length; position++) {
      let candidate = candidates.for(classes[position], position);
      let found = this.resolve(candidate, from);
      if (found === undefined && group !== null) {
        candidate = this.candidatesFor(group, from).for(classes[position], position);
        found = this.resolve(candidate, from);
      }
      if (found !== undefined) return method(found, candidate.symbol.name, generic, group, classes, position);
    }
    return undefined;
  }

  classesOf(object: Value): readonly string[] {
    return object.attributes?.isS4 && this.formal ? this.formal.lineageOf(object) : dispatchClassesOf(object);
  }

  /** Dispatch inside a builtin, which only objects with a class attribute get. */
  forObject(generic: string, group: string | null, object: Value, from: Environment): Method | undefined {
    if (object.attributes === null || object.attributes.classes === null) return undefined;
    return this.find(generic, group, this.classesOf(object), 0, from);
  }

  /** The method for these classes, or else the default method. */
  orDefault(
    generic: string,
    group: string | null,
    classes: readonly string[],
    start: number,
    from: Environment,
  ) {
    const specific = this.find(generic, group, classes, start, from);
    if (specific !== undefined || start > classes.length) return specific;
    const candidate = this.candidatesFor(generic, from).default;
    const found = this.resolve(candidate, from);
    return found && method(found, candidate.symbol.name, generic, group, classes, classes.length);
  }

  /** What `NextMethod` calls: the next method, or else the generic's internal default. */
  after(current: Method, from: Environment): Method {
    const { generic, group, classes, position, operands } = current;
    const next = this.orDefault(generic, group, classes, position + 1, from);
    if (next !== undefined) return operands === null ? next : withOperands(next, operands);
    const internal = this.interpreter.base.get(generic);
    if (internal?.type !== "builtin") throw new RError("no more methods for NextMethod");
    return internalDefault(internal);
  }
}

function method(
  found: RFunction,
  name: string,
  generic: string,
  group: string | null,
  classes: readonly string[],
  position: number,
  operands: readonly boolean[] | null = null,
): Method {
  return { function: found, name, generic, group, classes, position, operands };
}

export function withOperands(found: Method, operands: readonly boolean[]): Method {
  return method(
    found.function,
    found.name,
    found.generic,
    found.group,
    found.classes,
    found.position,
    operands,
  );
}

/** Calling a builtin as this "method" keeps it from dispatching again. */
export function internalDefault(builtin: RFunction & { name: string }): Method {
  return methodWithoutClass(builtin, builtin.name);
}

/** A method that no S3 class led to, so that `NextMethod` in it goes to the default. */
export function methodWithoutClass(found: RFunction, generic: string): Method {
  return method(found, generic, generic, null, [], -1);
}
