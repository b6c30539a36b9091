/** The process and the machine it runs on. */

export interface SystemDescription {
  readonly sysname: string;
  readonly release: string;
  readonly version: string;
  readonly nodename: string;
  readonly machine: string;
  readonly user: string;
}

export interface CommandResult {
  readonly status: number;
  readonly output: Uint8Array;
  readonly errors: Uint8Array;
  readonly timedOut: boolean;
}

export interface System {
  /** The environment variables: this interpreter's own copy, which commands inherit. */
  readonly variables: Map<string, string>;
  readonly processId: number;
  describe(): SystemDescription;
  /** Runs a shell command to its end. A timeout of 0 seconds is none. Throws a `HostError` if it cannot. */
  run(command: string, input: Uint8Array | null, timeout: number): CommandResult;
}
