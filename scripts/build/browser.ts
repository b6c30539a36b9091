/** Builds `dist/browser/`: the API, the playground and the cell element, as static files for any host. */
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { DEFAULT_PACKAGES } from "../../src/runtime/packages/packages.ts";
import { linkChunks, tableOf } from "./link.ts";

const SOURCE = "src/platform/browser";
const TARGET = "dist/browser";

/** What most scripts use comes first, so that a chunk which several packages share is fetched with it. */
const FIRST_GROUPS = ["embedding", "base", "stats"];

/** Each chunk goes in the file of the first package that needs it. */
function groupsOf(
  chunks: ReadonlyMap<string, string>,
  packages: readonly string[],
): Record<string, string[]> {
  const placed = new Set<string>();
  const reach = (name: string): string[] => {
    if (placed.has(name)) return [];
    placed.add(name);
    return [
      name,
      ...[...(chunks.get(name) ?? "").matchAll(/load\("([^"]+)"\)/g)].flatMap(([, needed]) => reach(needed)),
    ];
  };
  const entriesOf = (group: string) => [...chunks.keys()].filter((name) => name.split("/")[0] === group);
  return Object.fromEntries(
    [...new Set([...FIRST_GROUPS, ...packages])].map((group) => [group, entriesOf(group).flatMap(reach)]),
  );
}

export async function buildBrowser(modules: Record<string, string>): Promise<void> {
  const packages = readdirSync("dist/library");
  const chunks = await linkChunks({ embedding: `${SOURCE}/embedding.ts`, ...modules }, "browser");
  const groups = groupsOf(chunks, packages);
  mkdirSync(`${TARGET}/code`, { recursive: true });
  for (const [group, names] of Object.entries(groups)) {
    if (names.length > 0)
      writeFileSync(
        `${TARGET}/code/${group}.js`,
        tableOf(names.map((name) => [name, chunks.get(name) ?? ""])),
      );
  }
  const firstFiles = [
    ...FIRST_GROUPS.map((group) => `code/${group}.js`),
    ...["base", ...DEFAULT_PACKAGES].map((name) => `library/${name}/manifest.json`),
    ...["base", "stats"].map((name) => `library/${name}/code.txt`),
  ];
  const listing = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);
  const examples = {
    scripts: listing("examples").filter((name) => name.endsWith(".R")),
    data: listing("examples/data"),
  };
  await build({
    entryPoints: ["index.ts", "worker.ts", "cell.ts", "playground/playground.ts"].map(
      (path) => `${SOURCE}/${path}`,
    ),
    entryNames: "[name]",
    outdir: TARGET,
    bundle: true,
    minify: true,
    format: "esm",
    define: { SITE: JSON.stringify({ groups, packages, firstFiles }), EXAMPLES: JSON.stringify(examples) },
  });
  for (const name of ["index.html", "playground.css"])
    cpSync(`${SOURCE}/playground/${name}`, `${TARGET}/${name}`);
  cpSync("dist/library", `${TARGET}/library`, { recursive: true });
  cpSync("examples", `${TARGET}/examples`, { recursive: true, filter: (path) => !path.endsWith(".out") });
}
