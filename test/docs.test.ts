// The examples in the docs are run, and must print what their comments say.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesUnder } from "../scripts/build/library.ts";
import { rivet } from "./rivet.ts";

function blocksOf(language: string) {
  const fenced = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms");
  return ["README.md", ...filesUnder("docs", ".md")].flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(fenced)].map(([, code]) => [page, code]),
  );
}

const commented = (code: string, marker: RegExp) =>
  [...code.matchAll(marker)].map(([, text]) => `${text}\n`).join("");

test.each(blocksOf("js"))("the JavaScript in %s", (_page, code) => {
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", code], { encoding: "utf8" });
  expect(printed).toBe(commented(code, /console\.log.* \/\/ (.*)/g));
});

test.each(blocksOf("r"))("the R code in %s", (_page, code) => {
  const cwd = mkdtempSync(join(tmpdir(), "rivet-"));
  const { status, stdout, stderr } = rivet([], { input: code, cwd });
  rmSync(cwd, { recursive: true });
  expect(status, stderr).toBe(0);
  expect(stdout.replace(/ +$/gm, "")).toContain(commented(code, /^#> ?(.*)/gm));
});
