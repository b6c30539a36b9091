import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { rivet } from "../rivet.ts";

const printed = (code: string) => rivet(["-e", code]).stdout;

test.each([
  ["?lm", /least squares[^$]*lm\(formula, data[^$]*Arguments:\n {2}formula[^$]*Example:/],
  ["help('strrep')", /Repeat each string[^$]*strrep\(x, times\)/],
  ["?dplyr::filter", /^filter \{dplyr\}/],
  ["?print.lm", /method of print\(\)/],
  ["?distributions", /four functions/],
  ["?Wage", /Source:[\s\S]*\$ education/],
  ["??kolmogorov", /stats::ks\.test/],
  ["example(rev)", /rev> rev\(1:4\)\n\[1\] 4 3 2 1/],
  ["?absent_topic; 1", /No documentation[^$]*\[1\] 1/],
])("%s", (code, page) => expect(printed(code)).toMatch(page));

test("every example runs", () => {
  const cwd = mkdtempSync(join(tmpdir(), "rivet-examples-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const code = `
    topics <- help.search("")$matches
    topics <- topics[nzchar(topics$Title) & !startsWith(topics$Title, "A data set"), ]
    for (row in seq_len(nrow(topics))) {
      suppressWarnings(example(topics$Topic[row], topics$Package[row], character.only = TRUE, local = TRUE))
    }`;
  const { status, stderr } = rivet(["-e", code], { cwd });
  expect(status, stderr).toBe(0);
}, 40_000);
