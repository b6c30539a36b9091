/** R's tokens. Each label is what GNU R calls the token in a syntax error. */
import { createToken, Lexer, type TokenType } from "chevrotain";
import { CONSTANT_WORDS, endOfName } from "./names.ts";

type Matcher = (text: string, offset: number) => [string] | RegExpExecArray | null;

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** The lexer groups characters beyond ASCII in blocks of 255, so this has one of each block. */
const BEYOND_ASCII = String.fromCharCode(
  ...Array.from({ length: 384 }, (_, index) => (index < 128 ? 128 + index : 256 + 255 * (index - 128))),
  0xffff,
);

function category(name: string, ...categories: TokenType[]): TokenType {
  return createToken({ name, pattern: Lexer.NA, categories });
}

/** Naming the first characters spares the lexer an analysis of each pattern at start-up. */
function matched(
  name: string,
  label: string,
  first: string,
  pattern: RegExp | Matcher,
  ...categories: TokenType[]
) {
  const exec: Matcher =
    pattern instanceof RegExp
      ? (text, offset) => {
          pattern.lastIndex = offset;
          return pattern.exec(text);
        }
      : pattern;
  const start_chars_hint = first.split("");
  return createToken({ name, label, pattern: exec, start_chars_hint, line_breaks: false, categories });
}

function exact(text: string, ...categories: TokenType[]): TokenType {
  return createToken({ name: text, label: `'${text}'`, pattern: text, categories });
}

function labelled(label: string, token: TokenType): TokenType {
  token.LABEL = label;
  return token;
}

/** After one of these a line break does not end the expression. */
export const Continuing = category("Continuing");
export const Binary = category("Binary", Continuing);
export const Unary = category("Unary", Continuing);
export const Accessor = category("Accessor", Continuing);
export const NamespaceAccessor = category("NamespaceAccessor");
/** A keyword that is followed by a part in parentheses and then a body. */
export const Header = category("Header", Continuing);
export const FunctionStart = category("FunctionStart", Header);
export const Jump = category("Jump");
export const Separator = category("Separator", Continuing);
/** What can name an argument. */
export const Tag = category("Tag");
/** What can follow `$` or `::`. */
export const Member = category("Member", Tag);
export const Constant = category("Constant");

export const Name = matched("Name", "symbol", `${LETTERS}.\`${BEYOND_ASCII}`, matchName, Member);

const BACKTICKED = /`[^`\\]*(?:\\.[^`\\]*)*`/sy;

function matchName(text: string, offset: number): ReturnType<Matcher> {
  if (text[offset] === "`") {
    BACKTICKED.lastIndex = offset;
    return BACKTICKED.exec(text);
  }
  const end = endOfName(text, offset);
  return end > offset ? [text.slice(offset, end)] : null;
}

function keyword(text: string, ...categories: TokenType[]): TokenType {
  return createToken({ name: text, label: `'${text}'`, pattern: text, longer_alt: Name, categories });
}

const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'/sy;
const RAW_STRING = /[rR](["'])(-*)(?:\(.*?\)|\[.*?\]|\{.*?\})\2\1/sy;
const NUMBER =
  /(?:0[xX](?:[\da-fA-F]+\.?[\da-fA-F]*|\.[\da-fA-F]+)(?:[pP][+-]?\d+)?|(?!0[xX])(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+|(?![\d.]*[eE])))[Li]?/y;

const Blank = matched(
  "Blank",
  "space",
  " \t\r\f#\u00a0\u2000\u2100\u3000\ufeff",
  /[ \t\r\f\u00a0\u2000-\u200a\u3000\ufeff]+|#[^\n]*/y,
);
Blank.GROUP = Lexer.SKIPPED;

export const Newline = labelled("end of line", exact("\n", Separator));
export const NumberLiteral = matched("Number", "numeric constant", "0123456789.", NUMBER, Constant);
export const QuotedString = matched("String", "string constant", `"'`, QUOTED, Member);
export const RawString = matched("RawString", "string constant", "rR", RAW_STRING, Member);
export const UnfinishedString = matched(
  "UnfinishedString",
  "INCOMPLETE_STRING",
  `"'rR`,
  /(?:["']|[rR]["']-*[([{]).*/sy,
);
const UnfinishedName = matched("UnfinishedName", "INCOMPLETE_STRING", "`", /`.*/sy);
export const MalformedRawString = matched("MalformedRawString", "input", "rR", /[rR]["']-*/y);
export const Invalid = labelled("input", category("Invalid"));
export const Placeholder = labelled("input", exact("_", Constant));
export const Null = keyword("NULL", Constant, Tag);
export const If = keyword("if", Header);
export const Else = keyword("else", Continuing);
export const For = keyword("for", Header);
export const In = keyword("in");
export const While = keyword("while", Header);
export const Repeat = keyword("repeat", Continuing);
export const Equals = exact("=", Binary);
export const Comma = exact(",");
export const OpenParenthesis = exact("(");
export const CloseParenthesis = exact(")");
export const OpenBrace = exact("{", Continuing);
export const CloseBrace = exact("}");
export const OpenDoubleBracket = exact("[[");
export const OpenBracket = exact("[");
export const CloseBracket = exact("]");

const constantWords = CONSTANT_WORDS.toSorted((left, right) => right.length - left.length);

/** The first token that matches wins, so longer spellings come first. */
export const VOCABULARY: TokenType[] = [
  ...[Continuing, Binary, Unary, Accessor, NamespaceAccessor, Header, FunctionStart, Jump, Separator],
  ...[Tag, Member, Constant, Invalid, Blank, Newline, exact(";", Separator), NumberLiteral],
  ...[QuotedString, RawString, UnfinishedString, MalformedRawString],
  ...constantWords.map((word) => labelled("numeric constant", keyword(word, Constant))),
  ...[Null, If, Else, For, In, While, Repeat, keyword("next", Jump), keyword("break", Jump)],
  ...[keyword("function", FunctionStart), labelled("'\\\\'", exact("\\", FunctionStart))],
  ...[Name, UnfinishedName, Placeholder],
  matched("Special", "SPECIAL", "%", /%[^%\n]*%/y, Binary),
  ...[":::", "::"].map((text) => exact(text, NamespaceAccessor)),
  ...["<<-", "<-", ":="].map((text) => labelled("assignment", exact(text, Binary))),
  ...["->>", "->"].map((text) => labelled("'->'", exact(text, Binary))),
  ...["**", "^"].map((text) => labelled("'^'", exact(text, Binary))),
  ..."== != <= >= < > |> || | && & * / :".split(" ").map((text) => exact(text, Binary)),
  ...["+", "-", "~", "?"].map((text) => exact(text, Binary, Unary)),
  ...[exact("!", Unary), exact("$", Accessor), exact("@", Accessor), Equals, Comma],
  ...[OpenParenthesis, CloseParenthesis, OpenBrace, CloseBrace, OpenDoubleBracket, OpenBracket, CloseBracket],
];
