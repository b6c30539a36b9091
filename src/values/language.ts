/** Code as data: symbols and calls. Both are immutable. */
import type { Attributes } from "./attributes.ts";
import { share } from "./sharing.ts";
import type { Value } from "./value.ts";

export class RSymbol {
  readonly type = "symbol";
  readonly attributes: Attributes | null = null;
  /** Changes whenever some environment gains this name, which tells cached lookups to look again. */
  version = 0;
  /** Whether any environment but base has ever had this name. Until then `+` and `if` need no lookup. */
  shadowed = false;

  constructor(readonly name: string) {}
}

/** Interpreters share this table. The two fields that change are cache hints and alter no result. */
export const symbolTable = new Map<string, RSymbol>();

/** The same text as the engine's one copy of it, which compares by address and has its hash ready. */
export function internalised(text: string): string {
  // An object with no prototype is a hash table, so no new shape is made for the key.
  return Object.keys({ __proto__: null, [text]: 0 })[0];
}

/** The one symbol with this name, so symbols compare with `===`. */
export function symbol(name: string): RSymbol {
  let interned = symbolTable.get(name);
  if (interned === undefined) {
    interned = new RSymbol(internalised(name));
    symbolTable.set(interned.name, interned);
  }
  return interned;
}

/** The empty symbol: an argument left out, as in `x[, 1]`, or a formal with no default. */
export const MISSING = symbol("");
export const DOTS = symbol("...");

export interface Source {
  /** Whether U+FFFD in the text stands for bytes that could not be decoded, which is harmless in a comment. */
  readonly isMisdecoded?: boolean;
  /** The file's path, or "<text>". */
  readonly name: string;
  readonly text: string;
  /** Whether functions keep their text as typed. By default `options(keep.source)` decides. */
  readonly keepsText?: boolean;
}

/** Where a call was parsed from, as offsets into the text; `end` is exclusive. */
export interface Position {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** Argument names, with "" for none, or null when no argument is named. */
export type Names = readonly string[] | null;

/** A call. `function(x) body` is a call of `function` on a pairlist (or NULL) and the body. */
export class Call {
  readonly type = "language";
  /** The evaluator's cache. */
  prepared: unknown = null;

  constructor(
    readonly callee: Value,
    readonly args: readonly Value[],
    readonly names: Names = null,
    readonly attributes: Attributes | null = null,
    readonly position: Position | null = null,
  ) {
    for (let index = 0; index < args.length; index++) share(args[index]);
  }

  /** The name of the function called, or "" if it is computed. */
  get calleeName(): string {
    return this.callee.type === "symbol" ? this.callee.name : "";
  }
}

/** Whether the value is a call or a name, which as an argument has to be evaluated. */
export function isCode(value: Value): boolean {
  return value.type === "language" || (value.type === "symbol" && value !== MISSING);
}

export function callOf(name: string, ...args: Value[]): Call {
  return new Call(symbol(name), args);
}

declare const calleeBrand: unique symbol;

/** The brand keeps a failed test from ruling out every call. */
export function isCallTo<Name extends string>(
  value: Value,
  name: Name,
): value is Call & { readonly [calleeBrand]: Record<Name, true> } {
  return value.type === "language" && value.calleeName === name;
}
