/** Errors in R code, placed and worded as GNU R's `parse` does. */
import { RError, type Source } from "../values/index.ts";

const TAB_STOP = 8;

export interface Location {
  readonly line: number;
  /** In characters, from 1. */
  readonly column: number;
  /** The whole line, without its ending. */
  readonly text: string;
}

export function locate(source: Source, offset: number): Location {
  const { text } = source;
  let line = 1;
  let start = 0;
  for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", start)) {
    line++;
    start = end + 1;
  }
  const end = text.indexOf("\n", start);
  const column = [...text.slice(start, offset)].length + 1;
  return { line, column, text: text.slice(start, end < 0 ? text.length : end).replace(/\r$/, "") };
}

export class RSyntaxError extends RError {
  readonly line: number;
  readonly column: number;

  constructor(
    message: string,
    /** The message without its place, such as "unexpected symbol". */
    readonly summary: string,
    readonly source: Source,
    readonly offset: number,
    /** Whether more input could finish the code. */
    readonly incomplete: boolean,
    classes?: readonly string[],
  ) {
    super(message, classes);
    const { line, column } = locate(source, offset);
    this.line = line;
    this.column = column;
  }
}

function expandTabs(line: string): string {
  return line
    .split("\t")
    .reduce((left, right) => left + " ".repeat(TAB_STOP - (left.length % TAB_STOP)) + right);
}

/** GNU R shows the last two lines that it has read. Under a lone line its marker is one column late. */
function excerpt(lines: readonly string[], column: number): string {
  const shown = lines.slice(-2);
  const numbered = shown.map(
    (line, index) => `${lines.length - shown.length + index + 1}: ${expandTabs(line)}`,
  );
  const marker = "^".padStart(`${lines.length}: `.length + column + (shown.length === 1 ? 1 : 0));
  return [...numbered, marker].join("\n");
}

/** The token from `start` to `end` does not belong there. `label` says what it is. */
export function unexpectedToken(source: Source, label: string, start: number, end: number): RSyntaxError {
  const { line, column, text } = locate(source, start);
  const shownColumn = [...expandTabs([...text].slice(0, column - 1).join(""))].length + 1;
  const lines = source.text.slice(0, label === "end of line" ? start : end).split("\n");
  const summary = `unexpected ${label}`;
  const message = `${source.name}:${line}:${shownColumn}: ${summary}\n${excerpt(lines, shownColumn)}`;
  return new RSyntaxError(message, summary, source, start, label === "INCOMPLETE_STRING");
}

export function unexpectedEnd(source: Source): RSyntaxError {
  const { name, text } = source;
  const lines = (name === "<text>" ? text : text.replace(/\n$/, "")).split("\n");
  const summary = "unexpected end of input";
  const message = `${name}:${lines.length + 1}:0: ${summary}\n${excerpt(lines, 0)}`;
  return new RSyntaxError(message, summary, source, text.trimEnd().length, true);
}

/** Code that fits the grammar but means nothing, such as a bad escape. `kind` is the condition's class. */
export function invalidCode(source: Source, offset: number, kind: string, summary: string): RSyntaxError {
  const { line, column } = locate(source, offset);
  const message = `${summary} (${source.name === "<text>" ? "<input>" : source.name}:${line}:${column})`;
  return new RSyntaxError(message, summary, source, offset, false, [kind, "parseError"]);
}

export function emptyName(source: Source, offset: number): RSyntaxError {
  const summary = "attempt to use zero-length variable name";
  return new RSyntaxError(summary, summary, source, offset, false);
}
