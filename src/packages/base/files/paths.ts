/** File names, and the working and temporary directories. */
import { arg, builtin, characterOf, type Invocation, stateKey } from "../../../builtin/index.ts";
import { baseName, directoryName, expandPath, pathsArgument, unlessRefused } from "../../../io/paths.ts";
import { characterVector, generate } from "../../../values/index.ts";

export const filePath = builtin('file.path(..., fsep = "/")', {
  help: "Join the parts of a path.",
  args: { dots: arg.dots, fsep: arg.string },
  run({ dots, fsep }, call) {
    const parts = dots.values.map((value) => characterOf(value, call).data);
    const lengths = parts.map(({ length }) => length);
    const length = lengths.includes(0) ? 0 : Math.max(0, ...lengths);
    return generate("character", length, (index) =>
      parts.map((part) => part[index % part.length] ?? "NA").join(fsep),
    );
  },
});

function pathFunction(name: string, help: string, convert: (path: string) => string) {
  return builtin(`${name}(path)`, {
    help,
    args: { path: arg.any },
    run({ path }, call) {
      if (path.type !== "character") return call.fail("a character vector argument expected");
      return characterVector(
        path.data.map((each) => each && convert(expandPath(each, call.interpreter.host))),
      );
    },
  });
}

export const pathFunctions = [
  pathFunction("basename", "The last part of each path.", baseName),
  pathFunction("dirname", "Each path without its last part.", directoryName),
  pathFunction("path.expand", "Replace a leading tilde with the home directory.", (path) => path),
];

export const normalizePath = builtin('normalizePath(path, winslash = "\\\\", mustWork = NA)', {
  help: "Make paths absolute, resolving links.",
  args: { path: pathsArgument, winslash: arg.ignored, mustWork: arg.logical },
  run({ path, mustWork }, call) {
    const resolve = (each: string, index: number) =>
      unlessRefused(
        () => call.interpreter.host.files.realPath(each),
        (reason) => {
          const message = `path[${index + 1}]="${each}": ${reason}`;
          if (mustWork.at(0) === true) call.fail(message);
          if (mustWork.at(0) === null) call.warn(message);
          return each;
        },
      );
    return characterVector(path.map(resolve));
  },
});

export const getwd = builtin("getwd()", {
  help: "The working directory.",
  args: {},
  run: (_, call) => call.interpreter.host.files.workingDirectory(),
});

export const setwd = builtin("setwd(dir)", {
  help: "Change the working directory.",
  args: { dir: arg.string },
  visibility: "invisible",
  run({ dir }, call) {
    const { host } = call.interpreter;
    const previous = host.files.workingDirectory();
    unlessRefused(
      () => host.files.changeDirectory(expandPath(dir, host)),
      () => call.fail("cannot change working directory"),
    );
    return previous;
  },
});

/** First in the list, so that it runs last: devices and connections may still have files there. */
const REMOVAL_AT_EXIT = stateKey(({ finalisers, host }) =>
  finalisers.unshift(() => host.files.removeTemporaryDirectory()),
);

function temporaryDirectory(call: Invocation): string {
  call.state(REMOVAL_AT_EXIT);
  return unlessRefused(
    () => call.interpreter.host.files.temporaryDirectory(),
    (reason) => call.fail(`cannot create a temporary directory: ${reason}`),
  );
}

export const tempdir = builtin("tempdir(check = FALSE)", {
  help: "This session's directory for temporary files, which is removed when it ends.",
  args: { check: arg.ignored },
  run: (_, call) => temporaryDirectory(call),
});

export const tempfile = builtin('tempfile(pattern = "file", tmpdir = tempdir(), fileext = "")', {
  help: "Names for temporary files.",
  args: { pattern: arg.character, tmpdir: arg.optional(pathsArgument), fileext: arg.character },
  run({ pattern, tmpdir, fileext }, call) {
    const directories = tmpdir ?? [temporaryDirectory(call)];
    const parts = [directories, pattern.data, fileext.data];
    if (parts.some(({ length }) => length === 0)) call.fail("no 'pattern', 'tempdir' or 'fileext'");
    return generate("character", Math.max(...parts.map(({ length }) => length)), (index) => {
      const [directory, start, ending] = parts.map((part) => part[index % part.length]);
      return `${directory}/${start}${Math.floor((1 + Math.random()) * 2 ** 44).toString(16)}${ending}`;
    });
  },
});

export const libraryDirectory = builtin(".libraryDirectory()", {
  help: "The directory that holds Rivet's own packages.",
  args: {},
  run: (_, call) => call.interpreter.host.installation.directory,
});
