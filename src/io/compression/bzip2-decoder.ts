/** Reads bzip2: Huffman codes over a move-to-front coding of the Burrows-Wheeler transform (1994). */

import { bigEndianCrc32 } from "../../numeric/checksums.ts";
import { ByteBuffer, startsWithBytes } from "../byte-buffer.ts";
import { damaged } from "./damage.ts";

/** The digits of pi begin a block, and those of its square root end the stream. */
export const BLOCK_MARK = [0x314159, 0x265359];
export const END_MARK = [0x177245, 0x385090];
export const SYMBOLS_PER_GROUP = 50;
export const LONGEST_CODE = 20;
const LARGEST_BLOCK = 900_000;

class BitReader {
  offset = 0;
  private bits = 0;
  private available = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** At most 24 bits. */
  read(count: number): number {
    for (; this.available < count; this.available += 8) {
      if (this.offset >= this.bytes.length) throw damaged("bzip2");
      this.bits = (this.bits << 8) | this.bytes[this.offset++];
    }
    this.available -= count;
    return (this.bits >>> this.available) & ((1 << count) - 1);
  }

  word(): number {
    return this.read(16) * 0x10000 + this.read(16);
  }
}

export function moveToFront(order: Uint8Array, rank: number): number {
  const item = order[rank];
  for (let index = rank; index > 0; index--) order[index] = order[index - 1];
  order[0] = item;
  return item;
}

/** A canonical Huffman code: how many codes have each length, and the symbols in the order of their codes. */
interface Code {
  readonly counts: Int32Array;
  readonly symbols: number[];
}

function readCode(input: BitReader, symbolCount: number): Code {
  const counts = new Int32Array(LONGEST_CODE + 1);
  let length = input.read(5);
  const lengths = Array.from({ length: symbolCount }, () => {
    while (input.read(1)) length += input.read(1) ? -1 : 1;
    counts[length]++;
    return length;
  });
  return { counts, symbols: [...lengths.keys()].sort((left, right) => lengths[left] - lengths[right]) };
}

function readSymbol(input: BitReader, { counts, symbols }: Code): number {
  for (let length = 1, rank = 0, first = 0; length <= LONGEST_CODE; length++) {
    rank = 2 * rank + input.read(1);
    if (rank < counts[length]) return symbols[first + rank];
    rank -= counts[length];
    first += counts[length];
  }
  throw damaged("bzip2");
}

function readAlphabet(input: BitReader): Uint8Array {
  const alphabet: number[] = [];
  const rows = input.read(16);
  for (let row = 0; row < 16; row++) {
    if (!(rows & (0x8000 >> row))) continue;
    for (let column = 0; column < 16; column++) if (input.read(1)) alphabet.push(16 * row + column);
  }
  return Uint8Array.from(alphabet);
}

/** The code for each group of symbols. */
function readCodes(input: BitReader, symbolCount: number): Code[] {
  const order = Uint8Array.from({ length: input.read(3) }, (_, index) => index);
  const selectors = Array.from({ length: input.read(15) }, () => {
    let rank = 0;
    while (input.read(1)) rank++;
    return moveToFront(order, rank);
  });
  const codes = Array.from(order, () => readCode(input, symbolCount));
  return selectors.map((selector) => codes[selector]);
}

function readLastColumn(input: BitReader): Uint8Array {
  const order = readAlphabet(input);
  const codes = readCodes(input, order.length + 2);
  const column = new Uint8Array(LARGEST_BLOCK);
  let weight = 1;
  for (let count = 0, length = 0; length <= LARGEST_BLOCK; count++) {
    const code = codes[Math.floor(count / SYMBOLS_PER_GROUP)];
    if (code === undefined) break;
    const symbol = readSymbol(input, code);
    if (symbol > order.length) return column.subarray(0, length);
    if (symbol < 2) {
      // The first two symbols are the digits of a run's length, in bijective base two.
      const run = (symbol + 1) * weight;
      column.fill(order[0], length, length + run);
      length += run;
      weight *= 2;
    } else {
      column[length++] = moveToFront(order, symbol - 1);
      weight = 1;
    }
  }
  throw damaged("bzip2");
}

/** Undoes the transform, and the coding of runs as four bytes and a count. */
function restoreBlock(column: Uint8Array, origin: number, output: ByteBuffer): void {
  const starts = new Int32Array(257);
  for (const byte of column) starts[byte + 1]++;
  for (let byte = 1; byte < 256; byte++) starts[byte] += starts[byte - 1];
  const successors = new Int32Array(column.length);
  for (let row = 0; row < column.length; row++) successors[starts[column[row]]++] = row;
  for (let count = 0, row = origin, previous = -1, run = 0; count < column.length; count++) {
    row = successors[row];
    const byte = column[row];
    if (run === 4) {
      for (let copy = 0; copy < byte; copy++) output.push(previous);
      run = 0;
    } else {
      output.push(byte);
      run = byte === previous ? run + 1 : 1;
      previous = byte;
    }
  }
}

/** Returns how many bytes the stream took. */
function readStream(bytes: Uint8Array, output: ByteBuffer): number {
  const input = new BitReader(bytes);
  input.word();
  for (;;) {
    const mark = [input.read(24), input.read(24)].join();
    const check = input.word();
    if (mark === END_MARK.join()) return input.offset;
    if (mark !== BLOCK_MARK.join() || input.read(1)) throw damaged("bzip2");
    const origin = input.read(24);
    const start = output.length;
    restoreBlock(readLastColumn(input), origin, output);
    if (bigEndianCrc32(output.bytes().subarray(start)) !== check) throw damaged("bzip2");
  }
}

export function decodeBzip2(bytes: Uint8Array): Uint8Array {
  const output = new ByteBuffer();
  let rest = bytes;
  do rest = rest.subarray(readStream(rest, output));
  while (startsWithBytes(rest, "BZh"));
  return output.bytes();
}
