/** The places that connections keep their bytes. */
import { type FileWriter, HostError } from "../../host/files.ts";
import type { Host } from "../../host/host.ts";
import type { Invocation } from "../../runtime/invocation.ts";
import { ByteBuffer } from "../byte-buffer.ts";
import { zipEntries } from "../compression/archives.ts";
import { type Compression, compress, decompress } from "../compression/compression.ts";
import { type DownloadOptions, download } from "../download.ts";
import { expandPath } from "../paths.ts";
import type { Store } from "./byte-connection.ts";

/** As in GNU R, a compressed file is unpacked when it is read as text. */
export function fileStore(path: string, host: Host, isRaw = false): Store {
  return {
    read(mode) {
      const bytes = host.files.read(expandPath(path, host));
      return isRaw || /[b+]/.test(mode) ? bytes : decompress(bytes, host.deflater);
    },
    writer: (mode) => host.files.writer(expandPath(path, host), mode),
  };
}

function bufferWriter(buffer: ByteBuffer): FileWriter {
  return {
    write: (bytes, position) => buffer.write(bytes, position),
    publish() {},
    close() {},
    discard() {},
  };
}

export function memoryStore(initial?: Uint8Array): Store {
  const buffer = new ByteBuffer();
  if (initial !== undefined) buffer.write(initial);
  return {
    read: () => buffer.bytes(),
    writer(mode) {
      if (mode === "replace") buffer.length = 0;
      return bufferWriter(buffer);
    },
  };
}

/** Reads any format, or plain bytes. Writes when closed. */
export function compressedStore(inner: Store, host: Host, format: Compression, level?: number): Store {
  return {
    read: () => decompress(inner.read("rb"), host.deflater),
    writer(mode) {
      const buffer = new ByteBuffer();
      const file = inner.writer(mode);
      const close = () => {
        file.write(compress(buffer.bytes(), host.deflater, format, level));
        file.close();
      };
      return { ...bufferWriter(buffer), close, discard: () => file.discard() };
    },
  };
}

function readOnly(read: Store["read"]): Store {
  return {
    read,
    writer() {
      throw new HostError("it can only be read");
    },
  };
}

export function urlStore(url: string, options: DownloadOptions, call: Invocation): Store {
  return readOnly((mode) => {
    const { body } = download(url, options, call);
    return mode.includes("b") ? body : decompress(body, call.interpreter.host.deflater);
  });
}

export function zipMemberStore(archive: string, member: string, host: Host): Store {
  return readOnly(() => {
    const entries = zipEntries(host.files.read(expandPath(archive, host)), host.deflater);
    const entry = entries?.find(({ name }) => name === member);
    if (entry === undefined)
      throw new HostError(entries ? "the archive has no such file" : "it is not a zip archive");
    return entry.read();
  });
}

export function commandStore(command: string, { interpreter }: Invocation): Store {
  const run = (input: Uint8Array | null) => {
    const { output, errors } = interpreter.host.system.run(command, input, 0);
    interpreter.errorOutput.write(new TextDecoder().decode(errors));
    return output;
  };
  return {
    read: () => run(null),
    writer() {
      const buffer = new ByteBuffer();
      const close = () => interpreter.host.terminal.write(new TextDecoder().decode(run(buffer.bytes())));
      return { ...bufferWriter(buffer), close };
    },
  };
}
