import type { Host } from "../host/host.ts";
import {
  cannotAllocate,
  Environment,
  Layout,
  Lineage,
  type Node,
  NULL,
  RError,
  type Result,
  unbox,
  type Value,
} from "../values/index.ts";
import type { Handlers, Restart } from "./conditions.ts";
import { contextFor, type Invocation } from "./invocation.ts";
import { Methods } from "./methods.ts";
import { defaultOptions } from "./options.ts";
import { Packages } from "./packages/packages.ts";
import { Reporter } from "./reporter.ts";
import { Scope } from "./tree/scope.ts";

export interface Output {
  write(text: string): void;
}

/** Names some state that a package keeps for each interpreter, and makes it on first use. */
export interface StateKey<State> {
  readonly create: (interpreter: Interpreter) => State;
}

export function stateKey<State>(create: (interpreter: Interpreter) => State): StateKey<State> {
  return { create };
}

/** Switches that must not change what a program prints. The tests check that they do not. */
export interface Settings {
  /** Never change a vector in place. */
  readonly alwaysCopy?: boolean;
  /** How many loop iterations make code hot enough to compile. */
  readonly compileAfter?: number;
}

const STEPS_BETWEEN_CHECKPOINTS = 2000;
const MILLISECONDS_BETWEEN_CHECKS = 10;
const RESERVE_BYTES = 64 * 2 ** 20;

/** One R session. It owns all mutable state, so several can run in one process. */
export class Interpreter {
  readonly empty = labelled(Environment.create(null), "R_EmptyEnv");
  readonly base = labelled(Environment.create(this.empty, new Layout("base")), "base");
  readonly global = labelled(Environment.create(this.base, new Layout("plain")), "R_GlobalEnv");
  /** The same variables as `base`, but enclosed by the global environment. */
  readonly baseNamespace = labelled(
    new Environment(this.global, this.base.layout, this.base.slots, new Lineage()),
    "namespace:base",
  );

  /** The bottom of the stack, and the context for work that belongs to no call. */
  readonly topLevel: Invocation = contextFor(this, null, this.global);
  stack = this.topLevel;
  depthLimit = 5000;
  handlers: Handlers | null = null;
  /** What `globalCallingHandlers` set, which is all that is left at the top level. */
  globalHandlers: Handlers | null = null;
  restarts: Restart | null = null;
  /** Whether the last result should print at the top level. */
  visible = true;
  /** Travels beside the RETURN sentinel. */
  returned: Result = NULL;
  /** What `returnValue()` gives in `on.exit` code. */
  returnValue: Result | undefined;
  /** Loop iterations and calls left until the next checkpoint. */
  fuel = STEPS_BETWEEN_CHECKPOINTS;
  /** Called at checkpoints, to stop the code by throwing if it is interrupted or past a limit. */
  watchdog: (bytesWanted: number) => void = () => {};
  private lastCheck = Date.now();

  readonly alwaysCopy: boolean;
  readonly compileAfter: number;
  output: Output;
  errorOutput: Output;
  /** The running script and the start of its next line. As with Rscript, `stdin()` reads from there. */
  script: { readonly text: string; offset: number } | null = null;
  readonly options: Map<string, Value>;
  readonly reporter = new Reporter(this);
  readonly methods = new Methods(this);
  readonly packages: Packages;
  /** Run, last first, when the session ends: devices and connections close themselves here. */
  readonly finalisers: (() => void)[] = [];
  /** Run when a console is about to prompt again: devices show their unfinished pages here. */
  readonly afterCommand: (() => void)[] = [];
  private readonly states = new Map<StateKey<unknown>, unknown>();
  private readonly dynamicScope: Scope;

  constructor(
    readonly host: Host,
    settings: Settings = {},
  ) {
    this.alwaysCopy = settings.alwaysCopy ?? false;
    this.compileAfter = settings.compileAfter ?? 2000;
    this.output = { write: (text) => host.terminal.write(text) };
    this.errorOutput = { write: (text) => host.terminal.writeError(text) };
    this.options = defaultOptions(host.terminal.interactive);
    this.dynamicScope = this.scopeFor(null);
    this.packages = new Packages(this);
    this.packages.attachDefaults();
  }

  scopeFor(layout: Layout | null): Scope {
    return new Scope(this, layout);
  }

  /** Code that can run in any environment. A call keeps its tree, so evaluating it again is cheap. */
  prepare(expression: Value): Node {
    if (expression.type !== "language") return this.dynamicScope.node(expression);
    const cached = expression.prepared as { owner: Interpreter; node: Node } | null;
    if (cached?.owner === this) return cached.node;
    const node = this.dynamicScope.node(expression);
    expression.prepared = { owner: this, node };
    return node;
  }

  evaluate(expression: Value, environment: Environment): Result {
    return unbox(this.prepare(expression)(environment));
  }

  /** The stack, innermost first. */
  activeCalls(): Invocation[] {
    const calls: Invocation[] = [];
    for (let call = this.stack; call.previous !== null; call = call.previous) calls.push(call);
    return calls;
  }

  /** The latest call on the stack that runs in this frame. */
  callIn(frame: Environment): Invocation | undefined {
    let call: Invocation | null = this.stack;
    while (call !== null && call.frame !== frame) call = call.previous;
    return call ?? undefined;
  }

  state<State>(key: StateKey<State>): State {
    let state = this.states.get(key) as State | undefined;
    if (state === undefined) {
      state = key.create(this);
      this.states.set(key, state);
    }
    return state;
  }

  /** Running out of memory ends the process, so this turns nearly doing so into an R error. */
  checkpoint(bytesWanted = 0): void {
    this.fuel = STEPS_BETWEEN_CHECKPOINTS;
    const now = Date.now();
    if (bytesWanted === 0 && Math.abs(now - this.lastCheck) < MILLISECONDS_BETWEEN_CHECKS) return;
    this.lastCheck = now;
    this.watchdog(bytesWanted);
    this.host.terminal.flush();
    const free = this.host.freeBytes();
    if (free > RESERVE_BYTES) return;
    throw bytesWanted > 0 ? cannotAllocate(bytesWanted) : new RError("memory exhausted");
  }
}

function labelled(environment: Environment, label: string): Environment {
  environment.label = label;
  return environment;
}
