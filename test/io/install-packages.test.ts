import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { TAR_BLOCK } from "../../src/io/compression/archives.ts";
import { runCode } from "./run-code.ts";

function tarEntry(path: string, text: string): Buffer {
  const size = Buffer.byteLength(text);
  const entry = Buffer.alloc(TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK)));
  entry.write(path);
  entry.write(size.toString(8).padStart(11, "0"), 124);
  entry.write("        0", 148);
  entry.write("ustar", 257);
  entry.write(
    `${entry
      .reduce((sum, byte) => sum + byte)
      .toString(8)
      .padStart(6, "0")}\0`,
    148,
  );
  entry.write(text, TAR_BLOCK);
  return entry;
}

const served = new Map<string, Buffer | string>();

function publish(repository: string, name: string, files: Record<string, string>, fields = "Version: 1.0") {
  const description = `Package: ${name}\n${fields}\n`;
  const entries = Object.entries({ DESCRIPTION: description, ...files });
  const archive = gzipSync(
    Buffer.concat([...entries.map(([path, text]) => tarEntry(`${name}/${path}`, text)), Buffer.alloc(1024)]),
  );
  const folder = `/${repository}/src/contrib`;
  const checksum = createHash("md5").update(archive).digest("hex");
  served.set(`${folder}/${name}_${/Version: (.*)/.exec(fields)?.[1]}.tar.gz`, archive);
  served.set(
    `${folder}/PACKAGES`,
    `${served.get(`${folder}/PACKAGES`) ?? ""}${description}MD5sum: ${checksum}\n\n`,
  );
}

const server = createServer(({ url = "" }, response) =>
  response.writeHead(served.has(url) ? 200 : 404).end(served.get(url)),
);
let site = "";

beforeAll(async () => {
  publish("main", "units", { "R/units.R": "double <- function(x) 2 * x", NAMESPACE: "export(double)" });
  const shapes = {
    NAMESPACE: "export(square, state)\nimportFrom(units, double)\nS3method(print, square, show_square)",
    "R/a.R": "sides <- 2\nsides <- double(sides)\nstate <- new.env()",
    "R/b.R": `square <- function() structure(sides, class = "square")
      show_square <- function(x, ...) cat(unclass(x), "sides", state$name, "\\n")
      .onLoad <- function(lib, name) state$name <- name
      .onAttach <- function(...) cat("attached\\n")`,
    "data/corners.csv": "x;y\n1;2\n",
    "inst/extdata/note.txt": "hello\n",
  };
  publish("main", "shapes", shapes, "Version: 1.0\nImports: units (>= 0.5), stats");
  publish("main", "native", { "src/fast.c": "" });
  publish("main", "escaping", { "../outside.R": "1" });
  publish("main", "broken", { "R/a.R": "stop('no good')" }, "Version: 1.0\nImports: units");
  publish("main", "altered", {});
  served.set("/main/src/contrib/altered_1.0.tar.gz", gzipSync("other bytes"));
  publish("newer", "units", { "R/units.R": "double <- function(x) x + x" }, "Version: 1.10");
  publish("faulty", "units", { "R/units.R": "stop('no good')" }, "Version: 2.0");
  await once(server.listen(0, "127.0.0.1"), "listening");
  site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});
afterAll(() => void server.close());

const run = (code: string) =>
  runCode(`use <- function(name) options(repos = paste0("${site}/", name))\nuse("main")\n${code}`, {
    no_proxy: "*",
    RIVET_LIBRARY: "library",
  });

test("a package is installed with what it needs, and loaded as R loads it", async () => {
  const { stdout, stderr } = await run(`install.packages("shapes"); library(shapes); square()
    cat(corners$y, readLines(system.file("extdata", "note.txt", package = "shapes")), exists("sides"))
    remove.packages("units"); cat("", rownames(installed.packages("library")))`);
  expect(stdout, stderr).toBe("attached\n4 sides shapes \n2 hello FALSE shapes");
});

test("a built-in package needs no repository", async () => {
  const { stderr } = await run(`use("absent"); install.packages("dplyr")`);
  expect(stderr).toBe("‘dplyr’ is built into Rivet: nothing to install.\n");
});

test.each([
  ["native", "needs a compiler"],
  ["escaping", "paths outside the package"],
  ["altered", "checksum"],
  ["broken", "no good"],
  ["unknown", "is not available"],
])("installing %s fails and leaves nothing behind", async (name, reason) => {
  const { stdout, stderr } = await run(`install.packages("${name}")
    cat(length(list.files(c("library", tempdir()), all.files = TRUE, no.. = TRUE)))`);
  expect(stderr).toContain(reason);
  expect(stdout).toBe("0");
});

test("an update replaces a package only with one that loads", async () => {
  const { stdout, stderr } = await run(`install.packages("units")
    for (name in c("newer", "faulty")) {
      use(name); update.packages(ask = FALSE); cat(installed.packages()["units", "Version"], "")
    }
    cat(units::double(4))`);
  expect(stdout, stderr).toBe("1.10 1.10 8");
});
