/** Editing a command of one or more lines, with the keys of GNU Readline. It knows no terminal. */
import { isIncomplete } from "../../syntax/parse.ts";
import type { Completions } from "../embedding/api.ts";
import { withoutPrompts } from "../repl.ts";

/** What the console must do after a key, besides drawing the command again. */
export type Request =
  | { readonly kind: "run" | "cancel" | "quit" | "clear" }
  | { readonly kind: "list"; readonly options: readonly string[] };

const WORD_BEFORE = /[\p{L}\p{N}._]*[^\p{L}\p{N}._]*$/u;
const WORD_AFTER = /^[^\p{L}\p{N}._]*[\p{L}\p{N}._]*/u;
const EMACS_KEYS = new Map(
  Object.entries({ a: "home", e: "end", b: "left", f: "right", p: "up", n: "down", h: "backspace" }).map(
    ([letter, key]) => [`ctrl-${letter}`, key],
  ),
);

function commonStart(options: readonly string[]): string {
  let start = options[0];
  while (!options.every((option) => option.startsWith(start))) start = start.slice(0, -1);
  return start;
}

export class LineEditor {
  text = "";
  cursor = 0;
  /** What has been typed since Ctrl-R, or null. */
  search: string | null = null;
  /** How many commands back the text came from, and what had been typed before going there. */
  private age = 0;
  private draft = "";
  private removed = "";

  constructor(
    /** Oldest first. */
    private readonly history: readonly string[],
    private readonly complete: (before: string) => Completions,
  ) {}

  /** Ends the command and gives it. */
  take(): string {
    const { text } = this;
    this.show("");
    this.age = 0;
    this.search = null;
    return text;
  }

  type(text: string): void {
    if (this.search === null) this.replace(this.cursor, this.cursor, text);
    else this.find(this.search + text, Math.max(this.age, 1));
  }

  /** `key` is a name such as "left", "ctrl-a" or "meta-b". */
  press(key: string): Request | undefined {
    if (this.search !== null && this.pressWhileSearching(key, this.search)) return undefined;
    const name = EMACS_KEYS.get(key) ?? key;
    if (name === "return") return this.finish();
    if (name === "tab") return this.completeName();
    if (name === "ctrl-c") return { kind: "cancel" };
    if (name === "ctrl-l") return { kind: "clear" };
    if (name === "ctrl-d" && this.text === "") return { kind: "quit" };
    if (name === "ctrl-r") this.search = "";
    else if (name === "up" || name === "down") this.moveVertically(name === "up" ? -1 : 1);
    else if (name === "meta-return") this.type("\n");
    else if (name === "ctrl-y") this.type(this.removed);
    else this.moveOrRemove(name);
    return undefined;
  }

  private get before(): string {
    return this.text.slice(0, this.cursor);
  }

  private show(text: string): void {
    this.text = text;
    this.cursor = text.length;
  }

  private replace(start: number, end: number, text: string): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
    this.cursor = start + text.length;
  }

  private lineStart(offset: number): number {
    return this.text.slice(0, offset).lastIndexOf("\n") + 1;
  }

  private lineEnd(offset: number): number {
    return `${this.text}\n`.indexOf("\n", offset);
  }

  private moveOrRemove(key: string): void {
    const { cursor, before } = this;
    const after = this.text.slice(cursor);
    const back = (pattern: RegExp) => cursor - (pattern.exec(before.slice(-200))?.[0].length ?? 0);
    const on = (pattern: RegExp) => cursor + (pattern.exec(after)?.[0].length ?? 0);
    const motions: [target: number, moves: string[], removes: string[]][] = [
      [back(/.$/su), ["left"], ["backspace"]],
      [on(/^./su), ["right"], ["delete", "ctrl-d"]],
      [back(WORD_BEFORE), ["ctrl-left", "meta-left", "meta-b"], ["ctrl-w", "meta-backspace"]],
      [on(WORD_AFTER), ["ctrl-right", "meta-right", "meta-f"], ["meta-d"]],
      [this.lineStart(cursor), ["home"], ["ctrl-u"]],
      [this.lineEnd(cursor), ["end"], ["ctrl-k"]],
    ];
    for (const [target, moves, removes] of motions) {
      if (moves.includes(key)) this.cursor = target;
      if (!removes.includes(key)) continue;
      const [start, end] = [Math.min(cursor, target), Math.max(cursor, target)];
      if (end - start > 1) this.removed = this.text.slice(start, end);
      this.replace(start, end, "");
    }
  }

  private finish(): Request | undefined {
    if (!isIncomplete(withoutPrompts(`${this.text}\n`))) return { kind: "run" };
    this.type("\n");
    return undefined;
  }

  /** Moves by a line, and past the first or last to the commands that start with what was typed. */
  private moveVertically(step: -1 | 1): void {
    const start = this.lineStart(this.cursor);
    const beyond = step < 0 ? start - 1 : this.lineEnd(this.cursor) + 1;
    if (beyond >= 0 && beyond <= this.text.length) {
      this.cursor = Math.min(this.lineStart(beyond) + this.cursor - start, this.lineEnd(beyond));
      return;
    }
    if (this.age === 0) this.draft = this.text;
    for (let age = this.age - step; age >= 0 && age <= this.history.length; age -= step) {
      const command = age === 0 ? this.draft : this.history[this.history.length - age];
      if (age > 0 && (!command.startsWith(this.draft) || command === this.text)) continue;
      this.age = age;
      this.show(command);
      return;
    }
  }

  private find(search: string, youngest: number): void {
    const { history } = this;
    this.search = search;
    const index = history.findLastIndex(
      (command, at) => at <= history.length - youngest && command.includes(search),
    );
    if (index < 0) return;
    this.age = history.length - index;
    this.show(history[index]);
  }

  /** Returns whether the key belonged to the search. Any other ends it. */
  private pressWhileSearching(key: string, search: string): boolean {
    if (key === "ctrl-r") this.find(search, this.age + 1);
    else if (key === "backspace") this.find(search.slice(0, -1), 1);
    else this.search = null;
    return this.search !== null;
  }

  private completeName(): Request | undefined {
    if (/(^|\n) *$/.test(this.before)) {
      this.type("  ");
      return undefined;
    }
    const { typed, options } = this.complete(this.before);
    if (options.length === 0) return undefined;
    const start = commonStart(options);
    if (start.length <= typed) return options.length > 1 ? { kind: "list", options } : undefined;
    this.replace(this.cursor - typed, this.cursor, start);
    return undefined;
  }
}
