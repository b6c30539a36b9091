/** The `rivet` executable: runs the bundle through V8's code cache, which halves start-up. */
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { loaderFor } from "./chunks.ts";
import type * as Command from "./command.ts";

/** A cache that is missing, stale or unwritable only costs time. */
function attempt<Outcome>(action: () => Outcome): Outcome | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const filename = join(__dirname, "bundle.js");
// V8 accepts a cache only from the same version with the same flags.
const cachePath = join(
  __dirname,
  `${[process.version, ...process.execArgv].join("").replace(/\W/g, "")}.cache`,
);
const cachedData = attempt(() => readFileSync(cachePath));
const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });

if (cachedData === undefined || script.cachedDataRejected) {
  process.once("exit", () =>
    attempt(() => {
      writeFileSync(`${cachePath}.${process.pid}`, script.createCachedData());
      renameSync(`${cachePath}.${process.pid}`, cachePath);
    }),
  );
}

const load = loaderFor(script.runInThisContext()(require));
(load("command") as typeof Command).main(process.argv.slice(2), __dirname, load);
