/** LZMA2: LZMA cut into chunks that each state their sizes. */
import { type ByteBuffer, viewOf } from "../byte-buffer.ts";
import { damaged } from "./damage.ts";
import { LONGEST_MATCH, LzmaModel, USUAL_PROPERTIES } from "./lzma-model.ts";
import { RangeDecoder, RangeEncoder } from "./range-coder.ts";

export const DICTIONARY_SIZE = 2 ** 23;
/** A little under the format's limits, to leave room for one more match. */
const CHUNK_INPUT = 2 ** 21 - 2 * LONGEST_MATCH;
const CHUNK_OUTPUT = 2 ** 16 - 64;
const HASH_BITS = 16;
const HASHED_BYTES = 4;
const MOST_CANDIDATES = 24;

/** A chunk's first byte. Each kind of compressed chunk resets what the one before does, and more. */
const Chunk = {
  end: 0,
  storedAfterReset: 1,
  compressed: 0x80,
  newState: 0xa0,
  newProperties: 0xc0,
  newDictionary: 0xe0,
};

function decodeChunk(model: LzmaModel, output: ByteBuffer, origin: number, size: number): void {
  let offset = output.extend(size);
  const { data, length: end } = output;
  while (offset < end) {
    const position = offset - origin;
    if (!model.beginsMatch(position)) {
      data[offset] = model.literal(data, offset, position);
      offset++;
      continue;
    }
    const stop = offset + model.match(position);
    const distance = model.distances[0] + 1;
    if (distance > position || stop > end) throw damaged("xz");
    for (; offset < stop; offset++) data[offset] = data[offset - distance];
  }
}

/** Decodes the chunks that begin at `start`, and returns the offset after them. */
export function decodeLzma2(bytes: Uint8Array, start: number, output: ByteBuffer): number {
  const view = viewOf(bytes);
  let [offset, origin, properties] = [start, output.length, 0];
  let model: LzmaModel | undefined;
  for (let kind = bytes[offset]; kind !== Chunk.end; kind = bytes[offset]) {
    if (offset + 5 > bytes.length) throw damaged("xz");
    if (kind === Chunk.storedAfterReset || kind >= Chunk.newDictionary) origin = output.length;
    const size = view.getUint16(offset + 1) + 1;
    offset += 3;
    if (kind < Chunk.compressed) {
      output.write(bytes.subarray(offset, offset + size));
      offset += size;
      continue;
    }
    const packedSize = view.getUint16(offset) + 1;
    offset += 2;
    if (kind >= Chunk.newProperties) properties = bytes[offset++];
    const coder = new RangeDecoder(bytes.subarray(offset, offset + packedSize));
    if (model === undefined || kind >= Chunk.newState) model = new LzmaModel(coder, properties);
    model.coder = coder;
    decodeChunk(model, output, origin, ((kind & 0x1f) << 16) + size);
    offset += packedSize;
  }
  return offset + 1;
}

/** Finds earlier occurrences through chains of positions with the same hash (Ziv and Lempel 1977). */
class MatchFinder {
  /** Of the last match found, less one. */
  distance = 0;
  private readonly latest = new Int32Array(1 << HASH_BITS).fill(-1);
  private readonly earlier: Int32Array;
  private readonly view: DataView;
  private indexed = 0;

  constructor(private readonly bytes: Uint8Array) {
    this.earlier = new Int32Array(bytes.length);
    this.view = viewOf(bytes);
  }

  /** The length of the longest match at `offset`, or 0. */
  longest(offset: number): number {
    const { bytes, latest, earlier } = this;
    if (offset + HASHED_BYTES > bytes.length) return 0;
    for (; this.indexed <= offset; this.indexed++) {
      const hash = Math.imul(this.view.getInt32(this.indexed), 0x9e3779b1) >>> (32 - HASH_BITS);
      earlier[this.indexed] = latest[hash];
      latest[hash] = this.indexed;
    }
    const limit = Math.min(LONGEST_MATCH, bytes.length - offset);
    const oldest = Math.max(0, offset - DICTIONARY_SIZE);
    let best = HASHED_BYTES - 1;
    for (
      let start = earlier[offset], tries = 0;
      start >= oldest && best < limit && tries < MOST_CANDIDATES;
      tries++
    ) {
      let length = 0;
      while (length < limit && bytes[start + length] === bytes[offset + length]) length++;
      if (length > best) [best, this.distance] = [length, offset - start - 1];
      start = earlier[start];
    }
    return best < HASHED_BYTES ? 0 : best;
  }
}

/** Takes the longest match at each step. */
export function encodeLzma2(bytes: Uint8Array, output: ByteBuffer): void {
  const finder = new MatchFinder(bytes);
  const model = new LzmaModel(new RangeEncoder(), USUAL_PROPERTIES);
  for (let offset = 0; offset < bytes.length; ) {
    const start = offset;
    const coder = new RangeEncoder();
    model.coder = coder;
    while (offset < bytes.length && offset - start < CHUNK_INPUT && coder.output.length < CHUNK_OUTPUT) {
      const length = finder.longest(offset);
      if (model.beginsMatch(offset, length > 0 ? 1 : 0)) model.match(offset, length, finder.distance);
      else model.literal(bytes, offset, offset, bytes[offset]);
      offset += Math.max(length, 1);
    }
    const packed = coder.finish();
    const [size, packedSize] = [offset - start - 1, packed.length - 1];
    const kind = start === 0 ? Chunk.newDictionary : Chunk.compressed;
    output.write([kind | (size >> 16), size >> 8, size, packedSize >> 8, packedSize]);
    if (start === 0) output.push(USUAL_PROPERTIES);
    output.write(packed);
  }
  output.push(Chunk.end);
}
