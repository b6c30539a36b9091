/**
 * Reading a package's `help.txt`. A topic is a line "name name: text". Indented below it may come
 * "argument: text" and "> example". The topic `(arguments)` has those that many functions share.
 * The build adds a line for each builtin, so a builtin's own topic is just "name:".
 */
import type { Installation } from "../../../host/host.ts";

export interface Topic {
  readonly packageName: string;
  readonly names: readonly string[];
  text: string;
  readonly arguments: Map<string, string>;
  readonly example: string[];
}

export const SHARED_ARGUMENTS = "(arguments)";

function installedText(path: string, installation: Installation): string {
  return new TextDecoder().decode(installation.read(path) ?? undefined);
}

const read = new WeakMap<Installation, Map<string, Map<string, Topic>>>();

export function blankTopic(packageName: string, names: readonly string[], text = ""): Topic {
  return { packageName, names, text, arguments: new Map(), example: [] };
}

function readTopics(packageName: string, file: string): Map<string, Topic> {
  const topics = new Map<string, Topic>();
  let topic = blankTopic(packageName, []);
  for (const line of file.split("\n")) {
    const [, indent, head = "", text = ""] = /^( *)(.+?):(?: (.*))?$/.exec(line) ?? [];
    const names = head.split(" ");
    if (line.startsWith("  > ")) topic.example.push(line.slice(4));
    else if (indent) for (const name of names) topic.arguments.set(name, text);
    else if (head) {
      topic = blankTopic(packageName, names, text);
      for (const name of names) {
        const known = topics.get(name) ?? topic;
        known.text ||= text;
        topics.set(name, known);
      }
    }
  }
  return topics;
}

export function topicsOf(packageName: string, installation: Installation): Map<string, Topic> {
  const known = read.get(installation) ?? new Map<string, Map<string, Topic>>();
  const topics =
    known.get(packageName) ?? readTopics(packageName, installedText(`${packageName}/help.txt`, installation));
  read.set(installation, known.set(packageName, topics));
  return topics;
}

/** The row of `data/SOURCES.md` that names one of these data sets, or else the file's opening paragraph. */
export function dataSource(
  packageName: string,
  names: readonly string[],
  installation: Installation,
): string {
  const text = installedText(`${packageName}/data/SOURCES.md`, installation);
  const rows = [...text.matchAll(/^\| (.+?) \| (.+) \|$/gm)];
  const row = rows.find(([, listed]) => listed.split(/[, `]+/).some((name) => names.includes(name)));
  return (row?.[2] ?? text.split("\n\n")[1] ?? "").replaceAll("*", "").replace(/ \| |\n/g, " ");
}
