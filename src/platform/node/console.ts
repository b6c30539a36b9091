/** The interactive console, on Node's line editor. */
import { Repl } from "../../frontend/repl.ts";
import type { Session } from "../../frontend/session.ts";

export function runConsole(session: Session): Promise<void> {
  const repl = new Repl(session);
  const { terminal } = session.interpreter.host;
  const editor = process.getBuiltinModule("node:readline").createInterface(process.stdin, process.stdout);
  const prompt = () => {
    terminal.flush();
    editor.setPrompt(repl.prompt);
    editor.prompt();
  };
  editor.on("line", (line) => {
    // R code that reads the terminal needs it in its ordinary mode.
    process.stdin.setRawMode(false);
    repl.enter(line);
    process.stdin.setRawMode(true);
    if (session.hasQuit) editor.close();
    else prompt();
  });
  editor.on("SIGINT", () => {
    repl.discard();
    editor.write(null, { ctrl: true, name: "e" });
    editor.write(null, { ctrl: true, name: "u" });
    terminal.write("\n");
    prompt();
  });
  prompt();
  return new Promise((resolve) => editor.once("close", resolve));
}
