import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { rivet } from "../rivet.ts";

const cwd = mkdtempSync(join(tmpdir(), "rivet-mistakes-"));
writeFileSync(join(cwd, "weights.csv"), "kg\n93\n");
afterAll(() => rmSync(cwd, { recursive: true }));

const MISTAKES = [
  ["meen(1:3)", "Did you mean mean?"],
  ["head(Iris)", "Did you mean iris?"],
  ["weights <- 1:3; sum(wieghts)", "Did you mean weights?"],
  ["read.CSV('weights.csv')", "Did you mean read.csv?"],
  ["x <- True", "Did you mean TRUE?"],
  ["mutate(iris, a = 1)", "run library(dplyr) first"],
  ["filter(mtcars, cyl == 4)", "This is the filter() of stats"],
  ["library(dplry)", "Did you mean dplyr?"],
  ["install.packages(dplyr)", 'The name needs quotes: "dplyr"'],
  ["animal <- panda", 'put it in quotes: "panda"'],
  ["d <- mtcars; mean(disp)", "write d$disp"],
  ["lm(mpg ~ wtt, mtcars)", "the column wt of mtcars"],
  ["iris[, 'species']", "the column Species of iris"],
  ["dplyr::select(iris, Sepal.Lenght)", "the column Sepal.Length of iris"],
  ["mtcars[mtcars$cyl > 4]", "put a comma after the condition"],
  ["read.csv('weight.csv')", 'Did you mean "weights.csv"?'],
  ["read.csv('absent/x.csv')", "the working directory"],
  ["read.csv('C:\\Users\\a.csv')", "write / in a path"],
  ["x <- mean(c(1, 2)\ny <- 2", "The ( on line 1 has no matching )"],
  ["f <- function() {\n  1\n", "The { on line 1 has no matching }"],
  ["mean(1:3))", "This ) has nothing to close"],
  ["x <- 'a\ny <- 2", "The quote on line 1 is never closed"],
  ["x <- 'a\ny <- 'b'", "starts on line 1 may lack its closing quote"],
  ["if (x = 1) 2", "Compare with =="],
  ["mtcars[cyl = 4, ]", "Compare with =="],
  ["p <- list()\n  + list()", "The + goes at the end of the line before"],
  ["iris\n  |> head()", "A pipe goes at the end"],
  ["x <- “a”", "curly quotes"],
  ["x <-\u200b1", "invisible space"],
  ["x <- –1", "typographic dash"],
  ["> x <- 1", "the console's prompts"],
  ["if (TRUE) {\n}\nelse 2", "Put else on the same line"],
  ["c(1, 2 3)", "A comma or an operator may be missing"],
  ["c(1, 2, )", "a comma with nothing after it"],
  ["y <- 2x", "Multiplying needs a *"],
  ["x <- 1:3; x(1)", "x is not a function"],
  ["df$age", "df is a function"],
  ["'1' + 1", "not a number"],
  ["if (1 == NA) 2", "is.na(x)"],
  ["if (1:2 > 1) 2", "ifelse()"],
  ["rnorm(3, men = 1)", "Did you mean mean?"],
];

test.each(MISTAKES)("%j gets a hint", (input, hint) => {
  const { stderr, status } = rivet([], { input, cwd });
  expect(/^Hint: .*/m.exec(stderr)?.[0] ?? stderr).toContain(hint);
  expect(status).toBe(1);
});

test("an error shows its line and the calls that led to it, on stderr alone", () => {
  const input = "f <- function(x) {\n  x + zz\n}\ng <- function() f(1)\ng()\n";
  const { stdout, stderr } = rivet([], { input });
  expect(stdout).toBe("");
  expect(stderr).toContain(
    "  at <stdin>:2:7\n2 |   x + zz\n          ^^\n  in f(1) at <stdin>:4:17\n  in g() at <stdin>:5:1\n",
  );
});

test("hints can be turned off", () => {
  expect(rivet(["-e", "options(rivet.hints = FALSE); meen(1)"]).stderr).not.toContain("Hint");
});
