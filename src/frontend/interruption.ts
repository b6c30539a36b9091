/** What Ctrl-C does to running code. */
import { CONNECTIONS } from "../io/connections/registry.ts";
import { signal } from "../runtime/conditions.ts";
import type { Interpreter, Output } from "../runtime/interpreter.ts";
import { Abort } from "../runtime/jumps.ts";
import { attributesOf, characterVector, listVector } from "../values/index.ts";
import type { Session } from "./session.ts";

/** Signals the condition, and unwinds to the top level unless a handler takes it. */
export function interrupt(interpreter: Interpreter): never {
  signal(interpreter, listVector([], attributesOf({ class: characterVector(["interrupt", "condition"]) })));
  interpreter.errorOutput.write("Interrupted\n");
  throw new Abort();
}

/**
 * Runs the `on.exit` and `finally` code of the calls that were ended by force, and empties the stack. Output
 * goes back to `output`, since `capture.output` had no chance to restore it.
 */
export function finishExitCode(session: Session, output: Output): void {
  const { interpreter } = session;
  interpreter.host.terminal.writeError("Interrupted\n");
  interpreter.handlers = interpreter.globalHandlers;
  const calls = interpreter.activeCalls();
  const isDiverted = () =>
    interpreter.output !== output && interpreter.state(CONNECTIONS).diversions.output.length > 0;
  session.guarded(() => {
    while (isDiverted()) interpreter.topLevel.invoke("sink", []);
  });
  for (const call of calls) {
    for (let exit = call.takeExitCode(); exit; exit = call.takeExitCode()) {
      interpreter.stack = call;
      session.guarded(() => exit?.(call.frame ?? interpreter.global));
    }
  }
  session.recoverFrom(new Abort());
}
