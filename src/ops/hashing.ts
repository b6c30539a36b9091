/** Finding equal elements, which is what `match`, `unique` and grouping have in common. NA equals NA. */
import {
  type AnyVector,
  allocateDoubles,
  allocateIntegers,
  type CharacterVector,
  characterVector,
  isNA,
  isVector,
  lengthOf,
  MAX_INTEGER,
  NA_INTEGER,
  type Value,
} from "../values/index.ts";
import { identical } from "./identical.ts";
import { gather, gatherIntegers } from "./indexing/gather.ts";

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

interface Bounds {
  readonly least: number;
  readonly greatest: number;
}

/** The extremes of the integers that are not NA. With none, the greatest is less than the least. */
function presentBounds(data: Int32Array): Bounds {
  let least = MAX_INTEGER;
  let greatest = -MAX_INTEGER;
  for (let index = 0; index < data.length; index++) {
    const value = data[index];
    if (value < least && value !== NA_INTEGER) least = value;
    if (value > greatest) greatest = value;
  }
  return { least, greatest };
}

/** A slot for each integer within the bounds and one for NA, unless that is too many for `count` uses. */
function directSlots({ least, greatest }: Bounds, count: number): Int32Array | null {
  return greatest >= least && greatest - least <= 2 * count + 64
    ? allocateIntegers(greatest - least + 2)
    : null;
}

function recordPositions(table: Int32Array, least: number, slots: Int32Array): void {
  for (let position = table.length - 1; position >= 0; position--) {
    slots[table[position] === NA_INTEGER ? slots.length - 1 : table[position] - least] = position + 1;
  }
}

function readPositions(
  x: Int32Array,
  { least, greatest }: Bounds,
  slots: Int32Array,
  found: Int32Array,
): void {
  const missing = slots[slots.length - 1] - 1;
  for (let index = 0; index < x.length; index++) {
    const value = x[index];
    found[index] =
      value >= least && value <= greatest ? slots[value - least] - 1 : value === NA_INTEGER ? missing : -1;
  }
}

/** Integers in a narrow range are their own slots. */
function matchIntegers(x: Int32Array, table: Int32Array): Int32Array {
  const found = allocateIntegers(x.length);
  const bounds = presentBounds(table);
  const slots = directSlots(bounds, x.length + table.length);
  if (slots === null) matchByHash(x, table, found);
  else {
    recordPositions(table, bounds.least, slots);
    readPositions(x, bounds, slots, found);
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

type Strings = readonly (string | null)[];

/** FNV-1a (Fowler, Noll and Vo), on code units. */
function hashString(text: string | null): number {
  if (text === null) return 0;
  let hash = text.length;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

/** A `Map` is five times slower on many distinct strings, since it grows and the collector must trace it. */
class StringTable {
  private readonly slots: Int32Array;
  private readonly shift: number;
  private readonly hashes: Int32Array;

  constructor(private readonly strings: Strings) {
    ({ slots: this.slots, shift: this.shift } = slotsFor(strings.length));
    this.hashes = allocateIntegers(strings.length);
  }

  private slotOf(text: string | null, hash: number): number {
    const { slots, hashes, strings } = this;
    let slot = Math.imul(hash, GOLDEN) >>> this.shift;
    while (slots[slot] !== 0 && (hashes[slots[slot] - 1] !== hash || strings[slots[slot] - 1] !== text))
      slot = (slot + 1) & (slots.length - 1);
    return slot;
  }

  /** Enters every string, and gives the first position of each. */
  fill(): Int32Array {
    const { slots, hashes, strings } = this;
    const found = allocateIntegers(strings.length);
    for (let position = 0; position < strings.length; position++) {
      hashes[position] = hashString(strings[position]);
      const slot = this.slotOf(strings[position], hashes[position]);
      if (slots[slot] === 0) slots[slot] = position + 1;
      found[position] = slots[slot] - 1;
    }
    return found;
  }

  find(wanted: Strings): Int32Array {
    const found = allocateIntegers(wanted.length);
    for (let index = 0; index < wanted.length; index++)
      found[index] = this.slots[this.slotOf(wanted[index], hashString(wanted[index]))] - 1;
    return found;
  }
}

/** The first position in `table` of each string, or -1. */
export function matchTexts(x: Strings, table: Strings): Int32Array {
  if (x.length <= FEW || table.length <= FEW) {
    const found = allocateIntegers(x.length);
    for (let index = 0; index < x.length; index++) found[index] = table.indexOf(x[index]);
    return found;
  }
  const hashed = new StringTable(table);
  const firsts = hashed.fill();
  return x === table ? firsts : hashed.find(x);
}

/** The integers behind a long vector of strings that were put off. Equal codes spell equal strings. */
function codesOf(x: AnyVector): Int32Array | null {
  const { spelling } = x;
  return spelling?.isElementwise && spelling.numbers.type === "integer" && x.length > 64
    ? spelling.numbers.data
    : null;
}

/** Only one string of each code need be written and hashed. */
function matchStrings(x: CharacterVector, table: CharacterVector): Int32Array {
  const codes = codesOf(x);
  if (codes !== null) {
    const { ids, firsts } = distinctIntegers(codes);
    return gatherIntegers(matchStrings(characterVector(gather(x, firsts).data), table), ids);
  }
  const tableCodes = codesOf(table);
  if (tableCodes === null) return matchTexts(x.data, table.data);
  const { firsts } = distinctIntegers(tableCodes);
  return matchTexts(x.data, gather(table, firsts).data).map((found) => (found < 0 ? found : firsts[found]));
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

function elementKeys(x: AnyVector): Strings {
  return x.type === "complex"
    ? x.toArray().map((z) => z && `${z.real} ${z.imaginary}`)
    : x.toArray().map(String);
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
      return matchStrings(x, table as CharacterVector);
    case "complex":
    case "raw":
      return matchTexts(elementKeys(x), elementKeys(table));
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

/** Fills `ids` and the start of `firsts`, and returns how many values there are. */
function numberDirectly(
  data: Int32Array,
  least: number,
  slots: Int32Array,
  { ids, firsts }: Distinct,
): number {
  const missing = slots.length - 1;
  let count = 0;
  for (let index = 0; index < data.length; index++) {
    const slot = data[index] === NA_INTEGER ? missing : data[index] - least;
    if (slots[slot] === 0) {
      firsts[count++] = index;
      slots[slot] = count;
    }
    ids[index] = slots[slot] - 1;
  }
  return count;
}

function distinctIntegers(data: Int32Array): Distinct {
  const bounds = presentBounds(data);
  const slots = directSlots(bounds, 2 * data.length);
  const ids = allocateIntegers(data.length);
  if (slots === null) {
    matchByHash(data, data, ids);
    return numberByAppearance(ids);
  }
  const firsts = allocateIntegers(Math.min(data.length, slots.length));
  const count = numberDirectly(data, bounds.least, slots, { ids, firsts });
  return { ids, firsts: count === firsts.length ? firsts : firsts.slice(0, count) };
}

function distinctDoubles(data: Float64Array): Distinct {
  const whole = exactIntegers(data);
  return whole === null ? numberByAppearance(matchDoubles(data, data)) : distinctIntegers(whole);
}

/** Different codes may still spell one string. */
function distinctCoded(x: CharacterVector, codes: Int32Array): Distinct {
  const byCode = distinctIntegers(codes);
  const words = gather(x, byCode.firsts).data;
  const { ids, firsts } = numberByAppearance(matchTexts(words, words));
  if (firsts.length === words.length) return byCode;
  return { ids: gatherIntegers(ids, byCode.ids), firsts: gatherIntegers(byCode.firsts, firsts) };
}

export function distinctValues(x: AnyVector): Distinct {
  if (x.type === "integer" || x.type === "logical") return distinctIntegers(x.data);
  if (x.type === "double") return distinctDoubles(x.data);
  const codes = codesOf(x);
  return codes && x.type === "character" ? distinctCoded(x, codes) : numberByAppearance(matchPositions(x, x));
}

function pairUp(pairs: Int32Array | Float64Array, left: Int32Array, right: Int32Array, width: number): void {
  for (let row = 0; row < pairs.length; row++) pairs[row] = left[row] * width + right[row];
}

/** Overwrites the ids of `left`. */
function distinctPairs(left: Distinct, right: Distinct): Distinct {
  if (left.firsts.length === left.ids.length) return left;
  const width = right.firsts.length;
  const pairs = left.firsts.length * width <= MAX_INTEGER ? left.ids : allocateDoubles(left.ids.length);
  pairUp(pairs, left.ids, right.ids, width);
  return pairs instanceof Int32Array ? distinctIntegers(pairs) : distinctDoubles(pairs);
}

/** The distinct rows of equally long columns, in order of first appearance. */
export function distinctRows(columns: readonly AnyVector[], rows: number): Distinct {
  if (columns.length === 0) return numberByAppearance(allocateIntegers(rows));
  return columns.map(distinctValues).reduce(distinctPairs);
}
