/** Writes values in R's serialisation format. */

import { R_VERSION } from "../../host/version.ts";
import type { Invocation } from "../../runtime/invocation.ts";
import { isAscii } from "../../text/characters.ts";
import { bytesAsCharacters } from "../../text/utf8.ts";
import {
  ActiveBinding,
  type AnyVector,
  type Attributes,
  type Binding,
  type Builtin,
  box,
  type Closure,
  Dots,
  doubleVector,
  type Environment,
  integer,
  isVector,
  MISSING,
  NULL,
  namesOf,
  type RFunction,
  RPromise,
  symbol,
  type Value,
} from "../../values/index.ts";
import { encodeText } from "../encodings.ts";
import { Code, ENCODING_LETTERS, type Encoding, Flag } from "./format.ts";
import { AsciiOutput, BinaryOutput, type Output } from "./output.ts";
import { standInFor } from "./stand-ins.ts";

export interface Format {
  readonly encoding: Encoding;
  readonly version: 2 | 3;
  /** Whether ASCII doubles are written in hexadecimal. */
  readonly isHexadecimal?: boolean;
  readonly referenceHook?: RFunction;
}

const OLDEST_READER = { 2: 0x020300, 3: 0x030500 };
const LARGEST_PACKED_REFERENCE = 2 ** 23 - 1;

type Entry = readonly [name: string | null | undefined, content: Binding, flags?: number];

function flagsFor(code: number, attributes: Attributes | null): number {
  if (attributes === null) return code;
  return (
    code |
    (attributes.names.length > 0 ? Flag.attributes : 0) |
    (attributes.classes ? Flag.object : 0) |
    (attributes.isS4 ? Flag.S4 : 0)
  );
}

class Writer {
  readonly output: Output;
  private readonly references = new Map<Value, number>();
  private readonly fixedCodes: Map<Value, number>;

  constructor(
    private readonly format: Format,
    private readonly call: Invocation,
  ) {
    const { encoding, isHexadecimal = false } = format;
    const { global, empty, base, baseNamespace } = call.interpreter;
    this.output =
      encoding === "ascii" ? new AsciiOutput(isHexadecimal) : new BinaryOutput(encoding === "binary");
    this.fixedCodes = new Map<Value, number>([
      [NULL, Code.null],
      [MISSING, Code.missing],
      [global, Code.globalEnvironment],
      [empty, Code.emptyEnvironment],
      [base, Code.baseEnvironment],
      [baseNamespace, Code.baseNamespace],
    ]);
  }

  header(): void {
    const { encoding, version } = this.format;
    this.output.verbatim(`${ENCODING_LETTERS[encoding]}\n`);
    this.output.integers(
      Int32Array.of(
        version,
        R_VERSION.split(".").reduce((packed, part) => 256 * packed + Number(part), 0),
        OLDEST_READER[version],
      ),
    );
    if (version === 3) this.counted("UTF-8");
  }

  private counted(bytes: string): void {
    this.output.integer(bytes.length);
    this.output.string(bytes);
  }

  private string(text: string | null): void {
    const { output } = this;
    if (text === null) output.integers(Int32Array.of(Code.string, -1));
    else if (isAscii(text)) {
      output.integer(Code.string | Flag.ascii);
      this.counted(text);
    } else {
      output.integer(Code.string | Flag.utf8);
      this.counted(bytesAsCharacters(encodeText(text)));
    }
  }

  private strings(texts: readonly (string | null)[]): void {
    this.output.integer(texts.length);
    for (const text of texts) this.string(text);
  }

  value(value: Value): void {
    const fixed = this.fixedCodes.get(value);
    if (fixed !== undefined) this.output.integer(fixed);
    else if (isVector(value)) this.vector(value);
    else if (value.type === "closure") this.closure(value);
    else if (value.type === "builtin") this.builtin(value);
    else if (value.type === "language") {
      const args = value.args.map((argument, index): Entry => [value.names?.[index], argument]);
      this.list([["", value.callee], ...args], Code.language, value.attributes);
    } else if (value.type === "S4") {
      this.output.integer(flagsFor(Code.S4, value.attributes));
      this.attributes(value.attributes);
    } else this.shared(value);
  }

  private builtin(builtin: Builtin): void {
    if (builtin.kind === "closure") this.closure(standInFor(builtin, this.call.interpreter));
    else {
      this.output.integer(flagsFor(Code[builtin.kind], builtin.attributes));
      this.counted(builtin.name);
      this.attributes(builtin.attributes);
    }
  }

  /** Symbols, environments and pointers are written once, and then by number. */
  private shared(value: Value): void {
    const { output, references } = this;
    const known = references.get(value);
    if (known === undefined) {
      references.set(value, references.size + 1);
      this.firstAppearance(value);
    } else if (known > LARGEST_PACKED_REFERENCE) output.integers(Int32Array.of(Code.reference, known));
    else output.integer(Code.reference | (known << 8));
  }

  private firstAppearance(value: Value): void {
    const { output } = this;
    const name = value.type === "symbol" ? null : this.storedName(value);
    if (name !== null) {
      output.integers(Int32Array.of(name.code, 0));
      this.strings(name.parts);
    } else if (value.type === "symbol") {
      output.integer(Code.symbol);
      this.string(value.name);
    } else if (value.type === "environment") this.environment(value);
    else {
      output.integers(Int32Array.of(flagsFor(Code.externalptr, value.attributes), Code.null, Code.null));
      this.attributes(value.attributes);
    }
  }

  private storedName(value: Value): { code: number; parts: readonly (string | null)[] } | null {
    const { call, format } = this;
    const label = value.type === "environment" ? (value.label ?? "") : "";
    if (label.startsWith("package:")) return { code: Code.package, parts: [label] };
    const namespace = label.startsWith("namespace:")
      ? call.interpreter.packages.loaded.get(label.split(":")[1])
      : undefined;
    if (namespace)
      return { code: Code.namespace, parts: [namespace.name, namespace.source.manifest.description.Version] };
    const name = format.referenceHook ? call.invoke(format.referenceHook, [value]) : NULL;
    return name.type === "character" ? { code: Code.persistent, parts: name.data } : null;
  }

  private environment(environment: Environment): void {
    const { traits, parent, attributes } = environment;
    this.output.integers(Int32Array.of(Code.environment, traits?.locked ? 1 : 0));
    this.value(parent ?? NULL);
    const variables = environment.names().map((name): Entry => {
      const binding = environment.binding(name) ?? NULL;
      const flags =
        (traits?.lockedNames.has(name) ? Flag.lockedBinding : 0) |
        (binding instanceof ActiveBinding ? Flag.activeBinding : 0);
      return [name, binding, flags];
    });
    this.list(variables);
    // No hash table.
    this.value(NULL);
    this.list(attributes?.entries() ?? []);
  }

  private attributes(attributes: Attributes | null): void {
    if (attributes?.names.length) this.list(attributes.entries());
  }

  /** A linked list. The first cell has the code and attributes of the whole. */
  list(entries: readonly Entry[], code: number = Code.pairlist, attributes: Attributes | null = null): void {
    for (const [index, [name, content, flags = 0]] of entries.entries()) {
      this.output.integer(
        (index === 0 ? flagsFor(code, attributes) : Code.pairlist) | (name ? Flag.tag : 0) | flags,
      );
      if (index === 0) this.attributes(attributes);
      if (name) this.value(symbol(name));
      this.binding(content);
    }
    this.output.integer(Code.null);
  }

  private binding(binding: Binding): void {
    if (binding instanceof RPromise) this.promise(binding);
    else if (binding instanceof ActiveBinding) this.value(binding.handler);
    else if (!(binding instanceof Dots)) this.value(box(binding));
    else if (binding.args.length === 0) this.value(MISSING);
    else
      this.list(
        binding.args.map((argument, index) => [binding.names?.[index], argument]),
        Code.dots,
      );
  }

  private promise({ value, environment, expression }: RPromise): void {
    this.output.integer(Code.promise | (value === undefined ? Flag.tag : 0));
    this.value(value === undefined ? environment : box(value));
    if (value === undefined) this.output.integer(Code.unbound);
    this.value(expression);
  }

  private closure({ attributes, environment, formals, body }: Closure): void {
    this.output.integer(flagsFor(Code.closure, attributes) | Flag.tag);
    this.attributes(attributes);
    for (const part of [environment, formals.toPairlist(), body]) this.value(part);
  }

  private range({ length, first, step }: AnyVector): void {
    this.output.integer(Code.alternative);
    this.list([symbol("compact_intseq"), symbol("base"), integer(Code.integer)].map((part) => ["", part]));
    this.value(doubleVector([length, first, step]));
    this.value(NULL);
  }

  private vector(vector: AnyVector): void {
    const { type, attributes, storage, length, step } = vector;
    const isRange = type === "integer" && storage === null && length > 1 && Math.abs(step) === 1;
    if (isRange && attributes === null && this.format.version === 3) this.range(vector);
    else if (vector.type === "pairlist") {
      const names = namesOf(vector);
      this.list(
        vector.data.map((item, index) => [names?.[index], item]),
        Code.pairlist,
        attributes?.without("names"),
      );
    } else {
      this.output.integer(flagsFor(Code[type], attributes));
      this.output.integer(length);
      this.elements(vector);
      this.attributes(attributes);
    }
  }

  private elements(vector: AnyVector): void {
    const { output } = this;
    if (vector.type === "character") for (const text of vector.data) this.string(text);
    else if (vector.type === "raw") output.rawBytes(vector.data);
    else if (vector.type === "logical" || vector.type === "integer") output.integers(vector.data);
    else if (vector.type === "double" || vector.type === "complex") output.doubles(vector.data);
    else for (const item of vector.data) this.value(item);
  }
}

export function serialize(value: Value, format: Format, call: Invocation): Uint8Array {
  const writer = new Writer(format, call);
  writer.header();
  writer.value(value);
  return writer.output.buffer.bytes();
}

/** The contents of an `.RData` file. */
export function serializeWorkspace(
  variables: readonly (readonly [string, Binding])[],
  format: Format,
  call: Invocation,
): Uint8Array {
  const writer = new Writer(format, call);
  writer.output.verbatim(`RD${ENCODING_LETTERS[format.encoding]}${format.version}\n`);
  writer.header();
  writer.list(variables);
  return writer.output.buffer.bytes();
}
