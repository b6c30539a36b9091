/** Help pages, made from a package's texts and from its functions and data as they really are. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { BuiltPackage, type PackageSource } from "../../../runtime/packages/manifest.ts";
import { deparse } from "../../../syntax/deparse.ts";
import { quoteName } from "../../../syntax/names.ts";
import { characterVector, isFunction, MISSING, NULL, type RFunction } from "../../../values/index.ts";
import { blankTopic, dataSource, SHARED_ARGUMENTS, type Topic, topicsOf } from "./topics.ts";

const WIDTH = 78;

/** Fills lines with pieces that are never split. */
function filled(opening: string, pieces: readonly string[], indent: number): string {
  const lines = [opening];
  for (const [index, piece] of pieces.entries()) {
    if (index > 0 && lines[lines.length - 1].length + piece.length >= WIDTH)
      lines.push(" ".repeat(indent) + piece);
    else lines[lines.length - 1] += index > 0 ? ` ${piece}` : piece;
  }
  return lines.join("\n");
}

/** Those on the search path come first, in its order. */
function packagesToSearch(only: string | undefined, { interpreter }: Invocation): BuiltPackage[] {
  const { installation } = interpreter.host;
  const attached = interpreter.packages.searchPath().map(({ label }) => label?.replace("package:", "") ?? "");
  const names = only === undefined ? new Set([...attached, ...installation.packageNames()]) : [only];
  return [...names].flatMap((name) => BuiltPackage.open(name, installation) ?? []);
}

/** Empty unless the name is that of a function, a dot and a class. */
function describeMethod(name: string, home: BuiltPackage, { interpreter }: Invocation): string {
  const starts = Array.from(name.matchAll(/\./g), ({ index }) => name.slice(0, index));
  const generic = starts.findLast((start) => home.exports(start) || interpreter.global.holderOf(start));
  if (generic === undefined || dataFileOf(name, home)) return "";
  return `The method of ${generic}() for the class "${name.slice(generic.length + 1)}". See ?${generic}.`;
}

function findTopic(name: string, only: string | undefined, call: Invocation): Topic | undefined {
  const packages = packagesToSearch(only, call);
  const written = (built: BuiltPackage) => topicsOf(built.name, call.interpreter.host.installation).get(name);
  const holders = packages.filter((built) => built.exports(name) || dataFileOf(name, built));
  const home = holders.find(({ manifest }) => !manifest.reexports.includes(name));
  if (home) return written(home) ?? blankTopic(home.name, [name], describeMethod(name, home, call));
  if (only !== undefined && holders.length > 0) return findTopic(name, undefined, call);
  return packages.map(written).find(Boolean);
}

const dataFileOf = (name: string, { manifest }: PackageSource) =>
  manifest.data.find((file) => file.includes(name));

function usageOf(name: string, { formals }: RFunction): string {
  const pieces = formals.names.map((formal, index) => {
    const given = formals.defaults[index];
    const written = given === MISSING ? formal : `${formal} = ${deparse(given).replace(/\s+/g, " ")}`;
    return index < formals.names.length - 1 ? `${written},` : written;
  });
  return `${filled(`  ${quoteName(name)}(`, pieces, 6)})`;
}

const section = (title: string, lines: readonly string[]) =>
  lines.length === 0 ? "" : `\n${title}:\n${lines.join("\n")}\n`;

function describeFunctions(name: string, topic: Topic, call: Invocation): string {
  const { packages, host } = call.interpreter;
  const { environment } = packages.require(topic.packageName);
  const functions = [...new Set([name, `${name}.default`, ...topic.names])].flatMap((each) => {
    const value = environment.get(each);
    return value && isFunction(value) ? { name: each, value } : [];
  });
  const shared = topicsOf(topic.packageName, host.installation).get(SHARED_ARGUMENTS);
  const formals = functions.flatMap(({ value }) => value.formals.names);
  const explained = [...new Set([...formals, ...topic.arguments.keys()])].flatMap((formal) => {
    const text = topic.arguments.get(formal) ?? shared?.arguments.get(formal);
    return text === undefined ? [] : filled(`  ${formal.padEnd(12)} `, text.split(" "), 15);
  });
  const usages = functions.map(({ name, value }) => usageOf(name, value));
  return section("Usage", usages) + section("Arguments", explained);
}

function writeData(name: string, { packageName }: Topic, call: Invocation): void {
  const { source: home } = call.interpreter.packages.require(packageName);
  const file = dataFileOf(name, home);
  if (file === undefined) return;
  const keeper = home.manifest.lenders?.find(([topic]) => topic === file[0])?.[1] ?? packageName;
  const source = dataSource(keeper, file, call.interpreter.host.installation);
  call.write(section("Source", source ? [filled("  ", source.split(" "), 2)] : []));
  for (const each of file.includes(name, 1) ? [name] : file.slice(1)) {
    call.write(`\nThe data set ${each}:\n`);
    const data = call.invoke("getExportedValue", [packageName, each]);
    call.invoke("utils::str", [data, false], ["", "give.attr"]);
  }
}

export const writeHelp = builtin(".writeHelp(name, package = NULL)", {
  help: "Print a topic's page, and say whether it has one.",
  args: { name: arg.string, package: arg.nullable(arg.string) },
  run({ name, package: only }, call) {
    const topic = findTopic(name, only, call);
    if (topic === undefined) return false;
    call.write(`${name} {${topic.packageName}}\n`);
    if (topic.text) call.write(`\n${filled("", topic.text.split(" "), 0)}\n`);
    call.write(describeFunctions(name, topic, call));
    writeData(name, topic, call);
    call.write(
      section(
        "Example",
        topic.example.map((line) => `  ${line}`),
      ),
    );
    return true;
  },
});

export const exampleOf = builtin(".exampleOf(name, package = NULL)", {
  help: "The name of a topic's package and then the lines of its example, or NULL if there is no such topic.",
  args: { name: arg.string, package: arg.nullable(arg.string) },
  run({ name, package: only }, call) {
    const topic = findTopic(name, only, call);
    return topic ? characterVector([topic.packageName, ...topic.example]) : NULL;
  },
});

export const helpIndex = builtin(".helpIndex(package = NULL)", {
  help: "The package, name and text of everything that has a page, one after the other.",
  args: { package: arg.nullable(arg.string) },
  run({ package: only }, call) {
    const entries = packagesToSearch(only, call).flatMap(({ name: home, manifest }) => {
      const topics = topicsOf(home, call.interpreter.host.installation);
      const texts = new Map([...topics].map(([name, { text }]) => [name, text]));
      for (const name of manifest.data.flatMap((file) => file.slice(1)))
        texts.set(name, texts.get(name) ?? "A data set.");
      for (const name of manifest.names.slice(0, manifest.exportCount))
        texts.set(name, texts.get(name) ?? "");
      return [...texts].filter(([name]) => !/^[.(]./.test(name)).flatMap((entry) => [home, ...entry]);
    });
    return characterVector(entries);
  },
});
