/** Putting files into archives. */
import { arg, builtin, type Invocation, unsupportedArgument } from "../../../builtin/index.ts";
import { tarArchive, zipArchive } from "../../../io/compression/archive-writers.ts";
import { type ArchiveEntry, zipEntries } from "../../../io/compression/archives.ts";
import { compress } from "../../../io/compression/compression.ts";
import { baseName, expandPath, pathsArgument, unlessRefused, writeFile } from "../../../io/paths.ts";
import { integer } from "../../../values/index.ts";

function entriesUnder(path: string, call: Invocation): ArchiveEntry[] {
  const { files } = call.interpreter.host;
  const { kind, size, modified } = files.status(path) ?? call.fail(`file '${path}' not found`);
  const name = path
    .split("/")
    .filter((part) => !["", ".", ".."].includes(part))
    .join("/");
  if (kind !== "directory") return [{ name, size, modified, read: () => files.read(path) }];
  const inside = files
    .list(path)
    .sort()
    .flatMap((child) => entriesUnder(`${path}/${child}`, call));
  return name === ""
    ? inside
    : [{ name: `${name}/`, size: 0, modified, read: () => new Uint8Array() }, ...inside];
}

function writeArchive(path: string, make: () => Uint8Array, call: Invocation) {
  unlessRefused(
    () => writeFile(path, make(), call.interpreter.host),
    (reason) => call.fail(`cannot make the archive '${path}': ${reason}`),
  );
  return integer(0);
}

export const zip = builtin('zip(zipfile, files, flags = "-r9X", extras = "", zip = "")', {
  help: "Add files and directories to a zip archive.",
  args: {
    zipfile: arg.string,
    files: pathsArgument,
    flags: arg.string,
    extras: arg.string,
    zip: arg.ignored,
  },
  visibility: "invisible",
  run({ zipfile, files, flags, extras }, call) {
    const { host } = call.interpreter;
    if (/[^-r\dXqj ]/.test(flags + extras))
      call.fail(unsupportedArgument(/[^-r\dXqj ]/.test(flags) ? "flags" : "extras"));
    const path = expandPath(baseName(zipfile).includes(".") ? zipfile : `${zipfile}.zip`, host);
    const make = () => {
      const found = files.flatMap((file) => entriesUnder(file, call));
      const flattened = found.flatMap((entry) =>
        entry.name.endsWith("/") ? [] : { ...entry, name: baseName(entry.name) },
      );
      const added = (flags + extras).includes("j") ? flattened : found;
      if (new Set(added.map(({ name }) => name)).size < added.length)
        call.fail("two files have the same name in the archive");
      // As the zip program does, this keeps what the archive already holds.
      const earlier = host.files.status(path)?.size
        ? (zipEntries(host.files.read(path), host.deflater) ?? call.fail(`'${path}' is not a zip archive`))
        : [];
      return zipArchive(
        [...new Map([...earlier, ...added].map((entry) => [entry.name, entry])).values()],
        host.deflater,
      );
    };
    return writeArchive(path, make, call);
  },
});

export const tar = builtin(
  'tar(tarfile, files = NULL, compression = c("none", "gzip", "bzip2", "xz"), compression_level = 6, tar = "", extra_flags = "")',
  {
    help: "Make a tar archive of files and directories.",
    args: {
      tarfile: arg.string,
      files: arg.nullable(pathsArgument),
      compression: arg.choice("none", "gzip", "bzip2", "xz"),
      compression_level: arg.count,
      tar: arg.ignored,
      extra_flags: arg.unsupported,
    },
    visibility: "invisible",
    run({ tarfile, files = ["."], compression, compression_level: level }, call) {
      const { host } = call.interpreter;
      const make = () =>
        compress(
          tarArchive(files.flatMap((file) => entriesUnder(file, call))),
          host.deflater,
          compression,
          level,
        );
      return writeArchive(expandPath(tarfile, host), make, call);
    },
  },
);
