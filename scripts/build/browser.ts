/** Builds `dist/browser/`: the API, the playground and the cell element, as static files that sit beside `library/`. */
import { cpSync, existsSync, readdirSync } from "node:fs";
import { build } from "esbuild";
import { DEFAULT_PACKAGES } from "../../src/runtime/packages/packages.ts";
import { link } from "./link.ts";
import { noteLibraries } from "./notices.ts";

const SOURCE = "src/platform/browser";
const TARGET = "dist/browser";

export async function buildBrowser(modules: Record<string, string>): Promise<void> {
  const packages = readdirSync("dist/library");
  const entries = {
    "core/embedding": `${SOURCE}/embedding.ts`,
    ...modules,
    "canvas/canvas": `${SOURCE}/canvas.ts`,
  };
  await link(entries, "browser", `${TARGET}/code`);
  // The largest come first, since a browser opens only a few connections at a time.
  const firstGroups = ["base", "core", "stats", "utils"];
  const firstFiles = [
    ...["stats", "base"].map((name) => `../library/${name}/code.txt`),
    ...["base", ...DEFAULT_PACKAGES].map((name) => `../library/${name}/manifest.json`),
  ];
  const listing = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);
  const examples = {
    scripts: listing("examples").filter((name) => name.endsWith(".R")),
    data: listing("examples/data"),
  };
  const { metafile } = await build({
    metafile: true,
    entryPoints: ["index.ts", "worker.ts", "cell.ts", "playground/playground.ts"].map(
      (path) => `${SOURCE}/${path}`,
    ),
    entryNames: "[name]",
    outdir: TARGET,
    bundle: true,
    minify: true,
    format: "esm",
    define: {
      SITE: JSON.stringify({ packages, firstGroups, firstFiles }),
      EXAMPLES: JSON.stringify(examples),
    },
  });
  for (const name of ["index.html", "playground.css"])
    cpSync(`${SOURCE}/playground/${name}`, `${TARGET}/${name}`);
  noteLibraries(metafile);
  cpSync("examples", `${TARGET}/examples`, { recursive: true, filter: (path) => !path.endsWith(".out") });
}
