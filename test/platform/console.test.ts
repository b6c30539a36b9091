import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { RIVET } from "../../scripts/run-script.ts";

const folder = mkdtempSync(join(tmpdir(), "rivet-console-"));
afterAll(() => rmSync(folder, { recursive: true }));
vi.setConfig({ testTimeout: 60_000 });

const [UP, CTRL_C, CTRL_R] = ["\x1b[A", "\x03", "\x12"];

/** Starts the console on a real pseudo-terminal. `send` types keys and waits for some text to show. */
async function openConsole(env: Record<string, string> = {}) {
  const child = spawn("python3", [join(import.meta.dirname, "terminal.py"), RIVET[0], "--quiet"], {
    env: { ...process.env, TERM: "xterm", NO_COLOR: "", RIVET_HISTORY: join(folder, "history"), ...env },
  });
  onTestFinished(() => void child.kill());
  let screen = "";
  child.stdout.on("data", (bytes) => {
    screen += bytes;
  });
  const send = async (keys: string, wanted: string) => {
    screen = "";
    child.stdin.write(keys);
    await expect.poll(() => stripVTControlCharacters(screen), { timeout: 20_000 }).toContain(wanted);
    return screen;
  };
  await send("", "> ");
  return { send, ended: new Promise((resolve) => child.on("exit", resolve)) };
}

test("completes names, columns and arguments", async () => {
  const { send } = await openConsole();
  await send("nlevel\t(iris$Spe\t)\r", "[1] 3");
  await send("iris$Sepal.\t", "Sepal.Length  Sepal.Width");
  await send(`${CTRL_C}mean(c(1, NA), na.r\tTRUE)\r`, "[1] 1");
});

test("recalls and searches the commands of an earlier session", async () => {
  const first = await openConsole();
  await first.send("sum(20,\r22)\r", "[1] 42");
  await first.send("q(status = 3)\r", "q(");
  expect(await first.ended).toBe(3);
  const { send } = await openConsole();
  await send(`su${UP}\r`, "[1] 42");
  await send(`${CTRL_R}22)\x1b[D\x7f3\r`, "[1] 43");
});

test("runs a pasted transcript without its prompts and output", async () => {
  const { send } = await openConsole();
  await send("\x1b[200~> x <- c(1,\r+ \t2)\r> x\r[1] 1 2\r> sum(x)\x1b[201~\r", "[1] 3");
});

test("colours code unless NO_COLOR is set", async () => {
  expect(await (await openConsole()).send("12", "12")).toContain("\x1b[36m");
  expect(await (await openConsole({ NO_COLOR: "1" })).send("12", "12")).not.toContain("\x1b[36m");
});

test.each([
  ["a loop", "repeat i <- i + 1"],
  ["a long builtin", "capture.output(adist(strrep('ab', 1e5), strrep('ba', 1e5)))"],
])("Ctrl-C stops %s, runs on.exit and keeps the workspace", async (_name, code) => {
  const { send } = await openConsole();
  await send(
    `kept <- 7; i <- 0; f <- function() { on.exit(print(6 * 7)); print(1 + 1); ${code} }; f()\r`,
    "[1] 2",
  );
  await send(CTRL_C, "[1] 42");
  await send("kept\r", "[1] 7");
});

test("tryCatch can take an interrupt", async () => {
  const { send } = await openConsole();
  await send("tryCatch({ print(2); Sys.sleep(50) }, interrupt = function(condition) 3)\r", "[1] 2");
  await send(CTRL_C, "[1] 3");
});

test("readline, menu and scan read the terminal", async () => {
  const { send } = await openConsole();
  await send("toupper(readline(toupper('name? ')))\r", "NAME? ");
  await send("yaya\r", '[1] "YAYA"');
  await send("menu(c('a', 'b')) * 10\r", "Selection: ");
  await send("2\r", "[1] 20");
  await send("sum(scan())\r", "1: ");
  await send("4 5\r", "3: ");
  await send("\r", "[1] 9");
});

test("Ctrl-C at a question keeps the session", async () => {
  const { send } = await openConsole();
  await send("repeat readline(toupper('again? '))\r", "AGAIN? ");
  await send(CTRL_C, "^C");
  await send("\r", "> ");
  await send("6 * 7\r", "[1] 42");
});

test("traceback, browser and debug", async () => {
  const { send } = await openConsole();
  await send("g <- function() stop('no'); h <- function() g(); h()\r", "Error in g()");
  await send("traceback()\r", "1: h()");
  await send("f <- function(x) { browser(); y <- x * 2; y + 1 }; f(4)\r", "Browse[1]> ");
  await send("x\r", "[1] 4");
  await send("n\r", "debug: y <- x * 2");
  await send("c\r", "[1] 9");
  await send("k <- function(x) x + 1; debugonce(k); k(1)\r", "Browse[1]> ");
  await send("x <- 10; x\r", "[1] 10");
  await send("c\r", "[1] 11");
  await send("isdebugged(k)\r", "[1] FALSE");
});
