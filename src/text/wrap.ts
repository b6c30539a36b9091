import { displayWidth, spaces } from "./width.ts";

const SENTENCE_END = /[.?!][)"']?$/;

/** Greedy filling. Two spaces after the end of a sentence are kept; all other runs shrink to one. */
function wrapParagraph(paragraph: string, width: number, indent: number, exdent: number): string[] {
  const lines: string[] = [];
  let line = spaces(indent);
  let used = indent;
  let gap = "";
  for (const [, word, blanks] of paragraph.matchAll(/([^ \t\n]+)([ \t\n]*)/g)) {
    const wordWidth = displayWidth(word);
    if (gap !== "" && used + gap.length + wordWidth >= width) {
      lines.push(line);
      line = spaces(exdent);
      used = exdent;
      gap = "";
    }
    line += gap + word;
    used += gap.length + wordWidth;
    gap = blanks.length > 1 && SENTENCE_END.test(word) ? "  " : " ";
  }
  lines.push(gap === "" ? "" : line);
  return lines;
}

/** Lines narrower than `width`, with an empty line between paragraphs. */
export function wrapText(text: string, width: number, indent = 0, exdent = 0): string[] {
  const paragraphs = text.split(/\n[ \t\n]*\n/);
  if (paragraphs.length > 1 && paragraphs.at(-1) === "") paragraphs.pop();
  return paragraphs.flatMap((paragraph) => ["", ...wrapParagraph(paragraph, width, indent, exdent)]).slice(1);
}
