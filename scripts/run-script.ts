/** Runs an R script as the tests, the recorder and the benchmarks all do: alone, in a scratch folder. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const RIVET = [fileURLToPath(new URL("../dist/rivet.cjs", import.meta.url))];
/** Set RSCRIPT to use an Rscript that is not on the path. */
export const GNU_R = [process.env.RSCRIPT ?? "Rscript", "--vanilla"];

const SETTINGS = { LANG: "en_US.UTF-8", LC_ALL: "en_US.UTF-8", TZ: "UTC", NO_COLOR: "1" };

/** These would slow one side or the other for reasons that belong to neither. */
export const FAIR_SETTINGS = {
  OPENBLAS_CORETYPE: undefined,
  OPENBLAS_L2_SIZE: undefined,
  NODE_EXTRA_CA_CERTS: undefined,
  OPENBLAS_NUM_THREADS: "1",
};

export interface Run {
  status: number | null;
  stdout: string;
  stderr: string;
  seconds: number;
  /** What the script left in its folder. */
  files: string[];
}

/** A `data` or `fixtures` folder beside the script is copied along. */
export async function runScript(
  [program, ...flags]: readonly string[],
  script: string,
  { args = [] as readonly string[], env = {} as Record<string, string | undefined> } = {},
): Promise<Run> {
  const cwd = mkdtempSync(join(tmpdir(), "rivet-"));
  try {
    for (const folder of ["data", "fixtures"]) {
      const inputs = join(dirname(script), folder);
      if (existsSync(inputs)) cpSync(inputs, join(cwd, folder), { recursive: true });
    }
    const started = performance.now();
    const child = spawn(program, [...flags, resolve(script), ...args], {
      cwd,
      env: { ...process.env, ...SETTINGS, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status, stdout, stderr, seconds: (performance.now() - started) / 1000, files: readdirSync(cwd) };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
