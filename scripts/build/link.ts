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

/** `entries` maps chunk names to source files. The result evaluates to a `ChunkTable`. */
export async function link(entries: Record<string, string>): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: entries,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    target: "node20",
    minifyWhitespace: true,
    legalComments: "none",
    external: ["readline-sync"],
    outdir: "dist",
    write: false,
    logLevel: "error",
  });
  const chunks = outputFiles.map(({ path, text }) => {
    const name = relative("dist", path).replaceAll("\\", "/").replace(/\.js$/, "");
    return `${JSON.stringify(name)}:${asFunction(text)}`;
  });
  return `(require=>{"use strict";return{\n${chunks.join(",\n")}}})`;
}
