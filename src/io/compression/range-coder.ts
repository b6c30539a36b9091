/** LZMA's adaptive binary range coder (Martin 1979), in both directions. */
import { ByteBuffer } from "../byte-buffer.ts";

export const EVEN_ODDS = 1024;
const PROBABILITY_BITS = 11;
const ADAPTATION_SHIFT = 5;
const NARROWEST_RANGE = 2 ** 24;

/** Each method returns the bit: the one it was given when encoding, the one it read when decoding. */
export interface RangeCoder {
  bit(probabilities: Uint16Array, index: number, bit: number): number;
  evenBit(bit: number): number;
}

function adapt(probabilities: Uint16Array, index: number, bit: number): void {
  const probability = probabilities[index];
  probabilities[index] += bit
    ? -(probability >> ADAPTATION_SHIFT)
    : (2 * EVEN_ODDS - probability) >> ADAPTATION_SHIFT;
}

export class RangeDecoder implements RangeCoder {
  private range = 0xffffffff;
  private code = 0;
  private offset = 1;

  constructor(private readonly bytes: Uint8Array) {
    while (this.offset < 5) this.code = this.code * 256 + bytes[this.offset++];
  }

  private split(bound: number, rest: number): number {
    const bit = this.code >= bound ? 1 : 0;
    this.code -= bit * bound;
    this.range = bit ? rest : bound;
    if (this.range < NARROWEST_RANGE) {
      this.range *= 256;
      this.code = this.code * 256 + this.bytes[this.offset++];
    }
    return bit;
  }

  bit(probabilities: Uint16Array, index: number): number {
    const bound = (this.range >>> PROBABILITY_BITS) * probabilities[index];
    const bit = this.split(bound, this.range - bound);
    adapt(probabilities, index, bit);
    return bit;
  }

  evenBit(): number {
    return this.split(this.range >>> 1, this.range >>> 1);
  }
}

export class RangeEncoder implements RangeCoder {
  readonly output = new ByteBuffer();
  private range = 0xffffffff;
  private low = 0;

  constructor() {
    this.output.push(0);
  }

  private shift(): void {
    const { data, length } = this.output;
    if (this.low > 0xffffffff) for (let index = length - 1; ++data[index] > 255; ) index--;
    this.output.push(this.low >>> 24);
    this.low = (this.low % NARROWEST_RANGE) * 256;
  }

  private split(bound: number, rest: number, bit: number): number {
    this.low += bit * bound;
    this.range = bit ? rest : bound;
    if (this.range < NARROWEST_RANGE) {
      this.range *= 256;
      this.shift();
    }
    return bit;
  }

  bit(probabilities: Uint16Array, index: number, bit: number): number {
    const bound = (this.range >>> PROBABILITY_BITS) * probabilities[index];
    adapt(probabilities, index, bit);
    return this.split(bound, this.range - bound, bit);
  }

  evenBit(bit: number): number {
    return this.split(this.range >>> 1, this.range >>> 1, bit);
  }

  finish(): Uint8Array {
    for (let count = 0; count < 4; count++) this.shift();
    return this.output.bytes();
  }
}
