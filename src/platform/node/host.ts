/** The host of the `rivet` command, which has the user's own rights, as Rscript does. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { Host, Installation, Terminal } from "../../host/host.ts";
import type { Load } from "../portable/chunks.ts";
import { currentSeconds } from "../portable/clock.ts";
import { NodeFileSystem, nodeDeflater } from "./files.ts";
import { nodeImages } from "./images.ts";
import { NodeNetwork } from "./network.ts";
import { NodeSystem } from "./system.ts";
import { sleep } from "./terminal.ts";

export function nodeInstallation(folder: string, load: Load): Installation {
  const directory = join(folder, "library");
  return {
    directory,
    packageNames: () => readdirSync(directory),
    read(path) {
      // Part of a path can come from R code, which must not be able to leave the library this way.
      const file = join(directory, path);
      return file.startsWith(directory + sep) && existsSync(file) ? readFileSync(file) : null;
    },
    module: load,
  };
}

/** Numeric vectors are outside the heap, where the limit is the machine's or the container's. */
export function freeBytes(): number {
  const { heapUsed, rss } = process.memoryUsage();
  // node:v8 takes several milliseconds to load, and no limit is this low.
  if (heapUsed < 2 ** 26 && rss < 2 ** 28) return Infinity;
  const { heap_size_limit } = process.getBuiltinModule("node:v8").getHeapStatistics();
  // Collection slows to a crawl well before the heap is full.
  return Math.min(0.8 * heap_size_limit - heapUsed, process.availableMemory());
}

export function nodeHost(
  terminal: Terminal,
  commandArguments: readonly string[],
  folder: string,
  load: Load,
): Host {
  const files = new NodeFileSystem();
  const system = new NodeSystem(files);
  return {
    files,
    system,
    deflater: nodeDeflater,
    network: new NodeNetwork(system),
    images: nodeImages(folder),
    terminal,
    commandArguments,
    clock: {
      now: currentSeconds,
      elapsed: () => process.uptime(),
      usage() {
        const { user, system } = process.cpuUsage();
        return { user: user / 1e6, system: system / 1e6, elapsed: process.uptime() };
      },
      sleep,
    },
    installation: nodeInstallation(folder, load),
    memoryInUse() {
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      return { objects: heapUsed, buffers: arrayBuffers };
    },
    freeBytes,
  };
}
