/** Reads the numbers and strings of a serialised stream. */
import { parseNumber } from "../../text/number-parse.ts";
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
  protected abstract readDouble(into: Float64Array, index: number): void;
  abstract stringBytes(count: number): Uint8Array;
  abstract rawBytes(count: number): Uint8Array;

  integers(count: number): Int32Array {
    const integers = allocateIntegers(this.expect(count));
    for (let index = 0; index < count; index++) integers[index] = this.integer();
    return integers;
  }

  doubles(count: number): Float64Array {
    const doubles = allocateDoubles(this.expect(count));
    for (let index = 0; index < count; index++) this.readDouble(doubles, index);
    return doubles;
  }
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

  protected readDouble(into: Float64Array, index: number): void {
    const { view, isLittleEndian } = this;
    const offset = this.advance(8);
    const value = view.getFloat64(offset, isLittleEndian);
    if (value === value) into[index] = value;
    else if (view.getInt32(offset + (isLittleEndian ? 0 : 4), isLittleEndian) === NA_LOW_WORD)
      setNA(into, index);
    else into[index] = Number.NaN;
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

  protected readDouble(into: Float64Array, index: number): void {
    const number = this.number();
    if (number === null) setNA(into, index);
    else into[index] = number;
  }

  stringBytes(count: number): Uint8Array {
    const unescaped = (count === 0 ? "" : this.word()).replace(/\\([0-7]{1,3}|.)/g, (_, code: string) =>
      /\d/.test(code)
        ? String.fromCharCode(Number.parseInt(code, 8))
        : (ESCAPED[ESCAPE_LETTERS.indexOf(code)] ?? code),
    );
    return Uint8Array.from(unescaped, (character) => character.charCodeAt(0));
  }

  rawBytes(count: number): Uint8Array {
    return Uint8Array.from({ length: this.expect(count) }, () => Number.parseInt(this.word(), 16));
  }
}
