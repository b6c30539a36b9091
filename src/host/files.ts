/** Files. Paths use `/`, and relative ones start at the working directory. */

/** What a host throws when the world says no. `reason` is worded as C's `strerror`. */
export class HostError {
  constructor(readonly reason: string) {}
}

export interface FileStatus {
  readonly kind: "file" | "directory" | "device";
  readonly size: number;
  /** The permission bits. */
  readonly mode: number;
  /** Seconds since 1970. */
  readonly modified: number;
  readonly changed: number;
  readonly accessed: number;
  readonly user: number;
  readonly group: number;
}

/** "replace" leaves an existing file as it is until the new one is published. "update" writes in place. */
export type WriteMode = "replace" | "append" | "update";

export interface FileWriter {
  /** Writes after the previous bytes, or at `position`. */
  write(bytes: Uint8Array, position?: number): void;
  /** Puts what has been written under the file's name. More may follow. */
  publish(): void;
  /** Publishes and ends. */
  close(): void;
  /** Ends, and drops whatever has not been published. */
  discard(): void;
}

export interface FileSystem {
  workingDirectory(): string;
  changeDirectory(path: string): void;
  /** A private directory, made on first use and removed by `removeTemporaryDirectory`. */
  temporaryDirectory(): string;
  removeTemporaryDirectory(): void;
  /** Follows links. Null if there is nothing at the path. */
  status(path: string): FileStatus | null;
  /** `permissions` adds 4 for reading, 2 for writing and 1 for running. */
  isAccessible(path: string, permissions: number): boolean;
  /** The absolute path, with links resolved. */
  realPath(path: string): string;
  /** Null if the path is no symbolic link. */
  linkTarget(path: string): string | null;
  list(directory: string): string[];
  read(path: string): Uint8Array;
  writer(path: string, mode: WriteMode): FileWriter;
  makeDirectory(path: string, mode: number): void;
  /** Removes a file, a link or an empty directory. */
  remove(path: string): void;
  rename(from: string, to: string): void;
  link(target: string, path: string, kind: "symbolic" | "hard"): void;
  /** The permission bits that new files do not get. */
  creationMask(): number;
  setMode(path: string, mode: number): void;
  setModified(path: string, seconds: number): void;
}

/** Deflate and its two wrappings, for which a platform has faster code than JavaScript. */
export interface Deflater {
  deflate(bytes: Uint8Array, format: DeflateFormat, level: number): Uint8Array;
  /** Throws a `HostError` if the bytes are damaged or cut off. */
  inflate(bytes: Uint8Array, format: DeflateFormat): Uint8Array;
}

export type DeflateFormat = "gzip" | "zlib" | "raw";

/** A small file can claim to hold, or inflate to, any amount. */
export const MOST_INFLATED_BYTES = 2 ** 30;

export function inflatesTooFar(): RangeError {
  return new RangeError("the compressed data inflates to over 1 GB, which is more than Rivet reads");
}
