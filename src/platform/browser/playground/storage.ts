/** What survives a reload, kept in the browser's IndexedDB. */

export interface Stored {
  script: string;
  /** The user's script while an example or a shared link is in the editor. */
  setAside: string | null;
  /** Files by path, among them the workspace as an `.RData` file. */
  files: Map<string, Uint8Array>;
}

/** Raising this needs a migration in `onupgradeneeded`: what users stored must open in every later release. */
const FORMAT_VERSION = 1;
const STORE = "work";

function settled<Outcome>(request: IDBRequest<Outcome>): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

let database: Promise<IDBDatabase> | undefined;

async function openStore(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (database === undefined) {
    const request = indexedDB.open("rivet-playground", FORMAT_VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = settled(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

export async function recall<Key extends keyof Stored>(key: Key): Promise<Stored[Key] | undefined> {
  return settled((await openStore("readonly")).get(key));
}

export async function remember<Key extends keyof Stored>(key: Key, value: Stored[Key]): Promise<void> {
  await settled((await openStore("readwrite")).put(value, key));
}
