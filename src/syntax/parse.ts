/** Text to R's language objects. */

import type { IToken, Lexer } from "chevrotain";
import { isStackOverflow, type Position, type Source, share, type Value } from "../values/index.ts";
import { RParser } from "./grammar.ts";
import { hasPlaceholder } from "./pipe.ts";
import { createLexer, statementsOf } from "./statements.ts";
import { invalidCode, RSyntaxError } from "./syntax-error.ts";
import { Placeholder } from "./tokens.ts";

export interface Statement {
  readonly expression: Value;
  readonly position: Position;
}

/** Made on first use. Neither keeps anything between statements. A test runs the validations. */
let machinery: { lexer: Lexer; parser: RParser } | undefined;

function withinStack(read: () => Statement, source: Source, [first]: IToken[]): Statement {
  try {
    return read();
  } catch (error) {
    if (!isStackOverflow(error)) throw error;
    throw invalidCode(
      source,
      first.startOffset,
      "contextstackOverflow",
      "the expression is nested too deeply",
    );
  }
}

function parseStatement(parser: RParser, source: Source, tokens: IToken[]): Statement {
  parser.source = source;
  parser.input = tokens;
  const statement = withinStack(() => parser.statement(), source, tokens);
  if (parser.errors.length > 0) throw parser.unexpected(parser.errors[0].token);
  const placeholder = tokens.findLast((token) => token.tokenType === Placeholder);
  if (placeholder !== undefined && hasPlaceholder(statement.expression)) {
    throw invalidCode(
      source,
      placeholder.startOffset,
      "invalidPlaceholder",
      "invalid use of pipe placeholder",
    );
  }
  share(statement.expression);
  return statement;
}

/** The top-level expressions, one at a time: an `RSyntaxError` is thrown only once it is reached. */
export function* parseEach(source: Source, start = 0): Iterable<Statement> {
  machinery ??= { lexer: createLexer(true), parser: new RParser(true) };
  const { lexer, parser } = machinery;
  const text = " ".repeat(start) + source.text.slice(start);
  for (const tokens of statementsOf(lexer, text)) yield parseStatement(parser, source, tokens);
}

export function parse(source: Source): Value[] {
  return Array.from(parseEach(source), ({ expression }) => expression);
}

/** Whether more lines could finish the code. */
export function isIncomplete(text: string): boolean {
  try {
    parse({ name: "<text>", text });
    return false;
  } catch (error) {
    return error instanceof RSyntaxError && error.incomplete;
  }
}
