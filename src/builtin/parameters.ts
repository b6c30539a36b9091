/** From a call's arguments to the record that a builtin's `run` takes. */

import { generateFunction } from "../numeric/kernel.ts";
import { asJump } from "../runtime/conditions.ts";
import { forceArgument, type Invocation } from "../runtime/invocation.ts";
import { isAbsent, missingArgument } from "../runtime/lookup.ts";
import type { Plan } from "../runtime/matching.ts";
import {
  type Argument,
  Dots,
  isCallTo,
  MISSING,
  NO_DOTS,
  type Result,
  RPromise,
  share,
  unbox,
  type Value,
} from "../values/index.ts";
import { arg, type Reader } from "./readers.ts";

const CALLS_BEFORE_COMPILING = 500;

// biome-ignore lint/suspicious/noConfusingVoidType: a builtin's body need not return anything
type Outcome = Result | void;
type Run = (call: Invocation) => Outcome;

/** Reads the arguments of calls that match by one plan, and runs the builtin's body on them. */
export class Binder {
  private calls = 0;

  constructor(
    private readonly parameters: readonly Parameter[],
    private readonly plan: Plan,
    private readonly body: (args: Record<string, unknown>, call: Invocation) => Outcome,
  ) {}

  run: Run = (call) => {
    if (this.calls++ === CALLS_BEFORE_COMPILING) this.run = this.compile() ?? this.run;
    const { parameters, plan } = this;
    const args: Record<string, unknown> = {};
    for (let formal = 0; formal < parameters.length; formal++) {
      const parameter = parameters[formal];
      args[parameter.key] =
        parameter.name === "..."
          ? parameter.readDots(plan, call)
          : parameter.read(plan.sources[formal], call);
    }
    try {
      return this.body(args, call);
    } catch (thrown) {
      throw asJump(thrown, call.interpreter, call);
    }
  };

  /** The same loop unrolled into an object literal, in which the engine can inline each reader and the body. */
  private compile(): Run | undefined {
    const { parameters, plan } = this;
    const fields = parameters.map(
      (parameter, formal) => `${JSON.stringify(parameter.key)}: ${this.sourceFor(parameter, formal)}`,
    );
    const constants = parameters.map(
      (_, formal) => `const p${formal} = parameters[${formal}], read${formal} = p${formal}.reader.read;`,
    );
    const factory = generateFunction<(...values: unknown[]) => Run>(
      ["parameters", "plan", "body", "asJump", "RPromise", "MISSING"],
      `${constants.join("")} return (call) => {
        let given;
        const args = { ${fields} };
        try { return body(args, call); } catch (thrown) { throw asJump(thrown, call.interpreter, call); }
      };`,
    );
    return factory?.(parameters, plan, this.body, asJump, RPromise, MISSING);
  }

  private sourceFor({ name, reader, constantDefault }: Parameter, formal: number): string {
    const source = this.plan.sources[formal];
    const general = `p${formal}.read(${source}, call)`;
    const reading = (value: string) => `read${formal}(${value}, p${formal}.name, call)`;
    if (name === "...") return `p${formal}.readDots(plan, call)`;
    if (reader.kind === "lazy") return general;
    if (source >= 0) {
      const value = `(given = call.args[${source}]).constructor === RPromise ? (given = given.value) : given`;
      return `(${value}) === undefined || given === MISSING ? ${general} : ${reading("given")}`;
    }
    if (reader.kind === "optional") return "undefined";
    return constantDefault === undefined ? general : reading(`p${formal}.constantDefault`);
  }
}

/** One formal of a builtin, with its reader. */
export class Parameter {
  readonly key: string;
  readonly reader: Reader<unknown>;
  readonly constantDefault: Result | undefined;

  constructor(
    readonly name: string,
    private readonly fallback: Value,
    readers: Readonly<Record<string, Reader<unknown>>>,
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
