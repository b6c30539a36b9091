/**
 * What survives a reload. Changing a key or the shape of what it holds needs a migration, because what users
 * stored must open in every later release.
 */

/** Files by path, among them the workspace as an `.RData` file. */
export type StoredFiles = Map<string, Uint8Array>;

/** The editor's text, and the user's own script while an example or a shared link is in the editor. */
type TextKey = "script" | "set-aside";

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

export async function recallFiles(): Promise<StoredFiles> {
  return (await settled((await openStore("readonly")).get("files"))) ?? new Map();
}

export async function rememberFiles(files: StoredFiles): Promise<void> {
  await settled((await openStore("readwrite")).put(files, "files"));
}

/** Text goes to `localStorage`, whose writes are complete at once, so that the last keystroke is kept too. */
export function recallText(key: TextKey): string | null {
  return localStorage.getItem(`rivet-${FORMAT_VERSION}-${key}`);
}

export function rememberText(key: TextKey, text: string | null): void {
  if (text === null) localStorage.removeItem(`rivet-${FORMAT_VERSION}-${key}`);
  else localStorage.setItem(`rivet-${FORMAT_VERSION}-${key}`, text);
}
