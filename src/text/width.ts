import { eastAsianWidth } from "get-east-asian-width";

const PRINTABLE_ASCII = /^[ -~]*$/;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\p{Cc}\u1160-\u11ff]/u;
const SOFT_HYPHEN = "\u00ad";

function characterWidth(character: string): number {
  if (character !== SOFT_HYPHEN && ZERO_WIDTH.test(character)) return 0;
  return eastAsianWidth(character.codePointAt(0) ?? 0);
}

/** The number of terminal columns that the text takes. */
export function displayWidth(text: string): number {
  if (PRINTABLE_ASCII.test(text)) return text.length;
  let width = 0;
  for (const character of text) width += characterWidth(character);
  return width;
}

/** The longest start of the text that fits in `width` columns. */
export function truncateToWidth(text: string, width: number): string {
  if (PRINTABLE_ASCII.test(text)) return text.slice(0, width);
  let used = 0;
  let end = 0;
  for (const character of text) {
    used += characterWidth(character);
    if (used > width) break;
    end += character.length;
  }
  return text.slice(0, end);
}

export function widest(texts: readonly string[]): number {
  let width = 0;
  for (const text of texts) width = Math.max(width, displayWidth(text));
  return width;
}

export type Justification = "left" | "right" | "centre" | "none";

export function spaces(count: number): string {
  return count > 0 ? " ".repeat(count) : "";
}

/** The text padded with spaces to at least `width` columns. */
export function justify(text: string, width: number, side: Justification, measure = displayWidth): string {
  const room = width - measure(text);
  if (room <= 0 || side === "none") return text;
  if (side === "left") return text + spaces(room);
  if (side === "right") return spaces(room) + text;
  return spaces(room >> 1) + text + spaces(room - (room >> 1));
}
