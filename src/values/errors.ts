/**
 * An R error raised by code that has no `Context` at hand. The nearest enclosing R call signals it as a
 * condition. It is not an `Error`, whose stack trace costs microseconds and is never shown.
 */
export class RError {
  constructor(
    readonly message: string,
    /** Condition classes to put before "error". */
    readonly classes: readonly string[] = ["simpleError"],
  ) {}
}

/** Whether the engine threw this because its stack is full. */
export function isStackOverflow(thrown: unknown): boolean {
  // Compiling a regular expression with the stack nearly full would end the process.
  return (
    thrown instanceof Error &&
    ["call stack size", "too much recursion"].some((words) => thrown.message.includes(words))
  );
}
