/** Vectors as lines of text. */
import { justify, spaces, widest } from "../text/width.ts";
import type { AtomicVector } from "../values/index.ts";
import { cellsOf, labelText } from "./cells.ts";
import type { PrintSettings } from "./settings.ts";

export function omissionNote(omitted: string): string {
  return ` [ reached 'max' / getOption("max.print") -- omitted ${omitted} ]`;
}

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** How many of `length` entries are shown. GNU R never leaves out just one. */
export function shownCount(length: number, max: number): number {
  return length <= max + 1 ? length : max;
}

export function omittedEntries(length: number, shown: number): string {
  return shown < length ? `${omissionNote(`${length - shown} entries`)}\n` : "";
}

/** Lines that each start with the index of their first element. */
export function layOutVector(x: AtomicVector, settings: PrintSettings): string {
  const shown = shownCount(x.length, settings.max);
  const { texts, width } = cellsOf(x, settings, 0, shown);
  const indexWidth = String(shown).length + 2;
  const perLine = Math.max(1, Math.floor((settings.width - indexWidth) / (width + settings.gap)));
  const side = x.type === "character" && !settings.right ? "left" : "right";
  const gap = spaces(settings.gap);
  let output = "";
  for (let start = 0; start < Math.max(shown, 1); start += perLine) {
    output += `[${start + 1}]`.padStart(indexWidth);
    for (const text of texts.slice(start, start + perLine)) output += gap + justify(text, width, side);
    output += "\n";
  }
  return output + omittedEntries(x.length, shown);
}

/** Pairs of lines, with each name above its element. */
export function layOutNamedVector(
  x: AtomicVector,
  names: readonly (string | null)[],
  settings: PrintSettings,
): string {
  const shown = shownCount(x.length, settings.max);
  const cells = cellsOf(x, settings, 0, shown);
  const labels = names.slice(0, shown).map(labelText);
  const width = Math.max(cells.width, widest(labels));
  const perLine = Math.max(1, Math.floor(settings.width / (width + settings.gap)));
  const gap = spaces(settings.gap);
  let output = "";
  for (let start = 0; start < shown; start += perLine) {
    for (const line of [labels, cells.texts]) {
      const row = line.slice(start, start + perLine).map((text) => justify(text, width, "right"));
      // GNU R ends each line with a gap, except the values of a complex vector.
      output += `${row.join(gap)}${x.type === "complex" && line !== labels ? "" : gap}\n`;
    }
  }
  return output + omittedEntries(x.length, shown);
}
