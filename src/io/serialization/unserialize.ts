/** Reads values from R's serialisation format. Reading runs none of the code that they hold. */
import { coerce } from "../../ops/coerce.ts";
import type { Invocation } from "../../runtime/invocation.ts";
import {
  ActiveBinding,
  type Argument,
  type Attributes,
  allocateArray,
  type Binding,
  box,
  Closure,
  characterVector,
  complexVector,
  Definition,
  Dots,
  doubleVector,
  Environment,
  ExternalPointer,
  Formals,
  integerVector,
  isFunction,
  isList,
  keptPromise,
  listOfType,
  logicalVector,
  MISSING,
  NULL,
  RError,
  type RFunction,
  RPromise,
  rangeVector,
  rawVector,
  S4Object,
  share,
  symbol,
  type Value,
  valueOfBinding,
  withAttributes,
} from "../../values/index.ts";
import { startsWithBytes } from "../byte-buffer.ts";
import { decodeText, decodeUndeclared } from "../encodings.ts";
import { type ItemSource, readBytecode } from "./bytecode.ts";
import { attributesOfCells, type Cell, namesOfCells, valueOfCells } from "./cells.ts";
import { Code, Flag } from "./format.ts";
import { AsciiInput, BinaryInput, cutOff, type Input } from "./input.ts";
import { resolveStandIn } from "./stand-ins.ts";

/** Stands for the value of a promise that has not been forced. */
const UNBOUND = new ExternalPointer("unbound");
const SHORT_STRING = 32;

class Reader implements ItemSource {
  private readonly references: Value[] = [];

  constructor(
    readonly input: Input,
    private readonly call: Invocation,
    private readonly referenceHook: RFunction | undefined,
  ) {}

  value(flags = this.input.integer()): Value {
    const { interpreter } = this.call;
    switch (flags & 255) {
      case Code.null:
        return NULL;
      case Code.missing:
        return MISSING;
      case Code.unbound:
        return UNBOUND;
      case Code.globalEnvironment:
        return interpreter.global;
      case Code.emptyEnvironment:
        return interpreter.empty;
      case Code.baseEnvironment:
        return interpreter.base;
      case Code.baseNamespace:
        return interpreter.baseNamespace;
      case Code.reference:
        return this.references[(flags >>> 8 || this.input.integer()) - 1] ?? this.damaged();
      case Code.symbol:
        return this.remember(symbol(this.string() ?? "NA"));
      case Code.package:
      case Code.namespace:
      case Code.persistent:
        return this.remember(this.named(flags & 255));
      case Code.environment:
        return this.environment();
      case Code.pairlist:
      case Code.language:
        return valueOfCells(...this.cells(flags, () => this.value()));
      case Code.closure:
        return this.closure(flags);
      case Code.promise:
        return this.promise(flags).expression;
      case Code.alternative:
        return this.alternative(flags);
      default:
        return this.withTrailingAttributes(this.bare(flags), flags);
    }
  }

  private damaged(): never {
    throw cutOff();
  }

  private remember<Kept extends Value>(value: Kept): Kept {
    this.references.push(value);
    return value;
  }

  private withTrailingAttributes(value: Value, flags: number): Value {
    const attributes = this.attributes(flags);
    return attributes === null ? value : withAttributes(value, attributes);
  }

  private bare(flags: number): Value {
    const { input } = this;
    switch (flags & 255) {
      case Code.logical:
        return logicalVector(input.integers(input.integer()));
      case Code.integer:
        return integerVector(input.integers(input.integer()));
      case Code.double:
        return doubleVector(input.doubles(input.integer()));
      case Code.complex:
        return complexVector(input.doubles(2 * input.integer()));
      case Code.raw:
        return rawVector(input.rawBytes(input.integer()));
      case Code.character:
        return characterVector(this.strings());
      case Code.list:
      case Code.expression: {
        const items = Array.from({ length: input.expect(input.integer()) }, () => this.value());
        return listOfType((flags & 255) === Code.list ? "list" : "expression", items);
      }
      case Code.builtin:
      case Code.special:
        return this.call.interpreter.packages.functionNamed(
          decodeUndeclared(input.stringBytes(input.integer())),
        );
      case Code.bytecode:
        return readBytecode(this);
      case Code.S4:
        return new S4Object(null);
      case Code.externalptr:
      case Code.weakReference:
        return this.pointer(flags);
      default:
        throw new RError(`ReadItem: unknown type ${flags & 255}, perhaps written by later version of R`);
    }
  }

  private pointer(flags: number): Value {
    const pointer = this.remember(new ExternalPointer(null));
    // The object that it protects, and its tag.
    if ((flags & 255) === Code.externalptr) for (let skipped = 0; skipped < 2; skipped++) this.value();
    return pointer;
  }

  private string(): string | null {
    const flags = this.input.integer();
    const length = this.input.integer();
    if (length === -1) return null;
    const bytes = this.input.stringBytes(length);
    if (flags & Flag.ascii && length <= SHORT_STRING) return Reflect.apply(String.fromCharCode, null, bytes);
    return flags & Flag.latin1 ? decodeText(bytes, "latin1", "a string") : decodeUndeclared(bytes);
  }

  private strings(): (string | null)[] {
    const strings = allocateArray<string | null>(this.input.expect(this.input.integer()), null);
    for (let index = 0; index < strings.length; index++) strings[index] = this.string();
    return strings;
  }

  /** An environment that is stored by name only. */
  private named(code: number): Value {
    const { call, referenceHook } = this;
    const { packages, global } = call.interpreter;
    this.input.integer();
    const names = this.strings();
    if (code === Code.persistent) {
      return call.invoke(referenceHook ?? call.fail("no restore method available"), [characterVector(names)]);
    }
    const found =
      code === Code.namespace
        ? packages.find(names[0] ?? "")?.environment
        : packages.searchPath().find(({ label }) => label === names[0]);
    if (found === undefined) call.warn(`‘${names[0]}’ is not available and has been replaced by .GlobalEnv`);
    return found ?? global;
  }

  /** A linked list and its attributes. A last item that is not NULL becomes one more cell. */
  private cells<Content>(
    first: number,
    content: () => Content,
  ): [Cell<Content | Value>[], Attributes | null] {
    const cells: Cell<Content | Value>[] = [];
    let own: Attributes | null = null;
    let flags = first;
    for (
      ;
      [Code.pairlist, Code.language, Code.dots].some((code) => code === (flags & 255));
      flags = this.input.integer()
    ) {
      const attributes = this.attributes(flags);
      if (cells.length === 0) own = attributes;
      const tag = flags & Flag.tag ? this.value() : NULL;
      cells.push({ flags, name: tag.type === "symbol" ? tag.name : "", content: content() });
    }
    const last = this.value(flags);
    if (last !== NULL) cells.push({ flags, name: "", content: last });
    return [cells, own];
  }

  attributeList(ownerFlags: number): Attributes | null {
    return attributesOfCells(this.cells(this.input.integer(), () => this.value())[0], ownerFlags);
  }

  private attributes(flags: number): Attributes | null {
    return flags & Flag.attributes ? this.attributeList(flags) : attributesOfCells([], flags);
  }

  private enclosure(isPresent = true): Environment {
    const environment = isPresent ? this.value() : NULL;
    return environment.type === "environment" ? environment : this.call.interpreter.base;
  }

  private closure(flags: number): Value {
    const attributes = this.attributes(flags);
    const environment = this.enclosure((flags & Flag.tag) !== 0);
    const formals = Formals.fromList(this.value());
    return resolveStandIn(new Closure(new Definition(formals, this.value()), environment, attributes));
  }

  private promise(flags: number): RPromise {
    this.attributes(flags);
    const environment = this.enclosure((flags & Flag.tag) !== 0);
    const value = this.value();
    const expression = this.value();
    if (value !== UNBOUND) return keptPromise(expression, environment, share(value));
    return new RPromise(
      expression,
      environment,
      (frame) => this.call.interpreter.evaluate(expression, frame),
      undefined,
      false,
    );
  }

  private argument(flags = this.input.integer()): Argument {
    return (flags & 255) === Code.promise ? this.promise(flags) : this.value(flags);
  }

  private binding(): Binding {
    const flags = this.input.integer();
    if ((flags & 255) !== Code.dots) return this.argument(flags);
    const [cells] = this.cells(flags, () => this.argument());
    return new Dots(
      cells.map(({ content }) => content),
      namesOfCells(cells),
    );
  }

  /** A list of variables, as environments and `.RData` files have. */
  variables(): Cell<Binding>[] {
    return this.cells(this.input.integer(), () => this.binding())[0];
  }

  private bindAll(environment: Environment): void {
    const { topLevel } = this.call.interpreter;
    for (const { flags, name, content } of this.variables()) {
      const handler = flags & Flag.activeBinding ? box(valueOfBinding(content)) : NULL;
      if (flags & (Flag.activeBinding | Flag.lockedBinding)) environment.ensureTraits();
      if (flags & Flag.lockedBinding) environment.traits?.lockedNames.add(name);
      if (isFunction(handler)) {
        environment.bind(
          name,
          new ActiveBinding(
            handler,
            () => topLevel.invoke(handler, []),
            (value) => void topLevel.invoke(handler, [value]),
          ),
        );
      } else if (content !== UNBOUND)
        environment.bind(name, name === "..." && content === MISSING ? new Dots([], null) : content);
    }
  }

  private environment(): Environment {
    const isLocked = this.input.integer() !== 0;
    const environment = this.remember(Environment.create(null));
    environment.parent = this.enclosure();
    this.bindAll(environment);
    const hasHashTable = (this.input.integer() & 255) === Code.list;
    for (let chains = hasHashTable ? this.input.integer() : 0; chains > 0; chains--)
      this.bindAll(environment);
    environment.attributes = this.attributeList(0);
    if (isLocked) environment.ensureTraits().locked = true;
    return environment;
  }

  /** ALTREP: a class, and the state from which that class makes the elements. */
  private alternative(flags: number): Value {
    const [identity, state] = [this.value(), this.value()];
    const kind =
      isList(identity) && identity.data[0].type === "symbol" ? identity.data[0].name : this.damaged();
    let vector: Value;
    if (/^compact_(int|real)seq$/.test(kind) && state.type === "double") {
      const [length, first, step] = state.data;
      const range = rangeVector(first, length, step < 0 ? -1 : 1);
      vector = kind === "compact_realseq" ? coerce(range, "double", this.call) : range;
    } else if (kind === "deferred_string" && isList(state)) {
      vector = coerce(withAttributes(state.data[0], null), "character", this.call);
    } else if (kind.startsWith("wrap_") && isList(state)) vector = state.data[0];
    else throw new RError(`cannot read a vector of ALTREP class '${kind}'`);
    return withAttributes(vector, this.attributeList(flags));
  }
}

function openStream(bytes: Uint8Array, start: number, call: Invocation, referenceHook?: RFunction): Reader {
  const letter = bytes[start + 1] <= 13 ? String.fromCharCode(bytes[start]) : "";
  if (letter !== "X" && letter !== "B" && letter !== "A") throw new RError("unknown input format");
  const input =
    letter === "A" ? new AsciiInput(bytes, start + 2) : new BinaryInput(bytes, start + 2, letter === "B");
  const [version] = input.integers(3);
  if (version !== 2 && version !== 3) throw new RError(`cannot read workspace version ${version}`);
  // The encoding of the session that wrote it.
  if (version === 3) input.stringBytes(input.integer());
  return new Reader(input, call, referenceHook);
}

/** The value, and how many bytes it took. */
export function unserialize(bytes: Uint8Array, call: Invocation, referenceHook?: RFunction): [Value, number] {
  if (isWorkspace(bytes))
    throw new RError("unknown input format: this file was written by save(), so read it with load()");
  const reader = openStream(bytes, 0, call, referenceHook);
  return [reader.value(), reader.input.offset];
}

export function isWorkspace(bytes: Uint8Array): boolean {
  return ["RDX", "RDA", "RDB"].some((magic) => startsWithBytes(bytes, magic));
}

/** The variables of an `.RData` file, and how many bytes they took. */
export function unserializeWorkspace(
  bytes: Uint8Array,
  call: Invocation,
): [Map<string, Value | RPromise>, number] {
  const reader = openStream(bytes, bytes.indexOf(10) + 1, call);
  const variables = reader
    .variables()
    .map(
      ({ name, content }) =>
        [name, content instanceof RPromise ? content : box(valueOfBinding(content))] as const,
    );
  return [new Map(variables), reader.input.offset];
}
