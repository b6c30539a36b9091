/**
 * Bundles the interpreter as a table of chunks, each a function that runs on first use. esbuild's own lazy
 * modules turn every constant into a mutable variable, which V8 cannot fold, so its ES module chunks are
 * rewritten instead: imports become a `const` from `load`, and exports become the return value.
 */
import { mkdirSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "esbuild";
import { groupOf } from "../../src/platform/portable/chunks.ts";
import { noteLibraries } from "./notices.ts";

const IMPORT = /\bimport\s*(?:(\w+|\*\s*as \w+|\{[^}]*\})\s*from\s*)?"([^"]+)";/g;
const TRAILING_EXPORT = /export\{([^}]*)\};\s*$/;

function declarationFor(clause: string | undefined, path: string): string {
  const module = path.startsWith(".") ? `load("${path.replace(/^.*\/|\.js$/g, "")}")` : `require("${path}")`;
  // Loading a module does nothing but define things, so an import that names none can go.
  if (clause === undefined) return "";
  return `const ${clause.replace(/^\*\s*as /, "").replaceAll(" as ", ":")}=${module};`;
}

function asFunction(chunk: string): string {
  const body = chunk.replace(IMPORT, (_statement, clause, path) => declarationFor(clause, path));
  const returned = (_statement: string, list: string) =>
    `return{${list.replace(/([\w$]+) as ([\w$]+)/g, "$2:$1")}};`;
  return `load=>{${body.replace(TRAILING_EXPORT, returned)}}`;
}

/** Gives the source of every chunk, by name. */
async function chunksOf(
  entries: Record<string, string>,
  platform: "node" | "browser",
): Promise<Map<string, string>> {
  const { outputFiles, metafile } = await build({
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
    // Its build for Node loads worker threads, which only its asynchronous functions use.
    alias: { fflate: "fflate/browser" },
    // jpeg-js returns its bytes in Node's kind of array.
    define: { ...(platform === "browser" && { "Buffer.from": "Uint8Array.from" }) },
    external: ["readline-sync"],
    outdir: "dist",
    write: false,
    metafile: true,
    logLevel: "error",
  });
  noteLibraries(metafile);
  const nameOf = (path: string) => relative("dist", path).replaceAll("\\", "/").replace(/\.js$/, "");
  return new Map(outputFiles.map(({ path, text }) => [nameOf(path), asFunction(text)]));
}

const LOAD = /load\("(chunk-\w+)"\)/g;

/** Escaping what is not ASCII lets files be read without decoding, and keeps offsets equal to bytes. */
export function asAscii(source: string): string {
  return source.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * Writes one file for each group, which evaluates to a function from `require` to a `ChunkTable`, or for a
 * browser exports it. `entries` maps names such as "base/paste" to source files. A shared chunk goes with the
 * first entry that needs it.
 */
export async function link(
  entries: Record<string, string>,
  platform: "node" | "browser",
  folder: string,
): Promise<void> {
  const chunks = await chunksOf(entries, platform);
  const placed = new Map<string, string>();
  const groups = new Map<string, string[]>();
  const place = (chunk: string, group: string): string => {
    const known = placed.get(chunk);
    if (known !== undefined) return known;
    const name = chunk in entries ? chunk : `${group}/${chunk}`;
    placed.set(chunk, name);
    const source = chunks.get(chunk)?.replace(LOAD, (_call, needed) => `load("${place(needed, group)}")`);
    // Parentheses tell V8 that a function will run soon, so it compiles it while the file arrives.
    const field = platform === "browser" && group === "core" ? `(${source})` : source;
    groups.set(group, [...(groups.get(group) ?? []), `"${name}":${field}`]);
    return name;
  };
  for (const entry of Object.keys(entries)) place(entry, groupOf(entry));
  mkdirSync(folder, { recursive: true });
  const prefix = platform === "browser" ? "export default " : "";
  for (const [group, fields] of groups) {
    writeFileSync(
      `${folder}/${group}.js`,
      asAscii(`${prefix}(require=>{"use strict";return{\n${fields.join(",\n")}}})`),
    );
  }
}
