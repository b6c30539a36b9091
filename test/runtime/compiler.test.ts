// Generated programs must print the same whether they run as a tree, compiled, or with every change a copy.
import fc from "fast-check";
import { expect, test } from "vitest";
import { rivet } from "../rivet.ts";

const one = fc.constantFrom;
const scalar = one("a", "b", "n", "i");
const vector = one("x", "k", "flags", "y");
const constant = one("0", "1", "2", "3", "1L", "2L", "0L", "0.5", "-1.5", "TRUE", "FALSE", "2147483647L");
const oddity = one("NA", "NaN", "NA_integer_", "NA_real_", "Inf", "NULL", '"s"', "c(1, 2)", "c(p = 1)");
const operator = one(..."+ - * / ^ %% %/% == != < > <= >= & | && ||".split(" "));
const write = (parts: fc.Arbitrary<string>[], join: (...parts: string[]) => string) =>
  fc.tuple(...parts).map((chosen) => join(...chosen));

const { program } = fc.letrec<Record<string, string>>((tie) => {
  const value = tie("value");
  const position = fc.oneof(
    { weight: 6, arbitrary: one("i", "1", "2L", "j") },
    { weight: 1, arbitrary: value },
  );
  const element = fc.oneof(
    write([vector, position], (name, index) => `${name}[${index}]`),
    write([one("x", "items"), position], (name, index) => `${name}[[${index}]]`),
    write([position, position], (row, column) => `m[${row}, ${column}]`),
  );
  return {
    value: fc.oneof(
      { maxDepth: 3, depthSize: "small" },
      { weight: 12, arbitrary: fc.oneof(scalar, constant) },
      { weight: 1, arbitrary: oddity },
      {
        weight: 12,
        arbitrary: write([value, operator, value], (left, sign, right) => `(${left} ${sign} ${right})`),
      },
      { weight: 5, arbitrary: element },
      {
        weight: 4,
        arbitrary: write(
          [one("-", "!", "abs", "sqrt", "floor", "twice", "halve", "tally", "as.integer"), value],
          (name, inner) => `${name}(${inner})`,
        ),
      },
      {
        weight: 1,
        arbitrary: write(
          [one("min", "max"), value, value],
          (name, left, right) => `${name}(${left}, ${right})`,
        ),
      },
      { weight: 1, arbitrary: write([vector], (name) => `length(${name})`) },
      { weight: 1, arbitrary: write([vector, value], (name, wanted) => `find(${name}, wanted = ${wanted})`) },
      { weight: 1, arbitrary: write([value, value, value], (...parts) => `ifelse(${parts})`) },
      {
        weight: 1,
        arbitrary: write([value, value, value], (test, yes, no) => `(if (${test}) ${yes} else ${no})`),
      },
    ),
    statement: fc.oneof(
      { maxDepth: 2 },
      {
        weight: 5,
        arbitrary: write([one("a", "b", "n"), value], (name, assigned) => `${name} <- ${assigned}`),
      },
      { weight: 5, arbitrary: write([element, value], (target, assigned) => `${target} <- ${assigned}`) },
      {
        weight: 1,
        arbitrary: one(
          "y <- x",
          "items$v <- x",
          "x <- x + 1",
          "m[i, ] <- m[, j] * 2",
          "x[c(i, j)] <- x[c(j, i)]",
          "y <- y[y > a]",
          "y <- c(a, n, max(b, n, 1L))",
          "items[[length(items)]] <- NULL",
          "x <- c(x, a)",
          "k <- append(k, n)",
        ),
      },
      {
        weight: 1,
        arbitrary: write(
          [value, one("next", "break", "return(a)", "cat(i)", "identity(next)")],
          (test, exit) => `if (${test}) ${exit}`,
        ),
      },
      {
        weight: 2,
        arbitrary: write(
          [value, tie("block"), tie("block")],
          (test, yes, no) => `if (${test}) ${yes} else ${no}`,
        ),
      },
      { weight: 1, arbitrary: write([tie("block")], (body) => `for (j in c(2, 1, 3)) ${body}`) },
      {
        weight: 1,
        arbitrary: write([tie("block")], (body) => `while ((turns <- turns + 1L) < 4L * i) ${body}`),
      },
      {
        weight: 1,
        arbitrary: write([tie("block")], (body) => `while (turns < 3 * i) { turns <- turns + 1L; ${body} }`),
      },
    ),
    block: fc
      .array(tie("statement"), { minLength: 1, maxLength: 3 })
      .map((lines) => `{ ${lines.join("; ")} }`),
    program: write(
      [tie("block")],
      (body) => `check(function() { ${SET_UP}; for (i in 1:4) ${body}; "end" })`,
    ),
  };
});

const SET_UP = `on.exit(dput(list(a, b, n, head(x), head(k), head(flags), head(y), head(c(m), 16), head(items)), control = "all"))
  a <- 1.5; b <- 2; n <- 3L; j <- 1L; turns <- 0L; x <- c(1, 2, 3, NA); k <- 4:1; flags <- logical(4)
  y <- x; m <- matrix(1:16 / 2, 4); items <- list(1, 2L, 3, 4)`;

const HARNESS = `twice <- function(v) v + v
limit <- 4L
halve <- function(v, count = 0L) if (abs(v) < 1 || count > limit) count else Recall(v / 2, twice(count) + 1L)
tally <- function(v) {
  if (v < 0) stop("negative")
  total <- 0L
  for (step in 1:min(v, limit)) { if (step == 2) next; total <- total + step * v }
  while (total > 3) { total <- total %/% 2L; if (total == 5) break }
  if (total != 1) total
}
find <- function(values, wanted) {
  for (place in seq_along(values)) if (values[place] == wanted) return(place)
  FALSE
}
check <- function(f) {
  note <- function(w) { cat("warning", conditionMessage(w), "\\n"); invokeRestart("muffleWarning") }
  dput(tryCatch(withCallingHandlers(f(), warning = note), error = conditionMessage))
}`;

test("compiled code and in-place updates agree with the plain tree", () => {
  // The largest integer as a subscript would make a vector of that length.
  const programs = fc
    .sample(program, { seed: 2027, numRuns: 400 })
    .filter((text) => !/\[[^;]*(2147483647|\^|Inf)[^;]*<-/.test(text));
  const input = [HARNESS, ...programs].join("\n");
  const tree = rivet([], { input, env: { RIVET_COMPILE_AFTER: "-1", RIVET_ALWAYS_COPY: "1" } });
  expect(tree.stderr).toBe("");
  expect(tree.stdout).not.toContain("internal error");
  expect(tree.stdout.match(/^"end"$/gm)?.length).toBeGreaterThan(programs.length / 2);
  for (const threshold of ["-1", "0"]) {
    expect(rivet([], { input, env: { RIVET_COMPILE_AFTER: threshold } }).stdout).toBe(tree.stdout);
  }
});
