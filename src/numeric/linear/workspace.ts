// The SIMD kernels work on WebAssembly memory, so a routine copies its operands there and its results out.
import { kernelBytes } from "./kernels.generated.ts";

/** Lengths, addresses, factors and flags: `kernels/` names them. */
type Kernel = (...operands: (number | boolean)[]) => number;

type Kernels = Record<
  | "addExtended"
  | "addProduct"
  | "addScaled"
  | "addVectorProduct"
  | "divideInto"
  | "dot"
  | "fusedAddScaled"
  | "fusedDot"
  | "measureGaps"
  | "multiplyElements"
  | "rotateColumns"
  | "scale"
  | "euclideanDistances"
  | "substitute"
  | "sumSecularTerms"
  | "takeRoot"
  | "updateAndAccumulate"
  | "updateAndDot"
  | "updateSymmetric",
  Kernel
>;

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: Kernels };
};

/**
 * An array that the kernels can reach. Its address is a field because reading `byteOffset` is a slow call.
 */
export type Scratch = Float64Array & { address: number };

const PAGE_BYTES = 65536;
const FEWEST_PAGES = 256;
const MOST_PAGES = 65536;
/** What lies below this belongs to the product's kernel. */
const FIRST_ADDRESS = 7 * PAGE_BYTES;

// Nothing is kept here from one routine to the next, so interpreters can share it.
let compiled: object | undefined;
let heap: ArrayBuffer;
let capacity = 0;
let instance: Kernels;

/** For the arrays that `reserve` last gave. */
export function kernels(): Kernels {
  return instance;
}

/** Growing a memory would detach its buffer, after which V8 checks every typed array for that. */
function replaceMemory(bytes: number): void {
  const needed = Math.ceil(bytes / PAGE_BYTES);
  if (needed > MOST_PAGES)
    throw new RangeError("the matrices need more than the 4 Gb that Rivet can work in");
  const initial = Math.min(Math.max(Math.ceil(1.5 * needed), FEWEST_PAGES), MOST_PAGES);
  const memory = new WebAssembly.Memory({ initial });
  compiled ??= new WebAssembly.Module(kernelBytes());
  instance = new WebAssembly.Instance(compiled, { env: { memory } }).exports;
  heap = memory.buffer;
  capacity = initial * PAGE_BYTES;
}

/**
 * A copy of each array, and zeros for each length. They last until the next call, which reuses their memory.
 */
export function reserve(...contents: (Float64Array | number)[]): Scratch[] {
  let end = FIRST_ADDRESS;
  for (const content of contents) end += 8 * (lengthOf(content) + 1);
  if (end > capacity) replaceMemory(end);
  const arrays: Scratch[] = [];
  let address = FIRST_ADDRESS;
  for (const content of contents) {
    const length = lengthOf(content);
    const array = new Float64Array(heap, address, length) as Scratch;
    if (typeof content === "number") array.fill(0);
    else array.set(content);
    array.address = address;
    arrays.push(array);
    address += 8 * (length + (length % 2));
  }
  return arrays;
}

function lengthOf(content: Float64Array | number): number {
  return typeof content === "number" ? content : content.length;
}
