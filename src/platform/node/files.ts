/** The machine's files. The working directory is kept here, so interpreters do not share one. */
import fs from "node:fs";
import { isAbsolute, join, sep } from "node:path";
import {
  type Deflater,
  type FileStatus,
  type FileSystem,
  type FileWriter,
  HostError,
  inflatesTooFar,
  MOST_INFLATED_BYTES,
  type WriteMode,
} from "../../host/files.ts";
import { openWriter } from "./file-writer.ts";
import { orNull, translatingErrors } from "./system-errors.ts";

function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

export class NodeFileSystem implements FileSystem {
  private directory = process.cwd();
  private temporary: string | null = null;

  /** Leaves `..` for the system to follow, since it may come after a link. */
  private resolve(path: string): string {
    return path === "" || isAbsolute(path) ? path : `${this.directory}${sep}${path}`;
  }

  workingDirectory(): string {
    return withSlashes(this.directory);
  }

  changeDirectory(path: string): void {
    if (this.status(path)?.kind !== "directory") throw new HostError("Not a directory");
    this.directory = this.realPath(path);
  }

  temporaryDirectory(): string {
    if (this.temporary === null || this.status(this.temporary) === null) {
      const parent = process.getBuiltinModule("node:os").tmpdir();
      this.temporary = withSlashes(translatingErrors(() => fs.mkdtempSync(join(parent, "Rtmp"))));
    }
    return this.temporary;
  }

  removeTemporaryDirectory(): void {
    const { temporary } = this;
    if (temporary !== null) orNull(() => fs.rmSync(temporary, { recursive: true, force: true }));
    this.temporary = null;
  }

  status(path: string): FileStatus | null {
    const status = orNull(() => fs.statSync(this.resolve(path), { throwIfNoEntry: false }));
    if (!status) return null;
    return {
      kind: status.isFile() ? "file" : status.isDirectory() ? "directory" : "device",
      size: status.size,
      mode: status.mode & 0o7777,
      modified: status.mtimeMs / 1000,
      changed: status.ctimeMs / 1000,
      accessed: status.atimeMs / 1000,
      user: status.uid,
      group: status.gid,
    };
  }

  isAccessible(path: string, permissions: number): boolean {
    return orNull(() => fs.accessSync(this.resolve(path), permissions)) !== null;
  }

  realPath(path: string): string {
    return withSlashes(translatingErrors(() => fs.realpathSync.native(this.resolve(path))));
  }

  linkTarget(path: string): string | null {
    return orNull(() => fs.readlinkSync(this.resolve(path)));
  }

  list(directory: string): string[] {
    return translatingErrors(() => fs.readdirSync(this.resolve(directory)));
  }

  read(path: string): Uint8Array {
    return plainBytes(translatingErrors(() => fs.readFileSync(this.resolve(path))));
  }

  writer(path: string, mode: WriteMode): FileWriter {
    return translatingErrors(() => openWriter(this.resolve(path), mode));
  }

  makeDirectory(path: string, mode: number): void {
    translatingErrors(() => fs.mkdirSync(this.resolve(path), mode));
  }

  remove(path: string): void {
    const resolved = this.resolve(path);
    translatingErrors(() =>
      fs.lstatSync(resolved).isDirectory() ? fs.rmdirSync(resolved) : fs.unlinkSync(resolved),
    );
  }

  rename(from: string, to: string): void {
    translatingErrors(() => fs.renameSync(this.resolve(from), this.resolve(to)));
  }

  link(target: string, path: string, kind: "symbolic" | "hard"): void {
    const created = this.resolve(path);
    translatingErrors(() =>
      kind === "hard" ? fs.linkSync(this.resolve(target), created) : fs.symlinkSync(target, created),
    );
  }

  creationMask(): number {
    return process.umask();
  }

  setMode(path: string, mode: number): void {
    translatingErrors(() => fs.chmodSync(this.resolve(path), mode));
  }

  setModified(path: string, seconds: number): void {
    translatingErrors(() => fs.utimesSync(this.resolve(path), seconds, seconds));
  }
}

/** A Buffer's `slice` shares its memory, where the rest of the code expects a copy. */
export function plainBytes(buffer: Uint8Array): Uint8Array {
  return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.length);
}

export const nodeDeflater: Deflater = {
  deflate(bytes, format, level) {
    const { gzipSync, deflateSync, deflateRawSync } = process.getBuiltinModule("node:zlib");
    return plainBytes({ gzip: gzipSync, zlib: deflateSync, raw: deflateRawSync }[format](bytes, { level }));
  },
  inflate(bytes, format) {
    const { gunzipSync, inflateSync, inflateRawSync } = process.getBuiltinModule("node:zlib");
    const inflate = { gzip: gunzipSync, zlib: inflateSync, raw: inflateRawSync }[format];
    const settings = { chunkSize: Math.max(bytes.length, 1 << 14), maxOutputLength: MOST_INFLATED_BYTES };
    try {
      return plainBytes(inflate(bytes, settings));
    } catch (error) {
      throw error instanceof RangeError ? inflatesTooFar() : new HostError((error as Error).message);
    }
  },
};
