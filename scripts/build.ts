/**
 * Builds `dist/`: the command, the bundle that it runs, the library of packages, the browser's files and V8's
 * code cache. `--quick` leaves out the last two.
 */
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { runInThisContext } from "node:vm";
import { build } from "esbuild";
import { loaderFor } from "../src/platform/portable/chunks.ts";
import { buildBrowser } from "./build/browser.ts";
import { buildPackage, filesUnder, moduleName } from "./build/library.ts";
import { link } from "./build/link.ts";
import { notices } from "./build/notices.ts";
import { buildKernels } from "./build-kernels.ts";

const NODE_FLAGS = [
  // The default stack holds too few R calls, and the young heap starts too small for their frames.
  "--stack-size=7000",
  "--min-semi-space-size=4",
  // Spares a short script the full collection that loading its code would set off.
  "--initial-old-space-size=64",
  // One background thread for each spare core. The default of four crowds out the interpreter's own.
  "--v8-pool-size=0",
  // Less inlining makes each function quicker to optimise, and most scripts end before that work does.
  "--max-inlined-bytecode-size=260",
  "--max-inlined-bytecode-size-cumulative=500",
];
/** Lets glibc reuse the memory of large vectors. Fresh pages cost more than the arithmetic done on them. */
const ALLOCATOR_SETTINGS = ["MALLOC_MMAP_THRESHOLD_=999999999", "MALLOC_TRIM_THRESHOLD_=999999999"];

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await buildKernels();

// What most scripts use comes first, so that code which several packages share is loaded with it.
const packages = [...new Set(["base", "stats", "utils", "graphics", "grDevices", ...readdirSync("stdlib")])];
const sources = packages.flatMap((name) => filesUnder(`src/packages/${name}`, ".ts"));
const modules = {
  ...Object.fromEntries(sources.map((path) => [moduleName(path), path])),
  "diagnosis/diagnosis": "src/frontend/diagnosis/diagnosis.ts",
};
const core = {
  "core/command": "src/platform/node/command.ts",
  "core/session": "src/frontend/session.ts",
  "core/manifest": "src/runtime/packages/manifest.ts",
};
const nodeOnly = {
  "api/embedding": "src/platform/node/embedding.ts",
  "console/console": "src/platform/node/console/console.ts",
  "replication/check": "src/frontend/replication/check.ts",
};
await link({ ...core, ...modules, ...nodeOnly }, "node", "dist/code");

const require = createRequire(import.meta.url);
const load = loaderFor((group) => runInThisContext(readFileSync(`dist/code/${group}.js`, "utf8"))(require));
for (const name of packages) buildPackage(name, load);

const firstLine = `#!/usr/bin/env -S ${ALLOCATOR_SETTINGS.join(" ")} node ${NODE_FLAGS.join(" ")}`;
if (firstLine.length > 255) throw new Error("Linux reads only 255 characters of a command's first line");
await build({
  entryPoints: ["src/platform/node/launcher.ts"],
  outfile: "dist/rivet.cjs",
  bundle: true,
  platform: "node",
  banner: { js: firstLine },
});
chmodSync("dist/rivet.cjs", 0o755);
await build({
  entryPoints: ["src/platform/node/index.ts"],
  outfile: "dist/index.js",
  bundle: true,
  platform: "node",
  format: "esm",
});
const declarations = readFileSync("src/frontend/embedding/api.ts", "utf8");
writeFileSync("dist/index.d.ts", `${declarations}\nexport declare const createRivet: CreateRivet;\n`);

if (!process.argv.includes("--quick")) {
  await buildBrowser(modules);
  // A first run writes the code cache, which holds whatever it compiled. Each set of V8's flags has its own.
  const warmUp = (...args: string[]) =>
    execFileSync(process.execPath, args, { encoding: "utf8", stdio: "pipe" });
  warmUp(...NODE_FLAGS, "dist/rivet.cjs", "scripts/build/warm-up.R");
  warmUp("dist/rivet.cjs", "scripts/build/warm-up.R");
  warmUp(
    "-e",
    'import("./dist/index.js").then((api) => api.createRivet()).then((r) => r.run("summary(lm(cars)); plot(cars)"))',
  );
}
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices());
