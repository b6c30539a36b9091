import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runCode } from "./run-code.ts";

const DOCUMENTS = new Map<string, string | Buffer>([
  ["/table.csv", "x,y\n1,é\n"],
  ["/table.csv.gz", gzipSync("x\n7\n")],
  ["/script.R", "answer <- 42\n"],
  ["/saved.RData", readFileSync("test/stdlib/base/fixtures/workspace.RData")],
]);

const server = createServer(({ url = "", headers }, response) => {
  if (url.startsWith("http://")) response.end(`proxied ${new URL(url).pathname}\n`);
  else if (url === "/moved") response.writeHead(302, { location: "/table.csv" }).end();
  else if (url === "/circle") response.writeHead(302, { location: "/circle" }).end();
  else if (url === "/local") response.writeHead(302, { location: "file:///table.csv" }).end();
  else if (url === "/token") response.end(`${headers.token}\n`);
  else if (url === "/cut")
    response.writeHead(200, { "content-length": 100 }).write("x", () => response.destroy());
  else if (url === "/slow")
    response
      .writeHead(200, { "content-length": 2 })
      .write("x", () => setTimeout(() => response.end("\n"), 2500));
  else if (url !== "/silent") response.writeHead(DOCUMENTS.has(url) ? 200 : 404).end(DOCUMENTS.get(url));
});

let site = "";
beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});
afterAll(() => {
  server.closeAllConnections();
  server.close();
});

const run = (code: string, env: Record<string, string> = { no_proxy: "*" }) =>
  runCode(`at <- function(path) paste0("${site}", path)\n${code}`, env);

test("readers take URLs, and follow redirects", async () => {
  const { stdout, stderr } = await run(`
    source(at("/script.R"))
    download.file(at("/moved"), "copy.csv", quiet = TRUE)
    cat(read.csv(at("/moved"))$y, read.csv(at("/table.csv.gz"))$x, answer, readLines("copy.csv"),
        load(url(at("/saved.RData"))), readLines(url(at("/token"), headers = c(Token = "t"))))`);
  expect(stdout, stderr).toBe("é 7 42 x,y 1,é counter fit logistic steps point t");
});

test.each([
  ["/absent", "HTTP status was '404 Not Found'"],
  ["/cut", "Transferred a partial file"],
  ["/circle", "Number of redirects"],
  ["/local", "Unsupported protocol"],
  ["/silent", "Timeout of 1 seconds was reached"],
])("a failed download of %s gives the reason and keeps the old file", async (path, reason) => {
  const { stdout } = await run(`
    options(timeout = ${path === "/silent" ? 1 : 60})
    writeLines("old", "kept")
    cat(tryCatch(download.file(at("${path}"), "kept"), error = conditionMessage), readLines("kept"))`);
  expect(stdout).toMatch(new RegExp(`${reason}.* old$`));
});

test("a long download draws a bar", async () => {
  const { stderr } = await run('download.file(at("/slow"), "slow")');
  expect(stderr).toContain(`${"=".repeat(50)}\n`);
});

test("requests go through the proxy that the environment names", async () => {
  const code =
    'cat(readLines(at("/script.R"))); Sys.setenv(no_proxy = "127.0.0.1"); cat("", readLines(at("/script.R")))';
  const { stdout } = await run(code, { http_proxy: site, no_proxy: "", NO_PROXY: "" });
  expect(stdout).toBe("proxied /script.R answer <- 42");
});
