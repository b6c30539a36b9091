import { arg, builtin, mapElements } from "../../builtin/index.ts";
import { characterVector } from "../../values/index.ts";

/** As for Python's docstrings: the first and last lines go if blank, and so does the common indentation. */
function dedent(text: string): string {
  if (!text.includes("\n")) return text;
  const [first, ...rest] = text.split("\n");
  const indents = rest.filter((line) => line.trim() !== "").map((line) => line.search(/[^ \t]/));
  const indent = Math.min(...indents);
  const lines = rest.map((line) => (line.length < indent ? line : line.slice(indent)));
  if (lines.at(-1)?.trim() === "") lines.pop();
  if (first.trim() !== "") lines.unshift(first.trimStart());
  return lines.join("\n").replaceAll("\\\n", "");
}

export const trim = builtin("trim(x)", {
  help: "Remove the indentation that all lines share.",
  args: { x: arg.character },
  run: ({ x }) => mapElements("character", x, dedent),
});

/** The offset of the delimiter that closes the code at `start`, or -1. */
function endOfCode(
  text: string,
  start: number,
  open: string,
  close: string,
  comment: string,
  isLiteral: boolean,
): number {
  let [depth, quote] = [1, ""];
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (quote !== "") {
      if (character === "\\") at++;
      else if (character === quote) quote = "";
    } else if (text.startsWith(close, at)) {
      if (--depth === 0) return at;
    } else if (text.startsWith(open, at)) depth++;
    else if (!isLiteral && "\"'`".includes(character)) quote = character;
    else if (!isLiteral && character === comment) quote = "\n";
  }
  return -1;
}

export const splitTemplate = builtin(".splitTemplate(text, open, close, comment, literal)", {
  help: "A template's text and code in turn, starting and ending with text.",
  args: { text: arg.string, open: arg.string, close: arg.string, comment: arg.string, literal: arg.flag },
  run({ text, open, close, comment, literal }, call) {
    if (open === "" || close === "") return text;
    const pieces = [""];
    for (let at = 0; at < text.length; ) {
      const doubled = [open, close].find((mark) => text.startsWith(mark + mark, at));
      if (doubled !== undefined || !text.startsWith(open, at)) {
        pieces[pieces.length - 1] += doubled ?? text[at];
        at += doubled ? 2 * doubled.length : 1;
        continue;
      }
      const end = endOfCode(text, at + open.length, open, close, comment, literal);
      if (end < 0) call.fail(`Expecting '${close}'`);
      pieces.push(text.slice(at + open.length, end), "");
      at = end + close.length;
    }
    return characterVector(pieces);
  },
});
