import { describe, expect, test } from "vitest";
import type { FileSystem, WriteMode } from "../../src/host/files.ts";
import { NodeFileSystem } from "../../src/platform/node/files.ts";
import { MemoryFileSystem } from "../../src/platform/portable/memory-files.ts";
import { scratchFolder } from "../io/run-code.ts";

function onDisk(): FileSystem {
  const files = new NodeFileSystem();
  files.changeDirectory(scratchFolder());
  return files;
}

function begin(files: FileSystem, path: string, mode: WriteMode, text: string) {
  const writer = files.writer(path, mode);
  writer.write(Buffer.from(text));
  return writer;
}

const textOf = (files: FileSystem, path: string) => Buffer.from(files.read(path)).toString();
const refusal = (reason: string) => expect.objectContaining({ reason });

describe.each([
  ["on disk", onDisk],
  ["in memory", (): FileSystem => new MemoryFileSystem()],
])("files %s", (_, create) => {
  test("are replaced only when published", () => {
    const files = create();
    begin(files, "a", "replace", "old").close();
    begin(files, "a", "replace", "lost").discard();
    begin(files, "b", "replace", "lost").discard();
    const writer = begin(files, "a", "replace", "new");
    expect(textOf(files, "a")).toBe("old");
    writer.close();
    begin(files, "a", "append", "er").close();
    expect([textOf(files, "a"), files.list(".")]).toEqual(["newer", ["a"]]);
  });

  test("live in directories", () => {
    const files = create();
    files.makeDirectory("d", 0o777);
    begin(files, "a", "replace", "text").close();
    files.rename("a", "d/b");
    expect(() => files.remove("d")).toThrow(refusal("Directory not empty"));
    expect(() => files.read("a")).toThrow(refusal("No such file or directory"));
    files.changeDirectory("d");
    expect(files.status("../d/b")).toMatchObject({ kind: "file", size: 4 });
  });
});
