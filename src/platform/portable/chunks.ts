/** The bundle is a table of chunks, each of which runs the first time that it is loaded. */

export type Exports = Readonly<Record<string, unknown>>;
export type Load = (name: string) => Exports;
export type ChunkTable = Readonly<Record<string, (load: Load) => Exports | undefined>>;

export function loaderFor(chunkNamed: (name: string) => ChunkTable[string]): Load {
  const loaded = new Map<string, Exports>();
  const load: Load = (name) => {
    const exports = loaded.get(name) ?? chunkNamed(name)(load) ?? {};
    loaded.set(name, exports);
    return exports;
  };
  return load;
}
