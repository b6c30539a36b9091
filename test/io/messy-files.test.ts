import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCode, scratchFolder } from "./run-code.ts";

const CLEAN = "city,year,rain\nOslo,2020,7.5\nSão Paulo,2021,3.25\nPune,2022,1400.5\n";
const separated = (separator: string) => CLEAN.replaceAll(",", separator);

async function read(content: string | Buffer, call = "read.csv(path)") {
  const path = join(scratchFolder(), "table.csv");
  writeFileSync(path, content);
  return runCode(`
    path <- "${path}"
    options(warn = 2)
    table <- ${call}
    cat(if (identical(table, read.csv(text = "${CLEAN}"))) "clean" else c(dim(table), class(table[[ncol(table)]])))`);
}

test.each([
  ["a byte-order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["a line of spaces", CLEAN.replace("Pune", "  \nPune")],
])("%s makes no difference", async (_, content) => {
  expect(await read(content)).toMatchObject({ stdout: "clean", stderr: "" });
});

test.each([
  ["semicolons", separated(";"), 'sep = ";"'],
  ["decimal commas", separated(";").replaceAll(".", ","), 'sep = ";", dec = ","'],
  ["a line that names the separator", `sep=|\n${separated("|")}`, 'skip = 1, sep = "|"'],
  ["UTF-16", Buffer.from(`\ufeff${separated("\t")}`, "utf16le"), 'fileEncoding = "UTF-16", sep = "\\t"'],
  ["a title", `Rainfall\n\n${CLEAN}`, "skip = 2"],
  ["rows of separators", `${CLEAN},,\n,,\n`, "nrows = 3"],
])("%s is mended, with a note", async (_, content, cure) => {
  const { stdout, stderr } = await read(content);
  expect(stdout).toBe("clean");
  expect(stderr.split("\n")).toEqual([expect.stringContaining(`read.csv(path, ${cure})`), ""]);
});

test.each([
  ["a padded title", `Rainfall,,\n,,\n${CLEAN}`, "5 3 character", "line 3"],
  ["trailing separators", CLEAN.replaceAll("\n", ",\n"), "3 4 logical", "line 2"],
  ["thousands", CLEAN.replace("1400.5", '"1,400.5"'), "3 3 character", '"1,400.5" on line 4'],
  ["an error cell", CLEAN.replace("3.25", "#DIV/0!"), "3 3 character", '"#DIV/0!" on line 3'],
  ["a row of units", CLEAN.replace("Oslo", ",AD,mm\nOslo"), "4 3 character", '"AD" on line 2'],
])("%s gives GNU R's table, with a note", async (_, content, shape, place) => {
  expect(await read(content)).toMatchObject({ stdout: shape, stderr: expect.stringContaining(place) });
});

test.each([
  ["another encoding", Buffer.from(CLEAN, "latin1"), /line 3 .*fileEncoding = "windows-1252"/s],
  ["an open quote", CLEAN.replace("São", '"São'), /line 3 .*quote = ""/s],
  [
    "inch marks that pair up",
    CLEAN.replace("Oslo", 'Oslo 5"').replace("Pune", 'Pune 6"'),
    /line 2 .*quote = ""/s,
  ],
])("%s is an error that names the line and the cure", async (_, content, message) => {
  expect(await read(content)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test.each([
  [separated(";"), 'read.csv(path, sep = ",")', "3 1 character"],
  ["name\nLee; Ann\nRoy; Bo\n", "read.csv(path)", "2 1 character"],
  [`${CLEAN},,\n`, "read.csv(path, blank.lines.skip = FALSE)", "4 3 numeric"],
  [Buffer.from(CLEAN, "latin1"), 'read.csv(path, fileEncoding = "windows-1252")', "clean"],
])("the caller's word, or a true single column, stands (%#)", async (content, call, shape) => {
  expect(await read(content, call)).toMatchObject({ stdout: shape, stderr: "" });
});
