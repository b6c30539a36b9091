/** Drawing a command on a terminal, in ANSI sequences. */
import { highlight, type SpanKind } from "../../syntax/highlight.ts";
import { displayWidth } from "../../text/width.ts";

const COLOURS: Record<SpanKind, number> = {
  comment: 90,
  string: 32,
  number: 36,
  keyword: 35,
  callee: 34,
  plain: 39,
};
const MOST_LISTED = 100;

export interface Command {
  readonly text: string;
  readonly cursor: number;
  readonly prompt: string;
  readonly continuation: string;
}

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** Wraps by itself, a column short of the edge, since terminals disagree about the last one. */
class Rows {
  readonly rows = [""];
  column = 0;

  constructor(private readonly width: number) {}

  add(text: string, colour?: number): void {
    for (const character of text) {
      const shown = character < " " ? " " : character;
      if (this.column + displayWidth(shown) >= this.width) this.break();
      this.rows[this.rows.length - 1] += colour === undefined ? shown : `\x1b[${colour}m${shown}\x1b[m`;
      this.column += displayWidth(shown);
    }
  }

  break(): void {
    this.rows.push("");
    this.column = 0;
  }
}

const up = (count: number) => (count > 0 ? `\x1b[${count}A` : "");

export class Screen {
  /** How far the cursor is below the first row drawn. */
  private cursorRow = 0;

  constructor(private readonly hasColours: boolean) {}

  /** Replaces what was drawn last. Of a command taller than the screen, it shows the part with the cursor. */
  draw(command: Command, size: Size): string {
    const { rows, row, column } = this.layOut(command, size.columns);
    const first = Math.max(row + 1 - size.rows, 0);
    const shown = rows.slice(first, first + size.rows);
    const erase = `\r${up(this.cursorRow)}\x1b[J`;
    this.cursorRow = row - first;
    return `${erase}${shown.join("\r\n")}${up(shown.length - 1 - this.cursorRow)}\x1b[${column + 1}G`;
  }

  /** Draws the whole command for good, and goes to the line below. */
  leave(command: Command, { columns }: Size): string {
    const drawn = this.draw({ ...command, cursor: command.text.length }, { columns, rows: Infinity });
    this.cursorRow = 0;
    return `${drawn}\r\n`;
  }

  private layOut({ text, cursor, prompt, continuation }: Command, width: number) {
    const page = new Rows(width);
    page.add(prompt);
    let place = { row: page.rows.length - 1, column: page.column };
    let offset = 0;
    highlight(text, (piece, kind) => {
      for (const character of piece) {
        if (character === "\n") page.break();
        const colour = this.hasColours && kind !== "plain" && character !== "\n" ? COLOURS[kind] : undefined;
        page.add(character === "\n" ? continuation : character, colour);
        offset += character.length;
        if (offset <= cursor) place = { row: page.rows.length - 1, column: page.column };
      }
      return piece;
    });
    return { rows: page.rows, ...place };
  }
}

export function inColumns(options: readonly string[], { columns }: Size): string {
  const listed = options.slice(0, MOST_LISTED);
  const width = Math.max(...listed.map((option) => option.length)) + 2;
  const across = Math.max(Math.floor(columns / width), 1);
  const endsRow = (index: number) => (index + 1) % across === 0 || index === listed.length - 1;
  const cells = listed.map((option, index) => (endsRow(index) ? `${option}\n` : option.padEnd(width)));
  return cells.join("") + (options.length > MOST_LISTED ? `and ${options.length - MOST_LISTED} more\n` : "");
}
