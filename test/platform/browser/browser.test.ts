// Drives the built site in Chromium: `npm run test:browser`. Set CHROMIUM if it is not on the path.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { servePlayground } from "../../../src/platform/node/playground.ts";

const FOLDER = resolve("dist");
let browser: Browser;
const servers = {};

beforeAll(async () => {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
  servers.isolated = await servePlayground(FOLDER, 0);
  servers.plain = await servePlayground(FOLDER, 0, false);
});

afterAll(async () => {
  await browser.close();
  for (const server of Object.values(servers)) server.close();
});

const addressOf = (server) => `http://127.0.0.1:${server.address().port}/browser/`;

async function open(server = servers.isolated, suffix = "") {
  const page = await (await browser.newContext()).newPage();
  await page.goto(addressOf(server) + suffix);
  await page.waitForSelector(".cm-editor");
  return page;
}

const idle = (page) => page.waitForSelector("body[aria-busy=false]");

async function type(page, code) {
  await page.evaluate(() => document.body.removeAttribute("aria-busy"));
  await page.fill("#line", code);
  await page.press("#line", "Enter");
}

/** What the console shows after the code itself. */
async function enter(page, code) {
  await type(page, code);
  await idle(page);
  return (await page.textContent("#output")).split(`> ${code}\n`).at(-1);
}

const tutorials = readdirSync("examples").filter((name) => /^(base-.*|pkg-ggplot2)\.R$/.test(name));

test.each(tutorials)("%s prints what it prints in Node", async (name) => {
  const page = await open();
  await page.selectOption("#examples", name);
  await page.waitForSelector("#restore");
  await page.click("#run");
  await idle(page);
  const printed = await page.locator("#output .stdout").allTextContents();
  expect(printed.join("")).toBe(readFileSync(`examples/${name.replace(/R$/, "out")}`, "utf8"));
});

test("the first model needs under 1 MB gzipped", async () => {
  const page = await (await browser.newContext()).newPage();
  const fetched = new Set<string>();
  await page.goto(`${addressOf(servers.plain)}playground.css`);
  page.on("response", (response) => response.ok() && fetched.add(new URL(response.url()).pathname));
  const { stdout } = await page.evaluate(
    `import("/browser/index.js").then((api) => api.createRivet()).then((r) => r.run("summary(lm(mpg ~ wt, mtcars))"))`,
  );
  expect(stdout).toContain("Multiple R-squared:  0.7528");
  const bytes = [...fetched].reduce((total, path) => total + gzipSync(readFileSync(FOLDER + path)).length, 0);
  console.log(`${fetched.size} files, ${bytes} bytes gzipped`);
  expect(bytes).toBeLessThan(1e6);
});

test("recursion goes 1,000 deep, and endless recursion is an R error", async () => {
  const page = await open();
  expect(await enter(page, "down <- function(n) if (n == 0) 0 else 1 + down(n - 1); down(1000)")).toBe(
    "[1] 1000\n",
  );
  expect(await enter(page, 'f <- function() f(); tryCatch(f(), error = function(e) "caught")')).toBe(
    '[1] "caught"\n',
  );
});

test("an upload can be read, and it and the workspace survive a reload", async () => {
  const page = await open();
  await page.setInputFiles("#upload", {
    name: "marks.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("mark\n3\n4\n"),
  });
  await enter(page, 'marks <- read.csv("marks.csv"); library(splines)');
  await page.fill(".cm-content", "# my script");
  await page.reload();
  await page.waitForSelector(".cm-editor");
  expect(await enter(page, 'c(sum(marks$mark), file.exists("marks.csv"), exists("bs"))')).toBe("[1] 7 1 1\n");
  expect(await page.textContent(".cm-content")).toBe("# my script");
  await page.click("[aria-controls=workspace]");
  await page.click("#variables button");
  expect(await page.textContent("#viewer table")).toBe("mark1324");
});

test.each([
  ["isolated", "The workspace is as the code left it", "[1] 2\n"],
  ["plain", "restarting R", "[1] 1\n"],
])("Stop works on the %s page", async (kind, note, kept) => {
  const page = await open(servers[kind]);
  await enter(page, "x <- 1");
  await type(page, 'x <- 2; cat("looping"); repeat {}');
  await page.waitForSelector("#output .stdout");
  await page.click("#stop");
  await idle(page);
  expect(await page.textContent("#output")).toContain(note);
  expect(await enter(page, "x")).toBe(kept);
});

test("a link shows its code without running it, and the user's script can be had back", async () => {
  const page = await open(servers.isolated, `#code=${encodeURIComponent('cat("<b>ran</b>", 1 + 1)')}`);
  await page.waitForSelector("#restore");
  expect(await page.textContent(".cm-content")).toBe('cat("<b>ran</b>", 1 + 1)');
  expect(await page.textContent("#output")).toBe("");
  await page.click("#run");
  await idle(page);
  expect(await page.textContent("#output .stdout")).toBe("<b>ran</b> 2");
  await page.click("#restore");
  await page.waitForSelector("text=mtcars");
});

test("one script tag makes a page's code blocks runnable, in one workspace", async () => {
  const page = await open(servers.plain);
  await page.setContent(
    '<pre><code class="language-r">x &lt;- 20</code></pre><rivet-cell>x + 1</rivet-cell>',
  );
  await page.addScriptTag({ type: "module", url: `${addressOf(servers.plain)}cell.js` });
  for (const button of await page.locator("rivet-cell button").all()) await button.click();
  expect(await page.textContent("rivet-cell .stdout")).toBe("[1] 21\n");
});

test("bitmap devices write their formats", async () => {
  const page = await open();
  const start = (device) => `{ ${device}("plot"); plot(1); dev.off(); readBin("plot", "raw", 2) }`;
  const printed = await enter(page, `c(${["png", "jpeg", "bmp", "tiff"].map(start).join(", ")})`);
  expect(printed).toBe("[1] 89 50 ff d8 42 4d 49 49\n");
});
