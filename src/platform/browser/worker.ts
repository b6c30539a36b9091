/** Runs one session off the page's thread, for `RemoteRivet`. */
import type { Rivet, RunEvent } from "../../frontend/embedding/api.ts";
import { createRivet } from "./index.ts";

export type Method = "run" | "evaluate" | "complete" | "readFile" | "writeFile";
export type Request = { stopFlag: Int32Array | null } | { id: number; method: Method; args: unknown[] };
export type Reply = { id: number } & ({ events: RunEvent[] } | { value: unknown } | { failure: string });

/** A page cannot draw as many messages as a loop can print. */
const BATCH_MILLISECONDS = 30;

let stopFlag: Int32Array | null = null;
let flushEvents = () => {};

function shouldStop(): boolean {
  flushEvents();
  return stopFlag !== null && Atomics.exchange(stopFlag, 0, 0) !== 0;
}

// The person at the page has a Stop button, so time needs no limit.
const session = createRivet({
  allow: { network: true },
  limits: { timeMs: Infinity, memoryMb: 2048 },
  shouldStop,
});
const reply = (message: Reply) => postMessage(message);

async function runStreaming(rivet: Rivet, id: number, code: string): Promise<unknown> {
  const events: RunEvent[] = [];
  let sent = 0;
  flushEvents = () => {
    if (events.length > 0) reply({ id, events: events.splice(0) });
    sent = performance.now();
  };
  const onEvent = (event: RunEvent) => {
    events.push(event);
    if (performance.now() - sent > BATCH_MILLISECONDS) flushEvents();
  };
  if (stopFlag !== null) Atomics.store(stopFlag, 0, 0);
  const result = await rivet.run(code, { onEvent });
  flushEvents();
  return result;
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  if ("stopFlag" in data) {
    stopFlag = data.stopFlag;
    return;
  }
  const { id, method, args } = data;
  try {
    const rivet = await session;
    reply({
      id,
      value: await (method === "run"
        ? runStreaming(rivet, id, String(args[0]))
        : Reflect.apply(rivet[method], rivet, args)),
    });
  } catch (error) {
    reply({ id, failure: error instanceof Error ? error.message : String(error) });
  }
});
