/** Finding equal elements, which is what `match`, `unique` and grouping have in common. NA equals NA. */
import {
  type AnyVector,
  allocateDoubles,
  allocateIntegers,
  isNA,
  isVector,
  lengthOf,
  MAX_INTEGER,
  NA_INTEGER,
  type Value,
} from "../values/index.ts";
import { identical } from "./identical.ts";

/** Multiplicative hashing (Knuth, TAOCP 6.4) with the golden ratio. */
const GOLDEN = 0x9e3779b1 | 0;

/** Open-addressed slots, at most half full. Each holds a position plus one, or zero when empty. */
function slotsFor(count: number): { slots: Int32Array; shift: number } {
  const shift = Math.max(2, Math.clz32(count | 1) - 1);
  return { slots: allocateIntegers(2 ** (32 - shift)), shift };
}

function matchByHash(x: Int32Array, table: Int32Array, found: Int32Array): void {
  const { slots, shift } = slotsFor(table.length);
  const slotOf = (value: number): number => {
    let slot = Math.imul(value, GOLDEN) >>> shift;
    while (slots[slot] !== 0 && table[slots[slot] - 1] !== value) slot = (slot + 1) & (slots.length - 1);
    return slot;
  };
  for (let position = table.length - 1; position >= 0; position--)
    slots[slotOf(table[position])] = position + 1;
  for (let index = 0; index < x.length; index++) found[index] = slots[slotOf(x[index])] - 1;
}

/** Integers in a narrow range are their own slots. */
function matchIntegers(x: Int32Array, table: Int32Array): Int32Array {
  const found = allocateIntegers(x.length);
  let least = MAX_INTEGER;
  let greatest = -MAX_INTEGER;
  for (let position = 0; position < table.length; position++) {
    const value = table[position];
    if (value < least && value !== NA_INTEGER) least = value;
    if (value > greatest) greatest = value;
  }
  if (greatest < least || greatest - least > 2 * (x.length + table.length) + 64) {
    matchByHash(x, table, found);
    return found;
  }
  const slots = allocateIntegers(greatest - least + 1);
  let missing = -1;
  for (let position = table.length - 1; position >= 0; position--) {
    if (table[position] === NA_INTEGER) missing = position;
    else slots[table[position] - least] = position + 1;
  }
  for (let index = 0; index < x.length; index++) {
    const value = x[index];
    found[index] =
      value >= least && value <= greatest ? slots[value - least] - 1 : value === NA_INTEGER ? missing : -1;
  }
  return found;
}

/** The doubles as integers, or null unless every one is a whole number that fits. */
export function exactIntegers(data: Float64Array): Int32Array | null {
  for (let index = 0; index < data.length; index++) if ((data[index] | 0) !== data[index]) return null;
  const integers = allocateIntegers(data.length);
  integers.set(data);
  return integers;
}

const scratch = new Float64Array(1);
const scratchHalves = new Int32Array(scratch.buffer);

function hashDouble(value: number): number {
  if (value === 0 || value !== value) return 0;
  scratch[0] = value;
  const mixed = Math.imul(scratchHalves[0], GOLDEN) ^ scratchHalves[1];
  return Math.imul(mixed ^ (mixed >>> 15), GOLDEN);
}

function doubleSlot(
  slots: Int32Array,
  shift: number,
  table: Float64Array,
  data: Float64Array,
  index: number,
) {
  const value = data[index];
  let slot = hashDouble(value) >>> shift;
  for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
    const other = table[slots[slot] - 1];
    if (other === value) break;
    if (value !== value && other !== other && isNA(data, index) === isNA(table, slots[slot] - 1)) break;
  }
  return slot;
}

function matchDoubles(x: Float64Array, table: Float64Array): Int32Array {
  const wholeTable = exactIntegers(table);
  const whole = x === table ? wholeTable : wholeTable && exactIntegers(x);
  if (whole && wholeTable) return matchIntegers(whole, wholeTable);
  const found = allocateIntegers(x.length);
  const { slots, shift } = slotsFor(table.length);
  for (let position = 0; position < table.length; position++) {
    const slot = doubleSlot(slots, shift, table, table, position);
    if (slots[slot] === 0) slots[slot] = position + 1;
    if (x === table) found[position] = slots[slot] - 1;
  }
  if (x === table) return found;
  for (let index = 0; index < x.length; index++)
    found[index] = slots[doubleSlot(slots, shift, table, x, index)] - 1;
  return found;
}

/** Up to this many lookups or candidates, searching beats building a table. */
const FEW = 6;

/** Matches a vector with itself by searching, and gives up once it has seen more than a few values. */
function matchAmongFew<Key>(x: readonly Key[], found: Int32Array): boolean {
  const firsts: number[] = [];
  for (let index = 0; index < x.length; index++) {
    let known = 0;
    while (known < firsts.length && x[firsts[known]] !== x[index]) known++;
    if (known === FEW) return false;
    if (known === firsts.length) firsts.push(index);
    found[index] = firsts[known];
  }
  return true;
}

function matchKeys<Key>(x: readonly Key[], table: readonly Key[]): Int32Array {
  const found = allocateIntegers(x.length);
  if (x.length <= FEW || table.length <= FEW) {
    for (let index = 0; index < x.length; index++) found[index] = table.indexOf(x[index]);
    return found;
  }
  if (x === table && matchAmongFew(x, found)) return found;
  const positions = new Map<Key, number>();
  for (let position = 0; position < table.length; position++) {
    const known = positions.get(table[position]);
    if (known === undefined) positions.set(table[position], position);
    if (x === table) found[position] = known ?? position;
  }
  if (x !== table)
    for (let index = 0; index < x.length; index++) found[index] = positions.get(x[index]) ?? -1;
  return found;
}

const RECENT_SLOTS = 4096;

/**
 * A long column of text usually has few distinct values, so the answers are remembered in a direct-mapped
 * cache, whose hash of a few characters is several times cheaper than a `Map`.
 */
function matchStrings(x: readonly (string | null)[], table: readonly (string | null)[]): Int32Array {
  if (x.length < RECENT_SLOTS || table.length <= FEW) return matchKeys(x, table);
  const found = allocateIntegers(x.length);
  const positions = new Map<string | null, number>();
  if (x !== table)
    for (let position = table.length - 1; position >= 0; position--) positions.set(table[position], position);
  const recent = new Array<string | null | undefined>(RECENT_SLOTS).fill(undefined);
  const answers = allocateIntegers(RECENT_SLOTS);
  for (let index = 0, misses = 0; index < x.length; index++) {
    const text = x[index];
    const slot = text ? cheapHash(text) & (RECENT_SLOTS - 1) : 0;
    if (recent[slot] !== text) {
      if (++misses > RECENT_SLOTS && index < 2 * RECENT_SLOTS && x === table) return matchKeys(x, table);
      const known = positions.get(text);
      if (known === undefined && x === table) positions.set(text, index);
      recent[slot] = text;
      answers[slot] = known ?? (x === table ? index : -1);
    }
    found[index] = answers[slot];
  }
  return found;
}

function cheapHash(text: string): number {
  const last = text.length - 1;
  const ending = 131 * text.charCodeAt(last) + 17 * text.charCodeAt(Math.max(0, last - 1));
  return ending + 1021 * text.charCodeAt(last >> 1) + 7 * text.charCodeAt(0) + last;
}

/** Text that identical values share, and that different ones rarely do. */
function fingerprint(value: Value): string {
  if (value.type === "symbol") return value.name;
  if (value.type === "language") return [value.callee, ...value.args].map(fingerprint).join("(");
  if (!isVector(value)) return `${value.type}${lengthOf(value)}`;
  const { data } = value;
  return value.type === "character" || ArrayBuffer.isView(data)
    ? data.join()
    : (data as Value[]).map(fingerprint).join(";");
}

function matchItems(x: readonly Value[], table: readonly Value[]): Int32Array {
  const buckets = new Map<string, number[]>();
  table.forEach((item, position) => {
    const key = fingerprint(item);
    const bucket = buckets.get(key);
    if (bucket === undefined) buckets.set(key, [position]);
    else bucket.push(position);
  });
  return Int32Array.from(
    x,
    (item) => buckets.get(fingerprint(item))?.find((at) => identical(item, table[at])) ?? -1,
  );
}

function elementKeys(x: AnyVector): unknown[] {
  return x.type === "complex" ? x.toArray().map((z) => z && `${z.real} ${z.imaginary}`) : x.toArray();
}

/** The first zero-based position in `table` of each element of `x`, or -1. The two have one type. */
export function matchPositions(x: AnyVector, table: AnyVector): Int32Array {
  switch (x.type) {
    case "logical":
    case "integer":
      return matchIntegers(x.data, table.data as Int32Array);
    case "double":
      return matchDoubles(x.data, table.data as Float64Array);
    case "character":
      return matchStrings(x.data, table.data as (string | null)[]);
    case "complex":
    case "raw":
      return matchKeys(elementKeys(x), elementKeys(table));
    default:
      return matchItems(x.data, table.data as readonly Value[]);
  }
}

export interface Distinct {
  /** For each element, the zero-based number of its value. */
  readonly ids: Int32Array;
  /** Where each value first occurs. */
  readonly firsts: Int32Array;
}

/** Numbers values in order of first appearance, given each element's first match, which it overwrites. */
function numberByAppearance(ids: Int32Array): Distinct {
  let count = 0;
  for (let index = 0; index < ids.length; index++) if (ids[index] === index) count++;
  const firsts = allocateIntegers(count);
  for (let index = 0, next = 0; index < ids.length; index++) {
    if (ids[index] !== index) ids[index] = ids[ids[index]];
    else {
      firsts[next] = index;
      ids[index] = next++;
    }
  }
  return { ids, firsts };
}

export function distinctValues(x: AnyVector): Distinct {
  return numberByAppearance(matchPositions(x, x));
}

function distinctPairs(left: Distinct, right: Distinct): Distinct {
  const width = right.firsts.length;
  const pairs = allocateDoubles(left.ids.length);
  for (let row = 0; row < pairs.length; row++) pairs[row] = left.ids[row] * width + right.ids[row];
  return numberByAppearance(matchDoubles(pairs, pairs));
}

/** The distinct rows of equally long columns, in order of first appearance. */
export function distinctRows(columns: readonly AnyVector[], rows: number): Distinct {
  if (columns.length === 0) return numberByAppearance(allocateIntegers(rows));
  return columns.map(distinctValues).reduce(distinctPairs);
}
