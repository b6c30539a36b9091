/** Everything that the interpreter asks of the world outside. All of it is synchronous. */
import type { Deflater, FileSystem } from "./files.ts";
import type { Network } from "./network.ts";
import type { Images, PlotSettings } from "./plots.ts";
import type { System } from "./system.ts";

export interface Terminal {
  /** Whether a person is at a prompt, which is what R's `interactive()` says. */
  readonly interactive: boolean;
  write(text: string): void;
  writeError(text: string): void;
  /** Shows any output that is still held back. */
  flush(): void;
  /** Shows the prompt and returns one line of standard input, or null at its end. */
  readLine(prompt: string): string | null;
}

export interface Clock {
  /** Seconds since 1970. */
  now(): number;
  /** Seconds since the process started. */
  usage(): { user: number; system: number; elapsed: number };
  /** The same elapsed seconds, cheaply and as finely as the host can tell. */
  elapsed(): number;
  sleep(seconds: number): void;
}

/** Reads what the build made of `stdlib/` and `src/packages/`. */
export interface Installation {
  /** The path of the built library, for R code that asks where a package is. */
  readonly directory: string;
  packageNames(): string[];
  /** A file of the built library, such as "base/code.txt", or null if there is none. */
  read(path: string): Uint8Array | null;
  /** The exports of a module under `src/packages/`, such as "base/paste". */
  module(name: string): Readonly<Record<string, unknown>>;
}

export interface Host {
  readonly terminal: Terminal;
  readonly clock: Clock;
  readonly installation: Installation;
  readonly files: FileSystem;
  readonly deflater: Deflater;
  readonly network: Network;
  readonly system: System;
  readonly plots?: PlotSettings;
  /** Without this there are no bitmap devices. */
  readonly images?: Images;
  /** What `commandArgs()` gives. */
  readonly commandArguments: readonly string[];
  memoryInUse(): { objects: number; buffers: number };
  /** Bytes by which the process can still grow. */
  freeBytes(): number;
}
