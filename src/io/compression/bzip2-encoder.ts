/** Writes bzip2, with one Huffman code to a block. */

import { bigEndianCrc32 } from "../../numeric/checksums.ts";
import { ByteBuffer } from "../byte-buffer.ts";
import { BLOCK_MARK, END_MARK, LONGEST_CODE, moveToFront, SYMBOLS_PER_GROUP } from "./bzip2-decoder.ts";

/** Coding runs can lengthen this much input by a quarter, and it still fits a block. */
const INPUT_PER_BLOCK = 700_000;

class BitWriter {
  readonly output = new ByteBuffer();
  private bits = 0;
  private pending = 0;

  /** At most 24 bits. */
  write(count: number, value: number): void {
    this.bits = (this.bits << count) | value;
    for (this.pending += count; this.pending >= 8; this.pending -= 8)
      this.output.push(this.bits >>> (this.pending - 8));
  }

  mark(mark: readonly number[], check: number): void {
    for (const half of mark) this.write(24, half);
    this.write(16, check >>> 16);
    this.write(16, check & 0xffff);
  }
}

function shortenRuns(bytes: Uint8Array): Uint8Array {
  const output = new ByteBuffer();
  for (let start = 0, run = 1; start < bytes.length; start += run) {
    for (run = 1; run < 255 && bytes[start + run] === bytes[start]; ) run++;
    for (let copy = 0; copy < Math.min(run, 4); copy++) output.push(bytes[start]);
    if (run >= 4) output.push(run - 4);
  }
  return output.bytes();
}

/** The starts of the block's rotations in sorted order, by prefix doubling (Manber and Myers 1993). */
function sortRotations(block: Uint8Array): Int32Array {
  const { length } = block;
  const order = Int32Array.from(block.keys());
  let ranks = Int32Array.from(block);
  for (let width = 0, classes = 0; width < length && classes < length; width = Math.max(1, 2 * width)) {
    const shifted = order.map((start) => (start - width + length) % length);
    const slots = new Int32Array(Math.max(length, 256) + 1);
    for (const rank of ranks) slots[rank + 1]++;
    for (let rank = 1; rank < slots.length; rank++) slots[rank] += slots[rank - 1];
    for (const start of shifted) order[slots[ranks[start]]++] = start;
    const refined = new Int32Array(length);
    classes = 1;
    for (let row = 1; row < length; row++) {
      const start = order[row];
      const above = order[row - 1];
      if (
        ranks[start] !== ranks[above] ||
        ranks[(start + width) % length] !== ranks[(above + width) % length]
      )
        classes++;
      refined[start] = classes - 1;
    }
    ranks = refined;
  }
  return order;
}

function symbolsOf(column: Uint8Array, alphabet: Uint8Array): number[] {
  const order = alphabet.slice();
  const symbols: number[] = [];
  let run = 0;
  const endRun = () => {
    for (; run > 0; run = (run - 1) >> 1) symbols.push((run - 1) & 1);
  };
  for (const byte of column) {
    const rank = order.indexOf(byte);
    if (rank === 0) run++;
    else {
      endRun();
      moveToFront(order, rank);
      symbols.push(rank + 1);
    }
  }
  endRun();
  symbols.push(alphabet.length + 1);
  return symbols;
}

/** Huffman's (1952) code lengths, with the weights flattened until no code is too long. */
function codeLengths(weights: readonly number[]): number[] {
  const lengths = weights.map(() => 0);
  const trees = weights.map((weight, symbol) => ({ weight, symbols: [symbol] }));
  while (trees.length > 1) {
    const [left, right] = trees.sort((one, other) => one.weight - other.weight).splice(0, 2);
    const symbols = [...left.symbols, ...right.symbols];
    for (const symbol of symbols) lengths[symbol]++;
    trees.push({ weight: left.weight + right.weight, symbols });
  }
  return Math.max(...lengths) <= LONGEST_CODE
    ? lengths
    : codeLengths(weights.map((weight) => 1 + (weight >> 1)));
}

function writeAlphabet(output: BitWriter, alphabet: Uint8Array): void {
  const rows = new Uint16Array(16);
  for (const byte of alphabet) rows[byte >> 4] |= 0x8000 >> (byte & 15);
  for (const row of rows) output.write(1, row === 0 ? 0 : 1);
  for (const row of rows) if (row !== 0) output.write(16, row);
}

function writeCodeLengths(output: BitWriter, lengths: readonly number[]): void {
  let current = lengths[0];
  output.write(5, current);
  for (const length of lengths) {
    for (; current < length; current++) output.write(2, 2);
    for (; current > length; current--) output.write(2, 3);
    output.write(1, 0);
  }
}

function writeSymbols(output: BitWriter, symbols: readonly number[], symbolCount: number): void {
  const weights = new Array<number>(symbolCount).fill(1);
  for (const symbol of symbols) weights[symbol]++;
  const lengths = codeLengths(weights);
  const codes = new Int32Array(symbolCount);
  for (let length = 1, code = 0; length <= LONGEST_CODE; length++, code *= 2) {
    for (let symbol = 0; symbol < symbolCount; symbol++)
      if (lengths[symbol] === length) codes[symbol] = code++;
  }
  // The format demands two codes. Every group selects the first.
  const groups = Math.ceil(symbols.length / SYMBOLS_PER_GROUP);
  output.write(3, 2);
  output.write(15, groups);
  for (let group = 0; group < groups; group++) output.write(1, 0);
  writeCodeLengths(output, lengths);
  writeCodeLengths(output, lengths);
  for (const symbol of symbols) output.write(lengths[symbol], codes[symbol]);
}

function writeBlock(output: BitWriter, block: Uint8Array): void {
  const order = sortRotations(block);
  const column = Uint8Array.from(order, (start) => block[(start || block.length) - 1]);
  const alphabet = Uint8Array.from(new Set(block)).sort();
  output.write(1, 0);
  output.write(24, order.indexOf(0));
  writeAlphabet(output, alphabet);
  writeSymbols(output, symbolsOf(column, alphabet), alphabet.length + 2);
}

export function encodeBzip2(bytes: Uint8Array): Uint8Array {
  const writer = new BitWriter();
  for (const character of "BZh9") writer.write(8, character.charCodeAt(0));
  let streamCheck = 0;
  for (let start = 0; start < bytes.length; start += INPUT_PER_BLOCK) {
    const piece = bytes.subarray(start, start + INPUT_PER_BLOCK);
    const check = bigEndianCrc32(piece);
    streamCheck = ((streamCheck << 1) | (streamCheck >>> 31)) ^ check;
    writer.mark(BLOCK_MARK, check);
    writeBlock(writer, shortenRuns(piece));
  }
  writer.mark(END_MARK, streamCheck);
  writer.write(7, 0);
  return writer.output.bytes();
}
