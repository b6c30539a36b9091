/** File names as R code gives them. */
import { type Invocation, invalidArgument, reader } from "../builtin/index.ts";
import { type FileSystem, HostError } from "../host/files.ts";
import type { Host } from "../host/host.ts";
import { box, type Value } from "../values/index.ts";

/** R's `path.expand`. */
export function expandPath(path: string, { system }: Host): string {
  if (path !== "~" && !path.startsWith("~/")) return path;
  const home = system.variables.get("HOME") ?? system.variables.get("USERPROFILE");
  return home ? home + path.slice(1) : path;
}

/** The strings of these vectors as expanded paths. NA becomes "", which names no file. */
export function pathsIn(values: readonly Value[], call: Invocation, name = "file"): string[] {
  return values.flatMap((value) => {
    if (value.type !== "character") return call.fail(invalidArgument(name));
    return value.data.map((path) => expandPath(path ?? "", call.interpreter.host));
  });
}

export const pathsArgument = reader((value, name, call) => pathsIn([box(value)], call, name));

export function baseName(path: string): string {
  return path.split("/").findLast((part) => part !== "") ?? "";
}

export function directoryName(path: string): string {
  const parts = path.split("/");
  const last = parts.findLastIndex((part) => part !== "");
  const parent = parts.slice(0, Math.max(0, last));
  const end = parent.findLastIndex((part) => part !== "") + 1;
  if (end > 0) return parent.slice(0, end).join("/");
  return path === "" ? "" : path[0] === "/" ? "/" : ".";
}

/** Gives what `recover` makes of the reason, if the host refuses the action. */
export function unlessRefused<Outcome>(action: () => Outcome, recover: (reason: string) => Outcome): Outcome {
  try {
    return action();
  } catch (error) {
    if (error instanceof HostError) return recover(error.reason);
    throw error;
  }
}

/** The names in a directory, or none if it cannot be read. */
export function entriesOf(directory: string, files: FileSystem): string[] {
  return unlessRefused(
    () => files.list(directory),
    () => [],
  );
}

/** Makes the directory and any parents that it lacks. */
export function makeDirectories(path: string, host: Host, mode = 0o777): void {
  if (host.files.status(path)?.kind === "directory") return;
  const parent = directoryName(path);
  if (parent !== path) makeDirectories(parent, host, mode);
  if (host.files.status(path)?.kind !== "directory") host.files.makeDirectory(path, mode);
}

/** Writes a whole file, or leaves it as it was. */
export function writeFile(path: string, bytes: Uint8Array, host: Host, append = false): void {
  const writer = host.files.writer(path, append ? "append" : "replace");
  try {
    writer.write(bytes);
    writer.close();
  } finally {
    writer.discard();
  }
}
