/** Opens the bundle through V8's code cache, which halves start-up. */
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { type ChunkTable, type Load, loaderFor } from "../portable/chunks.ts";

/** A cache that is missing, stale or unwritable only costs time. */
function attempt<Outcome>(action: () => Outcome): Outcome | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function openBundle(folder: string, requireModule: (name: string) => unknown): Load {
  const filename = join(folder, "bundle.js");
  // V8 accepts a cache only from the same version with the same flags.
  const flags = process.execArgv.filter((flag) => flag.includes("-size="));
  const cachePath = join(folder, `${[process.version, ...flags].join("").replace(/\W/g, "")}.cache`);
  const cachedData = attempt(() => readFileSync(cachePath));
  const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
  if (cachedData === undefined) {
    process.once("exit", () =>
      attempt(() => {
        writeFileSync(`${cachePath}.${process.pid}`, script.createCachedData());
        renameSync(`${cachePath}.${process.pid}`, cachePath);
      }),
    );
  }
  const chunks: ChunkTable = script.runInThisContext()(requireModule);
  return loaderFor((name) => chunks[name]);
}
