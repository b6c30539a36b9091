/** The commands of earlier sessions, in a file that only their owner can read. */
import { appendFileSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const MOST_RECALLED = 5000;

/** In the file, a tab starts each line of a command but its first. */
export class History {
  readonly commands: string[] = [];
  private readonly path = process.env.RIVET_HISTORY ?? join(homedir(), ".rivet_history");

  constructor() {
    try {
      const saved = readFileSync(this.path, "utf8")
        .split(/\n(?!\t)/)
        .filter(Boolean);
      this.commands = saved.slice(-MOST_RECALLED).map((command) => command.replaceAll("\n\t", "\n"));
    } catch {
      // There is none yet.
    }
  }

  add(text: string): void {
    const command = text.trim();
    if (command === "" || command === this.commands.at(-1)) return;
    this.commands.push(command);
    try {
      appendFileSync(this.path, `${command.replaceAll("\n", "\n\t")}\n`, { mode: 0o600 });
    } catch {
      // The console still works where nothing can be saved.
    }
  }
}
