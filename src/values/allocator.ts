/**
 * The one source of vector storage, always zeroed. An `ArrayBuffer` costs about 200 ns to make, so small
 * arrays are views into pools. Each size class has its own pool of a few views, which bounds the memory
 * that one surviving vector can pin.
 */
import { RError } from "./errors.ts";

/** V8 keeps typed arrays up to this size on its own heap, where they are cheap. */
const INLINE_BYTES = 64;
const LARGEST_POOLED_BYTES = 16384;
const VIEWS_PER_POOL = 16;
const SMALLEST_POOL_BYTES = 16384;
const LARGEST_POOL_BYTES = 65536;
const LONGEST_TYPED_ARRAY = 2 ** 31 - 1;
/** Beyond this V8 aborts the process instead of throwing. */
const LONGEST_ARRAY = 2 ** 27 - 3;

class Pool {
  buffer = new ArrayBuffer(0);
  private used = 0;
  private capacity = 0;

  constructor(private readonly refill: number) {}

  /** Returns an offset into `buffer`, which it may replace. */
  reserve(bytes: number): number {
    if (this.used + bytes > this.capacity) {
      this.buffer = new ArrayBuffer(this.refill);
      this.capacity = this.refill;
      this.used = 0;
      count(this.refill);
    }
    const offset = this.used;
    this.used += (bytes + 7) & ~7;
    return offset;
  }
}

const pools = Array.from(
  { length: 15 },
  (_, sizeClass) =>
    new Pool(Math.min(Math.max(VIEWS_PER_POOL << sizeClass, SMALLEST_POOL_BYTES), LARGEST_POOL_BYTES)),
);

function poolFor(bytes: number): Pool {
  return pools[32 - Math.clz32(bytes - 1)];
}

const REPORT_EVERY_BYTES = 1 << 24;
const meter = { unreported: 0, observer: (_bytes: number): void => {} };

/** Lets the running interpreter see large allocations coming, and refuse one by throwing. */
export function observeAllocations(observer: (bytes: number) => void): (bytes: number) => void {
  const previous = meter.observer;
  meter.observer = observer;
  return previous;
}

function count(bytes: number): void {
  meter.unreported += bytes;
  if (meter.unreported < REPORT_EVERY_BYTES) return;
  const { unreported } = meter;
  meter.unreported = 0;
  meter.observer(unreported);
}

export function cannotAllocate(bytes: number): RError {
  const megabytes = bytes / 2 ** 20;
  const size = megabytes > 1024 ? `${(megabytes / 1024).toFixed(1)} Gb` : `${megabytes.toFixed(1)} Mb`;
  return new RError(`cannot allocate vector of size ${size}`);
}

function admit(length: number, bytes: number, longest: number): void {
  if (length > longest) throw cannotAllocate(bytes);
  count(bytes);
}

export function allocateDoubles(length: number): Float64Array {
  const bytes = 8 * length;
  if (bytes > LARGEST_POOLED_BYTES) admit(length, bytes, LONGEST_TYPED_ARRAY);
  else if (bytes > INLINE_BYTES) {
    const pool = poolFor(bytes);
    const offset = pool.reserve(bytes);
    return new Float64Array(pool.buffer, offset, length);
  }
  return new Float64Array(length);
}

export function allocateIntegers(length: number): Int32Array {
  const bytes = 4 * length;
  if (bytes > LARGEST_POOLED_BYTES) admit(length, bytes, LONGEST_TYPED_ARRAY);
  else if (bytes > INLINE_BYTES) {
    const pool = poolFor(bytes);
    const offset = pool.reserve(bytes);
    return new Int32Array(pool.buffer, offset, length);
  }
  return new Int32Array(length);
}

export function allocateBytes(length: number): Uint8Array {
  admit(length, length, LONGEST_TYPED_ARRAY);
  return new Uint8Array(length);
}

/** `fill` is slow to enter, but needs no compiling to be quick. */
const LONGEST_FILLED_BY_LOOP = 200;

export function allocateArray<Item>(length: number, filler: Item): Item[] {
  admit(length, 8 * length, LONGEST_ARRAY);
  const items = new Array<Item>(length);
  if (length > LONGEST_FILLED_BY_LOOP) return items.fill(filler);
  for (let index = 0; index < length; index++) items[index] = filler;
  return items;
}
