/** Namespaces and the search path. Every variable of a package is made on first use. */
import {
  announceName,
  type Binding,
  Environment,
  isCallTo,
  isFunction,
  type LazyBindings,
  RError,
  type RFunction,
  RPromise,
  type Value,
  withAttribute,
} from "../../values/index.ts";
import type { Interpreter } from "../interpreter.ts";
import { DataSets } from "./data-sets.ts";
import { InstalledPackage } from "./installed.ts";
import { BuiltPackage, type PackageSource } from "./manifest.ts";

/** In the order in which they are attached. */
export const DEFAULT_PACKAGES = ["methods", "datasets", "utils", "grDevices", "graphics", "stats"];

export class Namespace {
  constructor(
    readonly source: PackageSource,
    readonly environment: Environment,
    readonly data: DataSets,
  ) {}

  get name(): string {
    return this.source.name;
  }

  exportedNames(): string[] {
    return this.source.exportedNames();
  }

  /** What `package::name` finds. */
  exported(name: string): Binding | undefined {
    return this.source.exports(name)
      ? this.environment.holderOf(name)?.binding(name)
      : this.data.binding(name);
  }
}

function lazyEnvironment(parent: Environment, label: string, bindings: LazyBindings): Environment {
  const environment = Environment.create(parent);
  environment.label = label;
  // Dispatch remembers which methods a namespace lacks.
  environment.lastingLayout().isSearched = true;
  environment.ensureTraits().lazyBindings = bindings;
  return environment;
}

export class Packages {
  readonly loaded = new Map<string, Namespace>();
  private readonly functions = new Map<string, RFunction>();

  constructor(private readonly interpreter: Interpreter) {}

  attachDefaults(): void {
    const { base, baseNamespace, host } = this.interpreter;
    const source = BuiltPackage.open("base", host.installation);
    if (source === undefined) throw new Error("Rivet's library has not been built");
    base.ensureTraits().lazyBindings = this.definitionsOf(source, () => baseNamespace);
    base.ensureTraits().locked = true;
    baseNamespace.traits = base.traits;
    this.loaded.set("base", new Namespace(source, baseNamespace, new DataSets(source, this.interpreter)));
    this.insert(withAttribute(Environment.create(base), "name", "Autoloads"));
    for (const name of DEFAULT_PACKAGES) this.attach(name);
  }

  private definitionsOf(source: PackageSource, home: () => Environment): LazyBindings {
    return {
      names: () => source.manifest.names,
      load: (name) => {
        const definition = source.definition(name);
        if (definition?.type !== "language" && definition?.type !== "symbol") return definition;
        const code = this.interpreter.prepare(definition);
        return isCallTo(definition, "function")
          ? code(home())
          : new RPromise(definition, home(), code, undefined, false);
      },
    };
  }

  /** Loads the namespace if need be. Undefined if there is no such package. */
  find(name: string): Namespace | undefined {
    const loaded = this.loaded.get(name);
    if (loaded !== undefined) return loaded;
    const source =
      BuiltPackage.open(name, this.interpreter.host.installation) ??
      InstalledPackage.open(name, this.interpreter);
    return source && this.load(source);
  }

  require(name: string): Namespace {
    const namespace = this.find(name);
    if (namespace === undefined)
      throw new RError(`there is no package called ‘${name}’`, ["packageNotFoundError"]);
    return namespace;
  }

  private load(source: PackageSource): Namespace {
    const { imports, names } = source.manifest;
    const imported = lazyEnvironment(this.interpreter.baseNamespace, `imports:${source.name}`, {
      names: () => imports.flatMap((name) => this.require(name).exportedNames()),
      load: (name) =>
        imports
          .map((each) => this.require(each))
          .findLast(({ source }) => source.exports(name))
          ?.exported(name),
    });
    const environment: Environment = lazyEnvironment(
      imported,
      `namespace:${source.name}`,
      this.definitionsOf(source, () => environment),
    );
    const namespace = new Namespace(source, environment, new DataSets(source, this.interpreter));
    this.loaded.set(source.name, namespace);
    for (const name of [...names, ...namespace.data.names()]) announceName(name);
    try {
      for (const name of imports) if (!DEFAULT_PACKAGES.includes(name)) this.require(name);
      source.populate?.(environment);
      this.runHook(namespace, ".onLoad");
    } catch (failure) {
      this.loaded.delete(source.name);
      throw failure;
    }
    return namespace;
  }

  private runHook(namespace: Namespace, name: string): void {
    const hook = namespace.environment.get(name);
    if (hook !== undefined && isFunction(hook))
      this.interpreter.topLevel.invoke(hook, [namespace.source.library, namespace.name]);
  }

  /** The environments from the global one to base. */
  searchPath(): Environment[] {
    const path: Environment[] = [];
    for (let entry = this.interpreter.global; entry.parent !== null; entry = entry.parent) path.push(entry);
    return path;
  }

  /** Puts an environment on the search path, where the global environment is position 1. */
  insert(environment: Environment, position = 2): void {
    const path = this.searchPath();
    const before = path[Math.min(Math.max(position, 2), path.length) - 2];
    environment.parent = before.parent;
    before.reparent(environment);
  }

  isAttached(name: string): boolean {
    return name === "base" || this.searchPath().some((entry) => entry.label === `package:${name}`);
  }

  /** What `library` does. */
  attach(name: string, position = 2, hidden: ReadonlySet<string | null> = new Set()): void {
    if (this.isAttached(name)) return;
    const namespace = this.require(name);
    for (const dependency of namespace.source.manifest.depends) this.attach(dependency);
    const exports = lazyEnvironment(this.interpreter.base, `package:${name}`, {
      names: () =>
        [...namespace.exportedNames(), ...namespace.data.names()].filter((variable) => !hidden.has(variable)),
      load: (variable) => (hidden.has(variable) ? undefined : namespace.exported(variable)),
    });
    exports.ensureTraits().locked = true;
    this.insert(withAttribute(exports, "name", `package:${name}`), position);
    this.runHook(namespace, ".onAttach");
  }

  /** A variable, exported or not, of any loaded namespace: this is how packages' S3 methods are found. */
  findInNamespaces(name: string): Value | undefined {
    for (const { environment } of this.loaded.values()) {
      const found = environment.get(name);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** The namespace that defines a builtin. */
  homeOf(name: string): Environment {
    return (
      [...this.loaded.values()].find(({ environment }) => environment.has(name))?.environment ??
      this.interpreter.baseNamespace
    );
  }

  /** A package's own function, whatever the user has defined: "paste" or "stats::sd". */
  functionNamed(name: string): RFunction {
    const known = this.functions.get(name);
    if (known !== undefined) return known;
    const [, packageName, variable] = /^(?:(\w[\w.]*):::?)?(.*)$/.exec(name) ?? [];
    const found = packageName
      ? this.require(packageName).environment.get(variable)
      : this.findInNamespaces(name);
    if (found === undefined || !isFunction(found)) throw new RError(`could not find function "${name}"`);
    this.functions.set(name, found);
    return found;
  }
}
