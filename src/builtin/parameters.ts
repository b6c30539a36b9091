/** From one of a call's arguments to what a builtin's `run` takes for it. */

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
