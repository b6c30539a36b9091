/** The built code is a file for each package, holding chunks that run the first time they are loaded. */

export type Exports = Readonly<Record<string, unknown>>;
export type Load = (name: string) => Exports;
export type ChunkTable = Readonly<Record<string, (load: Load) => Exports | undefined>>;

/** The file that a chunk is in: a package's name, or "core". */
export function groupOf(chunk: string): string {
  return chunk.slice(0, chunk.indexOf("/"));
}

export function loaderFor(openGroup: (group: string) => ChunkTable): Load {
  const tables = new Map<string, ChunkTable>();
  const loaded = new Map<string, Exports>();
  const load: Load = (name) => {
    let exports = loaded.get(name);
    if (exports === undefined) {
      const group = groupOf(name);
      const table = tables.get(group) ?? openGroup(group);
      tables.set(group, table);
      exports = table[name](load) ?? {};
      loaded.set(name, exports);
    }
    return exports;
  };
  return load;
}
