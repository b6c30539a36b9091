/** The `rivet` command. */
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import type * as Replication from "../../frontend/replication/check.ts";
import { Session } from "../../frontend/session.ts";
import { R_VERSION, RIVET_VERSION } from "../../host/version.ts";
import type { Settings } from "../../runtime/interpreter.ts";
import { Quit } from "../../runtime/jumps.ts";
import type { Source } from "../../values/index.ts";
import type { Load } from "../portable/chunks.ts";
import { type CommandLine, parseCommandLine, USAGE } from "./command-line.ts";
import type * as Console from "./console/console.ts";
import { nodeHost } from "./host.ts";
import { runPlayground } from "./playground.ts";
import { NodeTerminal } from "./terminal.ts";

const BANNER = `Rivet ${RIVET_VERSION} (R ${R_VERSION} in TypeScript)`;
/** Rscript's status when it cannot start. */
const FATAL = 2;

function sourceOf({ script, expressions, encoding }: CommandLine): Source {
  if (expressions.length > 0) return { name: "<text>", text: expressions.join("\n") };
  const isFile = script !== undefined && script !== "-";
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(isFile ? script : 0);
  } catch (error) {
    throw new RangeError(
      `cannot open file '${script}': ${(error as Error).message.replace(/^\w+: |,.*/g, "")}`,
    );
  }
  const text = new TextDecoder(encoding).decode(bytes);
  return { name: isFile ? script : "<stdin>", text, isMisdecoded: text.includes("\ufffd") && !isUtf8(bytes) };
}

function commandArgumentsOf({ script, scriptArguments }: CommandLine): string[] {
  const file = script === undefined ? [] : [`--file=${script}`];
  return [
    "rivet",
    "--no-echo",
    "--no-restore",
    ...file,
    ...(scriptArguments.length > 0 ? ["--args", ...scriptArguments] : []),
  ];
}

function settingsFrom({ RIVET_ALWAYS_COPY, RIVET_COMPILE_AFTER }: NodeJS.ProcessEnv): Settings {
  return {
    alwaysCopy: RIVET_ALWAYS_COPY === "1",
    compileAfter: RIVET_COMPILE_AFTER ? Number(RIVET_COMPILE_AFTER) : undefined,
  };
}

async function run(line: CommandLine, folder: string, load: Load): Promise<number> {
  const hasCode = line.script !== undefined || line.expressions.length > 0;
  const interactive = line.action === "run" && !hasCode && process.getBuiltinModule("node:tty").isatty(0);
  const terminal = new NodeTerminal(interactive);
  if (line.action === "help" || line.action === "version") {
    terminal.write(line.action === "help" ? USAGE : `${BANNER}\n`);
    return 0;
  }
  const source = interactive ? null : sourceOf(line);
  const host = nodeHost(terminal, commandArgumentsOf(line), folder, load);
  if (line.action === "check" && source) {
    const status = (load("replication/check") as typeof Replication).checkTutorial(source, host);
    terminal.flush();
    return status;
  }
  const front = () => load("console/console") as typeof Console;
  const viewer =
    interactive && line.plots === undefined ? new (front().ConsolePlotViewer)(host, folder) : undefined;
  const session = new Session({ ...host, plots: { ...line.plots, viewer } }, settingsFrom(process.env));
  if (process.env.RIVET_DEBUG)
    session.interpreter.reporter.hostError = (error) => terminal.writeError(`${error.stack}\n`);
  if (interactive && !line.quiet) terminal.write(`${BANNER}\nType q() to leave.\n\n`);
  if (source === null) await front().runConsole(session);
  else if (line.action === "render") session.runFunction("rmarkdown::render", source.name);
  else if (/\.[rq]md$/i.test(source.name)) session.runFunction("knitr:::.runDocument", source.name);
  else session.runScript(source);
  const status = session.close();
  terminal.flush();
  return status;
}

export function main(words: readonly string[], folder: string, load: Load): void {
  const start = async () =>
    words[0] === "playground"
      ? runPlayground(words.slice(1), folder)
      : run(parseCommandLine(words), folder, load);
  start().then(process.exit, (error) => {
    if (error instanceof Quit) process.exit(error.status);
    if (!(error instanceof RangeError)) throw error;
    new NodeTerminal(false).writeError(`Fatal error: ${error.message}\n`);
    process.exit(FATAL);
  });
}
