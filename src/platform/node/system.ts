/** The Node process, and the commands that it can run. */
import type { FileSystem } from "../../host/files.ts";
import type { CommandResult, System, SystemDescription } from "../../host/system.ts";
import { plainBytes } from "./files.ts";
import { codeOf, orNull, translatingErrors } from "./system-errors.ts";

export class NodeSystem implements System {
  readonly processId = process.pid;
  private copiedVariables: Map<string, string> | undefined;

  constructor(private readonly files: FileSystem) {}

  get variables(): Map<string, string> {
    this.copiedVariables ??= new Map(Object.entries(process.env).map(([name, value]) => [name, value ?? ""]));
    return this.copiedVariables;
  }

  describe(): SystemDescription {
    const os = process.getBuiltinModule("node:os");
    return {
      sysname: os.type().replace("_NT", ""),
      release: os.release(),
      version: os.version(),
      nodename: os.hostname(),
      machine: os.machine(),
      user: orNull(() => os.userInfo().username) ?? "unknown",
    };
  }

  run(command: string, input: Uint8Array | null, timeout: number): CommandResult {
    return translatingErrors(() => {
      const { error, status, stdout, stderr } = process
        .getBuiltinModule("node:child_process")
        .spawnSync(command, {
          shell: true,
          cwd: this.files.workingDirectory(),
          env: Object.fromEntries(this.variables),
          input: input ?? undefined,
          stdio: [input === null ? "inherit" : "pipe", "pipe", "pipe"],
          timeout: Math.ceil(1000 * timeout),
          maxBuffer: Infinity,
        });
      const timedOut = codeOf(error) === "ETIMEDOUT";
      // A command need not read its input.
      if (error !== undefined && !timedOut && codeOf(error) !== "EPIPE") throw error;
      return { status: status ?? 1, output: plainBytes(stdout), errors: plainBytes(stderr), timedOut };
    });
  }
}
