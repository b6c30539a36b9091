/**
 * NA in numeric storage. A double NA is a quiet NaN whose low word is 1954, as in GNU R. Only V8 keeps
 * that payload in a JavaScript number, so NA is tested, written and copied in place, never passed around.
 */

/** NA in logical and integer storage. */
export const NA_INTEGER = -2147483648;
export const MAX_INTEGER = 2147483647;

const NA_LOW_WORD = 1954;
const NA_HIGH_WORD = 0x7ff80000;

const notAvailable = new Float64Array(new Int32Array([NA_LOW_WORD, NA_HIGH_WORD]).buffer);
const scratch = new Float64Array(1);
const scratchWords = new Int32Array(scratch.buffer);

function lowWordOf(value: number): number {
  scratch[0] = value;
  return scratchWords[0];
}

/** Whether this engine carries NA through loads, stores and `+ - * /`, which makes repairs needless. */
export const ENGINE_KEEPS_NA = lowWordOf(notAvailable[0]) === NA_LOW_WORD;

function wordsAt(data: Float64Array, index: number): Int32Array {
  return new Int32Array(data.buffer, data.byteOffset + 8 * index, 2);
}

/** True for NA and false for NaN. To test for either, as `is.na` does, use `x !== x`. */
export function isNA(data: Float64Array, index: number): boolean {
  const value = data[index];
  if (value === value) return false;
  return (ENGINE_KEEPS_NA ? lowWordOf(value) : wordsAt(data, index)[0]) === NA_LOW_WORD;
}

export function setNA(data: Float64Array, index: number): void {
  if (ENGINE_KEEPS_NA) data[index] = notAvailable[0];
  else wordsAt(data, index).set([NA_LOW_WORD, NA_HIGH_WORD]);
}

export function fillNA(data: Float64Array, start = 0, end = data.length): void {
  for (let index = start; index < end; index++) setNA(data, index);
}

/** `target[to] = source[from]`, keeping NA. */
export function copyDouble(target: Float64Array, to: number, source: Float64Array, from: number): void {
  if (!ENGINE_KEEPS_NA && isNA(source, from)) setNA(target, to);
  else target[to] = source[from];
}

/** After an element-wise kernel: a NaN in `result` becomes NA where the recycled `operand` was NA. */
export function restoreNA(result: Float64Array, operand: Float64Array): void {
  for (let index = 0; index < result.length; index++) {
    if (result[index] !== result[index] && isNA(operand, index % operand.length)) setNA(result, index);
  }
}
