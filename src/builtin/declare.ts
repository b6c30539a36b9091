/** `builtin()`: one declaration gives a function its formals, argument checks, types and help line. */

import { type DispatchKind, dispatchBuiltin, useMethod } from "../runtime/dispatch.ts";
import { type Entry, Invocation, Native, takesValues } from "../runtime/invocation.ts";
import { matcherFor } from "../runtime/matching.ts";
import { parse } from "../syntax/parse.ts";
import { PRIMITIVE_NAMES } from "../syntax/primitives.ts";
import {
  type Attributes,
  box,
  type Call,
  Formals,
  isCode,
  MISSING,
  NULL,
  type Result,
  type RFunction,
  RPromise,
} from "../values/index.ts";
import { Binder, type Outcome } from "./binder.ts";
import { Parameter } from "./parameters.ts";
import type { Reader } from "./readers.ts";

type Readers = Record<string, Reader<unknown>>;
export type ReadBy<Declared extends Readers> = {
  [Name in keyof Declared]: ReturnType<Declared[Name]["read"]>;
};

export interface Declaration<Declared extends Readers> {
  /** One sentence, in our own words. */
  readonly help: string;
  /** A reader for every formal. The one for `...` is called `dots`. */
  readonly args: Declared;
  /** Look for a method first when an argument has a class, as `length`, `sum` and `+` do. */
  readonly dispatch?: DispatchKind;
  /** "invisible" hides the result; "as evaluated" leaves that to the R code that the builtin ran. */
  readonly visibility?: "invisible" | "as evaluated";
  /** Returning nothing gives an invisible NULL. */
  run(args: ReadBy<Declared>, call: Invocation): Outcome;
}

/** Declares a builtin. Exporting it, alone or in an array, from a file under `packages/` installs it. */
export function builtin<Declared extends Readers>(
  signature: string,
  declaration: Declaration<Declared>,
): DeclaredBuiltin {
  return new DeclaredBuiltin(signature, declaration as Declaration<Readers>);
}

/** Declares an S3 generic, like `function(x, ...) UseMethod("name")` but with no frame to pay for. */
export function generic(signature: string, help: string): DeclaredBuiltin {
  return new Generic(signature, { help, args: {}, run: () => NULL });
}

/** The name ends at the parenthesis that opens the formals, which for `(` is the second. */
function nameIn(signature: string): string {
  return signature.slice(0, signature.indexOf("(", 1));
}

export class DeclaredBuiltin extends Native {
  override readonly attributes: Attributes | null;
  readonly isLazy: boolean;
  /** Copied from the declaration, since those come in too many shapes for the engine to read quickly. */
  private readonly dispatch: DispatchKind | undefined;
  private readonly visibility: Declaration<Readers>["visibility"];

  constructor(
    readonly signature: string,
    readonly declaration: Declaration<Readers>,
    attributes: Attributes | null = null,
  ) {
    super(nameIn(signature));
    this.attributes = attributes;
    this.dispatch = declaration.dispatch;
    this.visibility = declaration.visibility;
    this.isLazy =
      this instanceof Generic || Object.values(declaration.args).some(({ kind }) => kind.startsWith("lazy"));
  }

  get kind() {
    const isPrimitive =
      PRIMITIVE_NAMES.has(this.name) || /^([^\w.]+|%[*/]%|if|for|while|repeat|function)$/.test(this.name);
    return isPrimitive ? (this.isLazy ? "special" : "builtin") : "closure";
  }

  get formals(): Formals {
    if (this.knownFormals === undefined) {
      const [code] = parse({
        name: this.name,
        text: `function${this.signature.slice(this.name.length)} NULL`,
      });
      this.knownFormals = Formals.fromList((code as Call).args[0]);
    }
    return this.knownFormals;
  }

  withAttributes(attributes: Attributes | null): DeclaredBuiltin {
    return new (this.constructor as typeof DeclaredBuiltin)(this.signature, this.declaration, attributes);
  }

  /** Throws if the readers and the signature disagree. The build checks every builtin. */
  checkedParameters(): Parameter[] {
    const { names, defaults } = this.formals;
    const { args } = this.declaration;
    const parameters = names.map((name, index) => new Parameter(name, defaults[index], args));
    if (
      parameters.length !== Object.keys(args).length ||
      parameters.some(({ reader }) => reader === undefined)
    ) {
      throw new TypeError(`${this.signature} needs one reader for each formal`);
    }
    return parameters;
  }

  apply(call: Invocation): Result {
    const { interpreter } = call;
    // The builtin may hand a promise to many calls, none of which must think that it is the last.
    if (this.isLazy) for (const argument of call.args) if (argument instanceof RPromise) argument.users++;
    if (this.dispatch !== undefined && call.method === null) {
      const dispatched = dispatchBuiltin(call, this.name, this.dispatch);
      if (dispatched !== undefined) return dispatched;
    }
    const { formals } = this;
    const plan = call.matchTo(matcherFor(formals), formals.dotsIndex >= 0);
    plan.prepared ??= new Binder(this, this.declaration, this.checkedParameters(), plan);
    const result = (plan.prepared as Binder).run(call);
    if (this.visibility !== "as evaluated")
      interpreter.visible = result !== undefined && this.visibility === undefined;
    return result ?? NULL;
  }

  entryFor({ args, names }: Call): Entry | undefined {
    if (this.isLazy) return undefined;
    // Only a plan that has matched without an error has a binder.
    return (matcherFor(this.formals).plan(names, args.length).prepared as Binder | null)?.entryFor(
      args.length,
    );
  }
}

export class Generic extends DeclaredBuiltin {
  override checkedParameters(): Parameter[] {
    return [];
  }

  override apply(call: Invocation): Result {
    for (const argument of call.args) if (argument instanceof RPromise) argument.users++;
    const result = useMethod(call, this.name);
    for (const argument of call.args) if (argument instanceof RPromise) argument.finish();
    return result;
  }

  /** Dispatch is sure to evaluate the first argument, so a call in which the others are constants needs no promises. */
  override entryFor(call: Call): Entry | undefined {
    if (call.args.length === 0 || call.args.slice(1).some(isCode) || call.args.includes(MISSING))
      return undefined;
    const { sources, conflict } = matcherFor(this.formals).plan(call.names, call.args.length);
    if (sources[0] !== 0 || conflict !== null || this.formals.dotsIndex < 0) return undefined;
    let target: RFunction | undefined;
    let entry: Entry | undefined;
    return (site, caller, _method, ...values) => {
      const { methods } = site.interpreter;
      const object = values[0];
      const method =
        object === MISSING
          ? undefined
          : methods.orDefault(this.name, null, methods.classesOf(box(object)), 0, caller);
      if (method === undefined) return site.applyTo(this, values, caller, null);
      if (method.function !== target || entry === undefined) {
        target = method.function;
        entry = takesValues(target) ? (target as Native).entryFor(call) : undefined;
      }
      if (entry !== undefined) return entry(site, caller, method, ...values);
      if (takesValues(target)) return site.applyTo(target as Native, values, caller, method);
      return new Invocation(site.interpreter, this, values, call.names, call, caller, null).redirect(method);
    };
  }
}
