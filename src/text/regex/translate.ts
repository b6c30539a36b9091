// Turns a parsed expression into JavaScript source, and judges whether backtracking suits it.

import { escapeCharacter } from "./character-sets.ts";
import type { RegexNode, RegexTree } from "./tree.ts";

export interface Translation {
  source: string;
  ignoreCase: boolean;
  /** JavaScript's number for each group of the pattern; hidden groups shift them. Entry 0 is the match. */
  groups: number[];
  /** The hidden groups that stand for markers. */
  keep: number[];
  skip: number[];
}

function childrenOf(node: RegexNode): readonly RegexNode[] {
  if (node.kind === "sequence") return node.items;
  if (node.kind === "alternation") return node.branches;
  return "body" in node ? [node.body] : [];
}

export function someNode(node: RegexNode, test: (node: RegexNode) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => someNode(child, test));
}

/** JavaScript's `i` flag covers a whole pattern, so a part that ignores case spells out both cases. */
function inBothCases(source: string): string {
  return source.replace(/\\[pPu]\{[^}]*\}|\\.|([A-Za-z](?:-[A-Za-z])?)/g, (text, letters?: string) =>
    letters === undefined ? text : letters.toLowerCase() + letters.toUpperCase(),
  );
}

export function translate({ root }: RegexTree): Translation {
  const ignoreCase =
    someNode(root, (node) => "foldCase" in node && node.foldCase) &&
    !someNode(root, (node) => "foldCase" in node && !node.foldCase);
  const translation: Translation = { source: "", ignoreCase, groups: [0], keep: [], skip: [] };
  let groupCount = 0;

  function write(node: RegexNode): string {
    switch (node.kind) {
      case "character": {
        if (ignoreCase || !node.foldCase) return escapeCharacter(node.character);
        const cases = [node.character, node.character.toLowerCase(), node.character.toUpperCase()];
        return `[${cases.map(escapeCharacter).join("")}]`;
      }
      case "set":
        return node.foldCase && !ignoreCase ? inBothCases(node.source) : node.source;
      case "assertion":
        return node.source;
      case "sequence":
        return node.items.map(write).join("");
      case "alternation":
        return `(?:${node.branches.map(write).join("|")})`;
      case "repeat": {
        const most = node.most === Infinity ? "" : node.most;
        return `(?:${write(node.body)}){${node.least},${most}}${node.lazy ? "?" : ""}`;
      }
      case "capture":
        translation.groups[node.index] = ++groupCount;
        return `(${write(node.body)})`;
      case "look":
        return `${node.opening}${write(node.body)})`;
      case "atomic": {
        // A lookahead never backtracks, so capturing in one and then matching the capture is atomic.
        const group = ++groupCount;
        return `(?=(${write(node.body)}))(?:\\${group})`;
      }
      case "backreference":
        return `(?:\\${translation.groups[node.index] ?? node.index})`;
      case "marker":
        translation[node.role].push(++groupCount);
        return "()";
    }
  }

  translation.source = write(root);
  return translation;
}

/** The number of characters that every match has, or NaN. */
function fixedLength(node: RegexNode): number {
  if (node.kind === "character" || node.kind === "set") return 1;
  const lengths = childrenOf(node).map(fixedLength);
  if (node.kind === "repeat") return node.least === node.most ? node.least * lengths[0] : Number.NaN;
  if (node.kind !== "alternation") return lengths.reduce((total, length) => total + length, 0);
  return lengths.every((length) => length === lengths[0]) ? lengths[0] : Number.NaN;
}

function literalPrefix(node: RegexNode): string {
  let prefix = "";
  for (const item of node.kind === "sequence" ? node.items : [node]) {
    if (item.kind === "character") prefix += item.character.toLowerCase();
    else if (item.kind !== "assertion") break;
  }
  return prefix;
}

function endsAtEnd(node: RegexNode): boolean {
  const last = node.kind === "sequence" ? node.items.at(-1) : node;
  return last?.kind === "assertion" && last.source === "$";
}

/** A branch that runs to the end of the text is as long as any, so trying it first gives the longest. */
export function withLongestFirst(tree: RegexTree): RegexTree {
  const { root, groupNames } = tree;
  if (root.kind !== "alternation" || groupNames.length > 0) return tree;
  const branches = root.branches.toSorted((a, b) => Number(endsAtEnd(b)) - Number(endsAtEnd(a)));
  return { root: { kind: "alternation", branches }, groupNames };
}

/** Whether two branches might match texts of different lengths at one place. */
function isAmbiguous(node: RegexNode): boolean {
  if (node.kind !== "alternation" || !Number.isNaN(fixedLength(node))) return false;
  const prefixes = node.branches
    .slice(endsAtEnd(node.branches[0]) ? 1 : 0)
    .map(literalPrefix)
    .sort();
  return prefixes.some((prefix, index) => index > 0 && prefix.startsWith(prefixes[index - 1]));
}

/** Whether backtracking could take exponential time: a repetition whose body can match in several ways. */
export function risksRunaway(root: RegexNode): boolean {
  const varies = (node: RegexNode) => (node.kind === "repeat" ? node.least !== node.most : isAmbiguous(node));
  return someNode(root, (node) => node.kind === "repeat" && node.most > 1 && someNode(node.body, varies));
}

/** Whether the first match that backtracking finds might not be the longest, which POSIX asks for. */
export function mayMissLongest(root: RegexNode): boolean {
  let repeats = 0;
  someNode(root, (node) => node.kind === "repeat" && node.least !== node.most && ++repeats > 1);
  return someNode(
    root,
    (node) => isAmbiguous(node) || (repeats > 1 && node.kind === "repeat" && fixedLength(node.body) !== 1),
  );
}

export function canMatchEmpty(node: RegexNode): boolean {
  if (node.kind === "character" || node.kind === "set") return false;
  if (node.kind === "alternation") return node.branches.some(canMatchEmpty);
  if (node.kind === "look" || (node.kind === "repeat" && node.least === 0)) return true;
  return childrenOf(node).every(canMatchEmpty);
}
