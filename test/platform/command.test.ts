import { execSync } from "node:child_process";
import { expect, test } from "vitest";
import { RIVET } from "../../scripts/run-script.ts";
import { rivet } from "../rivet.ts";

test("runs -e code with arguments, and accepts Rscript's flags", () => {
  const { stdout, status } = rivet([
    "--vanilla",
    "--no-echo",
    "-e",
    "x <- 2",
    "-e",
    "cat(x, commandArgs(TRUE))",
    "a",
    "--b",
  ]);
  expect([stdout, status]).toEqual(["2 a --b", 0]);
});

test("runs standard input", () => {
  expect(rivet([], { input: "1 +\n2\n" }).stdout).toBe("[1] 3\n");
});

test("prints its version and usage", () => {
  expect(rivet(["--version"]).stdout).toMatch(/^Rivet \d/);
  expect(rivet(["--help"]).stdout).toContain("Usage: rivet");
});

test("exits as Rscript does", () => {
  expect(rivet(["-e", "quit(status = 7)"]).status).toBe(7);
  expect(rivet(["no-such-file.R"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cannot open file"),
  });
  expect(rivet(["--nonsense"]).status).toBe(2);
});

test("an error gives R's message and call, after earlier output", () => {
  const { stdout, stderr, status } = rivet([
    "-e",
    'cat("before"); f <- function(x) stop("no"); f(1); cat("after")',
  ]);
  expect([stdout, status]).toEqual(["before", 1]);
  expect(stderr).toContain("Error in f(1) : no\n");
});

test("a syntax error marks its place, after earlier output", () => {
  const { stdout, stderr, status } = rivet([], { input: "1\nx <- 2 y\n" });
  expect([stdout, status]).toEqual(["[1] 1\n", 1]);
  expect(stderr).toContain("unexpected symbol at <stdin>:2:8\n2 | x <- 2 y\n           ^\n");
});

test("warnings follow the expression that gave them", () => {
  expect(rivet(["-e", "x <- sqrt(-1)"]).stderr).toBe("Warning message:\nIn sqrt(-1) : NaNs produced\n");
});

test("recursion goes 4,000 deep, and endless recursion can be caught", () => {
  const code = `down <- function(n) if (n == 0) 0 else 1 + down(n - 1); down(4000)
    forever <- function() forever(); tryCatch(forever(), error = function(e) "caught")
    nested <- function() sapply(1, function(i) tryCatch(nested(), warning = identity)); tryCatch(nested(), error = function(e) "caught")`;
  expect(rivet(["-e", code]).stdout).toBe('[1] 4000\n[1] "caught"\n[1] "caught"\n');
});

test("text sorts the same in any locale", () => {
  expect(rivet(["-e", 'cat(sort(c("b", "A", "a", "Å")))'], { env: { LC_ALL: "C" } }).stdout).toBe("a A Å b");
});

test("a closed pipe ends the run quietly", () => {
  expect(execSync(`"${RIVET[0]}" -e 'repeat cat("y\\n")' 2>&1 | head -1`, { encoding: "utf8" })).toBe("y\n");
});
