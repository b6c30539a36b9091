/** Turns each package of `stdlib/`, with its builtins, into a manifest and packed code. */
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import type { DeclaredBuiltin } from "../../src/builtin/declare.ts";
import type { Load } from "../../src/platform/portable/chunks.ts";
import type * as Manifests from "../../src/runtime/packages/manifest.ts";
import { type Packed, pack } from "../../src/syntax/packed.ts";
import { parse } from "../../src/syntax/parse.ts";
import type { Call, Value } from "../../src/values/index.ts";
import { asAscii } from "./link.ts";

export function filesUnder(folder: string, extension: string): string[] {
  if (!existsSync(folder)) return [];
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths
    .filter((path) => path.endsWith(extension))
    .map((path) => `${folder}/${path.replaceAll("\\", "/")}`)
    .sort();
}

export const moduleName = (path: string): string => path.replace(/^src\/packages\/|\.ts$/g, "");

const parseFile = (path: string) => parse({ name: path, text: readFileSync(path, "utf8") });

function nameOf(code: Value | undefined): string {
  return (code?.type === "symbol" ? code.name : code?.type === "character" ? code.data[0] : null) ?? "";
}

function readDescription(path: string): Record<string, string> {
  const fields = readFileSync(path, "utf8").matchAll(/^([\w/@]+):\s*(.*(?:\n[ \t].*)*)/gm);
  return Object.fromEntries([...fields].map(([, field, value]) => [field, value.replace(/\s+/g, " ")]));
}

function readDirectives(path: string): (directive: string) => string[] {
  const calls = parseFile(path) as Call[];
  return (directive) =>
    calls.filter((call) => call.calleeName === directive).flatMap((call) => call.args.map(nameOf));
}

/** Reads lines of the form "key: first second". */
function readListing(path: string): Map<string, string[]> {
  const listing = existsSync(path) ? readFileSync(path, "utf8") : "";
  return new Map([...listing.matchAll(/^(.+): (.+)$/gm)].map(([, key, names]) => [key, names.split(" ")]));
}

/** The file `borrowed` names data sets that another package stores: "package: first second". */
function dataLenders(folder: string): Map<string, string> {
  const listed = [...readListing(`${folder}/borrowed`)];
  return new Map(listed.flatMap(([lender, topics]) => topics.map((topic) => [topic, lender] as const)));
}

/** A file holds one data set of its own name, unless `datalist` says otherwise: "topic: first second". */
function dataTopics(folder: string): [string, ...string[]][] {
  const listed = readListing(`${folder}/datalist`);
  const stored = filesUnder(folder, ".rda").map((path) => basename(path, ".rda"));
  const topics = [...stored, ...dataLenders(folder).keys()].sort();
  return topics.map((topic) => [topic, ...(listed.get(topic) ?? [topic])]);
}

class Definitions {
  readonly places = new Map<string, number>();
  readonly clashes: string[] = [];
  code = "";
  /** A line of `help.txt` for each builtin. */
  help = "";
  private readonly files = new Map<string, string>();

  add(name: string, record: Packed | Manifests.BuiltinRecord, file: string): void {
    if (this.files.has(name))
      this.clashes.push(`${name} is defined in both ${this.files.get(name)} and ${file}`);
    this.files.set(name, file);
    this.places.set(name, this.code.length);
    this.code += `${asAscii(JSON.stringify(record))}\n`;
  }

  addCode(path: string): void {
    for (const code of parseFile(path)) {
      const name = code.type === "language" && code.calleeName === "<-" ? nameOf(code.args[0]) : "";
      if (name === "") throw new Error(`${path} may hold only assignments to names, which run on first use`);
      this.add(name, pack((code as Call).args[1]), path);
    }
  }

  addBuiltins(path: string, load: Load): void {
    const { builtinsOf } = load("core/manifest") as typeof Manifests;
    for (const builtin of builtinsOf(load(moduleName(path)))) {
      (builtin as DeclaredBuiltin).checkedParameters();
      this.help += `${builtin.name}: ${(builtin as DeclaredBuiltin).declaration.help}\n`;
      this.add(
        builtin.name,
        { module: moduleName(path), signature: pack(builtin.formals.toPairlist()) },
        path,
      );
    }
  }
}

/** Loading zlib takes longer than reading a small data set does. */
function inflateIfSmall(path: string): void {
  const bytes = readFileSync(path);
  if (bytes.length < 4096 && bytes[0] === 0x1f) writeFileSync(path, gunzipSync(bytes));
}

export function buildPackage(name: string, load: Load): void {
  const source = `stdlib/${name}`;
  const target = `dist/library/${name}`;
  const definitions = new Definitions();
  for (const path of filesUnder(`src/packages/${name}`, ".ts")) definitions.addBuiltins(path, load);
  for (const path of filesUnder(`${source}/R`, ".R")) definitions.addCode(path);
  if (definitions.clashes.length > 0) throw new Error(definitions.clashes.join("\n"));

  const description = readDescription(`${source}/DESCRIPTION`);
  const directive = readDirectives(`${source}/NAMESPACE`);
  const listed = new Set(directive("export"));
  const patterns = directive("exportPattern").map((pattern) => new RegExp(pattern));
  const isExported = (variable: string) =>
    listed.has(variable) || patterns.some((pattern) => pattern.test(variable));
  const all = [...definitions.places.keys()];
  const exported = all.filter(isExported);
  const names = [...exported, ...all.filter((variable) => !isExported(variable))];
  const manifest: Manifests.Manifest = {
    description,
    imports: directive("import"),
    depends: description.Depends?.split(/,\s*/) ?? [],
    names,
    exportCount: exported.length,
    places: names.map((variable) => definitions.places.get(variable) ?? 0),
    data: dataTopics(`${source}/data`),
    lenders: [...dataLenders(`${source}/data`)],
    reexports: [...listed].filter((variable) => !definitions.places.has(variable)),
  };
  mkdirSync(target, { recursive: true });
  writeFileSync(`${target}/manifest.json`, JSON.stringify(manifest));
  writeFileSync(`${target}/code.txt`, definitions.code);
  const help = existsSync(`${source}/help.txt`) ? readFileSync(`${source}/help.txt`, "utf8") : "";
  writeFileSync(`${target}/help.txt`, help + definitions.help);
  cpSync(`${source}/DESCRIPTION`, `${target}/DESCRIPTION`);
  if (existsSync(`${source}/inst`)) cpSync(`${source}/inst`, target, { recursive: true });
  if (existsSync(`${source}/data`)) cpSync(`${source}/data`, `${target}/data`, { recursive: true });
  for (const path of filesUnder(`${target}/data`, ".rda")) inflateIfSmall(path);
}
