import { spawnSync } from "node:child_process";
import { RIVET } from "../scripts/run-script.ts";

/** Runs the built command. */
export function rivet(args: string[], { input = "", env = {}, cwd = undefined as string | undefined } = {}) {
  return spawnSync(RIVET[0], args, {
    input,
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 30_000,
  });
}
