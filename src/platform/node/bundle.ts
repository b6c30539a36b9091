/** Opens the bundle through V8's code cache, which halves start-up. */
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { type Load, loaderFor } from "../portable/chunks.ts";

/** A cache that is missing, stale or unwritable only costs time. */
function attempt<Outcome>(action: () => Outcome): Outcome | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The cache is written at exit, so that it holds what this run compiled. */
function compileCached(filename: string): Script {
  // V8 accepts a cache only from the same version with the same flags.
  const flags = process.execArgv.filter((flag) => flag.includes("-size")).map((flag) => flag.split("=")[1]);
  const cachePath = `${filename}.${[process.version, ...flags].join("-")}.cache`;
  const cachedData = attempt(() => readFileSync(cachePath));
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData });
  if (cachedData === undefined) uncached.set(cachePath, script);
  return script;
}

const uncached = new Map<string, Script>();

process.once("exit", () => {
  for (const [path, script] of uncached) {
    attempt(() => {
      writeFileSync(`${path}.${process.pid}`, script.createCachedData());
      renameSync(`${path}.${process.pid}`, path);
    });
  }
});

export function openBundle(folder: string, requireModule: (name: string) => unknown): Load {
  return loaderFor((group) =>
    compileCached(join(folder, "code", `${group}.js`)).runInThisContext()(requireModule),
  );
}
