/** Checksums of files and bytes. */
import { md5 } from "@noble/hashes/legacy.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { arg, builtin } from "../../builtin/index.ts";
import { expandPath, unlessRefused } from "../../io/paths.ts";
import { characterVector, namesAttribute } from "../../values/index.ts";

function checksum(name: string, hash: (bytes: Uint8Array) => Uint8Array) {
  return builtin(`${name}(files, bytes)`, {
    help: "Compute the checksum of each file, or of a raw vector.",
    args: { files: arg.optional(arg.character), bytes: arg.optional(arg.any) },
    run({ files, bytes }, call) {
      if (bytes?.type === "raw" && files === undefined) return bytesToHex(hash(bytes.data));
      if (files === undefined || bytes !== undefined) return call.fail("give either 'files' or raw 'bytes'");
      const { host } = call.interpreter;
      const sumOf = (path: string | null) =>
        unlessRefused<string | null>(
          () => path && bytesToHex(hash(host.files.read(expandPath(path, host)))),
          () => null,
        );
      return characterVector(Array.from(files.data, sumOf), namesAttribute([...files.data]));
    },
  });
}

export const checksums = [checksum("md5sum", md5), checksum("sha256sum", sha256)];
