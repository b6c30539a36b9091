/** Lists what zip and tar archives hold. */
import type { Deflater } from "../../host/files.ts";
import { crc32 } from "../../numeric/checksums.ts";
import { RError } from "../../values/index.ts";
import { viewOf } from "../byte-buffer.ts";
import { type Compression, decompress } from "./compression.ts";
import { damaged } from "./damage.ts";

export interface ArchiveEntry {
  /** A directory's name ends in a slash. */
  readonly name: string;
  readonly size: number;
  /** Seconds since 1970. */
  readonly modified: number;
  read(): Uint8Array;
}

export const ZIP_END = 0x06054b50;
export const ZIP_ENTRY = 0x02014b50;
const ZIP_METHODS = new Map<number, Compression>([
  [0, "none"],
  [8, "raw"],
  [12, "bzip2"],
]);

function textAt(bytes: Uint8Array, start: number, length: number): string {
  return new TextDecoder().decode(bytes.subarray(start, start + length)).split("\0")[0];
}

function dosTime(stamp: number): number {
  const field = (shift: number, bits: number) => (stamp >>> shift) & ((1 << bits) - 1);
  return Date.UTC(1980 + field(25, 7), field(21, 4) - 1, field(16, 5), field(11, 5), field(5, 6)) / 1000;
}

/** `record` is an entry of the central directory (PKWARE's APPNOTE, 4.3.12). */
function zipEntry(archive: Uint8Array, record: Uint8Array, deflater: Deflater): ArchiveEntry {
  const fields = viewOf(record);
  const name = textAt(record, 46, fields.getUint16(28, true));
  const read = () => {
    const method = ZIP_METHODS.get(fields.getUint16(10, true));
    if (method === undefined || record[8] & 1)
      throw new RError(`'${name}' is encrypted, or compressed in an unsupported way`);
    const local = archive.subarray(fields.getUint32(42, true));
    if (local.length < 30) throw damaged("zip");
    const start = 30 + viewOf(local).getUint16(26, true) + viewOf(local).getUint16(28, true);
    const bytes = decompress(local.subarray(start, start + fields.getUint32(20, true)), deflater, method);
    if (crc32(bytes) !== fields.getUint32(16, true)) throw damaged("zip");
    return bytes;
  };
  return { name, size: fields.getUint32(24, true), modified: dosTime(fields.getUint32(12, true)), read };
}

/** Null if the bytes are no zip archive. */
export function zipEntries(archive: Uint8Array, deflater: Deflater): ArchiveEntry[] | null {
  const view = viewOf(archive);
  let end = archive.length - 22;
  while (end >= 0 && view.getUint32(end, true) !== ZIP_END) end--;
  if (end < 0) return null;
  let offset = view.getUint32(end + 16, true);
  return Array.from({ length: view.getUint16(end + 10, true) }, () => {
    const start = offset;
    if (start + 46 > end || view.getUint32(start, true) !== ZIP_ENTRY) throw damaged("zip");
    offset += [28, 30, 32].reduce((size, field) => size + view.getUint16(start + field, true), 46);
    return zipEntry(archive, archive.subarray(start, offset), deflater);
  });
}

export const TAR_BLOCK = 512;

/** The files and directories of a POSIX or GNU tar archive. Links and devices are left out. */
export function tarEntries(archive: Uint8Array): ArchiveEntry[] {
  const entries: ArchiveEntry[] = [];
  let longName: string | undefined;
  for (let offset = 0; archive[offset] > 0; ) {
    const field = (start: number, length: number) => textAt(archive, offset + start, length);
    const size = Number.parseInt(field(124, 12), 8);
    const content = archive.subarray(offset + TAR_BLOCK, offset + TAR_BLOCK + size);
    if (content.length !== size) throw damaged("tar");
    const kind = field(156, 1);
    const prefix = field(257, 6) === "ustar" ? field(345, 155) : "";
    const name = longName ?? (prefix && `${prefix}/`) + field(0, 100);
    if (kind === "L") longName = textAt(content, 0, size);
    else longName = kind === "x" ? / path=(.*)\n/.exec(textAt(content, 0, size))?.[1] : undefined;
    if ("05".includes(kind)) {
      const modified = Number.parseInt(field(136, 12), 8);
      entries.push({
        name: kind === "5" ? name.replace(/\/?$/, "/") : name,
        size,
        modified,
        read: () => content,
      });
    }
    offset += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
  }
  return entries;
}
