/**
 * The order in which GNU R lists an environment's variables when it does not sort them, as in `as.list` and
 * `names`. Scripts print such lists, so this replays the hash table that gives that order.
 */
import type { Environment } from "../values/index.ts";

const INITIAL_BUCKETS = 29;
const GROWTH = 1.2;
const CROWDED = 0.85;

/** Weinberger's hash (Aho, Sethi and Ullman, "Compilers", 7.6). */
function hashOf(name: string): number {
  let hash = 0;
  for (const byte of new TextEncoder().encode(name)) {
    hash = ((hash << 4) + ((byte << 24) >> 24)) | 0;
    const top = hash & 0xf0000000;
    hash ^= (top >>> 24) ^ top;
  }
  return hash >>> 0;
}

type Entry = { name: string; hash: number };

class Table {
  /** In each bucket, the newest entry is last here and is listed first. */
  readonly buckets: Entry[][];
  occupied = 0;

  constructor(size: number) {
    this.buckets = Array.from({ length: size }, () => []);
  }

  add(entry: Entry): void {
    if (this.buckets[entry.hash % this.buckets.length].push(entry) === 1) this.occupied++;
  }

  entries(): Entry[] {
    return this.buckets.flatMap((bucket) => bucket.toReversed());
  }
}

export function storageOrder(environment: Environment): string[] {
  const names = environment.names();
  const { initialCount } = environment.layout;
  if (initialCount !== null) return [...names.splice(initialCount).reverse(), ...names];
  let table = new Table(INITIAL_BUCKETS);
  for (const name of names) {
    if (table.occupied > table.buckets.length * CROWDED) {
      const entries = table.entries();
      table = new Table(Math.floor(table.buckets.length * GROWTH) + 1);
      for (const entry of entries) table.add(entry);
    }
    table.add({ name, hash: hashOf(name) });
  }
  return table.entries().map(({ name }) => name);
}
