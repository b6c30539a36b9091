/** The console's logic, apart from any terminal: gathers lines until they make whole expressions. */

import { isIncomplete } from "../syntax/parse.ts";
import type { Session } from "./session.ts";

/** The code in a pasted transcript, without its prompts and output. Any other text is left as it is. */
export function withoutPrompts(text: string): string {
  if (!/^\s*> /.test(text)) return text;
  let code = "";
  for (const line of text.split("\n")) {
    const [, prompt, rest] = /^\s*([>+]) ?(.*)/.exec(line) ?? [];
    if (prompt === ">" || (prompt === "+" && isIncomplete(code))) code += `${rest}\n`;
    else if (isIncomplete(code)) code += `${line}\n`;
  }
  return code;
}

export class Repl {
  private pending = "";

  constructor(private readonly session: Session) {}

  get prompt(): string {
    return this.promptOption(this.pending === "" ? "prompt" : "continue");
  }

  promptOption(name: "prompt" | "continue"): string {
    const prompt = this.session.interpreter.options.get(name);
    return (prompt?.type === "character" ? prompt.at(0) : null) ?? "> ";
  }

  enter(line: string): void {
    this.pending += `${line}\n`;
    const text = withoutPrompts(this.pending);
    if (isIncomplete(text)) return;
    this.discard();
    this.session.run({ name: "<console>", text });
    this.session.finishCommand();
  }

  discard(): void {
    this.pending = "";
  }
}
