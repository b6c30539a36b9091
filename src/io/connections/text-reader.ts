/** The text that a connection has yet to give. */

const LINE_ENDING = /\r\n?|\n/g;

export class TextReader {
  text = "";
  offset = 0;
  /** What `pushBack` has returned, with the next to be read last. */
  readonly pushedBack: string[] = [];
  /** Whether the last line read had no line ending. */
  wasIncomplete = false;

  /** `supply` gives more text, or null at the end. Only the last piece may stop in mid-line. */
  constructor(private readonly supply: () => string | null) {}

  static of(text: string): TextReader {
    const reader = new TextReader(() => null);
    reader.text = text;
    return reader;
  }

  private setRest(rest: string): void {
    this.text = rest;
    this.offset = 0;
  }

  /** Null at the end of the input. */
  readLine(): string | null {
    const pushed = this.pushedBack.pop();
    if (pushed !== undefined) {
      const end = pushed.indexOf("\n");
      if (end < 0) return pushed + (this.readLine() ?? "");
      if (end < pushed.length - 1) this.pushedBack.push(pushed.slice(end + 1));
      this.wasIncomplete = false;
      return pushed.slice(0, end);
    }
    if (this.offset >= this.text.length) {
      const more = this.supply();
      if (!more) return null;
      this.setRest(more);
    }
    const { text, offset } = this;
    LINE_ENDING.lastIndex = offset;
    const ending = LINE_ENDING.exec(text);
    this.wasIncomplete = ending === null;
    this.offset = ending === null ? text.length : LINE_ENDING.lastIndex;
    return text.slice(offset, ending?.index);
  }

  readLines(limit = Infinity): string[] {
    const lines: string[] = [];
    while (lines.length < limit) {
      const line = this.readLine();
      if (line === null) break;
      lines.push(line);
    }
    return lines;
  }

  /**
   * Brings all the input into `text`, from `offset` on. A person at a console ends it with a blank line, or
   * `asksForMore` does, which sees the pieces so far.
   */
  gather(stopsAtBlankLine: boolean, asksForMore?: (pieces: readonly string[]) => boolean): this {
    const pieces = [this.pushedBack.splice(0).reverse().join(""), this.text.slice(this.offset)];
    const next = () => (asksForMore?.(pieces) === false ? null : this.supply());
    for (let more = next(); more; more = next()) {
      pieces.push(more);
      if (stopsAtBlankLine && more.trim() === "") break;
    }
    if (pieces[0] !== "" || pieces.length > 2) this.setRest(pieces.reduce((left, right) => left + right));
    return this;
  }
}
