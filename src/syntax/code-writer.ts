/** Collects deparsed code in lines, which it indents and breaks where GNU R does. */
import { quoteString } from "../text/escape.ts";
import type { Value } from "../values/index.ts";
import { isSyntacticName } from "./names.ts";

/** The first three are `deparse`'s arguments, and the flags are the words of its `control`. */
export interface DeparseSettings {
  readonly cutoff: number;
  readonly backtick: boolean;
  readonly maxLines: number;
  readonly scipen: number;
  readonly keepInteger: boolean;
  readonly keepNA: boolean;
  readonly niceNames: boolean;
  readonly showAttributes: boolean;
  readonly quoteExpressions: boolean;
  readonly useSource: boolean;
  readonly digits17: boolean;
  readonly hexNumeric: boolean;
  readonly S_compatible: boolean;
}

const WIDE_INDENTS = 4;

function byteLength(text: string): number {
  let bytes = text.length;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x7f) bytes += code > 0x7ff && (code & 0xf800) !== 0xd800 ? 2 : 1;
  }
  return bytes;
}

export class CodeWriter {
  indent = 0;
  /** How many blocks, and how many calls of primitives, enclose what is being written. */
  blocks = 0;
  primitiveCalls = 0;
  /** Inside code, nothing needs `quote()`. */
  insideCode = false;
  private readonly lines: string[] = [];
  private line = "";
  /** GNU R measures lines in bytes. */
  private bytes = 0;

  constructor(
    readonly settings: DeparseSettings,
    private readonly writeValue: (writer: CodeWriter, value: Value) => void,
  ) {}

  /** Whether there are as many lines as were asked for. */
  get isFull(): boolean {
    return this.lines.length >= this.settings.maxLines;
  }

  get isPastCutoff(): boolean {
    return this.bytes > this.settings.cutoff;
  }

  value(value: Value): void {
    if (!this.isFull) this.writeValue(this, value);
  }

  write(text: string): void {
    if (this.line === "" && this.indent > 0) {
      this.line = " ".repeat(2 * this.indent + 2 * Math.min(this.indent, WIDE_INDENTS));
      this.bytes = this.line.length;
    }
    this.line += text;
    this.bytes += byteLength(text);
  }

  /** The name of an argument or element, with its equals sign. */
  tag(name: string): void {
    this.write(`${isSyntacticName(name) ? name : quoteString(name, this.settings.backtick ? "`" : '"')} = `);
  }

  endLine(): void {
    this.lines.push(this.line);
    this.line = "";
    this.bytes = 0;
  }

  /** Writes items with commas between. Lines that overflow continue one level deeper. */
  list(count: number, writeItem: (index: number) => void, breaksBeforeFirst = false): void {
    const { indent } = this;
    for (let index = 0; index < count && !this.isFull; index++) {
      if (index > 0) this.write(", ");
      if (this.isPastCutoff && (index > 0 || breaksBeforeFirst)) {
        this.indent = indent + 1;
        this.endLine();
      }
      writeItem(index);
    }
    this.indent = indent;
  }

  finish(): string[] {
    this.endLine();
    return this.isFull ? this.lines.slice(0, this.settings.maxLines) : this.lines;
  }
}
