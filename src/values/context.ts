import type { Names } from "./language.ts";
import type { Result, RFunction, Value } from "./value.ts";

/** What code below the evaluator may ask of it. Conditions are reported against the current R call. */
export interface Context {
  /** Signals an R error. `classes` go before "error" in place of "simpleError". */
  fail(message: string, classes?: readonly string[]): never;
  warn(message: string): void;
  /** An entry of `options()`, or NULL. */
  option(name: string): Value;
  /**
   * Calls an R function on values, which are not evaluated again. A name is looked up in base and then the
   * default packages, or may be "package::name". An undefined argument is left empty, as in `x[i, ]`.
   */
  invoke(callee: RFunction | string, args: readonly (Result | undefined)[], names?: Names): Value;
  /** Calls the S3 or S4 method of `generic` for the first argument's class, if there is one. */
  dispatch(generic: string, args: readonly Result[], names?: Names): Value | undefined;
  /** Lets Ctrl-C and limits stop the work. Long kernels call this every so often. */
  checkpoint(): void;
}
