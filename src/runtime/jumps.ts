/** The ways in which evaluation leaves an expression early. None is an `Error`, which is slow to make. */
import type { Environment, Result } from "../values/index.ts";

/** Returned, not thrown, by `break`, `next` and `return` when only blocks, branches and loops enclose them. */
export class Sentinel {
  constructor(readonly keyword: string) {}
}
export const BREAK = new Sentinel("break");
export const NEXT = new Sentinel("next");
/** The value is in `Interpreter.returned`. */
export const RETURN = new Sentinel("return");

/** Thrown to unwind the stack. Anything else that is thrown is an error that has yet to be signalled. */
export abstract class Jump {}

/** `return` from inside a promise or `eval`. */
export class FunctionReturn extends Jump {
  constructor(
    readonly frame: Environment,
    readonly value: Result,
  ) {
    super();
  }
}

/** `break` or `next` from inside a promise or `eval`. */
export class LoopExit extends Jump {
  constructor(
    readonly frame: Environment,
    readonly sentinel: Sentinel,
  ) {
    super();
  }
}

/** Goes to the `tryCatch` or restart that `target` identifies, which then runs `resume`. */
export class Transfer extends Jump {
  constructor(
    readonly target: object,
    readonly resume: () => Result,
  ) {
    super();
  }
}

/** Goes to the top level after an error that nothing caught. */
export class Abort extends Jump {}

/** Goes to the top level at once: no handler sees it, and no `on.exit` or `finally` code runs. */
export class Halt extends Jump {
  constructor(
    readonly kind: "limit" | "stopped",
    readonly message: string,
  ) {
    super();
  }
}

/** Ends the session. */
export class Quit extends Halt {
  constructor(readonly status: number) {
    super("stopped", `quit with status ${status}`);
  }
}
