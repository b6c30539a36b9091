/** Plain causes of syntax errors. */
import { locate, type RSyntaxError } from "../../syntax/syntax-error.ts";

const BRACKET_OR_SKIPPED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|#[^\n]*|[()[\]{}]/gs;
const CLOSERS = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);

/** The code around the token that the parser refused. */
interface Scene {
  readonly summary: string;
  /** The line up to the token, and from it on. */
  readonly before: string;
  readonly after: string;
  /** The innermost bracket that is still open. */
  readonly open?: { bracket: string; line: number };
  readonly line: number;
  /** Where a string that runs over several lines, up to this one, starts. */
  readonly longStringLine?: number;
}

function sceneOf({ source, offset, summary, line }: RSyntaxError): Scene {
  const earlier = source.text.slice(0, offset);
  const lineStart = earlier.lastIndexOf("\n") + 1;
  const lineOf = (index: number) => locate(source, index).line;
  const opened: number[] = [];
  let longStringLine: number | undefined;
  for (const { 0: token, index } of earlier.matchAll(BRACKET_OR_SKIPPED)) {
    if (CLOSERS.has(token)) opened.push(index);
    else if (")]}".includes(token)) opened.pop();
    else if (index < lineStart && index + token.length > lineStart) longStringLine = lineOf(index);
  }
  const index = opened.at(-1);
  const open = index === undefined ? undefined : { bracket: earlier[index], line: lineOf(index) };
  const after = source.text.slice(offset).split("\n", 1)[0];
  return { summary, before: earlier.slice(lineStart), after, open, line, longStringLine };
}

const unclosed = ({ open }: Scene) =>
  open && `The ${open.bracket} on line ${open.line} has no matching ${CLOSERS.get(open.bracket)}.`;
const startsLine = ({ before }: Scene) => before.trim() === "";

/** The first that gives a text wins. */
const HINTS: readonly ((scene: Scene) => string | false | undefined)[] = [
  ({ after }) =>
    /^[“”‘’„]/.test(after) && 'These are curly quotes, as web pages have; type straight ones: ".',
  ({ after }) =>
    /^[\u00a0\u2007\u202f\u200b]/.test(after) &&
    "This is a no-break or invisible space, as web pages have; type an ordinary space in its place.",
  ({ after }) => /^[–—−]/.test(after) && "This is a typographic dash, as web pages have; type a minus: -.",
  (scene) =>
    startsLine(scene) &&
    scene.after.startsWith(">") &&
    "The > and + that start lines are the console's prompts; remove them, or paste the code at the console.",
  ({ summary }) =>
    /hex digits|unrecognized escape/.test(summary) &&
    "A backslash starts an escape in a string; write / in a path, and \\\\ in a pattern.",
  ({ summary, line }) =>
    summary.includes("INCOMPLETE_STRING") && `The quote on line ${line} is never closed.`,
  ({ longStringLine }) =>
    longStringLine !== undefined &&
    `The string that starts on line ${longStringLine} may lack its closing quote.`,
  (scene) =>
    startsLine(scene) &&
    /^else\b/.test(scene.after) &&
    "Put else on the same line as the } before it, or R thinks that the if has ended.",
  (scene) =>
    startsLine(scene) &&
    /^(%[^%]*%|\|>)/.test(scene.after) &&
    "A pipe goes at the end of the line before, not at the start of this one.",
  ({ before, after }) =>
    /=$/.test(before) && /^[<>]/.test(after) && `The operator is written ${after[0]}=, with the = last.`,
  ({ summary, open }) =>
    summary === "unexpected '='" && open !== undefined && "Compare with ==; a single = assigns.",
  (scene) => scene.summary.includes("end of input") && (unclosed(scene) ?? "The last line is unfinished."),
  (scene) =>
    /^[)\]}]/.test(scene.after) &&
    CLOSERS.get(scene.open?.bracket ?? "") !== scene.after[0] &&
    (unclosed(scene) ?? `This ${scene.after[0]} has nothing to close.`),
  ({ before, after }) =>
    /(?<![\w.])[\d.]+$/.test(before) &&
    /^\p{L}/u.test(after) &&
    "Multiplying needs a *, as in 2 * x, and a name cannot start with a digit.",
  ({ before }) => /^\s*(if|while|for)\s+$/.test(before) && "The condition goes in parentheses: if (x > 1).",
  (scene) =>
    startsLine(scene) &&
    scene.open?.bracket !== "{" &&
    unclosed(scene)?.replace(/\.$/, ", or a comma is missing before this line."),
  ({ summary, open }) =>
    /symbol|constant/.test(summary) &&
    (open && open.bracket !== "{"
      ? "A comma or an operator may be missing before this."
      : "An operator may be missing before this. Names have no spaces, and comments start with #."),
  ({ summary }) => summary === "unexpected ','" && "Several values are combined with c(), as in c(1, 2, 3).",
];

export function syntaxHint(error: RSyntaxError): string | undefined {
  const scene = sceneOf(error);
  return HINTS.map((hint) => hint(scene)).find((text) => typeof text === "string");
}
