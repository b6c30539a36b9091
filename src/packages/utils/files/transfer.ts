/** Downloading files and unpacking archives. */
import { arg, builtin, type Invocation, unsupportedArgument } from "../../../builtin/index.ts";
import { type ArchiveEntry, tarEntries, zipEntries } from "../../../io/compression/archives.ts";
import { decompress } from "../../../io/compression/compression.ts";
import { download, isUrl } from "../../../io/download.ts";
import {
  baseName,
  directoryName,
  expandPath,
  makeDirectories,
  pathsArgument,
  unlessRefused,
  writeFile,
} from "../../../io/paths.ts";
import { dataFrame } from "../../../tables/columns.ts";
import {
  attributesOf,
  type CharacterVector,
  characterVector,
  doubleVector,
  integer,
  NULL,
  type Value,
} from "../../../values/index.ts";

function sizeText(bytes: number): string {
  if (bytes > 2 ** 20) return `${(bytes / 2 ** 20).toFixed(1)} MB`;
  return bytes > 10240 ? `${Math.floor(bytes / 1024)} KB` : `${bytes} bytes`;
}

function fetchBytes(url: string, headers: Value | undefined, quiet: boolean, call: Invocation): Uint8Array {
  const { host, errorOutput } = call.interpreter;
  if (url.startsWith("file://")) return host.files.read(expandPath(url.slice("file://".length), host));
  if (!isUrl(url)) call.fail(`scheme not supported in URL '${url}'`);
  if (!quiet) errorOutput.write(`trying URL '${url}'\n`);
  const { body, contentType } = download(url, { headers, quiet }, call);
  if (!quiet)
    errorOutput.write(
      `Content type '${contentType}' length ${body.length} bytes\ndownloaded ${sizeText(body.length)}\n\n`,
    );
  return body;
}

export const downloadFile = builtin(
  'download.file(url, destfile, method, quiet = FALSE, mode = "w", cacheOK = TRUE, extra = NULL, headers = NULL, ...)',
  {
    help: "Save the contents of URLs as files.",
    args: {
      url: arg.character,
      destfile: pathsArgument,
      method: arg.ignored,
      quiet: arg.flag,
      mode: arg.string,
      cacheOK: arg.ignored,
      extra: arg.nullable(arg.character),
      headers: arg.nullable(arg.any),
      dots: arg.ignored,
    },
    visibility: "invisible",
    run({ url: urls, destfile, quiet, mode, extra, headers }, call) {
      if (urls.length !== destfile.length) call.fail("lengths of 'url' and 'destfile' must match");
      // Redirects are always followed, which is what scripts ask of curl here.
      if (extra?.data.some((flags) => !/^(?:-L|--location|)$/.test(flags ?? "")))
        call.fail(unsupportedArgument("extra"));
      for (const [index, path] of destfile.entries()) {
        const url = urls.data[index] ?? "NA";
        const bytes = unlessRefused(
          () => fetchBytes(url, headers, quiet, call),
          (reason) => {
            call.warn(`cannot open URL '${url}': ${reason}`);
            return call.fail(`cannot open URL '${url}': ${reason}`);
          },
        );
        unlessRefused(
          () => writeFile(path, bytes, call.interpreter.host, mode[0] === "a"),
          (reason) => call.fail(`cannot open destfile '${path}', reason '${reason}'`),
        );
      }
      return integer(0);
    },
  },
);

interface Extraction {
  readonly files: CharacterVector | undefined;
  readonly exdir: string;
  readonly overwrite: boolean;
  readonly junkpaths: boolean;
  readonly setTimes: boolean;
}

/** Returns the paths of the files written. */
function extract(
  entries: readonly ArchiveEntry[],
  { files, exdir, overwrite, junkpaths, setTimes }: Extraction,
  call: Invocation,
): string[] {
  const { host } = call.interpreter;
  const holds = (wanted: string | null, name: string) => name === wanted || name.startsWith(`${wanted}/`);
  if (files?.data.some((wanted) => !entries.some(({ name }) => holds(wanted, name))))
    call.warn("requested file not found in the archive");
  const chosen = entries.filter(({ name }) => files?.data.some((wanted) => holds(wanted, name)) ?? true);
  const escaping = chosen.find(({ name }) => !junkpaths && name.split(/[\\/]/).includes(".."));
  if (escaping) call.fail(`'${escaping.name}' would be written outside '${exdir}'`);
  const place = (entry: ArchiveEntry) => {
    const path = `${expandPath(exdir, host)}/${junkpaths ? baseName(entry.name) : entry.name}`;
    if (entry.name.endsWith("/")) {
      if (!junkpaths) makeDirectories(path, host);
      return [];
    }
    if (!overwrite && host.files.status(path) !== null) {
      call.warn(` not overwriting file '${path}`);
      return [];
    }
    makeDirectories(directoryName(path), host);
    writeFile(path, entry.read(), host);
    if (setTimes) host.files.setModified(path, entry.modified);
    return [path];
  };
  return unlessRefused(
    () => chosen.flatMap(place),
    (reason) => call.fail(`cannot extract into '${exdir}': ${reason}`),
  );
}

function readArchive(path: string, call: Invocation): Uint8Array {
  const { host } = call.interpreter;
  return unlessRefused(
    () => host.files.read(expandPath(path, host)),
    (reason) => call.fail(`cannot open file '${path}': ${reason}`),
  );
}

const extraction = { files: arg.nullable(arg.character), list: arg.flag, exdir: arg.string };

export const unzip = builtin(
  'unzip(zipfile, files = NULL, list = FALSE, overwrite = TRUE, junkpaths = FALSE, exdir = ".", unzip = "internal", setTimes = FALSE)',
  {
    help: "List or extract the files of a zip archive.",
    args: {
      zipfile: arg.string,
      ...extraction,
      overwrite: arg.flag,
      junkpaths: arg.flag,
      unzip: arg.ignored,
      setTimes: arg.flag,
    },
    visibility: "as evaluated",
    run({ zipfile, list, ...rest }, call) {
      const { host } = call.interpreter;
      const entries =
        host.files.status(expandPath(zipfile, host)) && zipEntries(readArchive(zipfile, call), host.deflater);
      if (entries === null && list) call.fail(`zip file '${zipfile}' cannot be opened`);
      if (entries === null) call.warn("error 1 in extracting from zip file");
      const written = entries === null || list ? NULL : characterVector(extract(entries, rest, call));
      call.interpreter.visible = list;
      if (entries === null || !list) return written;
      const times = attributesOf({ class: characterVector(["POSIXct", "POSIXt"]), tzone: "UTC" });
      const columns = [
        characterVector(entries.map(({ name }) => name)),
        doubleVector(entries.map(({ size }) => size)),
        doubleVector(
          entries.map(({ modified }) => modified),
          times,
        ),
      ];
      return dataFrame(columns, ["Name", "Length", "Date"], entries.length);
    },
  },
);

export const untar = builtin(
  'untar(tarfile, files = NULL, list = FALSE, exdir = ".", compressed = NA, extras = NULL, verbose = FALSE, restore_times = TRUE, tar = "internal")',
  {
    help: "List or extract the files of a tar archive.",
    args: {
      tarfile: arg.string,
      ...extraction,
      compressed: arg.ignored,
      extras: arg.unsupported,
      verbose: arg.ignored,
      restore_times: arg.flag,
      tar: arg.ignored,
    },
    visibility: "as evaluated",
    run({ tarfile, list, restore_times: setTimes, ...rest }, call) {
      const entries = tarEntries(decompress(readArchive(tarfile, call), call.interpreter.host.deflater));
      if (!list) extract(entries, { ...rest, setTimes, overwrite: true, junkpaths: false }, call);
      call.interpreter.visible = list;
      return list ? characterVector(entries.map(({ name }) => name)) : integer(0);
    },
  },
);
