/** Finding files and asking about them. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import type { FileStatus } from "../../../host/files.ts";
import { globPaths } from "../../../io/globs.ts";
import { entriesOf, pathsArgument, pathsIn } from "../../../io/paths.ts";
import { compareText } from "../../../text/collation.ts";
import {
  attributesOf,
  characterVector,
  generate,
  integerVector,
  logicalVector,
  namedList,
  namesAttribute,
} from "../../../values/index.ts";

export const fileExists = builtin("file.exists(...)", {
  help: "Whether each file or directory exists.",
  args: { dots: arg.dots },
  run: ({ dots }, call) =>
    logicalVector(
      pathsIn(dots.values, call).map((path) => call.interpreter.host.files.status(path) !== null),
    ),
});

export const dirExists = builtin("dir.exists(paths)", {
  help: "Whether each directory exists.",
  args: { paths: pathsArgument },
  run: ({ paths }, call) =>
    logicalVector(paths.map((path) => call.interpreter.host.files.status(path)?.kind === "directory")),
});

export const fileAccess = builtin("file.access(names, mode = 0)", {
  help: "Zero for each file that allows this kind of access, and -1 for the others.",
  args: { names: pathsArgument, mode: arg.count },
  run: ({ names, mode }, call) =>
    integerVector(
      names.map((path) => (call.interpreter.host.files.isAccessible(path, mode & 7) ? 0 : -1)),
      namesAttribute(names),
    ),
});

export const readlink = builtin("Sys.readlink(paths)", {
  help: "Where each symbolic link points.",
  args: { paths: pathsArgument },
  run({ paths }, call) {
    const { files } = call.interpreter.host;
    return characterVector(paths.map((path) => files.linkTarget(path) ?? (files.status(path) && "")));
  },
});

export const fileStatus = builtin(".fileStatus(...)", {
  help: "The columns of file.info.",
  args: { dots: arg.dots },
  run({ dots }, call) {
    const { files, system } = call.interpreter.host;
    const statuses = pathsIn(dots.values, call).map((path) => files.status(path));
    const column = <Type extends "double" | "integer">(
      type: Type,
      field: Exclude<keyof FileStatus, "kind">,
      ...classes: string[]
    ) =>
      generate<"double" | "integer">(
        type,
        statuses.length,
        (index) => statuses[index]?.[field] ?? null,
        classes.length > 0 ? attributesOf({ class: characterVector(classes) }) : null,
      );
    const ownUser = files.status(system.variables.get("HOME") ?? "")?.user;
    return namedList({
      size: column("double", "size"),
      isdir: logicalVector(statuses.map((status) => status && status.kind === "directory")),
      mode: column("integer", "mode", "octmode"),
      mtime: column("double", "modified", "POSIXct", "POSIXt"),
      ctime: column("double", "changed", "POSIXct", "POSIXt"),
      atime: column("double", "accessed", "POSIXct", "POSIXt"),
      uid: column("integer", "user"),
      gid: column("integer", "group"),
      uname: characterVector(
        statuses.map((status) => (status && status.user === ownUser ? system.describe().user : null)),
      ),
      grname: characterVector(statuses.map(() => null)),
    });
  },
});

interface Found {
  /** Relative to the directory that was searched. */
  readonly path: string;
  readonly name: string;
  readonly isDirectory: boolean;
}

function walk(
  directory: string,
  isRecursive: boolean,
  takesHidden: boolean,
  call: Invocation,
  prefix = "",
): Found[] {
  const { files } = call.interpreter.host;
  call.checkpoint();
  const names = entriesOf(`${directory}/${prefix}`, files).filter((name) => takesHidden || name[0] !== ".");
  return names.flatMap((name) => {
    const path = prefix + name;
    const isDirectory = files.status(`${directory}/${path}`)?.kind === "directory";
    return [
      { path, name, isDirectory },
      ...(isDirectory && isRecursive ? walk(directory, true, takesHidden, call, `${path}/`) : []),
    ];
  });
}

export const listFiles = ["list.files", "dir"].map((name) =>
  builtin(
    `${name}(path = ".", pattern = NULL, all.files = FALSE, full.names = FALSE, recursive = FALSE, ignore.case = FALSE, include.dirs = FALSE, no.. = FALSE)`,
    {
      help: "The names of the files in directories.",
      args: {
        path: pathsArgument,
        pattern: arg.nullable(arg.string),
        "all.files": arg.flag,
        "full.names": arg.flag,
        recursive: arg.flag,
        "ignore.case": arg.flag,
        "include.dirs": arg.flag,
        "no..": arg.flag,
      },
      run(args, call) {
        const { pattern, recursive } = args;
        const directories = args.path.filter(
          (path) => call.interpreter.host.files.status(path)?.kind === "directory",
        );
        const dots = args["all.files"] && !recursive && !args["no.."] ? [".", ".."] : [];
        const found = directories.flatMap((directory) =>
          [
            ...dots.map((name) => ({ path: name, name, isDirectory: true })),
            ...walk(directory, recursive, args["all.files"], call),
          ]
            .filter(({ isDirectory }) => !isDirectory || !recursive || args["include.dirs"])
            .map(({ path, name }) => ({
              name,
              path: args["full.names"] ? `${directory === "/" ? "" : directory}/${path}` : path,
            })),
        );
        const names = characterVector(found.map(({ name }) => name));
        const matches =
          pattern === undefined ? null : call.invoke("grepl", [pattern, names, args["ignore.case"]]);
        const kept = found.filter((_, index) => matches?.type !== "logical" || matches.data[index] === 1);
        return characterVector(kept.map(({ path }) => path).sort(compareText));
      },
    },
  ),
);

export const listDirs = builtin('list.dirs(path = ".", full.names = TRUE, recursive = TRUE)', {
  help: "The names of the directories in directories.",
  args: { path: pathsArgument, "full.names": arg.flag, recursive: arg.flag },
  run({ path, "full.names": isFull, recursive }, call) {
    const roots = path.filter((root) => call.interpreter.host.files.status(root)?.kind === "directory");
    const names = roots.flatMap((root) => [
      ...(recursive ? [isFull ? root : ""] : []),
      ...walk(root, recursive, true, call).flatMap((found) =>
        found.isDirectory ? [isFull ? `${root}/${found.path}` : found.path] : [],
      ),
    ]);
    return characterVector(names.sort(compareText));
  },
});

export const glob = builtin("Sys.glob(paths, dirmark = FALSE)", {
  help: "The paths that match wildcard patterns.",
  args: { paths: pathsArgument, dirmark: arg.flag },
  run({ paths, dirmark }, call) {
    const { files } = call.interpreter.host;
    const matches = paths.flatMap((pattern) => globPaths(pattern, files));
    return characterVector(
      matches.map((path) =>
        dirmark && files.status(path)?.kind === "directory" ? path.replace(/\/?$/, "/") : path,
      ),
    );
  },
});
