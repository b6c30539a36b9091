/** Synchronous HTTP: a worker makes each request while this thread sleeps in `Atomics.wait`. */
import { HostError } from "../../host/files.ts";
import type { HttpRequest, HttpResponse, Network } from "../../host/network.ts";
import type { System } from "../../host/system.ts";
import { type Errand, type Outcome, runErrand } from "./http-worker.ts";

const MOST_REDIRECTS = 20;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
const POLL_MILLISECONDS = 100;

/** libcurl's wording, which GNU R passes on. */
const FAILURES = new Map([
  ["ENOTFOUND", "Could not resolve hostname"],
  ["EAI_AGAIN", "Could not resolve hostname"],
  ["ECONNREFUSED", "Could not connect to server"],
  ["ECONNRESET", "Failure when receiving data from the peer"],
]);

function webAddress(text: string, base?: URL): URL {
  if (!URL.canParse(text, base?.href)) throw new HostError("URL using bad/illegal format or missing URL");
  const url = new URL(text, base);
  if (url.protocol !== "http:" && url.protocol !== "https:") throw new HostError("Unsupported protocol");
  return url;
}

export class NodeNetwork implements Network {
  constructor(private readonly system: System) {}

  get(request: HttpRequest): HttpResponse {
    const deadline = Date.now() + 1000 * request.timeout;
    const first = webAddress(request.url);
    let url = first;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      // The caller's headers may hold credentials, which are not for other sites.
      const headers = request.headers.filter(
        ([name]) => url.origin === first.origin || /^user-agent$/i.test(name),
      );
      const outcome = this.exchange(url, { ...request, headers }, deadline);
      if ("failure" in outcome) throw new HostError(FAILURES.get(outcome.failure) ?? outcome.failure);
      if (outcome.location === undefined || !REDIRECT_STATUSES.includes(outcome.status)) return outcome;
      url = webAddress(outcome.location, url);
    }
    throw new HostError("Number of redirects hit maximum amount");
  }

  /** Reads the variables that curl reads. */
  private proxyFor({ protocol, hostname }: URL): string | null {
    const { variables } = this.system;
    const setting = (name: string) => variables.get(name) || variables.get(name.toUpperCase());
    const exempt = (setting("no_proxy") ?? "").split(/[\s,]+/).map((domain) => domain.replace(/^\./, ""));
    if (exempt.some((domain) => domain === "*" || (domain !== "" && `.${hostname}`.endsWith(`.${domain}`))))
      return null;
    const proxy = setting(`${protocol.slice(0, -1)}_proxy`) || setting("all_proxy");
    return proxy ? webAddress(proxy.includes("://") ? proxy : `http://${proxy}`).href : null;
  }

  private exchange(url: URL, request: HttpRequest, deadline: number): Outcome {
    const { MessageChannel, receiveMessageOnPort, Worker } = process.getBuiltinModule("node:worker_threads");
    const { port1, port2 } = new MessageChannel();
    const finished = new Int32Array(new SharedArrayBuffer(4));
    const progress = new Float64Array(new SharedArrayBuffer(16)).fill(-1, 1);
    const headers = Object.fromEntries(request.headers);
    const workerData: Errand = {
      url: url.href,
      headers,
      proxy: this.proxyFor(url),
      port: port2,
      finished,
      progress,
    };
    const worker = new Worker(`(${runErrand})()`, {
      eval: true,
      workerData,
      transferList: [port2],
      execArgv: [],
    });
    worker.unref();
    try {
      while (Atomics.wait(finished, 0, 0, POLL_MILLISECONDS) === "timed-out") {
        if (Date.now() > deadline) throw new HostError(`Timeout of ${request.timeout} seconds was reached`);
        request.onProgress(progress[0], progress[1] < 0 ? null : progress[1]);
      }
      return receiveMessageOnPort(port1)?.message;
    } finally {
      port1.close();
      void worker.terminate();
    }
  }
}
