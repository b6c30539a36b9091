/** Tells the user, in GNU R's words, of the errors and warnings that no handler took. */
import { deparseLines } from "../syntax/deparse.ts";
import { displayWidth } from "../text/width.ts";
import { NULL, type Position, type Value } from "../values/index.ts";
import { callOfCondition, messageOf } from "./conditions.ts";
import type { Interpreter } from "./interpreter.ts";
import type { Invocation } from "./invocation.ts";

const LONGEST_LINE = 75;
const MOST_LISTED_WARNINGS = 10;
const MOST_KEPT_WARNINGS = 50;

/** "call : message", with the message on its own line if the two are long. */
function locatedMessage(condition: Value, margin: number): string | undefined {
  const call = callOfCondition(condition);
  if (call === NULL) return undefined;
  const [text] = deparseLines(call);
  const message = messageOf(condition);
  const isLong = margin + displayWidth(text) + displayWidth(message.split("\n")[0]) > LONGEST_LINE;
  return `${text} :${isLong ? (margin === ERROR_MARGIN ? " \n  " : "\n  ") : " "}${message}`;
}

const ERROR_MARGIN = 14;

export function describeError(condition: Value): string {
  const located = locatedMessage(condition, ERROR_MARGIN);
  return located === undefined ? `Error: ${messageOf(condition)}\n` : `Error in ${located}\n`;
}

export function describeWarnings(warnings: readonly Value[]): string {
  const lines = warnings.map((warning, index) => {
    const located = locatedMessage(warning, warnings.length === 1 ? 6 : 10);
    const text = located === undefined ? `${messageOf(warning)} ` : `In ${located}`;
    return warnings.length === 1 ? `${text}\n` : `${index + 1}: ${text}\n`;
  });
  return `Warning message${warnings.length === 1 ? "" : "s"}:\n${lines.join("")}`;
}

export class Reporter {
  /** What `geterrmessage()` gives. */
  lastError = "";
  /** The message alone of the last error that nothing caught. */
  lastMessage = "";
  /** The calls that were running at that error, innermost first. */
  lastStack: readonly Invocation[] = [];
  /** The top-level expression that is running. */
  statement: Position | null = null;
  /** What `warnings()` gives. */
  lastWarnings: readonly Value[] = [];
  /** Gives what to write after each uncaught error, while the stack is still whole. */
  explain: (condition: Value) => string = () => "";
  /** Sees each JavaScript error before it becomes an R error, for those who debug Rivet itself. */
  hostError: (error: Error) => void = () => {};
  private pending: Value[] = [];

  constructor(private readonly interpreter: Interpreter) {}

  error(condition: Value): void {
    this.lastError = describeError(condition);
    this.lastMessage = messageOf(condition);
    this.lastStack = this.interpreter.activeCalls();
    // With the host's stack nearly full this fails, and is tried again further out, so nothing is written before.
    const explanation = this.explain(condition);
    this.interpreter.errorOutput.write(this.lastError + explanation);
    this.flushWarnings("In addition: ");
  }

  warning(condition: Value, immediate: boolean): void {
    if (immediate) {
      const located = locatedMessage(condition, 18);
      const text = located === undefined ? `: ${messageOf(condition)}` : ` in ${located}`;
      this.interpreter.errorOutput.write(`Warning${text}\n`);
    } else if (this.pending.length < MOST_KEPT_WARNINGS) this.pending.push(condition);
  }

  /** Writes the warnings that were held back while a top-level expression ran. */
  flushWarnings(prefix = ""): void {
    const { length } = this.pending;
    if (length === 0) return;
    this.lastWarnings = this.pending;
    this.pending = [];
    const summary =
      length < MOST_KEPT_WARNINGS
        ? `There were ${length} warnings (use warnings() to see them)\n`
        : `There were ${length} or more warnings (use warnings() to see the first ${length})\n`;
    this.interpreter.errorOutput.write(
      prefix + (length > MOST_LISTED_WARNINGS ? summary : describeWarnings(this.lastWarnings)),
    );
  }
}
