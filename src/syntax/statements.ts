/** Cuts text into the tokens of each top-level expression, keeping only the line breaks that end one. */
import { createTokenInstance, type IToken, Lexer, tokenMatcher } from "chevrotain";
import * as Token from "./tokens.ts";

export function createLexer(skipValidations: boolean): Lexer {
  const options = {
    positionTracking: "onlyOffset",
    recoveryEnabled: false,
    ensureOptimizations: true,
  } as const;
  return new Lexer(Token.VOCABULARY, { ...options, skipValidations });
}

/** As much as GNU R reads before it gives up on a token. */
const INVALID_TEXT = /%[^\n]*|[\d.]+[eExX]?[+-]?|./suy;

/** Text that is no token becomes one that no rule accepts, so that it is an error only once reached. */
function tokenize(lexer: Lexer, text: string): IToken[] {
  const { tokens, errors } = lexer.tokenize(text);
  for (const { offset } of errors) {
    INVALID_TEXT.lastIndex = offset;
    const image = INVALID_TEXT.exec(text)?.[0] ?? "";
    tokens.push(createTokenInstance(Token.Invalid, image, offset, offset + image.length, 0, 0, 0, 0));
  }
  return tokens;
}

/** "header" is the parenthesised part of `if`, `for`, `while` or `function`. */
type Bracket = "brace" | "header" | "plain";

/** Updates the brackets that are open, and returns the one that the token closes. */
function trackBrackets(open: Bracket[], token: IToken, previous: IToken | undefined): Bracket | undefined {
  switch (token.tokenType) {
    case Token.OpenBrace:
      open.push("brace");
      break;
    case Token.OpenParenthesis:
      open.push(previous && tokenMatcher(previous, Token.Header) ? "header" : "plain");
      break;
    case Token.OpenDoubleBracket:
      open.push("plain", "plain");
      break;
    case Token.OpenBracket:
      open.push("plain");
      break;
    case Token.CloseBrace:
    case Token.CloseParenthesis:
    case Token.CloseBracket:
      return open.pop();
  }
  return undefined;
}

/** Each statement includes the line break or semicolon that ends it, if there is one. */
export function* statementsOf(lexer: Lexer, text: string): Generator<IToken[]> {
  const open: Bracket[] = [];
  let statement: IToken[] = [];
  let continuing = true;
  for (const token of tokenize(lexer, text)) {
    const { tokenType } = token;
    const previous = statement.at(-1);
    if (tokenType === Token.Newline && (continuing || (open.at(-1) ?? "brace") !== "brace")) continue;
    // Inside braces, `else` may begin a line.
    if (tokenType === Token.Else && previous?.tokenType === Token.Newline) statement.pop();
    statement.push(token);
    continuing = trackBrackets(open, token, previous) === "header" || tokenMatcher(token, Token.Continuing);
    if (open.length === 0 && tokenMatcher(token, Token.Separator)) {
      yield statement;
      statement = [];
    }
  }
  if (statement.length > 0) yield statement;
}
