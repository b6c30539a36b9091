/** Making, copying, moving and removing files. */
import { arg, builtin, type Invocation, reader } from "../../../builtin/index.ts";
import { HostError } from "../../../host/files.ts";
import type { Host } from "../../../host/host.ts";
import { globPaths } from "../../../io/globs.ts";
import {
  baseName,
  directoryName,
  entriesOf,
  expandPath,
  makeDirectories,
  pathsArgument,
  pathsIn,
  unlessRefused,
  writeFile,
} from "../../../io/paths.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { box, integer, logicalVector, type Value } from "../../../values/index.ts";

/** Whether the action worked. If not, `complaint` words the warning, unless it is null. */
function attempt(action: () => void, complaint: string | null, call: Invocation): boolean {
  const succeed = () => {
    action();
    return true;
  };
  return unlessRefused(succeed, (reason) => {
    if (complaint !== null) call.warn(`${complaint}, reason '${reason}'`);
    return false;
  });
}

function pairwise(from: string[], to: string[], act: (from: string, to: string) => boolean): Value {
  const length = from.length === 0 || to.length === 0 ? 0 : Math.max(from.length, to.length);
  return logicalVector(
    Array.from({ length }, (_, index) => act(from[index % from.length], to[index % to.length])),
  );
}

export const fileCreate = builtin("file.create(..., showWarnings = TRUE)", {
  help: "Make empty files.",
  args: { dots: arg.dots, showWarnings: arg.flag },
  run({ dots, showWarnings }, call) {
    const create = (path: string) =>
      attempt(
        () => writeFile(path, new Uint8Array(), call.interpreter.host),
        showWarnings ? `cannot create file '${path}'` : null,
        call,
      );
    return logicalVector(pathsIn(dots.values, call).map(create));
  },
});

export const fileRemove = builtin("file.remove(...)", {
  help: "Remove files.",
  args: { dots: arg.dots },
  run({ dots }, call) {
    const remove = (path: string) =>
      attempt(() => call.interpreter.host.files.remove(path), `cannot remove file '${path}'`, call);
    return logicalVector(pathsIn(dots.values, call).map(remove));
  },
});

export const fileRename = builtin("file.rename(from, to)", {
  help: "Rename or move files.",
  args: { from: pathsArgument, to: pathsArgument },
  run({ from, to }, call) {
    if (from.length !== to.length) call.fail("'from' and 'to' are of different lengths");
    return pairwise(from, to, (old, path) =>
      attempt(
        () => call.interpreter.host.files.rename(old, path),
        `cannot rename file '${old}' to '${path}'`,
        call,
      ),
    );
  },
});

export const fileAppend = builtin("file.append(file1, file2)", {
  help: "Add the contents of files to the ends of others.",
  args: { file1: pathsArgument, file2: pathsArgument },
  run({ file1, file2 }, call) {
    const { host } = call.interpreter;
    return pairwise(file1, file2, (to, from) =>
      attempt(() => writeFile(to, host.files.read(from), host, true), null, call),
    );
  },
});

const LINKS = [
  ["symlink", "symbolic"],
  ["link", "hard"],
] as const;

export const links = LINKS.map(([verb, kind]) =>
  builtin(`file.${verb}(from, to)`, {
    help: `Make ${kind} links.`,
    args: { from: pathsArgument, to: pathsArgument },
    run({ from, to }, call) {
      const { files } = call.interpreter.host;
      return pairwise(from, to, (target, place) => {
        const path = files.status(place)?.kind === "directory" ? `${place}/${baseName(target)}` : place;
        return attempt(() => files.link(target, path, kind), `cannot ${verb} '${target}' to '${path}'`, call);
      });
    },
  }),
);

interface Copying {
  readonly overwrite: boolean;
  readonly recursive: boolean;
  readonly "copy.mode": boolean;
  readonly "copy.date": boolean;
}

function copy(from: string, to: string, options: Copying, host: Host): boolean {
  const { files } = host;
  const status = files.status(from);
  if (status === null) return false;
  if (status.kind === "directory") {
    if (!options.recursive) return false;
    if (`${files.realPath(directoryName(to))}/`.startsWith(`${files.realPath(from)}/`))
      throw new HostError("Invalid argument");
    makeDirectories(to, host);
    return files
      .list(from)
      .map((name) => copy(`${from}/${name}`, `${to}/${name}`, options, host))
      .every(Boolean);
  }
  if (!options.overwrite && files.status(to) !== null) return false;
  if (files.status(to) !== null && files.realPath(to) === files.realPath(from))
    throw new RangeError("file can not be copied both 'from' and 'to'");
  writeFile(to, files.read(from), host);
  if (options["copy.mode"]) files.setMode(to, status.mode & 0o777);
  if (options["copy.date"]) files.setModified(to, status.modified);
  return true;
}

export const fileCopy = builtin(
  "file.copy(from, to, overwrite = recursive, recursive = FALSE, copy.mode = TRUE, copy.date = FALSE)",
  {
    help: "Copy files or directories.",
    args: {
      from: pathsArgument,
      to: pathsArgument,
      overwrite: arg.optional(arg.flag),
      recursive: arg.flag,
      "copy.mode": arg.flag,
      "copy.date": arg.flag,
    },
    run({ from, to, overwrite, ...rest }, call) {
      const { host } = call.interpreter;
      const isIntoDirectory = to.length === 1 && host.files.status(to[0])?.kind === "directory";
      if (!isIntoDirectory && from.length > to.length) call.fail("more 'from' files than 'to' files");
      const options = {
        ...rest,
        overwrite: overwrite ?? rest.recursive,
        recursive: rest.recursive && isIntoDirectory,
      };
      return pairwise(from, to, (source, place) => {
        const path = isIntoDirectory ? `${place}/${baseName(source)}` : place;
        let isCopied = false;
        attempt(
          () => {
            isCopied = copy(source, path, options, host);
          },
          `cannot create file '${path}'`,
          call,
        );
        return isCopied;
      });
    },
  },
);

/** "0755", or the number that an octmode holds. */
const modes = reader((result, _name, call): readonly number[] => {
  const mode = box(result);
  return mode.type === "character"
    ? mode.data.map((digits) => Number.parseInt(digits ?? "", 8))
    : [...asDoubles(mode, call)];
});

export const dirCreate = builtin('dir.create(path, showWarnings = TRUE, recursive = FALSE, mode = "0777")', {
  help: "Make a directory.",
  args: { path: pathsArgument, showWarnings: arg.flag, recursive: arg.flag, mode: modes },
  visibility: "invisible",
  run({ path: paths, showWarnings, recursive, mode: [mode] }, call) {
    const { host } = call.interpreter;
    const [path] = paths.length === 1 ? paths : call.fail("invalid 'path' argument");
    if (host.files.status(path) === null) {
      const make = () =>
        recursive ? makeDirectories(path, host, mode) : host.files.makeDirectory(path, mode);
      return attempt(make, showWarnings ? `cannot create dir '${path}'` : null, call);
    }
    if (showWarnings) call.warn(`'${path}' already exists`);
    return false;
  },
});

/** Removes a link, never what it points to. */
function removeTree(path: string, isRecursive: boolean, call: Invocation): boolean {
  const { files } = call.interpreter.host;
  if (files.linkTarget(path) === null) {
    const status = files.status(path);
    if (status === null) return true;
    if (status.kind === "directory") {
      if (!isRecursive || [".", ".."].includes(baseName(path))) return false;
      for (const name of entriesOf(path, files)) removeTree(`${path}/${name}`, true, call);
    }
  }
  return attempt(() => files.remove(path), null, call);
}

export const unlink = builtin("unlink(x, recursive = FALSE, force = FALSE, expand = TRUE)", {
  help: "Remove files or directories, which may be given with wildcards.",
  args: { x: arg.character, recursive: arg.flag, force: arg.ignored, expand: arg.flag },
  visibility: "invisible",
  run({ x, recursive, expand }, call) {
    const { host } = call.interpreter;
    const expanded = (path: string) => {
      if (!expand) return [path];
      const matches = globPaths(expandPath(path, host), host.files);
      return matches.length > 0 ? matches : [expandPath(path, host)];
    };
    // As in GNU R, a bare tilde is not taken as a wish to remove the home directory.
    const paths = x.data.flatMap((path) =>
      path && path !== "~" ? expanded(path.replace(/(?<=[^/])\/+$/, "")) : [],
    );
    return integer(paths.map((path) => removeTree(path, recursive, call)).every(Boolean) ? 0 : 1);
  },
});

export const chmod = builtin('Sys.chmod(paths, mode = "0777", use_umask = TRUE)', {
  help: "Set the permissions of files.",
  args: { paths: pathsArgument, mode: modes, use_umask: arg.flag },
  visibility: "invisible",
  run({ paths, mode, use_umask }, call) {
    const { files } = call.interpreter.host;
    const mask = use_umask ? files.creationMask() : 0;
    return logicalVector(
      paths.map((path, index) =>
        attempt(() => files.setMode(path, mode[index % mode.length] & ~mask), null, call),
      ),
    );
  },
});

export const setFileTime = builtin("Sys.setFileTime(path, time)", {
  help: "Set the time at which files were last changed.",
  args: { path: pathsArgument, time: arg.any },
  visibility: "invisible",
  run({ path, time }, call) {
    const seconds = asDoubles(call.invoke("as.POSIXct", [time]), call);
    const { files } = call.interpreter.host;
    return logicalVector(
      path.map((each, index) =>
        attempt(() => files.setModified(each, seconds[index % seconds.length]), null, call),
      ),
    );
  },
});
