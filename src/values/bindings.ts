/** What a variable can hold besides a value. R code never sees these. */
import type { Environment } from "./environment.ts";
import { RError } from "./errors.ts";
import type { Names } from "./language.ts";
import { hold, release } from "./sharing.ts";
import type { Result, Value } from "./value.ts";

/** Code that is ready to run. */
export type Node = (environment: Environment) => Result;

/** An argument that is evaluated when first used. */
export class RPromise {
  /** How many active calls have this among their arguments. The last to end releases the value. */
  users = 0;
  private forcing = false;

  constructor(
    readonly expression: Value,
    readonly environment: Environment,
    private readonly code: Node,
    /** Undefined until forced. */
    public value: Result | undefined,
    /** Whether this is a formal's default, for which `missing` is TRUE. */
    readonly isDefault: boolean,
  ) {}

  /** Called as each user ends. */
  finish(): void {
    if (--this.users === 0) release(this.value);
  }

  force(): Result {
    if (this.value !== undefined) return this.value;
    if (this.forcing) {
      throw new RError(
        "promise already under evaluation: recursive default argument reference or earlier problems?",
      );
    }
    this.forcing = true;
    try {
      const value = this.code(this.environment);
      hold(value);
      this.value = value;
      return value;
    } finally {
      this.forcing = false;
    }
  }
}

/** Large functions call this, since the engine allocates quickly only where it inlines the constructor. */
export function promiseOf(expression: Value, environment: Environment, code: Node): RPromise {
  return new RPromise(expression, environment, code, undefined, false);
}

/** A promise whose value is known, for passing a value on with the expression it came from. */
export function keptPromise(expression: Value, environment: Environment, value: Result): RPromise {
  hold(value);
  return new RPromise(expression, environment, neverRun, value, false);
}

const neverRun: Node = (environment) => environment;

/** A value stands for itself, and MISSING for an argument left empty. */
export type Argument = Result | RPromise;

/** The arguments that `...` collected. */
export class Dots {
  constructor(
    readonly args: readonly Argument[],
    readonly names: Names,
  ) {}
}

export const NO_DOTS = new Dots([], null);

/** A variable made by `makeActiveBinding`. */
export class ActiveBinding {
  constructor(
    readonly handler: Value,
    readonly read: () => Result,
    readonly write: (value: Result) => void,
  ) {}
}

export type Binding = Argument | Dots | ActiveBinding;
