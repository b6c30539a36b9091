/** Argument readers: each checks and converts one argument, so that a builtin's body starts with typed values. */

import { asCharacter, coerce } from "../ops/coerce.ts";
import { expressionOf, forceArgument, type Invocation } from "../runtime/invocation.ts";
import { Lookup } from "../runtime/lookup.ts";
import {
  type AnyVector,
  type Argument,
  allocate,
  box,
  type CharacterVector,
  type Dots,
  type Environment,
  isAtomic,
  isFunction,
  isList,
  isNumeric,
  isObject,
  isVector,
  type ListVector,
  MISSING,
  type Names,
  NULL,
  type NumericVector,
  type Result,
  type RFunction,
  RPromise,
  ScalarInteger,
  symbol,
  unbox,
  type Value,
  type VectorOf,
} from "../values/index.ts";
import { invalidArgument, unsupportedArgument } from "./messages.ts";

export type Reader<Read> =
  /** Gets the argument's value, or the default's. If `optional`, an absent argument is undefined instead. */
  | { readonly kind: "value" | "optional"; read(value: Result, name: string, call: Invocation): Read }
  /** Gets the argument unevaluated, with MISSING if it is absent. */
  | { readonly kind: "lazy"; read(argument: Argument, name: string, call: Invocation): Read }
  | { readonly kind: "dots" | "lazy dots"; read(dots: Dots, name: string, call: Invocation): Read };

type Convert<Read> = (value: Result, name: string, call: Invocation) => Read;
export type ValueReader<Read> = Reader<Read> & { read: Convert<Read> };

/** Makes a reader of your own. */
export function reader<Read>(read: Convert<Read>): ValueReader<Read> {
  return { kind: "value", read };
}

/** The evaluated arguments of `...`. */
export interface DotValues {
  readonly values: Value[];
  readonly names: Names;
}

/** An argument that has not been evaluated. */
export class Thunk {
  constructor(
    readonly argument: Argument,
    private readonly call: Invocation,
  ) {}

  get isAbsent(): boolean {
    return this.argument === MISSING;
  }

  /** What `substitute` gives. */
  get expression(): Value {
    return expressionOf(this.argument);
  }

  get environment(): Environment {
    if (!(this.argument instanceof RPromise)) return this.call.environment;
    this.argument.environment.captured = true;
    return this.argument.environment;
  }

  force(): Value {
    this.call.interpreter.visible = true;
    return box(forceArgument(this.argument));
  }
}

function firstOf<Type extends "logical" | "double" | "character">(type: Type) {
  return (result: Result, name: string, call: Invocation) => {
    const value = box(result);
    const element = isAtomic(value) && value.length > 0 ? coerce(value, type, call).at(0) : null;
    return element ?? call.fail(invalidArgument(name));
  };
}

const firstLogical = firstOf("logical");
const firstDouble = firstOf("double");

const number: Convert<number> = (value, name, call) => {
  if (typeof value === "number") return value;
  return value instanceof ScalarInteger ? value.value : firstDouble(value, name, call);
};

const wholeNumber: Convert<number> = (value, name, call) => {
  const read = number(value, name, call);
  return Number.isFinite(read) ? Math.trunc(read) + 0 : call.fail(invalidArgument(name));
};

const string: Convert<string> = (result, name, call) => {
  if (typeof result === "string") return result;
  const value = box(result);
  return (
    (value.type === "character" && value.length > 0 ? value.data[0] : null) ??
    call.fail(invalidArgument(name))
  );
};

/** `as.character(value)`, with dispatch, but keeping names and shape. */
export function characterOf(value: Value, call: Invocation): CharacterVector {
  if (value.type === "character") return value;
  return asCharacter((isObject(value) && call.dispatch("as.character", [value])) || value, call);
}

/** `match.fun`. */
export function functionOf(result: Result, name: string, call: Invocation): RFunction {
  const value = box(result);
  if (isFunction(value)) return value;
  const wanted = value.type === "symbol" ? value.name : unbox(value);
  if (typeof wanted !== "string") return call.fail(`'${name}' is not a function, character or symbol`);
  return (
    new Lookup(symbol(wanted)).function(call.caller) ??
    call.fail(`object '${wanted}' of mode 'function' was not found`)
  );
}

function coerced<Type extends "logical" | "integer" | "double">(type: Type): ValueReader<VectorOf<Type>> {
  return reader((value, _name, call) => coerce(box(value), type, call));
}

/** A value that passes `test`, with NULL standing for what `empty` makes. */
function checked<Read extends Value>(test: (value: Value) => value is Read, empty: () => Read, what: string) {
  return reader((result, name, call): Read => {
    const value = box(result);
    if (test(value)) return value;
    return value === NULL ? empty() : call.fail(`'${name}' must be ${what}`);
  });
}

/** The choice that `given` is, or is the start of. Undefined if there is none, or no way to tell. */
export function completeChoice<Choice extends string>(
  given: string,
  choices: readonly Choice[],
): Choice | undefined {
  const partial = choices.filter((choice) => choice.startsWith(given));
  if (given === "") return undefined;
  return partial.length === 1 ? partial[0] : partial.find((choice) => choice === given);
}

/** `match.arg`. */
export function matchChoice<Choice extends string>(
  value: Value,
  choices: readonly Choice[],
  call: Invocation,
): Choice {
  if (value === NULL) return choices[0];
  if (value.type !== "character") return call.fail("'arg' must be NULL or a character vector");
  if (value.length === choices.length && choices.every((choice, index) => choice === value.data[index]))
    return choices[0];
  if (value.length !== 1) return call.fail("'arg' must be of length 1");
  const found = completeChoice(value.data[0] ?? "NA", choices);
  const listed = choices.map((choice) => `“${choice}”`).join(", ");
  return found ?? call.fail(`'arg' should be ${choices.length > 1 ? "one of " : ""}${listed}`);
}

export const arg = {
  any: reader((value) => box(value)),
  /** Any value, with scalars left unboxed: for the few builtins that scalar loops live on. */
  unboxed: reader((value) => value),

  /** Any vector or list. For these three, NULL is an empty one. */
  vector: checked<AnyVector>(isVector, () => allocate("logical", 0), "a vector"),
  list: checked<ListVector>(isList, () => allocate("list", 0), "a list"),
  /** A logical, integer or double vector, as it is. */
  numeric: checked<NumericVector>(isNumeric, () => allocate("integer", 0), "numeric"),

  /** Coerced vectors, which keep their attributes. */
  logical: coerced("logical"),
  integer: coerced("integer"),
  double: coerced("double"),
  character: reader((value, _name, call) => characterOf(box(value), call)),

  /** The first element, which must not be NA. */
  flag: reader((value, name, call) => (typeof value === "boolean" ? value : firstLogical(value, name, call))),
  number: reader(number),
  wholeNumber: reader(wholeNumber),
  /** A whole number that is not negative. */
  count: reader((value, name, call) => {
    const count = wholeNumber(value, name, call);
    return count >= 0 ? count : call.fail(invalidArgument(name));
  }),
  string: reader(string),
  choice: <const Choice extends string>(...choices: Choice[]) =>
    reader((value, _name, call) => matchChoice(box(value), choices, call)),

  /** A function or its name. */
  function: reader(functionOf),
  environment: reader((result, name, call) => {
    const value = box(result);
    return value.type === "environment" ? value : call.fail(invalidArgument(name));
  }),

  /** Undefined when absent; the default is then only documentation, so it may mention other arguments. */
  optional: <Read>({ read }: ValueReader<Read>): Reader<Read | undefined> => ({ kind: "optional", read }),
  /** Undefined when absent or NULL. */
  nullable: <Read>({ read }: ValueReader<Read>): Reader<Read | undefined> => ({
    kind: "optional",
    read: (value: Result, name: string, call: Invocation) =>
      value === NULL ? undefined : read(value, name, call),
  }),

  lazy: { kind: "lazy", read: (argument, _name, call) => new Thunk(argument, call) } as Reader<Thunk>,
  dots: {
    kind: "dots",
    read({ args, names }) {
      const values = new Array<Value>(args.length);
      for (let index = 0; index < args.length; index++) values[index] = box(forceArgument(args[index]));
      return { values, names };
    },
  } as Reader<DotValues> & { kind: "dots" },
  /** The arguments of `...` unevaluated, to pass on or to deparse: see `forceArgument` and `expressionOf`. */
  lazyDots: { kind: "lazy dots", read: (dots) => dots } as Reader<Dots> & { kind: "lazy dots" },

  /** For an argument, or `...`, that cannot change the result here, such as a method's unused dots. */
  ignored: { kind: "optional", read: () => undefined } as Reader<undefined>,
  /** For an argument that GNU R has and Rivet lacks: giving it is an error. */
  unsupported: {
    kind: "optional",
    read: (_value: Result, name: string, call: Invocation) => call.fail(unsupportedArgument(name)),
  } as Reader<undefined>,
};
