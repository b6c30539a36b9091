/** Bytes that grow as they are written. */
import { allocateBytes } from "../values/index.ts";

export class ByteBuffer {
  data: Uint8Array = new Uint8Array(256);
  length = 0;

  /** Lengthens the buffer, which may replace `data`, and returns the offset of the new room. */
  extend(count: number): number {
    const offset = this.length;
    this.length += count;
    if (this.length > this.data.length) {
      const larger = allocateBytes(Math.max(this.length, Math.min(2 * this.data.length, 2 ** 31 - 1)));
      larger.set(this.data);
      this.data = larger;
    }
    return offset;
  }

  push(byte: number): void {
    const offset = this.extend(1);
    this.data[offset] = byte;
  }

  write(bytes: ArrayLike<number>, position = this.length): void {
    this.extend(Math.max(0, position + bytes.length - this.length));
    this.data.set(bytes, position);
  }

  /** A view, not a copy. */
  bytes(): Uint8Array {
    return this.data.subarray(0, this.length);
  }
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Whether the bytes begin with these characters, each of which stands for one byte. */
export function startsWithBytes(bytes: Uint8Array, magic: string): boolean {
  return [...magic].every((character, index) => bytes[index] === character.charCodeAt(0));
}

/** The two bytes of a number, lowest first. */
export const halfWord = (value: number): number[] => [value & 255, (value >> 8) & 255];
/** The four bytes of a number, lowest first. */
export const word = (value: number): number[] => [...halfWord(value), ...halfWord(value >>> 16)];
