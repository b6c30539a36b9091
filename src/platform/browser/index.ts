/** The package's entry point in a browser. Code and data are fetched from beside it when first needed. */
import type { CreateRivet } from "../../frontend/embedding/api.ts";
import type { Installation } from "../../host/host.ts";
import { type ChunkTable, loaderFor } from "../portable/chunks.ts";
import type * as Embedding from "./embedding.ts";
import { requestNow } from "./requests.ts";

/** Written by the build. */
declare const SITE: {
  readonly packages: string[];
  /** What nearly every script needs, which is worth fetching in parallel. */
  readonly firstGroups: readonly string[];
  readonly firstFiles: readonly string[];
};

const files = new Map<string, Uint8Array | null>();
const urlOf = (path: string) => new URL(path, import.meta.url);

function read(path: string): Uint8Array | null {
  if (!files.has(path)) {
    const { status, body } = requestNow(urlOf(path));
    files.set(path, status === 200 ? body : null);
  }
  return files.get(path) ?? null;
}

const imported = new Map<string, () => ChunkTable>();

/** A browser parses a module on another thread while it arrives, and keeps it compiled for the next visit. */
async function importGroup(group: string): Promise<void> {
  imported.set(group, (await import(urlOf(`code/${group}.js`).href)).default);
}

/** The interpreter cannot wait for an import, so it evaluates the module's text. */
function evaluateGroup(group: string): () => ChunkTable {
  const source = new TextDecoder().decode(read(`code/${group}.js`) ?? undefined);
  return new Function(source.replace("export default", "return"))();
}

const load = loaderFor((group) => (imported.get(group) ?? evaluateGroup(group))());

const installation: Installation = {
  directory: "/library",
  packageNames: () => SITE.packages,
  // Part of a path can come from R code, which must not be able to reach other addresses this way.
  read: (path) =>
    /^\w[\w.]*(\/\w[\w.-]*)+$/.test(path) && SITE.packages.includes(path.split("/")[0])
      ? read(`../library/${path}`)
      : null,
  module: load,
};

async function prefetch(path: string): Promise<void> {
  if (files.has(path)) return;
  const response = await fetch(urlOf(path));
  if (!response.ok) throw new Error(`Rivet cannot load ${response.url}: status ${response.status}`);
  files.set(path, new Uint8Array(await response.arrayBuffer()));
}

export const createRivet: CreateRivet = async (options = {}) => {
  await Promise.all([...SITE.firstGroups.map(importGroup), ...SITE.firstFiles.map(prefetch)]);
  return (load("core/embedding") as typeof Embedding).embed(options, installation);
};
