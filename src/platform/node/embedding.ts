/** What the JavaScript API has to work with in Node. */
import { createContext, Script } from "node:vm";
import type { Rivet, RivetOptions } from "../../frontend/embedding/api.ts";
import { EmbeddedRivet } from "../../frontend/embedding/embedded.ts";
import type { Installation } from "../../host/host.ts";
import type { Load } from "../portable/chunks.ts";
import { sandbox } from "../portable/sandbox.ts";
import { NodeFileSystem, nodeDeflater } from "./files.ts";
import { freeBytes, nodeInstallation } from "./host.ts";
import { nodeImages } from "./images.ts";
import { NodeNetwork } from "./network.ts";
import { NodeSystem } from "./system.ts";
import { sleep } from "./terminal.ts";

const CALL_WORK = new Script("work()");
const stage = createContext({ work: null });

/** `vm`'s timeout is the one thing that can end a regular expression or a long loop with no checkpoint. */
function withDeadline<Outcome>(milliseconds: number, work: () => Outcome): Outcome | undefined {
  stage.work = work;
  try {
    return CALL_WORK.runInContext(stage, { timeout: Math.min(Math.ceil(milliseconds), 2 ** 32 - 1) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  } finally {
    stage.work = null;
  }
}

let installation: Installation | undefined;

export function embed(options: RivetOptions, folder: string, load: Load): Rivet {
  const { allow = {} } = options;
  installation ??= nodeInstallation(folder, load);
  const files = new NodeFileSystem();
  const system = new NodeSystem(files);
  const platform = sandbox({
    installation,
    deflater: nodeDeflater,
    images: nodeImages(folder),
    sleep,
    freeBytes,
    withDeadline,
    files: allow.files ? files : undefined,
    network: allow.network ? new NodeNetwork(system) : undefined,
    runCommand: allow.processes ? system.run.bind(system) : undefined,
    variables: allow.environment ? system.variables : undefined,
  });
  return new EmbeddedRivet(platform, options);
}
