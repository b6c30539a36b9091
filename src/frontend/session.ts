/** R's top level: evaluate, print what is visible, report warnings, survive errors. */

import type { Host } from "../host/host.ts";
import { asJump } from "../runtime/conditions.ts";
import { Interpreter, type Settings } from "../runtime/interpreter.ts";
import { LoopExit, Quit } from "../runtime/jumps.ts";
import { parseEach } from "../syntax/parse.ts";
import { locate, RSyntaxError } from "../syntax/syntax-error.ts";
import { displayWidth } from "../text/width.ts";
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

export class Session {
  readonly interpreter: Interpreter;
  hasQuit = false;
  private status = 0;

  constructor(host: Host, settings?: Settings) {
    this.interpreter = new Interpreter(host, settings);
  }

  /** Runs expression by expression, stopping at the first error. Returns whether there was none. */
  run(source: Source): boolean {
    try {
      return this.runFrom(source, 0);
    } catch (error) {
      if (!(error instanceof RSyntaxError)) throw error;
      this.interpreter.errorOutput.write(describeSyntaxError(error));
      this.noteFailure();
      return false;
    }
  }

  private runFrom(source: Source, start: number): boolean {
    const { interpreter } = this;
    const { text } = source;
    let nextLine = start;
    for (const { expression, position } of parseEach(source, start)) {
      if (position.end >= nextLine) nextLine = text.indexOf("\n", position.end) + 1 || text.length;
      const script = { text, offset: nextLine };
      interpreter.script = interpreter.host.terminal.interactive ? null : script;
      if (!this.guarded(() => this.evaluateAndPrint(expression))) return false;
      // The expression has read the lines after it as data, as `scan()` does.
      if (script.offset > nextLine) return this.runFrom(source, script.offset);
    }
    return true;
  }

  /** Closes devices and connections, and gives the exit status. */
  close(): number {
    const { finalisers } = this.interpreter;
    for (let finalise = finalisers.pop(); finalise; finalise = finalisers.pop()) this.guarded(finalise);
    return this.status;
  }

  private evaluateAndPrint(expression: Value): void {
    const { interpreter } = this;
    const value = box(interpreter.evaluate(expression, interpreter.global));
    // Holding the value would make the next change to a vector just assigned copy it.
    const last = () => share(value);
    interpreter.base.bind(".Last.value", new ActiveBinding(NULL, last, last));
    if (!interpreter.visible) return;
    interpreter.topLevel.invoke(value.attributes?.isS4 ? "methods::show" : "print", [value]);
  }

  private guarded(action: () => void): boolean {
    const { interpreter } = this;
    const outerObserver = observeAllocations((bytes) => interpreter.checkpoint(bytes));
    try {
      action();
      interpreter.reporter.flushWarnings();
      return true;
    } catch (thrown) {
      const stray =
        thrown instanceof LoopExit ? new RError("no loop for break/next, jump to top level") : thrown;
      const jump = asJump(stray, interpreter, interpreter.topLevel);
      if (!(jump instanceof Quit)) this.noteFailure();
      else {
        this.hasQuit = true;
        this.status = jump.status;
      }
      return false;
    } finally {
      interpreter.stack = interpreter.topLevel;
      observeAllocations(outerObserver);
    }
  }

  private noteFailure(): void {
    if (this.interpreter.host.terminal.interactive) return;
    this.interpreter.host.terminal.writeError("Execution halted\n");
    this.status = 1;
  }
}

function describeSyntaxError({ source, offset, summary }: RSyntaxError): string {
  const { line, column, text } = locate(source, offset);
  const margin = `${line} | `;
  const shown = text.replaceAll("\t", " ");
  const marker = " ".repeat(
    margin.length + displayWidth([...shown].slice(0, Math.max(column - 1, 0)).join("")),
  );
  return `Error: ${summary} at ${source.name}:${line}:${column}\n${margin}${shown}\n${marker}^\n`;
}
