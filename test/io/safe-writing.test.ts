import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { RIVET } from "../../scripts/run-script.ts";
import { runCode } from "./run-code.ts";

/** Files may not grow past a few kilobytes, which a writer sees as it would a full disk. */
const LIMITED = ["sh", "-c", 'trap "" XFSZ; ulimit -f 8; exec "$@"', "sh", ...RIVET];

test.each([
  "write.csv(data.frame(x), path)",
  "writeLines(as.character(x), path)",
  "saveRDS(x, path)",
  "save(x, file = path)",
  "cat(x, file = path)",
  "{ out <- file(path, 'w'); try(writeLines(as.character(x), out)); close(out); stop('cannot write') }",
])("%s fails on a full disk, and leaves the old file", async (write) => {
  const code = `
    x <- sqrt(1:20000)
    writeLines("old", "kept")
    for (path in c("kept", "new")) cat(tryCatch(${write}, error = function(e) grepl("cannot write", e$message)), "")
    cat(readLines("kept"))`;
  const { stdout, files } = await runCode(code, {}, LIMITED);
  expect({ stdout, files }).toEqual({ stdout: "TRUE TRUE old", files: ["kept"] });
});

test("replacing a file keeps its mode and the links to it", async () => {
  const { stdout } = await runCode(`
    writeLines("old", "target")
    Sys.chmod("target", "640")
    invisible(file.symlink("target", "link"))
    writeLines("new", "link")
    cat(readLines("target"), format(file.mode("target")), Sys.readlink("link"))`);
  expect(stdout).toBe("new 640 target");
});

test("devices are written in place, and in order with the console", async () => {
  const { stdout } = await runCode(
    'cat("a\\n"); writeLines("b", "/dev/stdout"); saveRDS(1, "/dev/null"); cat("c")',
  );
  expect(stdout).toBe("a\nb\nc");
});

test("the end of a session closes files and removes the temporary directory", async () => {
  const { stdout, files } = await runCode(
    'cat(tempdir()); writeLines("a", tempfile()); sink("log"); print(1); stop("early")',
  );
  expect(files).toEqual(["log"]);
  expect(stdout).toMatch(/Rtmp/);
  expect(existsSync(stdout)).toBe(false);
});
