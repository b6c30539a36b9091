/** What the build records of each package under `stdlib/`, so that loading one reads no R source. */

import type { Installation } from "../../host/host.ts";
import { type Packed, unpack } from "../../syntax/packed.ts";
import { Builtin, type Environment, Formals, type Value } from "../../values/index.ts";

export interface Manifest {
  /** The fields of DESCRIPTION. */
  readonly description: Readonly<Record<string, string>>;
  /** Packages whose exports this one's code sees. */
  readonly imports: readonly string[];
  /** Packages that `library` attaches first. */
  readonly depends: readonly string[];
  /** Every variable of the namespace; the first `exportCount` are exported. */
  readonly names: readonly string[];
  readonly exportCount: number;
  /** For each name, where its line of `code.txt` starts. A line holds packed code or a `BuiltinRecord`. */
  readonly places: readonly number[];
  /** Exported names that are another package's. */
  readonly reexports: readonly string[];
  /** For each file of `data/`, its name without ".rda" and then the data sets that it holds. */
  readonly data: readonly (readonly [string, ...string[]])[];
  /** Topics whose file is in another package, each with that package. */
  readonly lenders?: readonly (readonly [string, string])[];
}

/** What the loader asks of a package, built in or installed. */
export interface PackageSource {
  readonly name: string;
  /** The folder that holds the package's own. */
  readonly library: string;
  readonly manifest: Pick<Manifest, "description" | "imports" | "depends" | "names" | "data" | "lenders">;
  exports(name: string): boolean;
  exportedNames(): string[];
  definition(name: string): Value | undefined;
  read(path: string): Uint8Array | null;
  /** Runs the code that cannot wait for first use, up to the load hook. */
  populate?(namespace: Environment): void;
}

export interface BuiltinRecord {
  readonly module: string;
  readonly signature: Packed;
}

const NEWLINE = 10;
const utf8 = new TextDecoder();

/** The builtins that a module exports, alone or in arrays. */
export function builtinsOf(exports: Readonly<Record<string, unknown>>): Builtin[] {
  return Object.values(exports)
    .flat()
    .filter((exported) => exported instanceof Builtin);
}

/** A built package never changes, so interpreters share what has been read of it. */
const opened = new WeakMap<Installation, Map<string, BuiltPackage>>();

export class BuiltPackage implements PackageSource {
  private readonly indices = new Map<string, number>();
  private readonly modules = new Map<string, Builtin[]>();
  private code: Uint8Array | null = null;

  private constructor(
    readonly name: string,
    readonly manifest: Manifest,
    private readonly installation: Installation,
  ) {
    for (let index = 0; index < manifest.names.length; index++)
      this.indices.set(manifest.names[index], index);
  }

  static open(name: string, installation: Installation): BuiltPackage | undefined {
    const known = opened.get(installation) ?? new Map<string, BuiltPackage>();
    opened.set(installation, known);
    const isNew = !known.has(name) && /^[A-Za-z][A-Za-z0-9.]*$/.test(name);
    const bytes = isNew ? installation.read(`${name}/manifest.json`) : null;
    if (bytes) known.set(name, new BuiltPackage(name, JSON.parse(utf8.decode(bytes)), installation));
    return known.get(name);
  }

  get library(): string {
    return this.installation.directory;
  }

  read(path: string): Uint8Array | null {
    return this.installation.read(`${this.name}/${path}`);
  }

  exports(name: string): boolean {
    return (
      (this.indices.get(name) ?? Infinity) < this.manifest.exportCount ||
      this.manifest.reexports.includes(name)
    );
  }

  exportedNames(): string[] {
    return [...this.manifest.names.slice(0, this.manifest.exportCount), ...this.manifest.reexports];
  }

  private builtinsIn(module: string): Builtin[] {
    const builtins = this.modules.get(module) ?? builtinsOf(this.installation.module(module));
    this.modules.set(module, builtins);
    return builtins;
  }

  /** A builtin, or the expression that gives the variable's value. */
  definition(name: string): Value | undefined {
    const index = this.indices.get(name);
    if (index === undefined) return undefined;
    const place = this.manifest.places[index];
    this.code ??= this.read("code.txt") ?? new Uint8Array();
    const line = this.code.subarray(place, this.code.indexOf(NEWLINE, place));
    const record: Packed | BuiltinRecord = JSON.parse(utf8.decode(line));
    if (record === null || typeof record !== "object" || !("module" in record)) return unpack(record);
    const builtin = this.builtinsIn(record.module).find((each) => each.name === name);
    if (builtin !== undefined) builtin.knownFormals ??= Formals.fromList(unpack(record.signature));
    return builtin;
  }
}
