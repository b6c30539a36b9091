/** Splits delimited text into lines and fields. A field is a span of the text, so numbers never become strings. */

export interface Dialect {
  /** "" for any run of white space. */
  readonly separator: string;
  readonly quotes: string;
  /** "" for none. */
  readonly comment: string;
  readonly stripsWhite: boolean;
  /** Whether a quote is an ordinary character unless it begins a field, as in readr. */
  readonly quotesOnlyOpen?: boolean;
  /** Whether a doubled quote inside quotes stays doubled. */
  readonly keepsDoubledQuotes?: boolean;
}

/** Splitting stops after the line that reaches either limit. Blank lines do not count. */
export interface Limits {
  readonly lines?: number;
  readonly fields?: number;
}

const [TAB, NEWLINE, RETURN, SPACE, BACKSLASH] = [9, 10, 13, 32, 92];

/** What a character means. Ordinary characters are 0. */
const Role = { separator: 1, quote: 2, comment: 3, lineEnd: 4 };

export function isBlank(code: number): boolean {
  return code === SPACE || code === TAB;
}

export class Fields {
  /** The start and end of each field. A negative start is the complement of an index into `rebuilt`. */
  spans = new Int32Array(64);
  count = 0;
  /** The fields that are not one stretch of the text. */
  readonly rebuilt: string[] = [];
  /** For each line, and then the end, the index of the first field and the offset in the text. */
  readonly lineFields: number[] = [0];
  readonly lineOffsets: number[] = [];
  /** The offset of a quote that is never closed, or -1. */
  unclosedQuote = -1;
  /** The offset of the first quote that swallows a line break and yet does not enclose its field, or -1. */
  strayQuote = -1;

  constructor(readonly text: string) {}

  static of(strings: readonly string[]): Fields {
    const fields = new Fields("");
    for (const string of strings) fields.addRebuilt(string);
    return fields;
  }

  get lineCount(): number {
    return this.lineFields.length - 1;
  }

  /** The offset after the last line. */
  get end(): number {
    return this.lineOffsets[this.lineCount];
  }

  add(start: number, end: number): void {
    if (2 * this.count === this.spans.length) {
      const larger = new Int32Array(2 * this.spans.length);
      larger.set(this.spans);
      this.spans = larger;
    }
    this.spans[2 * this.count] = start;
    this.spans[2 * this.count++ + 1] = end;
  }

  addRebuilt(string: string): void {
    this.add(~(this.rebuilt.push(string) - 1), 0);
  }

  /** -1 stands for a field that a short line lacks. */
  at(index: number): string {
    if (index < 0) return "";
    const start = this.spans[2 * index];
    return start < 0 ? this.rebuilt[~start] : this.text.slice(start, this.spans[2 * index + 1]);
  }

  widthOf(line: number): number {
    return this.lineFields[line + 1] - this.lineFields[line];
  }

  line(line: number): string[] {
    return Array.from({ length: this.widthOf(line) }, (_, column) => this.at(this.lineFields[line] + column));
  }

  /** The number of the line, from 1, that holds this offset of the text. */
  lineNumberAt(offset: number): number {
    return this.text.slice(0, offset).split(/\r\n?|\n/).length;
  }

  lineNumberOfField(index: number): number {
    return this.lineNumberAt(this.lineOffsets[this.lineFields.findLastIndex((first) => first <= index)]);
  }
}

class Splitter {
  readonly fields: Fields;
  private readonly roles: Uint8Array;
  private readonly isSpaced: boolean;

  constructor(
    private readonly text: string,
    public offset: number,
    private readonly dialect: Dialect,
  ) {
    const { separator, quotes, comment } = dialect;
    this.fields = new Fields(text);
    this.isSpaced = separator === "";
    this.roles = new Uint8Array(/^[\0-\x7f]*$/.test(separator + quotes + comment) ? 128 : 2 ** 16);
    const meanings = [
      [quotes, Role.quote],
      [comment, Role.comment],
      [separator || " \t", Role.separator],
      ["\r\n", Role.lineEnd],
    ] as const;
    for (const [characters, role] of meanings)
      for (const character of characters) this.roles[character.charCodeAt(0)] = role;
  }

  private roleAt(offset: number): number {
    if (offset >= this.text.length) return Role.lineEnd;
    const code = this.text.charCodeAt(offset);
    return code < this.roles.length ? this.roles[code] : 0;
  }

  private skipOrdinary(start: number): number {
    let offset = start;
    while (this.roleAt(offset) === 0) offset++;
    return offset;
  }

  private skipBlanks(): void {
    while (isBlank(this.text.charCodeAt(this.offset)) && (this.isSpaced || this.roleAt(this.offset) === 0))
      this.offset++;
  }

  /** Adds one line's fields. A line with nothing but an empty field has none. */
  line(): void {
    const { fields, text } = this;
    const first = fields.count;
    if (this.isSpaced) {
      for (this.skipBlanks(); this.roleAt(this.offset) < Role.comment; this.skipBlanks()) this.word();
    } else {
      for (this.cell(); this.roleAt(this.offset) === Role.separator; this.cell()) this.offset++;
      if (fields.count === first + 1 && fields.at(first) === "") fields.count--;
    }
    while (this.roleAt(this.offset) !== Role.lineEnd) this.offset++;
    const isPair = text.charCodeAt(this.offset) === RETURN && text.charCodeAt(this.offset + 1) === NEWLINE;
    this.offset = Math.min(this.offset + (isPair ? 2 : 1), text.length);
  }

  /** Between white space, only a leading quote counts, and a backslash escapes it. */
  private word(): void {
    const { text, fields, offset: start } = this;
    if (this.roleAt(start) !== Role.quote) {
      this.offset = this.skipOrdinary(start);
      while (this.roleAt(this.offset) === Role.quote) this.offset = this.skipOrdinary(this.offset + 1);
      fields.add(start, this.offset);
      return;
    }
    const quote = text[start];
    let end = start + 1;
    while (end < text.length && text[end] !== quote) end += text.charCodeAt(end) === BACKSLASH ? 2 : 1;
    fields.addRebuilt(this.quoted(start, end, this.roleAt(end + 1) !== 0).replaceAll(`\\${quote}`, quote));
  }

  /** The text between two quotes. Moves past them. */
  private quoted(opening: number, closing: number, enclosesField: boolean): string {
    const { text, fields } = this;
    const inner = text.slice(opening + 1, closing);
    if (closing >= text.length) fields.unclosedQuote = opening;
    if (!enclosesField && fields.strayQuote < 0 && /[\r\n]/.test(inner)) fields.strayQuote = opening;
    this.offset = Math.min(closing + 1, text.length);
    return inner.replaceAll("\r\n", "\n");
  }

  private trimmedEnd(start: number, end: number): number {
    let trimmed = end;
    while (this.dialect.stripsWhite && trimmed > start && isBlank(this.text.charCodeAt(trimmed - 1)))
      trimmed--;
    return trimmed;
  }

  /** Between separators, a quote counts anywhere, and is escaped by doubling. */
  private cell(): void {
    const { text, fields } = this;
    if (this.dialect.stripsWhite) this.skipBlanks();
    const start = this.offset;
    this.offset = this.skipOrdinary(start);
    while (this.dialect.quotesOnlyOpen && this.offset > start && this.roleAt(this.offset) === Role.quote)
      this.offset = this.skipOrdinary(this.offset + 1);
    if (this.roleAt(this.offset) !== Role.quote) fields.add(start, this.trimmedEnd(start, this.offset));
    else if (this.offset > start || !this.plainQuotedCell())
      fields.addRebuilt(text.slice(start, this.offset) + this.restOfCell(start));
  }

  /** The usual case: quotes around a whole field that has no quote or line break in it. */
  private plainQuotedCell(): boolean {
    const { text, offset } = this;
    const quote = text.charCodeAt(offset);
    let end = offset + 1;
    for (let code = text.charCodeAt(end); code !== quote && code > RETURN; code = text.charCodeAt(end)) end++;
    const next = this.roleAt(end + 1);
    if (text.charCodeAt(end) !== quote || next === 0 || next === Role.quote) return false;
    this.fields.add(offset + 1, end);
    this.offset = end + 1;
    return true;
  }

  private restOfCell(start: number): string {
    const { text } = this;
    let rest = "";
    while (this.roleAt(this.offset) === Role.quote) {
      const opening = this.offset;
      const quote = text[opening];
      let closing = text.indexOf(quote, opening + 1);
      while (closing >= 0 && text[closing + 1] === quote) closing = text.indexOf(quote, closing + 2);
      if (closing < 0) closing = text.length;
      const after = this.skipOrdinary(closing + 1);
      const isLast = this.roleAt(after) !== Role.quote;
      const encloses = isLast && (text.slice(start, opening) + text.slice(closing + 1, after)).trim() === "";
      const inner = this.quoted(opening, closing, encloses);
      rest += this.dialect.keepsDoubledQuotes ? inner : inner.replaceAll(quote + quote, quote);
      rest += text.slice(this.offset, isLast ? this.trimmedEnd(this.offset, after) : after);
      this.offset = Math.min(after, text.length);
    }
    return rest;
  }
}

export function splitFields(text: string, start: number, dialect: Dialect, limits: Limits = {}): Fields {
  const splitter = new Splitter(text, start, dialect);
  const { fields } = splitter;
  const { lines: mostLines = Infinity, fields: mostFields = Infinity } = limits;
  fields.lineOffsets.push(start);
  for (let lines = 0; splitter.offset < text.length && lines < mostLines && fields.count < mostFields; ) {
    const before = fields.count;
    splitter.line();
    fields.lineFields.push(fields.count);
    fields.lineOffsets.push(splitter.offset);
    if (fields.count > before) lines++;
  }
  return fields;
}

/** The offset after `count` more lines. */
export function skipLines(text: string, start: number, count: number): number {
  const ending = /\r\n?|\n/g;
  ending.lastIndex = start;
  for (let line = 0; line < count; line++) if (!ending.test(text)) return text.length;
  return ending.lastIndex;
}
