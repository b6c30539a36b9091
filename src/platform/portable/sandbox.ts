import type { Platform } from "../../frontend/embedding/embedded.ts";
import { type Deflater, type FileSystem, HostError } from "../../host/files.ts";
import type { Host, Installation } from "../../host/host.ts";
import type { Network } from "../../host/network.ts";
import type { System } from "../../host/system.ts";
import { currentSeconds } from "./clock.ts";
import { MemoryFileSystem } from "./memory-files.ts";

export interface Facilities extends Pick<Host, "freeBytes" | "images">, Pick<Platform, "withDeadline"> {
  readonly installation: Installation;
  readonly deflater: Deflater;
  sleep(seconds: number): void;
  /** These four are absent unless the embedding program grants them. */
  readonly files?: FileSystem;
  readonly network?: Network;
  readonly runCommand?: System["run"];
  readonly variables?: Map<string, string>;
}

function denied(what: string): () => never {
  return () => {
    throw new HostError(`${what} not allowed here`);
  };
}

function bytesUnder(folder: string, files: FileSystem): number {
  return files.list(folder).reduce((bytes, name) => {
    const path = `${folder.replace(/\/$/, "")}/${name}`;
    const status = files.status(path);
    return bytes + 256 + (status?.kind === "directory" ? bytesUnder(path, files) : (status?.size ?? 0));
  }, 0);
}

export function sandbox(facilities: Facilities): Platform {
  const now = currentSeconds;
  const started = now();
  const files = facilities.files ?? new MemoryFileSystem();
  const system: System = {
    variables: facilities.variables ?? new Map(),
    processId: 1,
    describe: () => ({
      sysname: "Rivet",
      release: "",
      version: "",
      nodename: "localhost",
      machine: "javascript",
      user: "user",
    }),
    run: facilities.runCommand ?? denied("running other programs is"),
  };
  return {
    withDeadline: facilities.withDeadline,
    storedBytes: () => (facilities.files ? 0 : bytesUnder("/", files)),
    hostFor: (terminal, viewer) => ({
      terminal,
      plots: { viewer },
      images: facilities.images,
      files,
      system,
      network: facilities.network ?? { get: denied("network access is") },
      installation: facilities.installation,
      deflater: facilities.deflater,
      commandArguments: ["rivet"],
      clock: {
        now,
        sleep: facilities.sleep,
        elapsed: () => now() - started,
        usage: () => ({ user: now() - started, system: 0, elapsed: now() - started }),
      },
      memoryInUse: () => ({ objects: Number.NaN, buffers: Number.NaN }),
      freeBytes: facilities.freeBytes,
    }),
  };
}
