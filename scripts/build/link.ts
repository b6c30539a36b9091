/**
 * Bundles the interpreter as a table of chunks, each a function that runs on first use. esbuild's own lazy
 * modules turn every constant into a mutable variable, which V8 cannot fold, so its ES module chunks are
 * rewritten instead: imports become a `const` from `load`, and exports become the return value.
 */
import { relative } from "node:path";
import { build } from "esbuild";

const IMPORT = /\bimport\s*(?:(\w+|\*\s*as \w+|\{[^}]*\})\s*from\s*)?"([^"]+)";/g;
const TRAILING_EXPORT = /export\{([^}]*)\};\s*$/;

function declarationFor(clause: string | undefined, path: string): string {
  const module = path.startsWith(".") ? `load("${path.replace(/^.*\/|\.js$/g, "")}")` : `require("${path}")`;
  if (clause === undefined) return `${module};`;
  return `const ${clause.replace(/^\*\s*as /, "").replaceAll(" as ", ":")}=${module};`;
}

function asFunction(chunk: string): string {
  const body = chunk.replace(IMPORT, (_statement, clause, path) => declarationFor(clause, path));
  const returned = (_statement: string, list: string) =>
    `return{${list.replace(/([\w$]+) as ([\w$]+)/g, "$2:$1")}};`;
  return `load=>{${body.replace(TRAILING_EXPORT, returned)}}`;
}

/** `entries` maps chunk names to source files. Gives the source of every chunk, by name. */
export async function linkChunks(
  entries: Record<string, string>,
  platform: "node" | "browser",
): Promise<Map<string, string>> {
  const { outputFiles } = await build({
    entryPoints: entries,
    bundle: true,
    splitting: true,
    format: "esm",
    platform,
    mainFields: [...(platform === "browser" ? ["browser"] : []), "module", "main"],
    target: "node20",
    minifyWhitespace: true,
    // In Node, names are kept for profiles and stack traces.
    minifyIdentifiers: platform === "browser",
    legalComments: "none",
    external: ["readline-sync"],
    outdir: "dist",
    write: false,
    logLevel: "error",
  });
  const nameOf = (path: string) => relative("dist", path).replaceAll("\\", "/").replace(/\.js$/, "");
  return new Map(outputFiles.map(({ path, text }) => [nameOf(path), asFunction(text)]));
}

/** Source that evaluates to a function from `require` to a `ChunkTable`. */
export function tableOf(chunks: Iterable<readonly [name: string, source: string]>): string {
  const fields = [...chunks].map(([name, source]) => `${JSON.stringify(name)}:${source}`);
  return `(require=>{"use strict";return{\n${fields.join(",\n")}}})`;
}
