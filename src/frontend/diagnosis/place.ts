/** Where in the user's code an error happened. Only that code has positions: packages are built without. */
import { callOfCondition, messageOf } from "../../runtime/conditions.ts";
import type { Invocation } from "../../runtime/invocation.ts";
import { deparseLines } from "../../syntax/deparse.ts";
import { locate } from "../../syntax/syntax-error.ts";
import { displayWidth } from "../../text/width.ts";
import type { Call, Position, Value } from "../../values/index.ts";

const MOST_LISTED_CALLS = 8;
/** The characters shown on each side of a mark in a very long line. */
const CONTEXT = 100;
const NAMED_CULPRIT = /(?:object|function|argument|[Cc]olumn|called) ['"`‘]([^'"`’]+)['"`’]/;

export const textAt = ({ source, start, end }: Position): string => source.text.slice(start, end);
const positionOf = (code: Value | null) => (code?.type === "language" ? code.position : null);
const bodyOf = ({ callee }: Invocation) => (callee?.type === "closure" ? callee.body : null);

export function* callsWithin(code: Value | null): Iterable<Call> {
  if (code?.type !== "language") return;
  yield code;
  for (const part of [code.callee, ...code.args]) yield* callsWithin(part);
}

function findName(name: string, region: Position): Position | undefined {
  const words = textAt(region).matchAll(/#.*|[\p{L}\p{N}._]+|%[^%\n]*%/gu);
  const found = [...words].find(([word]) => word === name);
  const start = region.start + (found?.index ?? 0);
  return found && { source: region.source, start, end: start + name.length };
}

/** `stop` names the function that called it, but its own line says more. */
function findStop(message: string, frame: Invocation | undefined): Position | undefined {
  const stops = [...callsWithin(frame ? bodyOf(frame) : null)].filter((call) => call.calleeName === "stop");
  const saysIt = ({ args }: Call) =>
    args.some((part) => part.type === "character" && message.startsWith(part.data[0] ?? "NA"));
  return stops.find(saysIt)?.position ?? undefined;
}

/** The narrowest piece of code to blame. `frames` has the innermost first. */
export function culpritOf(
  condition: Value,
  frames: readonly Invocation[],
  statement: Position | null,
): Position | undefined {
  const message = messageOf(condition);
  const blamed = callOfCondition(condition);
  const known = (positions: (Position | null)[]) => positions.filter((position) => position !== null);
  const name = NAMED_CULPRIT.exec(message)?.[1];
  if (name !== undefined) {
    const around = frames.flatMap((frame) => [positionOf(bodyOf(frame)), positionOf(frame.expression)]);
    for (const region of known([positionOf(blamed), ...around, statement])) {
      const found = findName(name, region);
      if (found) return found;
    }
  }
  const calls = frames.map((frame) => positionOf(frame.expression));
  return findStop(message, frames[0]) ?? known([positionOf(blamed), ...calls, statement])[0];
}

export function describePosition({ source, start }: Position): string {
  const { line, column } = locate(source, start);
  return `${source.name}:${line}:${column}`;
}

/** The first line of the code, with a mark under it. */
export function markedSource({ source, start, end }: Position): string {
  const { line, column, text } = locate(source, start);
  const characters = [...text.replace(/\p{Cc}/gu, " ")];
  const before = characters.slice(Math.max(column - 1 - CONTEXT, 0), column - 1).join("");
  const after = characters.slice(column - 1, column - 1 + CONTEXT).join("");
  const margin = `${line} | `;
  const mark = "^".repeat(Math.max(displayWidth(after.slice(0, end - start)), 1));
  return `${margin}${before}${after}\n${" ".repeat(margin.length + displayWidth(before))}${mark}\n`;
}

/** The calls that the user wrote, innermost first, apart from the one that is marked. */
export function describeCalls(frames: readonly Invocation[], culprit: Position | undefined): string {
  const entries: { text: string; count: number }[] = [];
  for (const { expression, callee, previous } of frames) {
    // A generic and its method are one call to the user.
    if (previous?.expression === expression && previous.callee !== callee) continue;
    if (!expression?.position || expression.position === culprit) continue;
    const [code, more] = deparseLines(expression, { maxLines: 2 });
    const text = `  in ${code}${more ? "..." : ""} at ${describePosition(expression.position)}`;
    const last = entries.at(-1);
    if (last?.text === text) last.count++;
    else entries.push({ text, count: 1 });
    if (entries.length > MOST_LISTED_CALLS) break;
  }
  const lines = entries.map(({ text, count }) => (count > 1 ? `${text} (${count} times)\n` : `${text}\n`));
  if (lines.length > MOST_LISTED_CALLS) lines[MOST_LISTED_CALLS] = "  ...\n";
  return lines.join("");
}
