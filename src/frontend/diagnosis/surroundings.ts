/** What the code that failed could see: variables, columns, packages and files. No R code runs to find out. */
import { entriesOf } from "../../io/paths.ts";
import type { Interpreter } from "../../runtime/interpreter.ts";
import type { Invocation } from "../../runtime/invocation.ts";
import { BuiltPackage } from "../../runtime/packages/manifest.ts";
import { classOf, type Environment, isFunction, namesOf, type Value } from "../../values/index.ts";
import { peek } from "../completion.ts";

const MOST_INSPECTED_FRAMES = 50;

export interface Table {
  readonly name: string;
  readonly columns: readonly string[];
}

export class Surroundings {
  private readonly environments: Environment[];

  constructor(
    private readonly interpreter: Interpreter,
    frames: readonly Invocation[],
    /** The text of the marked code and of the statement around it. */
    readonly code: string,
  ) {
    const isUsers = ({ callee }: Invocation) =>
      callee?.type === "closure" && callee.body.type === "language" && callee.body.position !== null;
    const own = frames.slice(0, MOST_INSPECTED_FRAMES).filter(isUsers);
    this.environments = [...own.flatMap(({ frame }) => frame ?? []), interpreter.global];
  }

  value(name: string): Value | undefined {
    return this.environments.map((environment) => peek(name, environment)).find(Boolean);
  }

  isFunction(name: string): boolean {
    const value = this.value(name);
    return value !== undefined && isFunction(value);
  }

  variables(): string[] {
    return this.environments.flatMap((environment) => environment.names());
  }

  attachedNames(): string[] {
    const names = this.interpreter.packages
      .searchPath()
      .toReversed()
      .flatMap((entry) => entry.names());
    return names.filter((name) => !name.startsWith("."));
  }

  /** The data frames that the code names, or else those among the user's variables. */
  tables(): Table[] {
    const among = (names: string[]) =>
      [...new Set(names)].flatMap((name) => {
        const value = this.value(name);
        if (value === undefined || !classOf(value).includes("data.frame")) return [];
        return { name, columns: namesOf(value)?.filter((column) => column !== null) ?? [] };
      });
    const named = among(this.code.match(/[\p{L}.][\p{L}\p{N}._]*/gu) ?? []);
    return named.length > 0 ? named : among(this.variables());
  }

  /** The strings in the code. */
  strings(): string[] {
    return Array.from(this.code.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g), (found) => found[1] ?? found[2]);
  }

  packageNames(): string[] {
    return this.interpreter.host.installation.packageNames();
  }

  /** The packages that export the name, with those that define it first. */
  packagesWith(name: string): string[] {
    const built = this.packageNames().flatMap(
      (each) => BuiltPackage.open(each, this.interpreter.host.installation) ?? [],
    );
    const holders = built.filter(
      (each) => each.exports(name) || each.manifest.data.some((topic) => topic.includes(name, 1)),
    );
    const borrows = ({ manifest }: BuiltPackage) => Number(manifest.reexports.includes(name));
    return holders.sort((left, right) => borrows(left) - borrows(right)).map((each) => each.name);
  }

  isAttached(packageName: string): boolean {
    return this.interpreter.packages.isAttached(packageName);
  }

  workingDirectory(): string {
    return this.interpreter.host.files.workingDirectory();
  }

  filesIn(folder: string): string[] {
    return entriesOf(folder || ".", this.interpreter.host.files);
  }
}
