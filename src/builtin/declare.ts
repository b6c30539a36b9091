/** `builtin()`: one declaration gives a function its formals, argument checks, types and help line. */
import { asJump } from "../runtime/conditions.ts";
import { type DispatchKind, dispatchBuiltin, useMethod } from "../runtime/dispatch.ts";
import { forceArgument, type Invocation, Native } from "../runtime/invocation.ts";
import { isAbsent, missingArgument } from "../runtime/lookup.ts";
import { matcherFor, type Plan } from "../runtime/matching.ts";
import { parse } from "../syntax/parse.ts";
import { PRIMITIVE_NAMES } from "../syntax/primitives.ts";
import {
  type Argument,
  type Attributes,
  type Call,
  Dots,
  Formals,
  isCallTo,
  MISSING,
  NULL,
  type Result,
  RPromise,
  share,
  unbox,
  type Value,
} from "../values/index.ts";
import { arg, type Reader } from "./readers.ts";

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
  // biome-ignore lint/suspicious/noConfusingVoidType: a body without `return` is the natural way to say that
  run(args: ReadBy<Declared>, call: Invocation): Result | void;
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

const NO_DOTS = new Dots([], null);

export class DeclaredBuiltin extends Native {
  override readonly attributes: Attributes | null;
  readonly isLazy: boolean;
  private parsedFormals: Formals | undefined;
  private parameters: Parameter[] | undefined;

  constructor(
    readonly signature: string,
    readonly declaration: Declaration<Readers>,
    attributes: Attributes | null = null,
  ) {
    super(nameIn(signature));
    this.attributes = attributes;
    this.isLazy =
      this instanceof Generic || Object.values(declaration.args).some(({ kind }) => kind.startsWith("lazy"));
  }

  get kind() {
    const isPrimitive =
      PRIMITIVE_NAMES.has(this.name) || /^([^\w.]+|%[*/]%|if|for|while|repeat|function)$/.test(this.name);
    return isPrimitive ? (this.isLazy ? "special" : "builtin") : "closure";
  }

  get formals(): Formals {
    if (this.parsedFormals === undefined) {
      const [code] = parse({
        name: this.name,
        text: `function${this.signature.slice(this.name.length)} NULL`,
      });
      this.parsedFormals = Formals.fromList((code as Call).args[0]);
    }
    return this.parsedFormals;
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
    const { declaration } = this;
    const { interpreter } = call;
    // The builtin may hand a promise to many calls, none of which must think that it is the last.
    if (this.isLazy) for (const argument of call.args) if (argument instanceof RPromise) argument.users++;
    if (declaration.dispatch !== undefined && call.method === null) {
      const dispatched = dispatchBuiltin(call, this.name, declaration.dispatch);
      if (dispatched !== undefined) return dispatched;
    }
    const args = this.read(call);
    try {
      const result = declaration.run(args, call);
      if (declaration.visibility !== "as evaluated") {
        interpreter.visible = result !== undefined && declaration.visibility === undefined;
      }
      return result ?? NULL;
    } catch (thrown) {
      throw asJump(thrown, interpreter, call);
    }
  }

  private read(call: Invocation): Record<string, unknown> {
    this.parameters ??= this.checkedParameters();
    const { formals, parameters } = this;
    const plan = call.matchTo(matcherFor(formals), formals.dotsIndex >= 0);
    const args: Record<string, unknown> = {};
    for (let formal = 0; formal < parameters.length; formal++) {
      const parameter = parameters[formal];
      args[parameter.key] =
        formal === formals.dotsIndex
          ? parameter.readDots(plan, call)
          : parameter.read(plan.sources[formal], call);
    }
    return args;
  }
}

class Generic extends DeclaredBuiltin {
  override checkedParameters(): Parameter[] {
    return [];
  }

  override apply(call: Invocation): Result {
    for (const argument of call.args) if (argument instanceof RPromise) argument.users++;
    const result = useMethod(call, this.name);
    for (const argument of call.args) if (argument instanceof RPromise) argument.finish();
    return result;
  }
}

/** One formal of a builtin, with its reader. */
class Parameter {
  readonly key: string;
  readonly reader: Reader<unknown>;
  private readonly constantDefault: Result | undefined;

  constructor(
    private readonly name: string,
    private readonly fallback: Value,
    readers: Readers,
  ) {
    this.key = name === "..." ? "dots" : name;
    this.reader = readers[this.key];
    const isCode = fallback.type === "symbol" || fallback.type === "language";
    this.constantDefault = isCode ? undefined : unbox(share(fallback));
  }

  read(source: number, call: Invocation): unknown {
    const { reader, name } = this;
    const argument = source < 0 ? MISSING : call.args[source];
    if (reader.kind === "lazy") return reader.read(argument, name, call);
    if (reader.kind !== "value" && reader.kind !== "optional") throw new TypeError(`'${name}' is not '...'`);
    if (argument instanceof RPromise ? !isAbsent(argument) : argument !== MISSING) {
      return reader.read(forceArgument(argument), name, call);
    }
    if (reader.kind === "optional") return undefined;
    return reader.read(this.constantDefault ?? this.computedDefault(source, call), name, call);
  }

  private computedDefault(source: number, call: Invocation): Result {
    if (this.fallback === MISSING) throw absence(source, this.name, call);
    if (isCallTo(this.fallback, "parent.frame")) return call.environment;
    return call.interpreter.evaluate(this.fallback, call.interpreter.baseNamespace);
  }

  readDots({ leftovers, leftoverNames }: Plan, call: Invocation): unknown {
    const { reader } = this;
    if (reader.kind !== "dots" && reader.kind !== "lazy dots") {
      if (reader === arg.unsupported && leftovers.length > 0) return this.read(leftovers[0], call);
      return undefined;
    }
    if (leftovers.length === 0) return reader.read(NO_DOTS, "...", call);
    const args: readonly Argument[] =
      leftovers.length === call.args.length ? call.args : leftovers.map((index) => call.args[index]);
    const empty = reader.kind === "dots" ? args.indexOf(MISSING) : -1;
    if (empty >= 0 && !this.allowsEmpty(call)) {
      if (call.expression?.args[leftovers[empty]] !== MISSING) throw absence(leftovers[empty], "...", call);
      call.fail(`argument ${leftovers[empty] + 1} is empty`);
    }
    return reader.read(new Dots(args, leftoverNames), "...", call);
  }

  /** Only subscripts may be left empty. */
  private allowsEmpty({ callee }: Invocation): boolean {
    return callee?.type === "builtin" && /^\[|^\.subset/.test(callee.name);
  }
}

/** Blames the caller's own formal when that is what was passed. */
function absence(source: number, name: string, call: Invocation): unknown {
  const argument = call.args[source];
  const written = argument instanceof RPromise ? argument.expression : call.expression?.args[source];
  if (written?.type === "symbol" && written !== MISSING) return missingArgument(written.name);
  return asJump(missingArgument(name), call.interpreter, call);
}
