/** A file system in memory, for hosts that have no disk or must not touch it. It has no symbolic links. */
import {
  type FileStatus,
  type FileSystem,
  type FileWriter,
  HostError,
  type WriteMode,
} from "../../host/files.ts";
import { ByteBuffer } from "../../io/byte-buffer.ts";

const TEMPORARY_DIRECTORY = "/tmp";

interface Entry {
  content: ByteBuffer | Map<string, Entry>;
  mode: number;
  modified: number;
}

function newEntry(content: Entry["content"], mode: number): Entry {
  return { content, mode, modified: Date.now() / 1000 };
}

function refuse(reason: string): never {
  throw new HostError(reason);
}

export class MemoryFileSystem implements FileSystem {
  private readonly root = newEntry(new Map(), 0o755);
  private directory: string[] = [];

  private segments(path: string): string[] {
    const segments = path.startsWith("/") ? [] : [...this.directory];
    for (const segment of path.split("/")) {
      if (segment === "..") segments.pop();
      else if (segment !== "" && segment !== ".") segments.push(segment);
    }
    return segments;
  }

  private find(path: string): Entry | undefined {
    let entry = path === "" ? undefined : this.root;
    for (const name of this.segments(path))
      entry = entry?.content instanceof Map ? entry.content.get(name) : undefined;
    return entry;
  }

  private entry(path: string): Entry {
    return this.find(path) ?? refuse("No such file or directory");
  }

  private children(path: string): Map<string, Entry> {
    const { content } = this.entry(path);
    return content instanceof Map ? content : refuse("Not a directory");
  }

  private contents(path: string): ByteBuffer {
    const { content } = this.entry(path);
    return content instanceof Map ? refuse("Is a directory") : content;
  }

  /** The directory that holds the path, and the name within it. */
  private place(path: string): [Map<string, Entry>, string] {
    return [this.children(`${path}/..`), this.segments(path).at(-1) ?? refuse("Permission denied")];
  }

  private create(path: string, entry: Entry): void {
    const [siblings, name] = this.place(path);
    if (siblings.has(name)) refuse("File exists");
    siblings.set(name, entry);
  }

  workingDirectory(): string {
    return `/${this.directory.join("/")}`;
  }

  changeDirectory(path: string): void {
    this.children(path);
    this.directory = this.segments(path);
  }

  temporaryDirectory(): string {
    if (this.find(TEMPORARY_DIRECTORY) === undefined) this.makeDirectory(TEMPORARY_DIRECTORY, 0o700);
    return TEMPORARY_DIRECTORY;
  }

  removeTemporaryDirectory(): void {
    const [siblings, name] = this.place(TEMPORARY_DIRECTORY);
    siblings.delete(name);
  }

  status(path: string): FileStatus | null {
    const entry = this.find(path);
    if (entry === undefined) return null;
    const { content, mode, modified } = entry;
    const [kind, size] =
      content instanceof Map ? (["directory", 0] as const) : (["file", content.length] as const);
    return { kind, size, mode, modified, changed: modified, accessed: modified, user: 0, group: 0 };
  }

  isAccessible(path: string, permissions: number): boolean {
    const entry = this.find(path);
    return entry !== undefined && ((entry.mode >> 6) & permissions) === permissions;
  }

  realPath(path: string): string {
    this.entry(path);
    return `/${this.segments(path).join("/")}`;
  }

  linkTarget(): null {
    return null;
  }

  list(directory: string): string[] {
    return [...this.children(directory).keys()];
  }

  read(path: string): Uint8Array {
    return this.contents(path).bytes().slice();
  }

  writer(path: string, mode: WriteMode): FileWriter {
    let isDraft = mode !== "update" && this.find(path) === undefined;
    if (isDraft) this.create(path, newEntry(new ByteBuffer(), 0o644));
    const existing = this.contents(path);
    if (!this.isAccessible(path, 2)) refuse("Permission denied");
    const [entry, absolute] = [this.entry(path), this.realPath(path)];
    const content = mode === "replace" && !isDraft ? new ByteBuffer() : existing;
    const publish = () => {
      Object.assign(entry, newEntry(content, entry.mode));
      isDraft = false;
    };
    const discard = () => {
      if (isDraft && this.find(absolute) === entry) this.remove(absolute);
    };
    return { write: (bytes, position) => content.write(bytes, position), publish, close: publish, discard };
  }

  makeDirectory(path: string, mode: number): void {
    this.create(path, newEntry(new Map(), mode & 0o755));
  }

  remove(path: string): void {
    const { content } = this.entry(path);
    if (content instanceof Map && content.size > 0) refuse("Directory not empty");
    const [siblings, name] = this.place(path);
    siblings.delete(name);
  }

  rename(from: string, to: string): void {
    const entry = this.entry(from);
    if (this.find(to) === entry) return;
    if (
      this.realPath(`${to}/..`)
        .concat("/")
        .startsWith(`${this.realPath(from)}/`)
    )
      refuse("Invalid argument");
    if (this.find(to) !== undefined) this.remove(to);
    this.create(to, entry);
    const [siblings, name] = this.place(from);
    siblings.delete(name);
  }

  link(target: string, path: string, kind: "symbolic" | "hard"): void {
    if (kind === "symbolic") refuse("Operation not supported");
    this.contents(target);
    this.create(path, this.entry(target));
  }

  creationMask(): number {
    return 0o022;
  }

  setMode(path: string, mode: number): void {
    this.entry(path).mode = mode;
  }

  setModified(path: string, seconds: number): void {
    this.entry(path).modified = seconds;
  }
}
