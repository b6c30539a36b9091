/** What Rivet adds to R's error messages. This loads at the first error. */
import { callOfCondition, messageOf } from "../../runtime/conditions.ts";
import type { Interpreter } from "../../runtime/interpreter.ts";
import type { RSyntaxError } from "../../syntax/syntax-error.ts";
import { unbox, type Value } from "../../values/index.ts";
import { culpritOf, describeCalls, describePosition, markedSource, textAt } from "./place.ts";
import { runHint } from "./run-hints.ts";
import { Surroundings } from "./surroundings.ts";
import { syntaxHint } from "./syntax-hints.ts";

function hintLine({ options }: Interpreter, find: () => string | undefined): string {
  const wanted = options.get("rivet.hints");
  const hint = wanted !== undefined && unbox(wanted) === false ? undefined : find();
  return hint === undefined ? "" : `Hint: ${hint}\n`;
}

export function describeSyntaxError(error: RSyntaxError, interpreter: Interpreter): string {
  const position = { source: error.source, start: error.offset, end: error.offset };
  const hint = hintLine(interpreter, () => syntaxHint(error));
  return `Error: ${error.summary} at ${describePosition(position)}\n${markedSource(position)}${hint}`;
}

/** The place, the user's calls and a hint, to follow R's own message. */
export function explainError(condition: Value, interpreter: Interpreter): string {
  const { lastStack: frames, statement } = interpreter.reporter;
  const culprit = culpritOf(condition, frames, statement);
  // A line that was just typed needs no repeating.
  const isPlain =
    interpreter.host.terminal.interactive &&
    culprit?.source === statement?.source &&
    !statement?.source.text.trim().includes("\n");
  const place = culprit && `  at ${describePosition(culprit)}\n${markedSource(culprit)}`;
  const hint = hintLine(interpreter, () => {
    const code = [culprit, statement].flatMap((position) => (position ? textAt(position) : [])).join("\n");
    const blamed = callOfCondition(condition);
    const callee = blamed.type === "language" ? blamed.calleeName : "";
    return runHint(messageOf(condition), new Surroundings(interpreter, frames, code), callee);
  });
  return (isPlain ? "" : (place ?? "") + describeCalls(frames, culprit)) + hint;
}
