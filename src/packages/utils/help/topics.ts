/**
 * Reading a package's `help.txt`. A topic is a line "name name: text". Indented below it may come
 * "argument: text" and "> example". The topic `(arguments)` has those that many functions share.
 */
import type { Installation } from "../../../host/host.ts";

export interface Topic {
  readonly packageName: string;
  readonly names: readonly string[];
  readonly text: string;
  readonly arguments: Map<string, string>;
  readonly example: string[];
}

export const SHARED_ARGUMENTS = "(arguments)";

export function installedText(path: string, installation: Installation): string {
  return new TextDecoder().decode(installation.read(path) ?? undefined);
}

export function topicsOf(packageName: string, installation: Installation): Topic[] {
  const topics: Topic[] = [];
  for (const line of installedText(`${packageName}/help.txt`, installation).split("\n")) {
    const [, indent, head, text] = /^( *)(.+?): (.*)/.exec(line) ?? [];
    const names = head?.split(" ");
    if (line.startsWith("  > ")) topics.at(-1)?.example.push(line.slice(4));
    else if (indent === "") topics.push({ packageName, names, text, arguments: new Map(), example: [] });
    else if (indent) for (const name of names) topics.at(-1)?.arguments.set(name, text);
  }
  return topics;
}

/** The row of `data/SOURCES.md` that names one of these data sets. */
export function dataSource(packageName: string, names: readonly string[], installation: Installation) {
  const rows = installedText(`${packageName}/data/SOURCES.md`, installation).matchAll(
    /^\| (.+?) \| (.+) \|$/gm,
  );
  const row = [...rows].find(([, listed]) => listed.split(/[, `]+/).some((name) => names.includes(name)));
  return row?.[2].replaceAll("*", "").replaceAll(" | ", "; ");
}
