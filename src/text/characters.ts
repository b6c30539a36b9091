// R counts characters (code points) where JavaScript counts UTF-16 code units.

export function isAscii(text: string): boolean {
  for (let index = 0; index < text.length; index++) if (text.charCodeAt(index) > 127) return false;
  return true;
}

/** Up to this length, looking at each character beats starting a regular expression. */
export const SHORT_TEXT = 16;

const SURROGATE_PAIR = /[\ud800-\udbff]/;

/** Whether code units and characters differ in this text. */
function hasSurrogatePairs(text: string): boolean {
  return (text.length > SHORT_TEXT || !isAscii(text)) && SURROGATE_PAIR.test(text);
}

export function characterCount(text: string): number {
  return hasSurrogatePairs(text) ? [...text].length : text.length;
}

export function splitCharacters(text: string): string[] {
  if (hasSurrogatePairs(text)) return [...text];
  const characters = new Array<string>(text.length);
  for (let index = 0; index < text.length; index++) characters[index] = text[index];
  return characters;
}

/** A text prepared for many conversions between character positions and offsets, all counted from zero. */
export class IndexedText {
  /** The offset of each character and then of the end, where those are not simply the positions. */
  private readonly offsets: number[] | null = null;

  constructor(readonly text: string) {
    if (!hasSurrogatePairs(text)) return;
    this.offsets = [0];
    for (const character of text) this.offsets.push(this.offsets[this.offsets.length - 1] + character.length);
  }

  /** The characters from `start` up to but not including `end`. */
  slice(start: number, end: number): string {
    const { text, offsets } = this;
    return offsets ? text.slice(offsets[start] ?? text.length, offsets[end]) : text.slice(start, end);
  }

  positionAt(offset: number): number {
    const { offsets } = this;
    if (offsets === null) return offset;
    let [low, high] = [0, offsets.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (offsets[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export function sliceCharacters(text: string, start: number, end: number): string {
  return hasSurrogatePairs(text) ? new IndexedText(text).slice(start, end) : text.slice(start, end);
}

/** R maps one character to one, so "ß" has no capital and a final sigma is like any other. */
function mapEachCharacter(text: string, map: (character: string) => string): string {
  return Array.from(text, (character) => {
    const mapped = map(character);
    return mapped.length === character.length ? mapped : character;
  }).join("");
}

export function upperCase(text: string): string {
  return isAscii(text) ? text.toUpperCase() : mapEachCharacter(text, (character) => character.toUpperCase());
}

export function lowerCase(text: string): string {
  return isAscii(text) ? text.toLowerCase() : mapEachCharacter(text, (character) => character.toLowerCase());
}

/** The length in UTF-8. A lone surrogate stands for one byte that is not valid there. */
export function byteCount(text: string): number {
  if (isAscii(text)) return text.length;
  let count = 0;
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    count +=
      code < 0x80 || (code >= 0xdc80 && code <= 0xdcff) ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  }
  return count;
}

/**
 * V8 keeps a joined string as a tree of its pieces until it is first read. Reading it at once lets the pieces
 * die young, which spares the collector when many such strings are kept.
 */
export function flattened(text: string): string {
  text.charCodeAt(0);
  return text;
}
