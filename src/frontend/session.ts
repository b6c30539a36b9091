/** R's top level: evaluate, print what is visible, report warnings, survive errors. */

import type { Host } from "../host/host.ts";
import { autoprint } from "../printing/autoprint.ts";
import { asJump } from "../runtime/conditions.ts";
import { Interpreter, type Settings } from "../runtime/interpreter.ts";
import { Halt, type Jump, LoopExit, Quit } from "../runtime/jumps.ts";
import { loosenShapes } from "../runtime/shapes.ts";
import { parseEach } from "../syntax/parse.ts";
import { RSyntaxError } from "../syntax/syntax-error.ts";
import {
  ActiveBinding,
  box,
  NULL,
  observeAllocations,
  RError,
  type Source,
  share,
  type Value,
} from "../values/index.ts";
import type * as Diagnosis from "./diagnosis/diagnosis.ts";
import type { RunError } from "./embedding/api.ts";

export class Session {
  readonly interpreter: Interpreter;
  hasQuit = false;
  /** Why the code last stopped early. */
  failure: RunError | null = null;
  private status = 0;

  constructor(host: Host, settings?: Settings) {
    this.interpreter = new Interpreter(host, settings);
    const { interpreter } = this;
    loosenShapes(interpreter);
    interpreter.reporter.explain = (condition) => this.diagnosis.explainError(condition, interpreter);
  }

  private get diagnosis(): typeof Diagnosis {
    return this.interpreter.host.installation.module("diagnosis/diagnosis") as typeof Diagnosis;
  }

  /**
   * Runs expression by expression, stopping at the first error. Returns whether there was none. Each value
   * goes to `receive`, which by default prints it if it is visible.
   */
  run(source: Source, receive = (value: Value) => this.printIfVisible(value)): boolean {
    try {
      return this.runFrom(source, 0, receive);
    } catch (error) {
      if (!(error instanceof RSyntaxError)) throw error;
      const { interpreter } = this;
      this.guarded(() =>
        interpreter.errorOutput.write(this.diagnosis.describeSyntaxError(error, interpreter)),
      );
      this.failure = { kind: "syntax", message: error.message };
      return false;
    } finally {
      this.interpreter.reporter.statement = null;
    }
  }

  private runFrom(source: Source, start: number, receive: (value: Value) => void): boolean {
    const { interpreter } = this;
    const { text } = source;
    let nextLine = start;
    for (const { expression, position } of parseEach(source, start)) {
      if (position.end >= nextLine) nextLine = text.indexOf("\n", position.end) + 1 || text.length;
      const script = { text, offset: nextLine };
      interpreter.script = interpreter.host.terminal.interactive ? null : script;
      interpreter.reporter.statement = position;
      if (!this.guarded(() => receive(this.evaluate(expression)))) return false;
      // The expression has read the lines after it as data, as `scan()` does.
      if (script.offset > nextLine) return this.runFrom(source, script.offset, receive);
    }
    return true;
  }

  /** Runs a whole script, which ends at an error as it does in Rscript. */
  runScript(source: Source): void {
    if (!this.run(source)) this.halt();
  }

  /** Calls a package's function on a file, in place of a script. */
  runFunction(name: string, path: string): void {
    if (!this.guarded(() => this.interpreter.topLevel.invoke(name, [path]))) this.halt();
  }

  private halt(): void {
    if (this.hasQuit) return;
    this.interpreter.host.terminal.writeError("Execution halted\n");
    this.status = 1;
  }

  /** Closes devices and connections, and gives the exit status. */
  close(): number {
    const { finalisers } = this.interpreter;
    for (let finalise = finalisers.pop(); finalise; finalise = finalisers.pop()) {
      if (!this.guarded(finalise)) this.status ||= 1;
    }
    return this.status;
  }

  /** Ends a console command or a call of the API, after which the plot so far is shown. */
  finishCommand(): boolean {
    return this.interpreter.afterCommand.every((action) => this.guarded(action));
  }

  /** Does something at the top level, where every jump ends. Returns whether it finished. */
  guarded(action: () => void): boolean {
    const { interpreter } = this;
    const outerObserver = observeAllocations((bytes) => interpreter.checkpoint(bytes));
    try {
      action();
      interpreter.reporter.flushWarnings();
      return true;
    } catch (thrown) {
      const stray =
        thrown instanceof LoopExit ? new RError("no loop for break/next, jump to top level") : thrown;
      this.recoverFrom(asJump(stray, interpreter, interpreter.topLevel));
      return false;
    } finally {
      observeAllocations(outerObserver);
    }
  }

  /** Empties the stack, which is left as it was when the engine ends code from outside. */
  recoverFrom(jump: Jump): void {
    const { interpreter } = this;
    interpreter.stack = interpreter.topLevel;
    interpreter.handlers = interpreter.globalHandlers;
    interpreter.restarts = null;
    const { kind, message } =
      jump instanceof Halt ? jump : { kind: "error" as const, message: interpreter.reporter.lastMessage };
    this.failure = jump instanceof Quit && jump.status === 0 ? null : { kind, message };
    if (!(jump instanceof Quit)) return;
    this.hasQuit = true;
    this.status = jump.status;
  }

  private evaluate(expression: Value): Value {
    const { interpreter } = this;
    const value = box(interpreter.evaluate(expression, interpreter.global));
    // Holding the value would make the next change to a vector just assigned copy it.
    const last = () => share(value);
    interpreter.base.bind(".Last.value", new ActiveBinding(NULL, last, last));
    return value;
  }

  private printIfVisible(value: Value): void {
    if (this.interpreter.visible) autoprint(value, this.interpreter.topLevel);
  }
}
