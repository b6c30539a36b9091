/** The compressed formats that R's files come in. */
import { type DeflateFormat, type Deflater, HostError } from "../../host/files.ts";
import { startsWithBytes } from "../byte-buffer.ts";
import { decodeBzip2 } from "./bzip2-decoder.ts";
import { encodeBzip2 } from "./bzip2-encoder.ts";
import { damaged } from "./damage.ts";
import { decodeXz, encodeXz, XZ_MAGIC } from "./xz.ts";

export type Compression = DeflateFormat | "bzip2" | "xz" | "none";

export const DEFAULT_LEVEL = 6;

export function compressionOf(bytes: Uint8Array): Compression {
  if (startsWithBytes(bytes, "\x1f\x8b")) return "gzip";
  // Text can begin with "BZh" too, so look for the mark of the first block or of the end.
  if (
    startsWithBytes(bytes, "BZh") &&
    ["1AY&", "\x17rE8"].some((mark) => startsWithBytes(bytes.subarray(4), mark))
  ) {
    return "bzip2";
  }
  return startsWithBytes(bytes, XZ_MAGIC) ? "xz" : "none";
}

export function compress(
  bytes: Uint8Array,
  deflater: Deflater,
  format: Compression,
  level = DEFAULT_LEVEL,
): Uint8Array {
  if (format === "none") return bytes;
  if (format === "bzip2") return encodeBzip2(bytes);
  return format === "xz" ? encodeXz(bytes) : deflater.deflate(bytes, format, level);
}

export function decompress(bytes: Uint8Array, deflater: Deflater, format = compressionOf(bytes)): Uint8Array {
  if (format === "none") return bytes;
  if (format === "bzip2") return decodeBzip2(bytes);
  if (format === "xz") return decodeXz(bytes);
  try {
    return deflater.inflate(bytes, format);
  } catch (error) {
    throw error instanceof HostError ? damaged(format === "raw" ? "zip" : "gzip") : error;
  }
}
