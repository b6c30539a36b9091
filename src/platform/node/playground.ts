/** `rivet playground`: serves the built playground, to this computer only. */
import { existsSync, readFileSync, statSync } from "node:fs";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { extname, join, sep } from "node:path";

const TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript"],
  [".css", "text/css"],
]);

/** These let the page share memory with its worker, so that Stop keeps the workspace. */
const ISOLATION = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

function respond(folder: string, isolated: boolean, request: IncomingMessage, response: ServerResponse): void {
  const path = request.url?.replace(/\?.*/, "") ?? "/";
  const file = join(folder, path === "/" ? "index.html" : path);
  if (!file.startsWith(folder + sep) || !existsSync(file) || !statSync(file).isFile()) {
    response.writeHead(404).end();
    return;
  }
  const type = TYPES.get(extname(file)) ?? "application/octet-stream";
  response.writeHead(200, { "content-type": type, ...(isolated ? ISOLATION : {}) }).end(readFileSync(file));
}

/** Port 0 takes any that is free. */
export function servePlayground(folder: string, port: number, isolated = true): Promise<Server> {
  const server = process.getBuiltinModule("node:http").createServer((request, response) => respond(folder, isolated, request, response));
  return new Promise((resolve, reject) => {
    server.once("error", ({ message }) => reject(new RangeError(`cannot serve the playground (${message}); try --port`)));
    server.listen(port, "127.0.0.1", () => resolve(server));
  });
}
