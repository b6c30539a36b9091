/** A parsed regular expression. Leaves already hold their JavaScript source. */
export type RegexNode =
  | { kind: "character"; character: string; foldCase: boolean }
  | { kind: "set"; source: string; foldCase: boolean }
  | { kind: "assertion"; source: string }
  | { kind: "sequence"; items: RegexNode[] }
  | { kind: "alternation"; branches: RegexNode[] }
  | { kind: "repeat"; body: RegexNode; least: number; most: number; lazy: boolean }
  | { kind: "capture"; body: RegexNode; index: number }
  | { kind: "look"; body: RegexNode; opening: string }
  | { kind: "atomic"; body: RegexNode }
  | { kind: "backreference"; index: number; foldCase: boolean }
  /** Perl's `\K`, which restarts the match, and `(*SKIP)(*FAIL)`, which discards it. */
  | { kind: "marker"; role: "keep" | "skip" };

export interface RegexTree {
  root: RegexNode;
  /** One entry for each capture group, "" if it has no name. */
  groupNames: string[];
}

export type Dialect = "posix" | "perl" | "fixed";

/** Each fault as the two engines behind GNU R word it: TRE, then PCRE. */
const FAULTS = {
  openGroup: ["Missing ')'", "missing closing parenthesis"],
  closeGroup: ["Missing ')'", "unmatched closing parenthesis"],
  openSet: ["Missing ']'", "missing terminating ] for character class"],
  openBrace: ["Missing '}'", "missing closing brace"],
  bounds: ["Invalid contents of {}", "numbers out of order in {} quantifier"],
  repeat: ["Invalid use of repetition operators", "quantifier does not follow a repeatable item"],
  trailingBackslash: ["Trailing backslash", "\\ at end of pattern"],
  range: ["Invalid character range", "range out of order in character class"],
  className: ["Unknown character class name", "unknown POSIX class name"],
  backreference: ["Invalid back reference", "reference to non-existent subpattern"],
  escape: ["Invalid regexp", "unrecognized character follows \\"],
  property: ["Invalid regexp", "unknown property after \\P or \\p"],
  group: ["Invalid regexp", "recursion, conditions and backtracking verbs are not supported"],
  nesting: ["Out of memory", "parentheses are too deeply nested"],
} as const;

export type Fault = keyof typeof FAULTS;

export class RegexSyntaxError {
  readonly reason: string;

  constructor(
    fault: Fault,
    perl: boolean,
    /** The part of the pattern that was not yet read. */
    readonly rest: string,
  ) {
    this.reason = FAULTS[fault][perl ? 1 : 0];
  }
}

/** Reads a pattern from left to right. */
export class PatternReader {
  private position = 0;

  constructor(
    private readonly pattern: string,
    readonly perl: boolean,
  ) {}

  get done(): boolean {
    return this.position >= this.pattern.length;
  }

  sees(text: string): boolean {
    return this.pattern.startsWith(text, this.position);
  }

  take(text: string): boolean {
    const found = this.sees(text);
    if (found) this.position += text.length;
    return found;
  }

  /** `shape` must be anchored at its start. */
  takeMatch(shape: RegExp): RegExpExecArray | null {
    const match = shape.exec(this.pattern.slice(this.position));
    if (match !== null) this.position += match[0].length;
    return match;
  }

  next(faultAtEnd: Fault): string {
    const character = String.fromCodePoint(this.pattern.codePointAt(this.position) ?? this.fail(faultAtEnd));
    this.position += character.length;
    return character;
  }

  fail(fault: Fault): never {
    throw new RegexSyntaxError(fault, this.perl, this.pattern.slice(this.position));
  }
}
