/** File formats for pixels. */
import { zlibSync } from "fflate";
import { crc32 } from "../numeric/checksums.ts";
import type { Bitmap } from "./page.ts";

export function concatenated(parts: readonly ArrayLike<number>[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

const littleEndian = (value: number) => [0, 8, 16, 24].map((shift) => (value >>> shift) & 255);
const bigEndian = (value: number) => littleEndian(value).reverse();
const ascii = (text: string) => new TextEncoder().encode(text);

function rowsOf({ columns, rows, pixels }: Bitmap): Uint8Array[] {
  return Array.from({ length: rows }, (_, row) =>
    pixels.subarray(row * columns * 4, (row + 1) * columns * 4),
  );
}

function pngChunk(name: string, data: ArrayLike<number>): Uint8Array {
  const body = concatenated([ascii(name), data]);
  return concatenated([bigEndian(data.length), body, bigEndian(crc32(body))]);
}

export function encodePng(bitmap: Bitmap): Uint8Array {
  const unfiltered = concatenated(rowsOf(bitmap).flatMap((row) => [[0], row]));
  return concatenated([
    [0x89, ...ascii("PNG\r\n\x1a\n")],
    pngChunk("IHDR", [...bigEndian(bitmap.columns), ...bigEndian(bitmap.rows), 8, 6, 0, 0, 0]),
    pngChunk("IDAT", zlibSync(unfiltered, { level: 1 })),
    pngChunk("IEND", []),
  ]);
}

export function encodeBmp(bitmap: Bitmap): Uint8Array {
  const { columns, rows, pixels } = bitmap;
  const planesAndDepth = 1 | (32 << 16);
  const header = [54 + pixels.length, 0, 54, 40, columns, rows, planesAndDepth, 0, pixels.length, 0, 0, 0, 0];
  const blueFirst = (row: Uint8Array) => row.map((_, index) => row[index % 2 === 0 ? index ^ 2 : index]);
  return concatenated([
    ascii("BM"),
    header.flatMap(littleEndian),
    ...rowsOf(bitmap).reverse().map(blueFirst),
  ]);
}

/** One deflated strip of RGBA (TIFF 6.0, with Adobe's compression scheme 8). */
export function encodeTiff({ columns, rows, pixels }: Bitmap, isPremultiplied: boolean): Uint8Array {
  const strip = zlibSync(pixels, { level: 3 });
  const [short, long, stripOffset] = [3, 4, 134];
  const tags = {
    width: [256, long, columns],
    height: [257, long, rows],
    bitsPerSample: [258, short, 8],
    compression: [259, short, 8],
    colourModel: [262, short, 2],
    stripOffset: [273, long, stripOffset],
    samplesPerPixel: [277, short, 4],
    rowsPerStrip: [278, long, rows],
    stripBytes: [279, long, strip.length],
    kindOfAlpha: [338, short, isPremultiplied ? 1 : 2],
  };
  const entries = Object.values(tags).map(([tag, type, value]) =>
    [tag | (type << 16), 1, value].flatMap(littleEndian),
  );
  return concatenated([
    ascii("II*\0"),
    littleEndian(8),
    [entries.length, 0],
    ...entries,
    littleEndian(0),
    strip,
  ]);
}
