// What docs/limits.md states.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { RIVET } from "../../scripts/run-script.ts";
import { rivet } from "../rivet.ts";

const cwd = mkdtempSync(join(tmpdir(), "rivet-"));
afterAll(() => rmSync(cwd, { recursive: true }));

test("running out of the host's stack is reported once", () => {
  const { stderr } = rivet(["-e", "options(expressions = 5e5); f <- function(n) f(n + 1); f(1)"]);
  expect(stderr.match(/C stack usage/g)).toHaveLength(1);
});

test.each([
  ["numeric(1e12)", "cannot allocate vector of size 7450.6 Gb"],
  [`${"(".repeat(10_000)}1${")".repeat(10_000)}`, "nested too deeply"],
  [Array(100_000).fill("1").join("+"), "C stack usage"],
])("what is too large is an R error (%#)", (input, message) => {
  expect(rivet([], { input })).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});

test("a list that grows until memory ends is an error that can be caught", () => {
  const code =
    'l <- list(); tryCatch(repeat l[[length(l) + 1]] <- list(1, "a"), error = function(e) "caught")';
  expect(rivet(["-e", code], { env: { NODE_OPTIONS: "--max-old-space-size=300" } }).stdout).toBe(
    '[1] "caught"\n',
  );
});

test("long ranges stay lazy", () => {
  expect(rivet(["-e", "x <- 1:1e10; cat(length(x), x[5e9], sum(x)); for (i in x) break"]).stdout).toBe(
    "1e+10 5e+09 5e+19",
  );
});

test("nested repetition in a pattern does not run away", () => {
  const code = 'for (perl in c(FALSE, TRUE)) cat(grepl("(a+)+$", paste0(strrep("a", 60), "b"), perl = perl))';
  expect(rivet(["-e", code]).stdout).toBe("FALSEFALSE");
});

test("scripts run as people save them, from paths with spaces and accents", () => {
  mkdirSync(join(cwd, "mes données"));
  const run = (text: string, ...flags: string[]) => {
    writeFileSync(join(cwd, "mes données/é 1.R"), Buffer.from(text, "latin1"));
    return rivet([...flags, "mes données/é 1.R"], { cwd });
  };
  expect(run("\xef\xbb\xbfx <- 1 # caf\xe9\r\nif (x)\r\n  2\r\n").stdout).toBe("[1] 2\n");
  expect(run('"caf\xe9"')).toMatchObject({ status: 1, stderr: expect.stringContaining("--encoding") });
  expect(run('"caf\xe9"', "--encoding=latin1").stdout).toBe('[1] "café"\n');
});

test.runIf(process.platform === "linux")("output lost to a full disk is an error", () => {
  expect(spawnSync(`"${RIVET[0]}" -e 1 > /dev/full`, { shell: true }).status).toBe(1);
});

test("a kill during save() leaves the old file whole", async () => {
  const folder = mkdtempSync(join(cwd, "saving-"));
  const code =
    'x <- "whole"; save(x, file = "a.RData"); y <- runif(1e6); repeat save(x, y, file = "a.RData", compress = FALSE)';
  const child = spawn(RIVET[0], ["-e", code], { cwd: folder });
  while (!readdirSync(folder).includes("a.RData") || readdirSync(folder).length < 2) await setTimeout(1);
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(rivet(["-e", 'load("a.RData"); x'], { cwd: folder }).stdout).toBe('[1] "whole"\n');
});
