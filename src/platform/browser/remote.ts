/** A session in a worker, which keeps the page responsive and can always be stopped. */
import type { Rivet, RunEvent, RunResult } from "../../frontend/embedding/api.ts";
import type { Method, Reply, Request } from "./worker.ts";

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
  onEvent?(event: RunEvent): void;
}

/** How long code gets to notice a request to stop, before its worker is ended. */
const PATIENCE_MILLISECONDS = 1500;

const RESTARTED = "Stopped by restarting R, which loses what this run had done.";

export class RemoteRivet {
  /** Called once a new worker has replaced one that would not stop. */
  onRestart: () => void = () => {};
  /** Only a cross-origin isolated page can share memory with its worker. */
  private readonly stopFlag = crossOriginIsolated ? new Int32Array(new SharedArrayBuffer(4)) : null;
  private readonly pending = new Map<number, Pending>();
  private worker = this.start();
  private nextId = 0;

  private start(): Worker {
    // A worker must come from the page's own origin, but may import from any other.
    const source = `import ${JSON.stringify(new URL("worker.js", import.meta.url))};`;
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), {
      type: "module",
    });
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => this.receive(data));
    worker.addEventListener("error", () => this.abandon("R could not be loaded."));
    worker.postMessage({ stopFlag: this.stopFlag } satisfies Request);
    return worker;
  }

  private receive(reply: Reply): void {
    const pending = this.pending.get(reply.id);
    if ("events" in reply) for (const event of reply.events) pending?.onEvent?.(event);
    else {
      this.pending.delete(reply.id);
      if ("failure" in reply) pending?.reject(new Error(reply.failure));
      else pending?.resolve(reply.value);
    }
  }

  private abandon(reason: string): void {
    for (const { reject } of this.pending.values()) reject(new Error(reason));
    this.pending.clear();
  }

  private send(method: Method, args: unknown[], onEvent?: Pending["onEvent"]): Promise<unknown> {
    const id = this.nextId++;
    this.worker.postMessage({ id, method, args } satisfies Request);
    return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject, onEvent }));
  }

  call<Name extends Exclude<Method, "run">>(method: Name, ...args: Parameters<Rivet[Name]>) {
    return this.send(method, args) as Promise<Awaited<ReturnType<Rivet[Name]>>>;
  }

  /** Whatever ends the run early is reported as text on standard error. */
  async run(code: string, onEvent: (event: RunEvent) => void): Promise<void> {
    const note = (text: string) => onEvent({ type: "stderr", text: `${text}\n` });
    try {
      const { error } = (await this.send("run", [code], onEvent)) as RunResult;
      if (error?.kind === "stopped") note("Stopped. The workspace is as the code left it.");
      else if (error?.kind === "limit") note(`Error: ${error.message}`);
    } catch (error) {
      note((error as Error).message);
    }
  }

  stop(): void {
    const [running] = this.pending.keys();
    if (this.stopFlag !== null) Atomics.store(this.stopFlag, 0, 1);
    const restartIfRunning = () => {
      if (!this.pending.has(running)) return;
      this.worker.terminate();
      this.abandon(RESTARTED);
      this.worker = this.start();
      this.onRestart();
    };
    setTimeout(restartIfRunning, this.stopFlag === null ? 0 : PATIENCE_MILLISECONDS);
  }
}
