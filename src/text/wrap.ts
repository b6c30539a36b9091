import { displayWidth, spaces } from "./width.ts";

const SENTENCE_END = /[.?!][)"']?$/;

export interface Margins {
  /** Lines stay narrower than this. */
  width: number;
  /** The same for the very first line. */
  firstWidth: number;
  indent: number;
  exdent: number;
}

/** Greedy filling. Two spaces after the end of a sentence are kept; all other runs shrink to one. */
function wrapParagraph(paragraph: string, { width, firstWidth, indent, exdent }: Margins): string[] {
  const lines: string[] = [];
  let line = spaces(indent);
  let used = indent;
  let gap = "";
  for (const [, word, blanks] of paragraph.matchAll(/([^ \t\n]+)([ \t\n]*)/g)) {
    const wordWidth = displayWidth(word);
    if (gap !== "" && used + gap.length + wordWidth >= (lines.length === 0 ? firstWidth : width)) {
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

/** The lines of each paragraph, with an empty line between paragraphs. */
export function wrapText(text: string, margins: Margins): string[] {
  const paragraphs = text.split(/\n[ \t\n]*\n/);
  if (paragraphs.length > 1 && paragraphs.at(-1) === "") paragraphs.pop();
  const later = { ...margins, firstWidth: margins.width };
  return paragraphs.flatMap((paragraph, index) =>
    index === 0 ? wrapParagraph(paragraph, margins) : ["", ...wrapParagraph(paragraph, later)],
  );
}
