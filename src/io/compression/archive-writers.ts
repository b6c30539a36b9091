/** Makes zip and tar archives. */
import type { Deflater } from "../../host/files.ts";
import { crc32 } from "../../numeric/checksums.ts";
import { RError } from "../../values/index.ts";
import { ByteBuffer, halfWord, word } from "../byte-buffer.ts";
import { type ArchiveEntry, TAR_BLOCK, ZIP_END, ZIP_ENTRY } from "./archives.ts";
import { compress } from "./compression.ts";

const ZIP_LOCAL_HEADER = 0x04034b50;
const [ZIP_VERSION, UTF8_NAMES, DEFLATED] = [20, 0x800, 8];

function dosStamp(seconds: number): number {
  const [year, month, day, hour, minute, second] = new Date(1000 * seconds)
    .toISOString()
    .split(/\D/)
    .map(Number);
  return (
    (Math.max(year - 1980, 0) << 25) |
    (month << 21) |
    (day << 16) |
    (hour << 11) |
    (minute << 5) |
    (second >> 1)
  );
}

export function zipArchive(entries: readonly ArchiveEntry[], deflater: Deflater): Uint8Array {
  if (entries.length > 0xffff) throw new RError("a zip archive may hold at most 65535 files");
  const [output, directory] = [new ByteBuffer(), new ByteBuffer()];
  for (const entry of entries) {
    const [bytes, name] = [entry.read(), new TextEncoder().encode(entry.name)];
    const packed = compress(bytes, deflater, "raw");
    const description = [
      ...[ZIP_VERSION, UTF8_NAMES, DEFLATED].flatMap(halfWord),
      ...[dosStamp(entry.modified), crc32(bytes), packed.length, bytes.length].flatMap(word),
      ...[name.length, 0].flatMap(halfWord),
    ];
    // A central record adds an empty comment, the disk, the attributes and where the file is.
    directory.write([
      ...word(ZIP_ENTRY),
      ...halfWord(ZIP_VERSION),
      ...description,
      ...new Uint8Array(10),
      ...word(output.length),
      ...name,
    ]);
    output.write([...word(ZIP_LOCAL_HEADER), ...description, ...name]);
    output.write(packed);
  }
  const start = output.length;
  output.write(directory.bytes());
  output.write([
    ...word(ZIP_END),
    ...[0, 0, entries.length, entries.length].flatMap(halfWord),
    ...word(directory.length),
    ...word(start),
    ...halfWord(0),
  ]);
  return output.bytes();
}

const TAR_NAME_BYTES = 100;

function writeTarMember(
  output: ByteBuffer,
  name: Uint8Array,
  kind: string,
  modified: number,
  content: Uint8Array,
): void {
  const header = new Uint8Array(TAR_BLOCK);
  const put = (offset: number, text: string) => header.set(new TextEncoder().encode(text), offset);
  const octal = (value: number, digits: number) => `${Math.floor(value).toString(8).padStart(digits, "0")}\0`;
  header.set(name.subarray(0, TAR_NAME_BYTES));
  const owner = octal(kind === "5" ? 0o755 : 0o644, 7) + octal(0, 7) + octal(0, 7);
  // The checksum's own field counts as spaces.
  put(TAR_NAME_BYTES, `${owner}${octal(content.length, 11)}${octal(modified, 11)}${" ".repeat(8)}${kind}`);
  put(257, "ustar  ");
  const checksum = header.reduce((sum, byte) => sum + byte);
  put(148, octal(checksum, 6));
  output.write(header);
  output.write(content);
  output.extend(-content.length & (TAR_BLOCK - 1));
}

/** GNU tar's format, in which a long name is a member of its own. */
export function tarArchive(entries: readonly ArchiveEntry[]): Uint8Array {
  const output = new ByteBuffer();
  const encoder = new TextEncoder();
  for (const entry of entries) {
    const name = encoder.encode(entry.name);
    if (name.length > TAR_NAME_BYTES)
      writeTarMember(output, encoder.encode("././@LongLink"), "L", 0, Uint8Array.of(...name, 0));
    writeTarMember(output, name, entry.name.endsWith("/") ? "5" : "0", entry.modified, entry.read());
  }
  output.extend(2 * TAR_BLOCK);
  return output.bytes();
}
