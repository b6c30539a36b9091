// Compiled patterns. JavaScript's engine runs most; RE2 runs those where backtracking would be wrong or slow.

import type { RE2JS } from "re2js";
import { BEFORE_LAST_NEWLINE, parseRegex } from "./parser.ts";
import {
  canMatchEmpty,
  mayMissLongest,
  risksRunaway,
  someNode,
  type Translation,
  translate,
  withLongestFirst,
} from "./translate.ts";
import type { Dialect } from "./tree.ts";

/** Offsets count UTF-16 code units. */
export interface Match {
  start: number;
  end: number;
  /** The text of the match and then of each group. */
  groups: readonly (string | undefined)[];
  /** The start and end of the match and then of each group, where asked for. */
  spans?: readonly (readonly [number, number] | undefined)[];
}

export interface Pattern {
  readonly groupNames: readonly string[];
  /** The text to look for, if the pattern is nothing more. */
  readonly literal?: string;
  /** The pattern as JavaScript's `replace` takes it, if that finds the same matches as R would. */
  readonly native?: RegExp;
  test(text: string): boolean;
  /** The first match that starts at or after `from`. */
  find(text: string, from: number, withSpans?: boolean): Match | null;
}

class LiteralPattern implements Pattern {
  readonly groupNames = [];

  private readonly groups: readonly string[];

  constructor(readonly literal: string) {
    this.groups = [literal];
  }

  test(text: string): boolean {
    return text.includes(this.literal);
  }

  find(text: string, from: number, withSpans = false): Match | null {
    const start = text.indexOf(this.literal, from);
    if (start < 0) return null;
    const end = start + this.literal.length;
    return { start, end, groups: this.groups, spans: withSpans ? [[start, end]] : undefined };
  }
}

class BacktrackingPattern implements Pattern {
  readonly native: RegExp | undefined;
  private readonly quick: RegExp;
  private readonly indexed: RegExp;
  private readonly hasHiddenGroups: boolean;

  constructor(
    private readonly translation: Translation,
    readonly groupNames: readonly string[],
    canBeEmpty: boolean,
  ) {
    const flags = translation.ignoreCase ? "gui" : "gu";
    this.quick = new RegExp(translation.source, flags);
    this.indexed = new RegExp(translation.source, `${flags}d`);
    const { groups, keep, skip } = translation;
    this.hasHiddenGroups = keep.length + skip.length > 0 || groups.some((group, index) => group !== index);
    this.native = canBeEmpty || this.hasHiddenGroups ? undefined : this.quick;
  }

  test(text: string): boolean {
    if (this.hasHiddenGroups) return this.find(text, 0) !== null;
    this.quick.lastIndex = 0;
    return this.quick.test(text);
  }

  find(text: string, from: number, withSpans = false): Match | null {
    if (withSpans || this.hasHiddenGroups) return this.findWithSpans(text, from);
    this.quick.lastIndex = from;
    const groups = this.quick.exec(text);
    return groups && { start: groups.index, end: this.quick.lastIndex, groups, spans: undefined };
  }

  private findWithSpans(text: string, from: number): Match | null {
    const { indexed, translation } = this;
    indexed.lastIndex = from;
    for (let found = indexed.exec(text); found?.indices; found = indexed.exec(text)) {
      const { indices } = found;
      const end = indexed.lastIndex;
      if (translation.skip.some((group) => indices[group])) {
        if (end === found.index) indexed.lastIndex = nextCharacter(text, end);
        continue;
      }
      const start = Math.max(found.index, ...translation.keep.map((group) => indices[group]?.[0] ?? 0));
      const spans = translation.groups.map((group) => indices[group]).with(0, [start, end]);
      return { start, end, groups: spans.map((span) => span && text.slice(...span)), spans };
    }
    return null;
  }
}

class AutomatonPattern implements Pattern {
  private compiled: RE2JS | undefined;

  /** `tester` answers `test`, where the length of the match does not matter, if it can do so safely. */
  constructor(
    private readonly translation: Translation,
    readonly groupNames: readonly string[],
    private readonly longest: boolean,
    private readonly tester: Pattern | null,
  ) {}

  private get automaton(): RE2JS {
    if (this.compiled !== undefined) return this.compiled;
    const engine = (require("re2js") as typeof import("re2js")).RE2JS;
    const { source, ignoreCase } = this.translation;
    const flags = (ignoreCase ? engine.CASE_INSENSITIVE : 0) | (this.longest ? engine.LONGEST_MATCH : 0);
    this.compiled = engine.compile(source.replaceAll("\\u{", "\\x{"), flags);
    return this.compiled;
  }

  test(text: string): boolean {
    return this.tester?.test(text) ?? this.automaton.matcher(text).find();
  }

  find(text: string, from: number): Match | null {
    const matcher = this.automaton.matcher(text);
    if (!matcher.find(from)) return null;
    const spans = this.translation.groups.map((group) =>
      matcher.start(group) < 0 ? undefined : ([matcher.start(group), matcher.end(group)] as const),
    );
    const groups = spans.map((span) => span && text.slice(...span));
    return { start: matcher.start(0), end: matcher.end(0), groups, spans };
  }
}

/** Lookaround, backreferences, long property names and long counts, none of which RE2 has. */
const BEYOND_AUTOMATON = /\(\?[=!<]|\\\d|\\p\{(?:\w{3}|LC)|\d{3,}[,}](?<!\\u\{\w+\})/;

/** Throws a `RegexSyntaxError` for a malformed pattern. */
export function compilePattern(pattern: string, dialect: Dialect, ignoreCase = false): Pattern {
  if (dialect === "fixed" || (!ignoreCase && !/[\\^$.|?*+()[{]/.test(pattern))) {
    return new LiteralPattern(pattern);
  }
  const parsed = parseRegex(pattern, dialect === "perl", ignoreCase);
  const tree = dialect === "posix" ? withLongestFirst(parsed) : parsed;
  const translation = translate(tree);
  const backtracking = new BacktrackingPattern(translation, tree.groupNames, canMatchEmpty(tree.root));
  const source = translation.source.replaceAll(BEFORE_LAST_NEWLINE, "$$");
  if (BEYOND_AUTOMATON.test(source) || someNode(tree.root, (node) => node.kind === "marker")) {
    return backtracking;
  }
  const longest = dialect === "posix" && !someNode(tree.root, (node) => node.kind === "repeat" && node.lazy);
  const risky = risksRunaway(tree.root);
  if (!risky && !(longest && mayMissLongest(tree.root))) return backtracking;
  const automaton = new AutomatonPattern(
    { ...translation, source },
    tree.groupNames,
    longest,
    risky ? null : backtracking,
  );
  if (source === translation.source) return automaton;
  // Perl's `$` also matches before a final newline, which only lookahead can say.
  const engineFor = (text: string): Pattern => (text.endsWith("\n") ? backtracking : automaton);
  return {
    groupNames: tree.groupNames,
    test: (text) => engineFor(text).test(text),
    find: (text, from, withSpans) => engineFor(text).find(text, from, withSpans),
  };
}

/** The offset of the character after the one at `offset`. */
export function nextCharacter(text: string, offset: number): number {
  return offset + ((text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1);
}
