/** The console's logic, apart from any terminal: gathers lines until they make whole expressions. */

import { parse } from "../syntax/parse.ts";
import { RSyntaxError } from "../syntax/syntax-error.ts";
import type { Source } from "../values/index.ts";
import type { Session } from "./session.ts";

function isIncomplete(source: Source): boolean {
  try {
    parse(source);
    return false;
  } catch (error) {
    return error instanceof RSyntaxError && error.incomplete;
  }
}

export class Repl {
  private pending = "";

  constructor(private readonly session: Session) {}

  get prompt(): string {
    const prompt = this.session.interpreter.options.get(this.pending === "" ? "prompt" : "continue");
    return (prompt?.type === "character" ? prompt.at(0) : null) ?? "> ";
  }

  enter(line: string): void {
    this.pending += `${line}\n`;
    const source = { name: "<console>", text: this.pending };
    if (isIncomplete(source)) return;
    this.discard();
    this.session.run(source);
    this.session.finishCommand();
  }

  discard(): void {
    this.pending = "";
  }
}
