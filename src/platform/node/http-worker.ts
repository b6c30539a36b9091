/** One HTTP request, made in a worker while the interpreter waits. */
import type { ClientRequest, IncomingMessage } from "node:http";
import type { MessagePort } from "node:worker_threads";
import type { HttpResponse } from "../../host/network.ts";

export interface Errand {
  readonly url: string;
  readonly headers: Record<string, string>;
  readonly proxy: string | null;
  readonly port: MessagePort;
  /** Whether the outcome has been posted. */
  readonly finished: Int32Array;
  /** Bytes received, and bytes expected or -1. */
  readonly progress: Float64Array;
}

export type Outcome = { failure: string } | (HttpResponse & { location: string | undefined });

/** The worker is started from this function's text, so it may use nothing outside itself. */
export function runErrand(): void {
  const errand: Errand = process.getBuiltinModule("node:worker_threads").workerData;
  const { headers, progress } = errand;
  const url = new URL(errand.url);
  const client = ({ protocol }: URL) =>
    protocol === "https:" ? process.getBuiltinModule("node:https") : process.getBuiltinModule("node:http");

  function finish(outcome: Outcome): void {
    errand.port.postMessage(outcome);
    Atomics.store(errand.finished, 0, 1);
    Atomics.notify(errand.finished, 0);
  }

  function receive(response: IncomingMessage): void {
    const chunks: Buffer[] = [];
    const { location, "content-type": contentType = "", "content-length": length = -1 } = response.headers;
    const { statusCode: status = 0, statusMessage: statusText = "" } = response;
    progress[1] = Number(length);
    response.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      progress[0] += chunk.length;
    });
    response.on("end", () =>
      finish({ status, statusText, contentType, location, body: Buffer.concat(chunks) }),
    );
    response.on("error", () => finish({ failure: "Transferred a partial file" }));
  }

  function send(request: ClientRequest): void {
    request.on("response", receive).end();
  }

  function sendThrough(proxy: URL): void {
    const credentials = btoa(decodeURIComponent(`${proxy.username}:${proxy.password}`));
    const identity = proxy.username === "" ? {} : { "proxy-authorization": `Basic ${credentials}` };
    const ask = (method: string, path: string, more: object) =>
      client(proxy).request(proxy.origin, {
        method,
        path,
        headers: { host: url.host, ...identity, ...more },
      });
    if (url.protocol === "http:") {
      send(ask("GET", url.origin + url.pathname + url.search, headers));
      return;
    }
    const tunnel = ask("CONNECT", `${url.hostname}:${url.port || 443}`, {});
    tunnel.on("connect", ({ statusCode }, socket) => {
      if (statusCode !== 200) return finish({ failure: `The proxy answered with status ${statusCode}` });
      const servername = process.getBuiltinModule("node:net").isIP(url.hostname) ? undefined : url.hostname;
      const createConnection = () =>
        process.getBuiltinModule("node:tls").connect({ socket, host: url.hostname, servername });
      send(client(url).request(url, { headers: { host: url.host, ...headers }, createConnection }));
    });
    tunnel.end();
  }

  process.on("uncaughtException", (error: NodeJS.ErrnoException) =>
    finish({ failure: error.code ?? error.message }),
  );
  if (errand.proxy === null) send(client(url).request(url, { headers }));
  else sendThrough(new URL(errand.proxy));
}
