import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { rivet } from "../rivet.ts";

const cwd = mkdtempSync(join(tmpdir(), "rivet-documents-"));
cpSync("examples/panda-bootstrap.Rmd", join(cwd, "panda.Rmd"));
afterAll(() => rmSync(cwd, { recursive: true }));
vi.setConfig({ testTimeout: 30_000 });

const read = (name: string) => readFileSync(join(cwd, name), "utf8");
const chunk = (code: string, options = "") => `\`\`\`{r ${options}}\n${code}\n\`\`\`\n\n`;

function onFile(words: string[], name: string, text: string) {
  writeFileSync(join(cwd, name), text);
  return rivet([...words, name], { cwd });
}

test("render makes one page with code, output, maths, a plot and a table", () => {
  expect(rivet(["render", "panda.Rmd"], { cwd }).status).toBe(0);
  for (const part of [
    "<h1>Weighing a panda",
    "[1] 78.2",
    "<math",
    'src="data:image/svg+xml',
    "<table>",
    "<nav>",
  ])
    expect(read("panda.html")).toContain(part);
});

test("output that holds HTML stays text", () => {
  const uses = [
    "x",
    "cat('```\\n', x)",
    "message(x)",
    "knitr::kable(data.frame(x))",
    "knitr::kable(x, 'html')",
  ];
  const code = `x <- "<script>alert(1)</script>"\n${uses.join("\n")}`;
  onFile(["render"], "tags.qmd", `${chunk(code)}${chunk(code, "comment=NA")}Inline \`r x\`.\n`);
  expect(read("tags.html")).toContain("alert(1)");
  expect(read("tags.html")).not.toContain("<script");
});

test("text straight after a table is a paragraph", () => {
  const after = (format: string) => `${chunk(`knitr::kable(1, "${format}")`).trim()}\n*${format}*\n\n`;
  onFile(["render"], "tables.Rmd", after("pipe") + after("html"));
  for (const format of ["pipe", "html"]) expect(read("tables.html")).toContain(`<p><em>${format}</em></p>`);
});

test("a document runs as a script, and an error names its line", () => {
  const text = `Text\n\n${chunk("1 + 1")}${chunk("stop()", "eval=FALSE")}${chunk("meen(1)")}`;
  const { stdout, stderr, status } = onFile([], "run.Rmd", text);
  expect([stdout, status]).toEqual(["[1] 2\n", 1]);
  expect(stderr).toContain("at run.Rmd:12:1");
});

test("a document run as a script runs its children, and only its R chunks", () => {
  writeFileSync(join(cwd, "child.Rmd"), chunk("x <- 2"));
  const text = `${chunk("", "child='child.Rmd'")}\`\`\`{sql, connection=db}\nSELECT\n\`\`\`\n${chunk("x")}`;
  expect(onFile([], "parent.Rmd", text)).toMatchObject({ status: 0, stdout: "[1] 2\n" });
});

test("check passes on knitted Markdown, and fails when one digit is changed", () => {
  rivet(["-e", "knitr::knit('panda.Rmd')"], { cwd });
  expect(rivet(["check", "panda.md"], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("4 of 4 outputs"),
  });
  const { status, stdout } = onFile(
    ["check"],
    "changed.md",
    read("panda.md").replace("3.047072", "3.047073"),
  );
  expect(status).toBe(1);
  expect(stdout).toContain("published | [1] 3.047073");
});

test("check reads transcripts, and ignores spacing and quote style", () => {
  expect(onFile(["check"], "a.txt", "> c('a',\n+ 'b')\n[1]  “a”   “b”\n").status).toBe(0);
  expect(onFile(["check"], "b.txt", "> c(1, 23)\n[1] 12 3\n").status).toBe(1);
});

test("check names a missing seed and the old sampler", () => {
  const tutorial = (seed: string) =>
    `\`\`\`r\n${seed}sample(10)\n\`\`\`\n\n\`\`\`\n## [1] 3 4 5 7 2 8 9 6 10 1\n\`\`\`\n`;
  expect(onFile(["check"], "c.md", tutorial("")).stdout).toContain("no set.seed()");
  expect(onFile(["check"], "d.md", tutorial("set.seed(1)\n")).stdout).toContain("R before 3.6");
});
