/** Installs the tarball from `npm pack` outside the checkout, and uses it as a stranger would. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { runScript } from "./run-script.ts";

const LARGEST_TARBALL_BYTES = 15e6;
const PROGRAM = `import { createRivet, type RunResult } from "rivet-r";
const r = await createRivet({ limits: { timeMs: 20_000 } });
r.set("x", [1, 2, 6]);
const result: RunResult = await r.run("mean(x); plot(x)");
console.log(result.stdout.trim(), result.plots.length);
`;

const cwd = mkdtempSync(join(tmpdir(), "rivet-package-"));
const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd, encoding: "utf8" });
try {
  run("npm", "pack", "--ignore-scripts", "--loglevel=error", resolve("."));
  const [tarball] = readdirSync(cwd);
  const { length } = readFileSync(join(cwd, tarball));
  assert(length < LARGEST_TARBALL_BYTES, `the tarball has ${length} bytes`);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--no-audit", "--no-fund", "--loglevel=error", `./${tarball}`);
  for (const file of ["THIRD-PARTY-NOTICES.txt", "browser/index.html"])
    assert(existsSync(join(cwd, "node_modules/rivet-r/dist", file)), file);

  const { stdout, stderr, files } = await runScript(
    [join(cwd, "node_modules/.bin/rivet")],
    "examples/pkg-ggplot2.R",
  );
  assert.equal(stdout, readFileSync("examples/pkg-ggplot2.out", "utf8"), stderr);
  assert(files.includes("Rplot001.svg"));
  run("node_modules/.bin/rivet", "-e", 'png("a.png"); plot(1)');
  assert(existsSync(join(cwd, "a.png")));

  writeFileSync(join(cwd, "program.ts"), PROGRAM);
  run(
    resolve("node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "program.ts",
  );
  assert.equal(run(process.execPath, "program.js"), "[1] 3 1\n");
  console.log(`The package works, and its tarball has ${(length / 1e6).toFixed(1)} MB.`);
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
