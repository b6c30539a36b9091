/** Reads the numbers and strings of a serialised stream. */

import { parseNumber } from "../../text/number-parse.ts";
import { charactersAsBytes } from "../../text/utf8.ts";
import { allocateDoubles, allocateIntegers, NA_INTEGER, RError, setNA } from "../../values/index.ts";
import { viewOf } from "../byte-buffer.ts";
import { ESCAPE_LETTERS, ESCAPED } from "./format.ts";

const NA_LOW_WORD = 1954;
const SPACE = 32;

export function cutOff(): RError {
  return new RError("error reading from connection: the data is damaged or cut off");
}

export abstract class Input {
  constructor(
    protected readonly data: Uint8Array,
    public offset: number,
  ) {}

  /** Refuses a length that the remaining data cannot hold, before anything is allocated for it. */
  expect(count: number): number {
    if (count < 0 || count > this.data.length - this.offset) throw cutOff();
    return count;
  }

  abstract integer(): number;
  abstract integers(count: number): Int32Array;
  abstract doubles(count: number): Float64Array;
  abstract stringBytes(count: number): Uint8Array;
  abstract rawBytes(count: number): Uint8Array;
}

export class BinaryInput extends Input {
  private readonly view: DataView;

  constructor(
    data: Uint8Array,
    offset: number,
    private readonly isLittleEndian: boolean,
  ) {
    super(data, offset);
    this.view = viewOf(data);
  }

  private advance(count: number): number {
    const { offset } = this;
    this.offset += this.expect(count);
    return offset;
  }

  integer(): number {
    return this.view.getInt32(this.advance(4), this.isLittleEndian);
  }

  /** Reversing the bytes and then the elements swaps each element's bytes, in native code. */
  private fill<Numbers extends Int32Array | Float64Array>(numbers: Numbers): Numbers {
    const bytes = new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
    bytes.set(this.stringBytes(bytes.length));
    if (this.isLittleEndian) return numbers;
    bytes.reverse();
    numbers.reverse();
    return numbers;
  }

  integers(count: number): Int32Array {
    return this.fill(allocateIntegers(this.expect(count)));
  }

  doubles(count: number): Float64Array {
    const doubles = this.fill(allocateDoubles(this.expect(count)));
    const words = new Int32Array(doubles.buffer, doubles.byteOffset, 2 * count);
    // GNU R's NA is a signalling NaN, and ours is quiet.
    for (let index = 0; index < count; index++) {
      if (!Number.isNaN(doubles[index])) continue;
      if (words[2 * index] === NA_LOW_WORD) setNA(doubles, index);
      else doubles[index] = Number.NaN;
    }
    return doubles;
  }

  stringBytes(count: number): Uint8Array {
    return this.data.subarray(this.advance(count), this.offset);
  }

  rawBytes(count: number): Uint8Array {
    return new Uint8Array(this.stringBytes(count));
  }
}

export class AsciiInput extends Input {
  private word(): string {
    const { data } = this;
    let word = "";
    while (data[this.offset] <= SPACE) this.offset++;
    while (data[this.offset] > SPACE) word += String.fromCharCode(data[this.offset++]);
    this.offset += this.expect(1);
    return word;
  }

  private number(): number | null {
    const word = this.word();
    const number = word === "NA" ? null : parseNumber(word);
    if (number === undefined) throw cutOff();
    return number;
  }

  integer(): number {
    return this.number() ?? NA_INTEGER;
  }

  integers(count: number): Int32Array {
    const integers = allocateIntegers(this.expect(count));
    for (let index = 0; index < count; index++) integers[index] = this.integer();
    return integers;
  }

  doubles(count: number): Float64Array {
    const doubles = allocateDoubles(this.expect(count));
    for (let index = 0; index < count; index++) {
      const number = this.number();
      if (number === null) setNA(doubles, index);
      else doubles[index] = number;
    }
    return doubles;
  }

  stringBytes(count: number): Uint8Array {
    const unescaped = (count === 0 ? "" : this.word()).replace(/\\([0-7]{1,3}|.)/g, (_, code: string) =>
      /\d/.test(code)
        ? String.fromCharCode(Number.parseInt(code, 8))
        : (ESCAPED[ESCAPE_LETTERS.indexOf(code)] ?? code),
    );
    return charactersAsBytes(unescaped);
  }

  rawBytes(count: number): Uint8Array {
    return Uint8Array.from({ length: this.expect(count) }, () => Number.parseInt(this.word(), 16));
  }
}
