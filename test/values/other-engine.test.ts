// Only V8 keeps NA's payload in a JavaScript number, so NA is also tested where it does not.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const SHELL = "js102";

test.skipIf(spawnSync(SHELL, ["--version"]).error)("NA stays distinct from NaN in SpiderMonkey", () => {
  const args = ["test/values/fixtures/spidermonkey.js", "dist", "test/semantics/missing-values.R"];
  const { stdout, stderr } = spawnSync(SHELL, args, { encoding: "utf8" });
  expect(stdout, stderr).toBe(readFileSync("test/semantics/missing-values.out", "utf8"));
});
