/** Builds `dist/`: the command, the bundle that it runs, the library of packages and V8's code cache. */
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { runInThisContext } from "node:vm";
import { build } from "esbuild";
import { loaderFor } from "../src/platform/portable/chunks.ts";
import { buildBrowser } from "./build/browser.ts";
import { buildPackage, filesUnder, moduleName } from "./build/library.ts";
import { linkChunks, tableOf } from "./build/link.ts";
import { buildKernels } from "./build-kernels.ts";

/** Node's default stack holds too few R calls, and its young heap starts too small for their frames. */
const NODE_FLAGS = ["--stack-size=7000", "--min-semi-space-size=8"];
/** Lets glibc reuse the memory of large vectors. Fresh pages cost more than the arithmetic done on them. */
const ALLOCATOR_SETTINGS = ["MALLOC_MMAP_THRESHOLD_=999999999", "MALLOC_TRIM_THRESHOLD_=999999999"];

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await buildKernels();

const modules = Object.fromEntries(filesUnder("src/packages", ".ts").map((path) => [moduleName(path), path]));
const entries = {
  command: "src/platform/node/command.ts",
  embedding: "src/platform/node/embedding.ts",
  session: "src/frontend/session.ts",
  manifest: "src/runtime/packages/manifest.ts",
};
const bundle = tableOf(await linkChunks({ ...entries, ...modules }, "node"));
writeFileSync("dist/bundle.js", bundle);

const chunks = runInThisContext(bundle, "dist/bundle.js")(createRequire(import.meta.url));
const load = loaderFor((name) => chunks[name]);
for (const name of readdirSync("stdlib")) buildPackage(name, load);

await build({
  entryPoints: ["src/platform/node/launcher.ts"],
  outfile: "dist/rivet.cjs",
  bundle: true,
  platform: "node",
  banner: { js: `#!/usr/bin/env -S ${ALLOCATOR_SETTINGS.join(" ")} node ${NODE_FLAGS.join(" ")}` },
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

if (process.argv.includes("--browser")) await buildBrowser(modules);

// The first run writes the code cache, which holds whatever that run compiled.
execFileSync(process.execPath, [...NODE_FLAGS, "dist/rivet.cjs", "scripts/build/warm-up.R"], {
  stdio: ["ignore", "ignore", "inherit"],
});
