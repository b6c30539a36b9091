/** Decides when a function or loop has run often enough for compiling to pay. */
import type { Value } from "../../values/index.ts";
import type { Scope } from "../tree/scope.ts";
import { SHORTCUTS } from "./shortcuts.ts";

/** A call costs about as much as this many forms, and compiling saves little of that. */
const FORMS_PER_CALL = 2;

export class Heat {
  private runsLeft: number;
  private isWeighed = false;

  constructor(
    private readonly code: Value,
    private readonly scope: Scope,
  ) {
    this.runsLeft = scope.interpreter.compileAfter + 1;
  }

  /** Counts a run. True once, when the time has come. */
  rises(): boolean {
    return --this.runsLeft === 0 && this.hasWaitedEnough();
  }

  /** Brings that time forward to a few runs from now. */
  hasten(): void {
    this.runsLeft = Math.min(this.runsLeft, 10);
    this.isWeighed = true;
  }

  /** Keeps that time from coming. */
  cancel(): void {
    this.runsLeft = 0;
  }

  /** New code is slower than the tree until the engine has optimised it, so code that gains less waits longer. */
  private hasWaitedEnough(): boolean {
    if (this.isWeighed) return true;
    this.isWeighed = true;
    const tally = { forms: 1, calls: 0 };
    this.weigh(this.code, tally);
    const patience = (1 + (FORMS_PER_CALL * tally.calls) / tally.forms) ** 2;
    this.runsLeft = Math.round(this.scope.interpreter.compileAfter * (Math.min(patience, 20) - 1)) | 0;
    return this.runsLeft === 0;
  }

  private weigh(code: Value, tally: { forms: number; calls: number }): void {
    if (code.type !== "language" || code.calleeName === "function") return;
    if (this.scope.hasForm(code.callee) || SHORTCUTS.has(code.calleeName)) tally.forms++;
    else tally.calls++;
    for (const argument of code.args) this.weigh(argument, tally);
  }
}
