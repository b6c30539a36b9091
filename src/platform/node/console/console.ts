/** The interactive console: keys go to the line editor, and finished commands to the session. */
import { emitKeypressEvents, type Key } from "node:readline";
import { complete } from "../../../frontend/completion.ts";
import { LineEditor, type Request } from "../../../frontend/editor/line-editor.ts";
import { type Command, inColumns, Screen, type Size } from "../../../frontend/editor/screen.ts";
import { finishExitCode, interrupt } from "../../../frontend/interruption.ts";
import { Repl } from "../../../frontend/repl.ts";
import type { Session } from "../../../frontend/session.ts";
import { History } from "./history.ts";
import { Interrupts } from "./interrupts.ts";

export { ConsolePlotViewer } from "./plot-viewer.ts";

const MARK_PASTES = "\x1b[?2004h";
const STOP_MARKING_PASTES = "\x1b[?2004l";

const size = (): Size => ({ columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 });

function nameOf({ name = "", ctrl, meta }: Key): string {
  return `${ctrl ? "ctrl-" : ""}${meta ? "meta-" : ""}${name === "enter" ? "return" : name}`;
}

class Console {
  private readonly repl: Repl;
  private readonly history = new History();
  private readonly editor: LineEditor;
  private readonly screen = new Screen(!process.env.NO_COLOR && process.env.TERM !== "dumb");
  private readonly interrupts = new Interrupts();
  /** The text so far, while a paste is arriving. */
  private pasted: string | null = null;
  private drawing: NodeJS.Immediate | undefined;

  constructor(
    private readonly session: Session,
    private readonly close: () => void,
  ) {
    const { interpreter } = session;
    const { interrupts } = this;
    this.repl = new Repl(session);
    this.editor = new LineEditor(this.history.commands, (before) => complete(before, interpreter));
    interpreter.watchdog = () => interrupts.take() && interrupt(interpreter);
    const { terminal, system } = interpreter.host;
    const [readLine, run] = [terminal.readLine.bind(terminal), system.run.bind(system)];
    terminal.readLine = (prompt) => interrupts.lendKeyboard(() => readLine(prompt));
    system.run = (...request) => interrupts.lendKeyboard(() => run(...request));
  }

  start(): void {
    emitKeypressEvents(process.stdin);
    process.stdin.setRawMode(true);
    process.stdin.on("keypress", (text, key) => this.receive(text, key)).on("end", () => this.quit());
    this.write(MARK_PASTES);
    this.drawSoon();
  }

  private get command(): Command {
    const { text, cursor, search } = this.editor;
    const prompt = search === null ? this.repl.prompt : `(search: ${search}) `;
    return { text, cursor, prompt, continuation: this.repl.promptOption("continue") };
  }

  private write(text: string): void {
    const { terminal } = this.session.interpreter.host;
    terminal.write(text);
    terminal.flush();
  }

  /** Keys that arrive together are drawn once. */
  private drawSoon(): void {
    clearImmediate(this.drawing);
    this.drawing = setImmediate(() => this.write(this.screen.draw(this.command, size())));
  }

  private receive(text: string | undefined, key: Key): void {
    if (this.session.hasQuit) return;
    if (key.name === "paste-start") this.pasted = "";
    else if (key.name === "paste-end") {
      this.editor.type(this.pasted?.replace(/\r\n?/g, "\n") ?? "");
      this.pasted = null;
    } else if (this.pasted !== null) this.pasted += text ?? "";
    else if (text !== undefined && !/\p{Cc}/u.test(text)) this.editor.type(text);
    else this.answer(this.editor.press(nameOf(key)));
    if (!this.session.hasQuit) this.drawSoon();
  }

  private answer(request: Request | undefined): void {
    if (request === undefined) return;
    this.write(this.screen.leave(this.command, size()));
    if (request.kind === "list") this.write(inColumns(request.options, size()));
    else if (request.kind === "clear") this.write("\x1b[H\x1b[2J");
    else if (request.kind === "cancel") this.editor.take();
    else if (request.kind === "run") this.run(this.editor.take());
    if (request.kind === "quit" || this.session.hasQuit) this.quit();
  }

  private run(text: string): void {
    const { interrupts, session } = this;
    const { output } = session.interpreter;
    this.history.add(text);
    this.write(STOP_MARKING_PASTES);
    let isFinished = interrupts.run(() => this.repl.enter(text));
    while (!isFinished) isFinished = interrupts.run(() => finishExitCode(session, output));
    // Spaces wrap to a new line only if the output left one unfinished, which the prompt would erase.
    this.write(`${" ".repeat(size().columns)}\r${MARK_PASTES}`);
    const keys = interrupts.typedAhead();
    if (keys.length > 0) setImmediate(() => process.stdin.emit("data", keys));
  }

  private quit(): void {
    this.session.hasQuit = true;
    clearImmediate(this.drawing);
    this.write(STOP_MARKING_PASTES);
    process.stdin.setRawMode(false);
    this.close();
  }
}

export function runConsole(session: Session): Promise<void> {
  return new Promise((resolve) => new Console(session, resolve).start());
}
