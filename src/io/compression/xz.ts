/** The .xz container (Collin and Pavlov), with LZMA2 as its one filter. */

import { crc32, crc64LowWord } from "../../numeric/checksums.ts";
import { charactersAsBytes } from "../../text/utf8.ts";
import { RError } from "../../values/index.ts";
import { ByteBuffer, startsWithBytes, viewOf, word } from "../byte-buffer.ts";
import { damaged } from "./damage.ts";
import { DICTIONARY_SIZE, decodeLzma2, encodeLzma2 } from "./lzma2.ts";

export const XZ_MAGIC = "\xfd7zXZ\0";
const LZMA2_FILTER = 0x21;
const CRC32 = 1;
const CRC64 = 4;
const HEADER_SIZE = 12;

function aligned(offset: number): number {
  return 4 * Math.ceil(offset / 4);
}

function skipNumber(bytes: Uint8Array, offset: number): number {
  return bytes[offset] >= 0x80 ? skipNumber(bytes, offset + 1) : offset + 1;
}

function readBlock(bytes: Uint8Array, start: number, output: ByteBuffer): number {
  const [flags, checkKind, origin] = [bytes[start + 1], bytes[7], output.length];
  let filter = start + 2;
  for (const sizeFlag of [0x40, 0x80]) if (flags & sizeFlag) filter = skipNumber(bytes, filter);
  if (filter >= bytes.length) throw damaged("xz");
  if (bytes[filter] !== LZMA2_FILTER) throw new RError("xz filters other than LZMA2 are not supported");
  const check = aligned(decodeLzma2(bytes, start + 4 * (bytes[start] + 1), output));
  const end = check + (checkKind === 0 ? 0 : 4 << Math.floor((checkKind - 1) / 3));
  if (end > bytes.length) throw damaged("xz");
  const checksum = checkKind === CRC32 ? crc32 : checkKind === CRC64 ? crc64LowWord : null;
  if (checksum && checksum(output.bytes().subarray(origin)) !== viewOf(bytes).getUint32(check, true))
    throw damaged("xz");
  return end;
}

/** Returns how many bytes the stream took. */
function readStream(bytes: Uint8Array, output: ByteBuffer): number {
  let offset = HEADER_SIZE;
  let blocks = 0;
  for (; bytes[offset] !== 0; blocks++) offset = readBlock(bytes, offset, output);
  // The index has the number of blocks and two sizes for each, and then its check.
  offset++;
  for (let number = 0; number <= 2 * blocks; number++) offset = skipNumber(bytes, offset);
  const end = aligned(offset) + 4 + HEADER_SIZE;
  if (!startsWithBytes(bytes.subarray(end - 2), "YZ")) throw damaged("xz");
  return end;
}

export function decodeXz(bytes: Uint8Array): Uint8Array {
  const output = new ByteBuffer();
  let rest = bytes;
  do rest = rest.subarray(readStream(rest, output));
  while (startsWithBytes(rest, XZ_MAGIC));
  return output.bytes();
}

function checkOf(bytes: number[]): number[] {
  return word(crc32(Uint8Array.from(bytes)));
}

function variableLength(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...variableLength(value >>> 7)];
}

export function encodeXz(bytes: Uint8Array): Uint8Array {
  const output = new ByteBuffer();
  const flags = [0, CRC32];
  const blockHeader = [2, 0, LZMA2_FILTER, 1, 2 * (Math.log2(DICTIONARY_SIZE) - 12), 0, 0, 0];
  output.write(charactersAsBytes(XZ_MAGIC));
  output.write([...flags, ...checkOf(flags), ...blockHeader, ...checkOf(blockHeader)]);
  encodeLzma2(bytes, output);
  const index = [0, 1, ...variableLength(output.length - HEADER_SIZE + 4), ...variableLength(bytes.length)];
  while (index.length % 4 !== 0) index.push(0);
  output.write(word(crc32(bytes)), aligned(output.length));
  const footer = [...word(index.length / 4), ...flags];
  output.write([...index, ...checkOf(index), ...checkOf(footer), ...footer, 0x59, 0x5a]);
  return output.bytes();
}
