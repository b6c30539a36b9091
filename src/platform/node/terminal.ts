/** Standard input, output and error, without Node's streams, which are asynchronous and slow to load. */
import { readSync, writeSync } from "node:fs";
import type { Terminal } from "../../host/host.ts";
import { Quit } from "../../runtime/jumps.ts";

const FLUSH_CHARACTERS = 1 << 14;
const FLUSH_MILLISECONDS = 20;

export function sleep(seconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000 * seconds);
}

/** A descriptor that was inherited in non-blocking mode says EAGAIN instead of waiting. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      // The reader of a pipe has seen enough, as `head` does.
      if (code === "EPIPE") throw new Quit(0);
      if (code !== "EAGAIN") throw new RangeError(`cannot use the console: ${message}`);
      sleep(0.002);
    }
  }
}

function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; )
    written += whenReady(() => writeSync(descriptor, bytes, written));
}

export class NodeTerminal implements Terminal {
  private unwritten = "";
  private lastFlush = 0;
  private unread = Buffer.alloc(0);

  constructor(readonly interactive: boolean) {}

  /** In a script, bursts of small writes are gathered; a write after a pause shows at once. */
  write(text: string): void {
    this.unwritten += text;
    if (
      this.interactive ||
      this.unwritten.length > FLUSH_CHARACTERS ||
      Date.now() - this.lastFlush > FLUSH_MILLISECONDS
    )
      this.flush();
  }

  flush(): void {
    const text = this.unwritten;
    if (text === "") return;
    this.unwritten = "";
    this.lastFlush = Date.now();
    writeAll(1, text);
  }

  writeError(text: string): void {
    this.flush();
    writeAll(2, text);
  }

  readLine(prompt: string): string | null {
    this.flush();
    if (this.interactive) {
      const { question } = require("readline-sync") as typeof import("readline-sync");
      const line = question(prompt, {
        keepWhitespace: true,
        history: false,
      });
      process.stdin.resume();
      return line;
    }
    this.write(prompt);
    while (!this.unread.includes("\n")) {
      const chunk = Buffer.allocUnsafe(1 << 16);
      const count = whenReady(() => readSync(0, chunk));
      if (count === 0) break;
      this.unread = Buffer.concat([this.unread, chunk.subarray(0, count)]);
    }
    if (this.unread.length === 0) return null;
    const end = this.unread.indexOf("\n") + 1 || this.unread.length;
    const line = this.unread.toString("utf8", 0, end);
    this.unread = this.unread.subarray(end);
    return line.replace(/\r?\n$/, "");
  }
}
