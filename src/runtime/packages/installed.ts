/** A package that `install.packages` put in a library. Base's R code finds it and runs its code. */
import { type Environment, fieldOf, isList, namesOf, type Value } from "../../values/index.ts";
import type { Interpreter } from "../interpreter.ts";
import type { PackageSource } from "./manifest.ts";

function stringsOf(value: Value | undefined): string[] {
  return value?.type === "character" ? Array.from(value.data, (text) => text ?? "") : [];
}

function entriesOf(value: Value | undefined): [string, string[]][] {
  if (value === undefined || !isList(value)) return [];
  return Array.from(namesOf(value) ?? [], (name, index) => [name ?? "", stringsOf(value.data[index])]);
}

export class InstalledPackage implements PackageSource {
  private exported = new Set<string>();

  private constructor(
    readonly name: string,
    readonly library: string,
    readonly manifest: PackageSource["manifest"],
    private readonly interpreter: Interpreter,
  ) {}

  static open(name: string, interpreter: Interpreter): InstalledPackage | undefined {
    const facts = interpreter.topLevel.invoke("base:::.installedFacts", [name]);
    if (!isList(facts)) return undefined;
    const manifest: PackageSource["manifest"] = {
      description: Object.fromEntries(
        entriesOf(fieldOf(facts, "description")).map(([field, [text]]) => [field, text]),
      ),
      imports: stringsOf(fieldOf(facts, "imports")),
      depends: stringsOf(fieldOf(facts, "depends")),
      data: entriesOf(fieldOf(facts, "data")).map(([topic, names]) => [topic, ...names]),
      names: [],
    };
    return new InstalledPackage(name, stringsOf(fieldOf(facts, "library"))[0], manifest, interpreter);
  }

  populate(namespace: Environment): void {
    const exported = this.interpreter.topLevel.invoke("base:::.populateNamespace", [
      namespace,
      this.name,
      this.library,
    ]);
    this.exported = new Set(stringsOf(exported));
  }

  exports(name: string): boolean {
    return this.exported.has(name);
  }

  exportedNames(): string[] {
    return [...this.exported];
  }

  /** Nothing waits for first use, since any line of a package's code may depend on those before it. */
  definition(): undefined {
    return undefined;
  }

  read(path: string): Uint8Array {
    return this.interpreter.host.files.read(`${this.library}/${this.name}/${path}`);
  }
}
