/** Signalling conditions. Handlers run before anything unwinds, so they can inspect the stack or resume. */
import {
  attributesOf,
  box,
  type Call,
  characterVector,
  classOf,
  fieldOf,
  isList,
  isStackOverflow,
  listVector,
  NULL,
  RError,
  type Result,
  type RFunction,
  type Value,
} from "../values/index.ts";
import type { Interpreter } from "./interpreter.ts";
import type { Invocation } from "./invocation.ts";
import { Abort, Jump, Transfer } from "./jumps.ts";

/** The handlers that one `tryCatch` or `withCallingHandlers` set up, linked to those outside it. */
export interface Handlers {
  readonly classes: readonly string[];
  readonly handle: (index: number, condition: Value) => void;
  /** Whether they unwind the stack before they run, as those of `tryCatch` do. */
  readonly exit: boolean;
  readonly outer: Handlers | null;
}

export interface Restart {
  readonly name: string;
  /** Runs after the stack has unwound. */
  readonly action: RFunction | null;
  readonly outer: Restart | null;
}

export function simpleCondition(message: string, call: Call | null, classes: readonly string[]): Value {
  const names = characterVector(["message", "call"]);
  const attributes = attributesOf({ names, class: characterVector([...classes, "condition"]) });
  return listVector([box(message), call ?? NULL], attributes);
}

export function messageOf(condition: Value): string {
  const message = isList(condition) ? fieldOf(condition, "message") : undefined;
  return message?.type === "character" ? (message.data[0] ?? "") : "";
}

export function callOfCondition(condition: Value): Value {
  return (isList(condition) ? fieldOf(condition, "call") : undefined) ?? NULL;
}

/** Offers the condition to each handler for it, innermost first. Returns if none takes control. */
export function signal(interpreter: Interpreter, condition: Value): void {
  const established = interpreter.handlers;
  const classes = classOf(condition);
  // A handler that ran on a full stack would overflow it again, once for each level of the recursion.
  const needsExit = classes.includes("stackOverflowError");
  try {
    for (let handlers = established; handlers !== null; handlers = handlers.outer) {
      if (needsExit && !handlers.exit) continue;
      interpreter.handlers = handlers.outer;
      for (let index = 0; index < handlers.classes.length; index++) {
        if (classes.includes(handlers.classes[index])) handlers.handle(index, condition);
      }
    }
  } finally {
    interpreter.handlers = established;
  }
}

/** Runs `body`, and `resume` instead if a `Transfer` to one of the `targets` unwinds it. */
export function catchTransfer(
  interpreter: Interpreter,
  isTarget: (target: object) => boolean,
  enter: () => Result,
): Result {
  const { stack, handlers, restarts } = interpreter;
  let transfer: Transfer;
  try {
    return enter();
  } catch (thrown) {
    const jump = asJump(thrown, interpreter, stack);
    if (!(jump instanceof Transfer && isTarget(jump.target))) throw jump;
    transfer = jump;
  } finally {
    interpreter.stack = stack;
    interpreter.handlers = handlers;
    interpreter.restarts = restarts;
  }
  return transfer.resume();
}

/** Signals a warning or message. Returns false if a handler muffled it with the named restart. */
export function signalMuffleable(interpreter: Interpreter, condition: Value, restartName: string): boolean {
  if (interpreter.handlers === null) return true;
  const restart: Restart = { name: restartName, action: null, outer: interpreter.restarts };
  const outcome = catchTransfer(
    interpreter,
    (target) => target === restart,
    () => {
      interpreter.restarts = restart;
      signal(interpreter, condition);
      return true;
    },
  );
  return outcome === true;
}

export function raiseError(interpreter: Interpreter, condition: Value): never {
  signal(interpreter, condition);
  interpreter.reporter.error(condition);
  throw new Abort();
}

export function raiseWarning(interpreter: Interpreter, condition: Value, immediate = false): void {
  if (!signalMuffleable(interpreter, condition, "muffleWarning")) return;
  const option = interpreter.options.get("warn");
  const level = option?.type === "integer" || option?.type === "double" ? (option.at(0) ?? 0) : 0;
  if (level >= 2) {
    const call = callOfCondition(condition);
    const message = `(converted from warning) ${messageOf(condition)}`;
    raiseError(
      interpreter,
      simpleCondition(message, call.type === "language" ? call : null, ["simpleError", "error"]),
    );
  }
  if (level >= 0 || immediate) interpreter.reporter.warning(condition, level === 1 || immediate);
}

/** Reporting the error may run R code, so the limit is raised meanwhile. */
export function tooDeep(interpreter: Interpreter): never {
  const message = "evaluation nested too deeply: infinite recursion / options(expressions=)?";
  const classes = ["expressionStackOverflowError", "stackOverflowError", "error"];
  interpreter.depthLimit += 500;
  try {
    return raiseError(interpreter, simpleCondition(message, null, classes));
  } finally {
    interpreter.depthLimit -= 500;
  }
}

function conditionFrom(thrown: unknown, call: Call | null): Value {
  if (thrown instanceof RError) return simpleCondition(thrown.message, call, [...thrown.classes, "error"]);
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  if (isStackOverflow(thrown)) {
    const classes = ["CStackOverflowError", "stackOverflowError", "error"];
    return simpleCondition("C stack usage is too close to the limit", null, classes);
  }
  // The layers that know nothing of R report bad input, as the host does, with a RangeError.
  if (thrown instanceof RangeError) return simpleCondition(message, call, ["simpleError", "error"]);
  return simpleCondition(`internal error in Rivet: ${message}`, call, ["rivetInternalError", "error"]);
}

/** Whatever was thrown, as a jump: an error that is not yet an R condition is signalled here. */
export function asJump(thrown: unknown, interpreter: Interpreter, culprit: Invocation): Jump {
  if (thrown instanceof Jump) return thrown;
  if (thrown instanceof Error) interpreter.reporter.hostError(thrown);
  try {
    return raiseError(interpreter, conditionFrom(thrown, culprit.call));
  } catch (next) {
    if (next instanceof Jump) return next;
    throw next;
  }
}
