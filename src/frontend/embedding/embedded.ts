/** The public API over a session whose output is captured and whose runs are limited. */

import { type FileSystem, HostError } from "../../host/files.ts";
import type { Host, Terminal } from "../../host/host.ts";
import type { PlotViewer } from "../../host/plots.ts";
import { NULL, RError, unbox, type Value } from "../../values/index.ts";
import { complete } from "../completion.ts";
import { Session } from "../session.ts";
import type {
  Completions,
  Limits,
  Rivet,
  RivetOptions,
  RunEvent,
  RunOptions,
  RunResult,
  RValue,
  Settable,
} from "./api.ts";
import { Budget, DEFAULT_LIMITS } from "./budget.ts";
import { footprintOf } from "./footprint.ts";
import { fromR } from "./from-r.ts";
import { toR } from "./to-r.ts";

export interface Platform {
  /** The host, given where its output goes. */
  hostFor(terminal: Terminal, viewer: PlotViewer): Host;
  /** The bytes of files that are kept in memory. */
  storedBytes(): number;
  /** Runs `work`, or gives undefined if the engine could be made to end it after that long. */
  withDeadline<Outcome>(milliseconds: number, work: () => Outcome): Outcome | undefined;
}

/** The checkpoint gets this long to stop code cleanly, before the engine is asked to. */
const GRACE_MILLISECONDS = 100;

export class EmbeddedRivet implements Rivet {
  private readonly session: Session;
  private readonly limits: Limits;
  private emit: ((event: RunEvent) => void) | null = null;

  constructor(
    private readonly platform: Platform,
    private readonly options: RivetOptions,
  ) {
    const terminal: Terminal = {
      interactive: false,
      write: (text) => this.emit?.({ type: "stdout", text }),
      writeError: (text) => this.emit?.({ type: "stderr", text }),
      flush: () => {},
      readLine: () => null,
    };
    // A page that was shown at the end of one run comes again when it is finished, often unchanged.
    let shown = "";
    const show = (svg: string, _page: number, isFinished: boolean) => {
      if (svg !== shown) this.emit?.({ type: "plot", svg });
      shown = isFinished ? "" : svg;
    };
    this.session = new Session(platform.hostFor(terminal, { show }));
    const {
      timeMs = DEFAULT_LIMITS.timeMs,
      memoryMb = DEFAULT_LIMITS.memoryMb,
      outputBytes = DEFAULT_LIMITS.outputBytes,
    } = options.limits ?? {};
    this.limits = { timeMs, memoryMb, outputBytes };
    for (const [path, contents] of Object.entries(options.files ?? {})) this.writeFile(path, contents);
  }

  async run(code: string, { onEvent }: RunOptions = {}): Promise<RunResult> {
    return this.limited(() => this.session.run({ name: "<text>", text: code }), onEvent);
  }

  async evaluate(code: string): Promise<RValue> {
    const { topLevel } = this.session.interpreter;
    let last: Value = NULL;
    return this.converted(
      () =>
        this.session.run({ name: "<text>", text: code }, (value) => {
          last = value;
        }),
      () => fromR(last, topLevel),
    );
  }

  get(name: string): RValue | undefined {
    const { global, topLevel } = this.session.interpreter;
    return global.has(name)
      ? this.converted(
          () => true,
          () => fromR(global.get(name) ?? NULL, topLevel),
        )
      : undefined;
  }

  set(name: string, value: Settable): void {
    const converted = unbox(toR(value));
    this.converted(
      () => true,
      () => this.session.interpreter.global.assign(name, converted),
    );
  }

  complete(code: string): Completions {
    return complete(code, this.session.interpreter);
  }

  readFile(path: string): Uint8Array {
    return this.withFiles(path, (files) => new Uint8Array(files.read(path)));
  }

  writeFile(path: string, contents: string | Uint8Array): void {
    this.withFiles(path, (files) => {
      for (const { index } of path.matchAll(/(?<=.)\//g)) {
        if (files.status(path.slice(0, index)) === null) files.makeDirectory(path.slice(0, index), 0o777);
      }
      const writer = files.writer(path, "replace");
      writer.write(typeof contents === "string" ? new TextEncoder().encode(contents) : contents);
      writer.close();
    });
  }

  close(): void {
    this.limited(() => this.session.close() === 0);
  }

  private withFiles<Outcome>(path: string, use: (files: FileSystem) => Outcome): Outcome {
    try {
      return use(this.session.interpreter.host.files);
    } catch (thrown) {
      throw thrown instanceof HostError ? new Error(`${path}: ${thrown.reason}`) : thrown;
    }
  }

  /** Promises, active bindings and methods make even reading a variable run R code, so it is limited too. */
  private converted<Converted>(prepare: () => boolean, convert: () => Converted): Converted {
    let result: Converted | undefined;
    const keep = () => {
      try {
        result = convert();
      } catch (thrown) {
        throw thrown instanceof TypeError ? new RError(thrown.message) : thrown;
      }
    };
    const { error } = this.limited(() => prepare() && this.session.guarded(keep));
    if (error !== null) throw new Error(error.message, { cause: error });
    return result as Converted;
  }

  private limited(work: () => boolean, onEvent?: (event: RunEvent) => void): RunResult {
    if (this.emit !== null)
      throw new Error("Rivet is already running code, and cannot be used from inside it");
    const { session, platform, limits } = this;
    const { interpreter } = session;
    const measure = () => footprintOf(interpreter) + platform.storedBytes();
    const budget = new Budget(limits, measure, this.options.shouldStop ?? (() => false));
    const captured = { stdout: "", stderr: "", plots: [] as string[] };
    this.emit = (event) => {
      budget.spendOutput(event.type === "plot" ? event.svg : event.text);
      if (event.type === "plot") captured.plots.push(event.svg);
      else captured[event.type] += event.text;
      onEvent?.(event);
    };
    interpreter.watchdog = (bytesWanted) => budget.check(bytesWanted);
    session.failure = null;
    try {
      const finished = platform.withDeadline(limits.timeMs + GRACE_MILLISECONDS, () => {
        work();
        return session.finishCommand();
      });
      if (finished === undefined) session.recoverFrom(budget.outOfTime);
    } finally {
      this.emit = null;
    }
    return { ...captured, error: session.failure };
  }
}
