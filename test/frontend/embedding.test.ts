import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { describe, expect, test } from "vitest";
import { createRivet } from "../../scripts/built-api.ts";

describe("running code", () => {
  test("captures output, messages and errors, and streams them in order", async () => {
    const r = await createRivet();
    const events = [];
    const result = await r.run('1; message("note"); cat("b"); stop("no"); 2', {
      onEvent: (event) => events.push(event.type),
    });
    expect(result).toEqual({
      stdout: "[1] 1\nb",
      stderr: expect.stringContaining("note\nError: no\n"),
      plots: [],
      error: { kind: "error", message: "no" },
    });
    expect(events.slice(0, 4)).toEqual(["stdout", "stderr", "stdout", "stderr"]);
    expect((await r.run("1 +* 2")).error.kind).toBe("syntax");
    expect((await r.run("3")).error).toBeNull();
  });

  test("gives each plot once, and again if a later run adds to it", async () => {
    const r = await createRivet();
    const titles = async (code) =>
      (await r.run(code)).plots.map((svg) => svg.match(/first|second|added/g).join());
    expect(await titles('plot(1, main = "first"); plot(2, main = "second")')).toEqual(["first", "second"]);
    expect(await titles('text(1, 2, "added")')).toEqual(["second,added"]);
    expect(await titles('plot(1, main = "first")')).toEqual(["first"]);
  });

  test("interpreters share nothing", async () => {
    const [first, second] = [await createRivet(), await createRivet()];
    await first.run(
      'x <- 1; `+` <- `-`; options(digits = 3); set.seed(1); writeLines("a", "f"); print.lm <- stop',
    );
    await second.run("set.seed(1); runif(5)");
    expect(await first.evaluate("runif(1)")).toBeCloseTo(0.2655087, 6);
    expect((await second.run('c(exists("x"), file.exists("f")); pi + 1')).stdout).toBe(
      "[1] FALSE FALSE\n[1] 4.141593\n",
    );
  });
});

describe("values", () => {
  test("convert both ways, with NA as null", async () => {
    const r = await createRivet();
    const values = [
      1.5,
      "a",
      true,
      null,
      [1, null, 3],
      ["a", null],
      { a: 1, b: [true, false] },
      [
        { n: 1, s: "x" },
        { n: null, s: "y" },
      ],
      Uint8Array.of(1, 2),
    ];
    for (const value of values) {
      r.set("v", value);
      expect(r.get("v")).toEqual(value);
    }
    expect(
      await r.evaluate('data.frame(f = factor("u"), d = as.Date("2020-01-02"), i = NA_integer_)'),
    ).toEqual([{ f: "u", d: "2020-01-02", i: null }]);
    expect(await r.evaluate("matrix(1:4, 2)")).toEqual([
      [1, 3],
      [2, 4],
    ]);
    expect(r.get("absent")).toBeUndefined();
    await expect(r.evaluate("sum")).rejects.toThrow("no JavaScript form");
  });

  test("a JavaScript function is callable, and its errors are R errors", async () => {
    const r = await createRivet();
    r.set("double", (numbers) => numbers.map((number) => 2 * number));
    expect(await r.evaluate("double(1:2)")).toEqual([2, 4]);
    expect(await r.evaluate("tryCatch(double(NULL), error = function(e) 'caught')")).toBe("caught");
  });

  test.each(["__proto__", "constructor", "toString", "hasOwnProperty"])(
    "%s is an ordinary name",
    async (name) => {
      const r = await createRivet();
      const code = `name <- "${name}"; before <- exists(name, mode = "numeric"); assign(name, 1); e <- new.env(); e[[name]] <- 2
      l <- setNames(list(3), name); f <- function(\`${name}\`) \`${name}\`; do.call(options, l); d <- data.frame(l, check.names = FALSE)
      as.list(c(before, get(name), e[[name]], do.call(f, l), getOption(name), d[[name]], table(name)[[name]], attr(do.call(structure, c(0, l)), name),
        inherits(format(structure(1, class = name)), "character"), requireNamespace(name, quietly = TRUE), switch(name, a = 0, 7)))`;
      expect(await r.evaluate(code)).toEqual([0, 1, 2, 3, 3, 3, 1, 3, 1, 0, 7]);
      expect(Object.entries(r.get("l"))).toEqual([[name, 3]]);
    },
  );
});

describe("by default", () => {
  test("files are in memory", async () => {
    const r = await createRivet({ files: { "data/in.csv": "a\n1\n" } });
    await r.run('write.csv(read.csv("data/in.csv") * 2, "sandboxed.csv", row.names = FALSE)');
    expect(new TextDecoder().decode(r.readFile("sandboxed.csv"))).toBe('"a"\n2\n');
    expect(existsSync("sandboxed.csv")).toBe(false);
    expect(await r.evaluate(`file.exists(${JSON.stringify(import.meta.filename)})`)).toBe(false);
  });

  test("there is no network, process or environment", async () => {
    const r = await createRivet();
    const server = createServer((_request, response) => response.end("reached"));
    await once(server.listen(0, "127.0.0.1"), "listening");
    expect((await r.run(`readLines("http://127.0.0.1:${server.address().port}/")`)).stderr).toContain(
      "not allowed",
    );
    server.close();
    expect((await r.run('system("echo hello")')).stderr).toContain("not allowed");
    expect(await r.evaluate('Sys.getenv("PATH")')).toBe("");
  });

  test("but each can be granted", async () => {
    const r = await createRivet({ allow: { files: true, processes: true, environment: true } });
    const code = 'list(file.exists("package.json"), system("echo hello", intern = TRUE), Sys.getenv("PATH"))';
    expect(await r.evaluate(code)).toEqual([true, "hello", process.env.PATH]);
  });
});

describe("limits", () => {
  const stubbornly = (code) =>
    `kept <- 1; f <- function() { on.exit(repeat {}); repeat try(${code}, silent = TRUE) }; f()`;
  test.each([
    ["time", { timeMs: 200 }, "repeat {}"],
    ["time", { timeMs: 200 }, "Sys.sleep(100)"],
    ["time", { timeMs: 200 }, "solve(diag(3000) + 1)"],
    ["time", { timeMs: 200 }, 'grepl("^(a+)+\\\\1$", paste0(strrep("a", 60), "b"), perl = TRUE)'],
    ["memory", { memoryMb: 50 }, "numeric(1e8)"],
    ["memory", { memoryMb: 50 }, "{ l <- list(); repeat l[[length(l) + 1]] <- runif(1000) }"],
    ["memory", { memoryMb: 50 }, "{ l <- NULL; repeat l <- list(l, 1) }"],
    ["memory", { memoryMb: 20 }, "writeBin(raw(1e6), tempfile())"],
    ["output", { outputBytes: 1000 }, "print(1)"],
  ])("the %s limit %o holds for %s, and the session goes on", async (name, limits, code) => {
    const r = await createRivet({ limits });
    const { error } = await r.run(stubbornly(code));
    expect(error).toEqual({ kind: "limit", message: expect.stringContaining(`${name} limit`) });
    expect((await r.run("kept + 1")).stdout).toBe("[1] 2\n");
  });

  test("garbage does not count as memory", async () => {
    const r = await createRivet({ limits: { memoryMb: 50 } });
    expect((await r.run("for (i in 1:50) x <- numeric(1e6) + i")).error).toBeNull();
  });
});

test("completes names, arguments, columns, packages and paths", async () => {
  const r = await createRivet({ files: { "data/scores.csv": "" } });
  const options = (code) => r.complete(code).options;
  expect(options("x <- set.s")).toEqual(["set.seed"]);
  expect(options("mean(x, na.r")).toEqual(["na.rm = "]);
  expect(options("iris$Sepal")).toEqual(["Sepal.Length", "Sepal.Width"]);
  expect(options("library(spl")).toEqual(["splines"]);
  expect(options('read.csv("data/s')).toEqual(["scores.csv"]);
});
