/**
 * Ctrl-C while R code runs. The main thread is busy then, so a worker reads the keyboard and raises a flag,
 * which the next checkpoint turns into an R condition. Code that reaches no checkpoint in time gets SIGINT,
 * with which `vm` can end anything.
 */
import { createContext, Script } from "node:vm";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

/** Indices of the shared flags. */
const WATCHING = 0;
const PRESSED = 1;
const PATIENCE_MILLISECONDS = 500;

const WATCHER = `
const { constants, openSync, readSync } = require("node:fs");
const { flags, port } = require("node:worker_threads").workerData;
const keyboard = openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK);
const buffer = Buffer.alloc(4096);
let pressedAt = 0;
for (;;) {
  Atomics.wait(flags, ${WATCHING}, 0);
  if (Atomics.wait(flags, ${WATCHING}, 1, 20) !== "timed-out") continue;
  if (Atomics.load(flags, ${PRESSED}) && Date.now() - pressedAt > ${PATIENCE_MILLISECONDS}) {
    Atomics.store(flags, ${PRESSED}, 0);
    process.kill(process.pid, "SIGINT");
  }
  let keys;
  try {
    keys = buffer.subarray(0, readSync(keyboard, buffer));
  } catch {
    continue;
  }
  if (!keys.includes(3)) port.postMessage(Uint8Array.from(keys));
  else if (Atomics.exchange(flags, ${PRESSED}, 1) === 0) pressedAt = Date.now();
}`;

export class Interrupts {
  private readonly flags = new Int32Array(new SharedArrayBuffer(8));
  private readonly channel = new MessageChannel();
  private readonly stage = createContext({ work: null });
  private readonly script = new Script("work()");
  /** Without a worker, as on Windows, the terminal sends SIGINT itself. */
  private hasWatcher = true;

  constructor() {
    const port = this.channel.port2;
    const worker = new Worker(WATCHER, {
      eval: true,
      execArgv: [],
      workerData: { flags: this.flags, port },
      transferList: [port],
    });
    worker.on("error", () => {
      this.hasWatcher = false;
    });
    worker.unref();
    // A signal that comes just after the code has ended must not end the session.
    process.on("SIGINT", () => {});
  }

  /** Whether Ctrl-C was pressed since this was last asked. */
  take(): boolean {
    return Atomics.exchange(this.flags, PRESSED, 0) === 1;
  }

  /** Returns false if the work had to be ended by force. */
  run(work: () => void): boolean {
    this.stage.work = work;
    this.take();
    this.watch(true);
    try {
      this.script.runInContext(this.stage, { breakOnSigint: true });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_INTERRUPTED") return false;
      throw error;
    } finally {
      this.signal(0);
      // readline-sync pauses the stream, and Node would exit if an interrupt left it so.
      process.stdin.setRawMode(true).resume();
    }
  }

  /** Leaves the keyboard, in its ordinary mode, to `readline()` or to another program. */
  lendKeyboard<Outcome>(action: () => Outcome): Outcome {
    this.watch(false);
    try {
      return action();
    } finally {
      this.watch(true);
    }
  }

  /** What was typed while code ran. */
  typedAhead(): Buffer {
    const chunks: Uint8Array[] = [];
    const receive = () => receiveMessageOnPort(this.channel.port1);
    for (let received = receive(); received; received = receive()) chunks.push(received.message);
    return Buffer.concat(chunks);
  }

  private watch(isWanted: boolean): void {
    const isWatching = isWanted && this.hasWatcher;
    this.signal(Number(isWatching));
    process.stdin.setRawMode(isWatching);
  }

  private signal(watching: number): void {
    Atomics.store(this.flags, WATCHING, watching);
    Atomics.notify(this.flags, WATCHING);
  }
}
