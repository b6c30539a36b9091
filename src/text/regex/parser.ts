// Parses POSIX extended expressions (with TRE's additions) and Perl-compatible ones.

import {
  ANY_CHARACTER,
  classSource,
  namedClass,
  readBracketExpression,
  readEscape,
} from "./character-sets.ts";
import { PatternReader, type RegexNode, type RegexTree } from "./tree.ts";

const EMPTY: RegexNode = { kind: "sequence", items: [] };
export const BEFORE_LAST_NEWLINE = "(?=\\n?$)";
const DEEPEST_NESTING = 250;

function assertion(source: string): RegexNode {
  return { kind: "assertion", source };
}

class RegexParser {
  private readonly groupNames: string[] = [];
  private highestReference = 0;
  private depth = 0;

  /** `flags` holds the letters of the inline options in force, such as "i" for ignoring case. */
  constructor(
    private readonly reader: PatternReader,
    private flags: string,
  ) {}

  parse(): RegexTree {
    this.reader.takeMatch(/^\(\*UTF8?\)/);
    const root = this.alternation();
    if (!this.reader.done) this.reader.fail("closeGroup");
    if (this.highestReference > this.groupNames.length) this.reader.fail("backreference");
    return { root, groupNames: this.groupNames };
  }

  private get foldCase(): boolean {
    return this.flags.includes("i");
  }

  private alternation(): RegexNode {
    const branches = [this.sequence()];
    while (this.reader.take("|")) branches.push(this.sequence());
    return branches.length === 1 ? branches[0] : { kind: "alternation", branches };
  }

  private sequence(): RegexNode {
    const { reader } = this;
    const items: RegexNode[] = [];
    const closes = reader.perl || this.depth > 0;
    for (this.skipLayout(); !reader.done && !reader.sees("|"); this.skipLayout()) {
      if (closes && reader.sees(")")) break;
      items.push(this.quantified());
    }
    return items.length === 1 ? items[0] : { kind: "sequence", items };
  }

  private skipLayout(): void {
    if (this.flags.includes("x")) this.reader.takeMatch(/^(?:\s|#.*)+/);
  }

  private quantified(): RegexNode {
    const { reader } = this;
    // TRE lets a quantifier with nothing before it repeat the empty string.
    if (this.bounds() !== null) return reader.perl ? reader.fail("repeat") : EMPTY;
    let body = this.atom();
    this.skipLayout();
    for (let bounds = this.bounds(); bounds !== null; bounds = this.bounds()) {
      body = { kind: "repeat", body, ...bounds, lazy: reader.take("?") };
      if (reader.perl && reader.take("+")) body = { kind: "atomic", body };
      if (reader.take("*") || reader.take("+")) reader.fail("repeat");
    }
    return body;
  }

  private bounds(): { least: number; most: number } | null {
    const { reader } = this;
    if (reader.take("*")) return { least: 0, most: Infinity };
    if (reader.take("+")) return { least: 1, most: Infinity };
    if (reader.take("?")) return { least: 0, most: 1 };
    if (!reader.sees("{")) return null;
    const match = reader.takeMatch(/^\{(?=,?\d)(\d{0,5})(,?)(\d{0,5})\}/);
    if (match === null)
      return reader.perl ? null : reader.fail(reader.takeMatch(/^.*\}/) ? "bounds" : "openBrace");
    const least = Number(match[1]);
    const most = match[2] === "" ? least : match[3] === "" ? Infinity : Number(match[3]);
    // GNU R's POSIX engine lets `{,n}` repeat once more than it says.
    if (match[1] === "" && !reader.perl) return { least, most: most + 1 };
    return most < least ? reader.fail("bounds") : { least, most };
  }

  private set(source: string): RegexNode {
    return { kind: "set", source, foldCase: this.foldCase };
  }

  private character(character: string): RegexNode {
    return { kind: "character", character, foldCase: this.foldCase };
  }

  private atom(): RegexNode {
    const { reader, flags } = this;
    const character = reader.next("escape");
    switch (character) {
      case "(":
        return this.group();
      case "[":
        return this.set(readBracketExpression(reader));
      case ".":
        return this.set(reader.perl && !flags.includes("s") ? "[^\\n]" : ANY_CHARACTER);
      case "^":
        return assertion(flags.includes("m") ? "(?:^|(?<=\\n)(?!$))" : "^");
      case "$":
        return assertion(flags.includes("m") ? "(?![^\\n])" : reader.perl ? BEFORE_LAST_NEWLINE : "$");
      case "\\":
        return this.wordEdge() ?? (reader.perl ? this.perlEscape() : null) ?? this.escape();
      default:
        return this.character(character);
    }
  }

  private wordEdge(): RegexNode | null {
    const { reader } = this;
    const letter = reader.takeMatch(reader.perl ? /^[bB]/ : /^[bB<>]/)?.[0];
    if (letter === undefined) return null;
    if (reader.perl) return assertion(`\\${letter}`);
    const word = `[${namedClass("word", reader)}]`;
    const start = `(?<!${word})(?=${word})`;
    const end = `(?<=${word})(?!${word})`;
    if (letter === "<" || letter === ">") return assertion(letter === "<" ? start : end);
    return assertion(`(?${letter === "b" ? ":" : "!"}${start}|${end})`);
  }

  private backreference(index: number): RegexNode {
    if (index < 1) this.reader.fail("backreference");
    this.highestReference = Math.max(this.highestReference, index);
    return { kind: "backreference", index, foldCase: this.foldCase };
  }

  private perlEscape(): RegexNode | null {
    const { reader } = this;
    if (reader.take("A")) return assertion("^");
    if (reader.take("z")) return assertion("$");
    if (reader.take("Z")) return assertion(BEFORE_LAST_NEWLINE);
    if (reader.take("K")) return { kind: "marker", role: "keep" };
    if (reader.take("R")) return this.set("(?:\\r\\n|[\\n-\\r\\u{85}\\u{2028}\\u{2029}])");
    if (reader.take("X")) return this.set("(?:\\P{M}\\p{M}*)");
    const octal = reader.takeMatch(/^[1-3][0-7]{2}/);
    if (octal) return this.character(String.fromCharCode(Number.parseInt(octal[0], 8)));
    const reference = reader.takeMatch(/^(?:[gk]\{(-?\w+)\}|k[<'](\w+)[>']|g(-?\d+))/);
    if (reference === null) return null;
    const target = reference[1] ?? reference[2] ?? reference[3];
    const index = Number(target);
    if (Number.isNaN(index)) return this.backreference(this.groupNames.indexOf(target) + 1);
    return this.backreference(index < 0 ? this.groupNames.length + 1 + index : index);
  }

  private escape(): RegexNode {
    const { reader } = this;
    const quoted = reader.takeMatch(/^Q(.*?)(?:\\E|$)/s);
    if (quoted)
      return { kind: "sequence", items: [...quoted[1]].map((character) => this.character(character)) };
    const digit = reader.takeMatch(/^[1-9]/);
    if (digit) return this.backreference(Number(digit[0]));
    const escaped = readEscape(reader);
    return typeof escaped === "string" ? this.character(escaped) : this.set(classSource(escaped));
  }

  private group(): RegexNode {
    const { reader } = this;
    if (reader.takeMatch(/^\?#[^)]*\)/)) return EMPTY;
    const options = reader.takeMatch(/^\?([imsx]*)(?:-([imsx]*))?([:)])/);
    if (options) {
      const flags = [...this.flags, ...options[1]].filter((flag) => !options[2]?.includes(flag)).join("");
      if (options[3] === ":") return { kind: "sequence", items: [this.groupBody(flags)] };
      this.flags = flags;
      return EMPTY;
    }
    const special = reader.perl ? this.perlGroup() : null;
    if (special) return special;
    if (reader.sees("?") || (reader.perl && reader.sees("*"))) reader.fail("group");
    return this.capture("");
  }

  private perlGroup(): RegexNode | null {
    const { reader } = this;
    const look = reader.takeMatch(/^\?<?[=!]/);
    if (look) return { kind: "look", opening: `(${look[0]}`, body: this.groupBody(this.flags) };
    if (reader.take("?>")) return { kind: "atomic", body: this.groupBody(this.flags) };
    if (reader.takeMatch(/^\*SKIP\)\(\*F(?:AIL)?\)/)) return { kind: "marker", role: "skip" };
    const reference = reader.takeMatch(/^\?P=(\w+)\)/);
    if (reference) return this.backreference(this.groupNames.indexOf(reference[1]) + 1);
    const named = reader.takeMatch(/^\?P?[<'](\w+)[>']/);
    return named && this.capture(named[1]);
  }

  private capture(name: string): RegexNode {
    const index = this.groupNames.push(name);
    return { kind: "capture", index, body: this.groupBody(this.flags) };
  }

  private groupBody(flags: string): RegexNode {
    const outerFlags = this.flags;
    this.flags = flags;
    if (++this.depth > DEEPEST_NESTING) this.reader.fail("nesting");
    const body = this.alternation();
    if (!this.reader.take(")")) this.reader.fail("openGroup");
    this.depth--;
    this.flags = outerFlags;
    return body;
  }
}

/** Throws a `RegexSyntaxError` for a malformed pattern. */
export function parseRegex(pattern: string, perl: boolean, ignoreCase: boolean): RegexTree {
  return new RegexParser(new PatternReader(pattern, perl), ignoreCase ? "i" : "").parse();
}
