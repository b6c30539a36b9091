import { type Attributes, namesAttribute } from "./attributes.ts";
import { listOfType } from "./constructors.ts";
import type { Environment } from "./environment.ts";
import { namesOf } from "./inspection.ts";
import { NULL } from "./objects.ts";
import { share } from "./sharing.ts";
import type { Value } from "./value.ts";
import { isList } from "./vector.ts";

export class Formals {
  /** The index of `...`, or -1. */
  readonly dotsIndex: number;
  /** The evaluator's cache of how arguments match these formals. */
  prepared: unknown = null;

  constructor(
    readonly names: readonly string[],
    /** MISSING where there is no default. */
    readonly defaults: readonly Value[],
  ) {
    this.dotsIndex = names.indexOf("...");
    for (const value of defaults) share(value);
  }

  /** From a named list or pairlist, or NULL. */
  static fromList(list: Value): Formals {
    const names = namesOf(list)?.map((name) => name ?? "NA") ?? [];
    return new Formals(names, isList(list) ? list.toArray() : []);
  }

  toPairlist(): Value {
    return this.names.length === 0
      ? NULL
      : listOfType("pairlist", this.defaults.slice(), namesAttribute(this.names));
  }
}

/** What every closure made by one `function` expression has in common. */
export class Definition {
  /** The evaluator's cache. */
  prepared: unknown = null;

  constructor(
    readonly formals: Formals,
    readonly body: Value,
    /** The text as typed, kept when `options(keep.source = TRUE)`. */
    readonly sourceText: string | null = null,
  ) {
    share(body);
  }
}

export class Closure {
  readonly type = "closure";

  constructor(
    readonly definition: Definition,
    readonly environment: Environment,
    readonly attributes: Attributes | null = null,
  ) {}

  get formals(): Formals {
    return this.definition.formals;
  }

  get body(): Value {
    return this.definition.body;
  }
}

/** A function written in TypeScript. `runtime/` has the one subclass, which knows how to be called. */
export abstract class Builtin {
  readonly type = "builtin";
  readonly attributes: Attributes | null = null;

  /** Loading a package sets this from the build's record, which saves parsing the signature. */
  knownFormals: Formals | undefined = undefined;

  constructor(readonly name: string) {}

  /** What `typeof` says: GNU R's primitives are "builtin" or "special", and all else is a "closure". */
  abstract get kind(): "closure" | "builtin" | "special";

  abstract get formals(): Formals;

  abstract withAttributes(attributes: Attributes | null): Builtin;
}
