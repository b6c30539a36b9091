/** The public API. This file has only types, and is published as the package's declarations. */

/** An R value in JavaScript. NA and NULL are `null`, and a data frame is an array of records. */
export type RValue = null | boolean | number | string | Uint8Array | RValue[] | { [name: string]: RValue };

/** What `set` takes. A `Date` becomes a POSIXct time in UTC. */
export type Settable =
  | null
  | undefined
  | boolean
  | number
  | string
  | Date
  | Uint8Array
  | Int32Array
  | Float64Array
  | readonly Settable[]
  | { readonly [name: string]: Settable }
  | ((...args: never[]) => unknown);

/** What one call of `run` or `evaluate` may use. R code cannot catch the error that passing a limit gives. */
export interface Limits {
  /** Default: 30 seconds. */
  timeMs: number;
  /** The workspace, the running code's variables and the files in memory. Default: 1,024. */
  memoryMb: number;
  /** Standard output, standard error and plots together. Default: 32 MiB. */
  outputBytes: number;
}

/** Access to the world outside. Everything is denied by default; a browser can grant only `network`. */
export interface Permissions {
  /** The real file system, in place of files in memory. */
  files?: boolean;
  network?: boolean;
  /** `system` and `system2`, through which code can reach all the rest. */
  processes?: boolean;
  /** A copy of this process's environment variables. */
  environment?: boolean;
}

export interface RivetOptions {
  limits?: Partial<Limits>;
  allow?: Permissions;
  /** Files to start with, by path. */
  files?: Readonly<Record<string, string | Uint8Array>>;
  /** Asked every few milliseconds while code runs. True stops the code, and keeps the workspace. */
  shouldStop?: () => boolean;
}

export type RunEvent =
  | { readonly type: "stdout" | "stderr"; readonly text: string }
  | { readonly type: "plot"; readonly svg: string };

export interface RunOptions {
  /** Receives output as it is written, and each plot when the next begins or the run ends. */
  onEvent?: (event: RunEvent) => void;
}

export interface RunError {
  readonly kind: "error" | "syntax" | "limit" | "stopped";
  readonly message: string;
}

export interface RunResult {
  readonly stdout: string;
  readonly stderr: string;
  /** One SVG document for each page. */
  readonly plots: readonly string[];
  readonly error: RunError | null;
}

export interface Completions {
  /** How many characters before the cursor the options replace. */
  readonly typed: number;
  readonly options: readonly string[];
}

/** One R session, which shares nothing with any other. */
export interface Rivet {
  /** Runs code as a script, printing visible values. An R error is reported in the result. */
  run(code: string, options?: RunOptions): Promise<RunResult>;
  /** Gives the value of the last expression. An R error rejects the promise. */
  evaluate(code: string): Promise<RValue>;
  /** A global variable, or undefined. A vector of length one with no names gives a scalar. */
  get(name: string): RValue | undefined;
  /** Sets a global variable. A function can then be called from R, and must be synchronous. */
  set(name: string, value: Settable): void;
  /** What could follow the code before a cursor. */
  complete(code: string): Completions;
  readFile(path: string): Uint8Array;
  writeFile(path: string, contents: string | Uint8Array): void;
  /** Closes connections and devices, and removes temporary files. */
  close(): void;
}

export type CreateRivet = (options?: RivetOptions) => Promise<Rivet>;
