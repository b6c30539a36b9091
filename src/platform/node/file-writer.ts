/** Writes files so that a failure never costs the old contents. */
import fs from "node:fs";
import { dirname, join } from "node:path";
import type { FileWriter, WriteMode } from "../../host/files.ts";
import { codeOf, orNull, translatingErrors } from "./system-errors.ts";

/** Even when they lead to a regular file, as a redirected /dev/stdout does, these must not be replaced. */
const DEVICE_PATH = /^\/(?:dev\/(?!shm\/)|proc\/)/;

class DescriptorWriter implements FileWriter {
  private isOpen = true;

  constructor(
    private readonly descriptor: number,
    /** The file to remove if nothing is ever published. */
    private draft: string | null,
    /** The file that the draft replaces. */
    private readonly original: string | null,
  ) {}

  write(bytes: Uint8Array, position?: number): void {
    translatingErrors(() => {
      for (let done = 0; done < bytes.length; ) {
        const at = position === undefined ? null : position + done;
        done += fs.writeSync(this.descriptor, bytes, done, bytes.length - done, at);
      }
    });
  }

  publish(): void {
    const { draft, original } = this;
    if (draft !== null && original !== null) translatingErrors(() => fs.renameSync(draft, original));
    this.draft = null;
  }

  /** Network file systems report a full disk only on closing, so that comes before publishing. */
  close(): void {
    try {
      translatingErrors(() => this.release());
      this.publish();
    } finally {
      this.discard();
    }
  }

  discard(): void {
    const { draft } = this;
    this.draft = null;
    if (draft !== null) orNull(() => fs.unlinkSync(draft));
    orNull(() => this.release());
  }

  private release(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    fs.closeSync(this.descriptor);
  }
}

function replacementWriter(path: string, { mode, uid, gid }: fs.Stats): FileWriter {
  const original = fs.realpathSync(path);
  fs.accessSync(original, fs.constants.W_OK);
  const draft = join(dirname(original), `.rivet-${process.pid}-${Math.random().toString(36).slice(2)}`);
  let descriptor: number;
  try {
    descriptor = fs.openSync(draft, "wx", 0o600);
  } catch (error) {
    // A writable file in a directory that is not can only be written in place.
    if (codeOf(error) === "EACCES") return new DescriptorWriter(fs.openSync(original, "w"), null, null);
    throw error;
  }
  orNull(() => fs.fchownSync(descriptor, uid, gid));
  orNull(() => fs.fchmodSync(descriptor, mode & 0o7777));
  return new DescriptorWriter(descriptor, draft, original);
}

export function openWriter(path: string, mode: WriteMode): FileWriter {
  if (mode === "update") return new DescriptorWriter(fs.openSync(path, "r+"), null, null);
  const status = fs.statSync(path, { throwIfNoEntry: false });
  if (mode === "append" || DEVICE_PATH.test(path) || (status !== undefined && !status.isFile())) {
    return new DescriptorWriter(fs.openSync(path, "a"), null, null);
  }
  if (status !== undefined) return replacementWriter(path, status);
  return new DescriptorWriter(fs.openSync(path, "w"), fs.realpathSync(path), null);
}
