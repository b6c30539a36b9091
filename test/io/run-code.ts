import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { RIVET, type Run, runScript } from "../../scripts/run-script.ts";

/** A folder that is removed when the test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "rivet-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function runCode(code: string, env: Record<string, string> = {}, command = RIVET): Promise<Run> {
  const script = join(scratchFolder(), "script.R");
  writeFileSync(script, code);
  return runScript(command, script, { env });
}
