/** `rivet playground`: serves the built playground, to this computer only. */
import { existsSync, readFileSync, statSync } from "node:fs";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";

const TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript"],
  [".css", "text/css"],
]);

/** These let the page share memory with its worker, so that Stop keeps the workspace. */
const ISOLATION = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

function respond(
  folder: string,
  isolated: boolean,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  const path = request.url?.replace(/\?.*/, "") ?? "/";
  if (path === "/") {
    response.writeHead(302, { location: "/browser/" }).end();
    return;
  }
  const file = join(folder, path.replace(/\/$/, "/index.html"));
  if (!file.startsWith(folder + sep) || !existsSync(file) || !statSync(file).isFile()) {
    response.writeHead(404).end();
    return;
  }
  const type = TYPES.get(extname(file)) ?? "application/octet-stream";
  response.writeHead(200, { "content-type": type, ...(isolated ? ISOLATION : {}) }).end(readFileSync(file));
}

/** Port 0 takes any that is free. */
export function servePlayground(folder: string, port: number, isolated = true): Promise<Server> {
  const server = process
    .getBuiltinModule("node:http")
    .createServer((request, response) => respond(folder, isolated, request, response));
  return new Promise((resolve, reject) => {
    server.once("error", ({ message }) =>
      reject(new RangeError(`cannot serve the playground (${message}); try --port`)),
    );
    server.listen(port, "127.0.0.1", () => resolve(server));
  });
}

/** Browsers keep stored work by address, so the port stays the same unless the user picks another. */
const DEFAULT_PORT = "8417";

export async function runPlayground(words: string[], distFolder: string): Promise<number> {
  const port = words.length === 0 ? DEFAULT_PORT : /^--port[ =](\d+)$/.exec(words.join(" "))?.[1];
  if (port === undefined) throw new RangeError("usage: rivet playground [--port N]");
  const server = await servePlayground(distFolder, Number(port));
  console.log(
    `The playground is at http://127.0.0.1:${(server.address() as AddressInfo).port}/ (Ctrl-C stops it).`,
  );
  return new Promise((resolve) => server.once("close", () => resolve(0)));
}
