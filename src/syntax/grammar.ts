/**
 * R's grammar. Operators are parsed by precedence climbing (Richards 1979), so a level of nesting costs a
 * few rules, not one for each level of precedence. Chevrotain runs each rule once with dummy tokens to
 * record the grammar; code inside `ACTION` is skipped then.
 */

import { EmbeddedActionsParser, EOF, type IOrAlt, type IToken, tokenMatcher } from "chevrotain";
import {
  box,
  Call,
  Formals,
  internalised,
  MISSING,
  NULL,
  type Position,
  type Source,
  symbol,
  type Value,
} from "../values/index.ts";
import { constantValue, nameOf, textOf } from "./literals.ts";
import { binaryOperator, Precedence, UNARY_PRECEDENCES } from "./operators.ts";
import { PLACEHOLDER, pipeInto } from "./pipe.ts";
import { invalidCode, type RSyntaxError, unexpectedEnd, unexpectedToken } from "./syntax-error.ts";
import * as Token from "./tokens.ts";

interface ArgumentList {
  readonly args: Value[];
  readonly names: string[];
}

/** Arguments of the `expression` rule: the loosest operator it takes, and whether `=` is one. */
type Limit = [lowest: number, takesEquals: boolean];
const ANYTHING = { ARGS: [Precedence.help, true] as Limit };
const BODY = { ARGS: [Precedence.equals, true] as Limit };
const ARGUMENT = { ARGS: [Precedence.help, false] as Limit };

export class RParser extends EmbeddedActionsParser {
  source: Source = { name: "<text>", text: "" };

  constructor(skipValidations: boolean) {
    super(Token.VOCABULARY, { maxLookahead: 1, skipValidations });
    this.performSelfAnalysis();
  }

  unexpected({ tokenType, startOffset, image }: IToken): RSyntaxError {
    if (tokenType === EOF) return unexpectedEnd(this.source);
    const end = startOffset + image.length;
    return tokenType === Token.MalformedRawString
      ? invalidCode(this.source, end, "invalidRawLiteral", "malformed raw string literal")
      : unexpectedToken(this.source, tokenType.LABEL ?? "input", startOffset, end);
  }

  readonly statement = this.RULE("statement", () => {
    const first = this.LA(1);
    const expression = this.SUBRULE(this.expression, ANYTHING);
    const position = this.ACTION(() => this.since(first));
    this.OPTION(() => this.CONSUME(Token.Separator));
    return { expression, position };
  });

  private readonly expression = this.RULE("expression", (lowest: number, takesEquals: boolean): Value => {
    const first = this.LA(1);
    let left = this.SUBRULE(this.operand);
    let previous = 0;
    this.MANY({
      GATE: () => this.binds(this.LA(1), lowest, takesEquals),
      DEF: () => {
        const operator = this.CONSUME(Token.Binary);
        const next = this.LA(1);
        const limit = this.ACTION((): Limit => {
          const { precedence = 0, associativity } = binaryOperator(operator.image) ?? {};
          if (associativity === "none" && precedence === previous) throw this.unexpected(operator);
          previous = precedence;
          return [associativity === "right" ? precedence : precedence + 1, takesEquals];
        });
        const right = this.SUBRULE(this.expression, { ARGS: limit });
        left = this.ACTION(() => this.operation(first, left, operator.image, right, next));
      },
    });
    return left;
  });

  /** A term with the calls, indices and members that follow it. */
  private readonly operand = this.RULE("operand", (): Value => {
    const first = this.LA(1);
    let value = this.OR(this.terms);
    this.MANY(() => {
      const opening = this.LA(1);
      const list = this.OR2(this.suffixes);
      value = this.ACTION(() => this.applySuffix(first, value, opening, list));
    });
    return value;
  });

  private readonly terms: IOrAlt<Value>[] = [
    { ALT: () => this.SUBRULE(this.reference) },
    { ALT: () => this.SUBRULE(this.constant) },
    { ALT: () => this.SUBRULE(this.unary) },
    { ALT: () => this.SUBRULE(this.parenthesised) },
    { ALT: () => this.SUBRULE(this.block) },
    { ALT: () => this.SUBRULE(this.definition) },
    { ALT: () => this.SUBRULE(this.conditional) },
    { ALT: () => this.SUBRULE(this.forLoop) },
    { ALT: () => this.SUBRULE(this.whileLoop) },
    { ALT: () => this.SUBRULE(this.repeatLoop) },
    { ALT: () => this.SUBRULE(this.jump) },
  ];

  private readonly suffixes: IOrAlt<ArgumentList>[] = [
    { ALT: () => this.SUBRULE(this.callArguments) },
    { ALT: () => this.SUBRULE(this.subsetArguments) },
    { ALT: () => this.SUBRULE(this.elementArguments) },
    { ALT: () => this.SUBRULE(this.member) },
  ];

  /** A name or string, perhaps with `::` and another. */
  private readonly reference = this.RULE("reference", (): Value => {
    const first = this.CONSUME(Token.Member);
    const qualified = this.OPTION(() => {
      const { image } = this.CONSUME(Token.NamespaceAccessor);
      const member = this.CONSUME2(Token.Member);
      return this.ACTION(() =>
        this.call(first, image, [this.nameOrString(first), this.nameOrString(member)]),
      );
    });
    return this.ACTION(() => qualified ?? this.nameOrString(first));
  });

  private readonly constant = this.RULE("constant", (): Value => {
    const { image } = this.CONSUME(Token.Constant);
    return this.ACTION(() => (image === "_" ? PLACEHOLDER : constantValue(image)));
  });

  private readonly unary = this.RULE("unary", (): Value => {
    const operator = this.CONSUME(Token.Unary);
    const lowest = (UNARY_PRECEDENCES.get(operator.image) ?? 0) + 1;
    const operand = this.SUBRULE(this.expression, { ARGS: [lowest, true] });
    return this.ACTION(() => this.call(operator, operator.image, [operand]));
  });

  private readonly parenthesised = this.RULE("parenthesised", (): Value => {
    const first = this.CONSUME(Token.OpenParenthesis);
    const inner = this.SUBRULE(this.expression, ANYTHING);
    this.CONSUME(Token.CloseParenthesis);
    return this.ACTION(() => this.call(first, "(", [inner]));
  });

  private readonly block = this.RULE("block", (): Value => {
    const first = this.CONSUME(Token.OpenBrace);
    const statements: Value[] = [];
    this.OPTION(() => statements.push(this.SUBRULE(this.expression, ANYTHING)));
    this.MANY(() => {
      this.CONSUME(Token.Separator);
      this.OPTION2(() => statements.push(this.SUBRULE2(this.expression, ANYTHING)));
    });
    this.CONSUME(Token.CloseBrace);
    return this.ACTION(() => this.call(first, "{", statements));
  });

  private readonly definition = this.RULE("definition", (): Value => {
    const first = this.CONSUME(Token.FunctionStart);
    const formals = new Map<string, Value>();
    this.CONSUME(Token.OpenParenthesis);
    this.MANY_SEP({ SEP: Token.Comma, DEF: () => this.SUBRULE(this.formal, { ARGS: [formals] }) });
    this.CONSUME(Token.CloseParenthesis);
    const body = this.SUBRULE(this.expression, BODY);
    return this.ACTION(() => {
      const pairlist = new Formals([...formals.keys()], [...formals.values()]).toPairlist();
      // GNU R has a third argument, for a reference to the source.
      return this.call(first, "function", [pairlist, body, NULL]);
    });
  });

  private readonly formal = this.RULE("formal", (formals: Map<string, Value>): void => {
    const token = this.CONSUME(Token.Name);
    const fallback = this.OPTION(() => {
      this.CONSUME(Token.Equals);
      return this.SUBRULE(this.expression, ARGUMENT);
    });
    this.ACTION(() => {
      const name = nameOf(token, this.source);
      if (formals.has(name)) {
        throw invalidCode(
          this.source,
          token.startOffset,
          "repeatedFormal",
          `repeated formal argument '${name}'`,
        );
      }
      formals.set(name, fallback ?? MISSING);
    });
  });

  private readonly condition = this.RULE("condition", (): Value => {
    this.CONSUME(Token.OpenParenthesis);
    const test = this.SUBRULE(this.expression, ARGUMENT);
    this.CONSUME(Token.CloseParenthesis);
    return test;
  });

  private readonly conditional = this.RULE("conditional", (): Value => {
    const first = this.CONSUME(Token.If);
    const parts = [this.SUBRULE(this.condition), this.SUBRULE(this.expression, BODY)];
    this.OPTION(() => {
      this.CONSUME(Token.Else);
      parts.push(this.SUBRULE2(this.expression, BODY));
    });
    return this.ACTION(() => this.call(first, "if", parts));
  });

  private readonly forLoop = this.RULE("forLoop", (): Value => {
    const first = this.CONSUME(Token.For);
    this.CONSUME(Token.OpenParenthesis);
    const variable = this.CONSUME(Token.Name);
    this.CONSUME(Token.In);
    const sequence = this.SUBRULE(this.expression, ARGUMENT);
    this.CONSUME(Token.CloseParenthesis);
    const body = this.SUBRULE2(this.expression, BODY);
    return this.ACTION(() => this.call(first, "for", [this.nameOrString(variable), sequence, body]));
  });

  private readonly whileLoop = this.RULE("whileLoop", (): Value => {
    const first = this.CONSUME(Token.While);
    const parts = [this.SUBRULE(this.condition), this.SUBRULE(this.expression, BODY)];
    return this.ACTION(() => this.call(first, "while", parts));
  });

  private readonly repeatLoop = this.RULE("repeatLoop", (): Value => {
    const first = this.CONSUME(Token.Repeat);
    const body = this.SUBRULE(this.expression, BODY);
    return this.ACTION(() => this.call(first, "repeat", [body]));
  });

  private readonly jump = this.RULE("jump", (): Value => {
    const first = this.CONSUME(Token.Jump);
    return this.ACTION(() => this.call(first, first.image, []));
  });

  private readonly callArguments = this.RULE("callArguments", (): ArgumentList => {
    this.CONSUME(Token.OpenParenthesis);
    const list = this.SUBRULE(this.argumentList);
    this.CONSUME(Token.CloseParenthesis);
    return list;
  });

  private readonly subsetArguments = this.RULE("subsetArguments", (): ArgumentList => {
    this.CONSUME(Token.OpenBracket);
    const list = this.SUBRULE(this.argumentList);
    this.CONSUME(Token.CloseBracket);
    return list;
  });

  private readonly elementArguments = this.RULE("elementArguments", (): ArgumentList => {
    this.CONSUME(Token.OpenDoubleBracket);
    const list = this.SUBRULE(this.argumentList);
    this.CONSUME(Token.CloseBracket);
    this.CONSUME2(Token.CloseBracket);
    return list;
  });

  private readonly member = this.RULE("member", (): ArgumentList => {
    this.CONSUME(Token.Accessor);
    const member = this.CONSUME(Token.Member);
    return this.ACTION(() => ({ args: [this.nameOrString(member)], names: [""] }));
  });

  private readonly argumentList = this.RULE("argumentList", (): ArgumentList => {
    const list: ArgumentList = { args: [], names: [] };
    const into = { ARGS: [list] as [ArgumentList] };
    this.SUBRULE(this.argument, into);
    this.MANY(() => {
      this.CONSUME(Token.Comma);
      this.SUBRULE2(this.argument, into);
    });
    return list;
  });

  private readonly argument = this.RULE("argument", (list: ArgumentList): void => {
    const tag = this.OPTION({
      GATE: () => this.LA(2).tokenType === Token.Equals,
      DEF: () => {
        const token = this.CONSUME(Token.Tag);
        this.CONSUME(Token.Equals);
        return token;
      },
    });
    const value = this.OPTION2(() => this.SUBRULE(this.expression, ARGUMENT));
    this.ACTION(() => {
      list.names.push(tag === undefined ? "" : internalised(nameOf(tag, this.source)));
      list.args.push(value ?? MISSING);
    });
  });

  private binds({ image }: IToken, lowest: number, takesEquals: boolean): boolean {
    return (binaryOperator(image)?.precedence ?? 0) >= lowest && (takesEquals || image !== "=");
  }

  /** From the start of `first` to the end of the last token consumed. */
  private since(first: IToken): Position {
    const last = this.LA(0);
    return { source: this.source, start: first.startOffset, end: last.startOffset + last.image.length };
  }

  private call(first: IToken, name: string, args: Value[]): Call {
    return new Call(symbol(name), args, null, null, this.since(first));
  }

  private nameOrString(token: IToken): Value {
    return token.tokenType === Token.Name
      ? symbol(nameOf(token, this.source))
      : box(internalised(textOf(token, this.source)));
  }

  private operation(first: IToken, left: Value, operator: string, right: Value, firstOfRight: IToken): Value {
    switch (operator) {
      case "->":
        return this.call(first, "<-", [right, left]);
      case "->>":
        return this.call(first, "<<-", [right, left]);
      case "|>":
        return pipeInto(left, right, firstOfRight.startOffset, this.since(first));
      default:
        return this.call(first, operator === "**" ? "^" : operator, [left, right]);
    }
  }

  private applySuffix(first: IToken, target: Value, opening: IToken, { args, names }: ArgumentList): Call {
    const isNamed = names.some((name) => name !== "");
    const position = this.since(first);
    if (!tokenMatcher(opening, Token.OpenParenthesis)) {
      return new Call(
        symbol(opening.image),
        [target, ...args],
        isNamed ? ["", ...names] : null,
        null,
        position,
      );
    }
    const callee = target.type === "character" ? symbol(target.data[0] ?? "NA") : target;
    const isEmpty = args.length === 1 && args[0] === MISSING && !isNamed;
    return new Call(callee, isEmpty ? [] : args, isNamed ? names : null, null, position);
  }
}
