/** Writes the numbers and strings of a serialised stream. */
import { convertDouble } from "../../text/c-format.ts";
import { isNA, NA_INTEGER } from "../../values/index.ts";
import { ByteBuffer, viewOf } from "../byte-buffer.ts";
import { ESCAPE_LETTERS, ESCAPED, NA_BITS } from "./format.ts";

export abstract class Output {
  readonly buffer = new ByteBuffer();

  /** Text whose characters each stand for one byte. */
  verbatim(text: string): void {
    const offset = this.buffer.extend(text.length);
    const { data } = this.buffer;
    for (let index = 0; index < text.length; index++) data[offset + index] = text.charCodeAt(index);
  }

  abstract integer(value: number): void;
  abstract integers(values: Int32Array): void;
  abstract doubles(values: Float64Array): void;
  /** Takes the same kind of text as `verbatim`. */
  abstract string(bytes: string): void;
  abstract rawBytes(bytes: Uint8Array): void;
}

export class BinaryOutput extends Output {
  private view = viewOf(this.buffer.data);

  constructor(private readonly isLittleEndian: boolean) {
    super();
  }

  private extend(count: number): number {
    const offset = this.buffer.extend(count);
    if (this.view.byteLength !== this.buffer.data.length) this.view = viewOf(this.buffer.data);
    return offset;
  }

  integer(value: number): void {
    const offset = this.extend(4);
    this.view.setInt32(offset, value, this.isLittleEndian);
  }

  integers(values: Int32Array): void {
    const offset = this.extend(4 * values.length);
    const { view, isLittleEndian } = this;
    for (let index = 0; index < values.length; index++)
      view.setInt32(offset + 4 * index, values[index], isLittleEndian);
  }

  doubles(values: Float64Array): void {
    const offset = this.extend(8 * values.length);
    const { view, isLittleEndian } = this;
    for (let index = 0; index < values.length; index++) {
      if (isNA(values, index)) view.setBigUint64(offset + 8 * index, NA_BITS, isLittleEndian);
      else view.setFloat64(offset + 8 * index, values[index], isLittleEndian);
    }
  }

  string(bytes: string): void {
    this.verbatim(bytes);
  }

  rawBytes(bytes: Uint8Array): void {
    this.buffer.write(bytes);
  }
}

function escapeByte(character: string): string {
  return `\\${ESCAPE_LETTERS[ESCAPED.indexOf(character)] ?? character.charCodeAt(0).toString(8).padStart(3, "0")}`;
}

export class AsciiOutput extends Output {
  constructor(private readonly isHexadecimal: boolean) {
    super();
  }

  integer(value: number): void {
    this.verbatim(value === NA_INTEGER ? "NA\n" : `${value}\n`);
  }

  integers(values: Int32Array): void {
    for (const value of values) this.integer(value);
  }

  /** GNU R always writes 16 digits. A 17th is added where the number would otherwise change. */
  private digits(value: number): string {
    const convert = (letter: string, precision = -1) =>
      convertDouble(value, { flags: "", width: 0, precision, letter });
    if (!Number.isFinite(value)) return String(value).replace("inity", "");
    if (this.isHexadecimal) return convert("a");
    return Number(convert("g", 16)) === value ? convert("g", 16) : convert("g", 17);
  }

  doubles(values: Float64Array): void {
    for (const index of values.keys())
      this.verbatim(`${isNA(values, index) ? "NA" : this.digits(values[index])}\n`);
  }

  string(bytes: string): void {
    this.verbatim(`${bytes.replace(/[^!-~]|[\\?'"]/g, escapeByte)}\n`);
  }

  rawBytes(bytes: Uint8Array): void {
    for (const byte of bytes) this.verbatim(`${byte.toString(16).padStart(2, "0")}\n`);
  }
}
