/** Holds one run to its limits. */
import { Halt } from "../../runtime/jumps.ts";
import type { Limits } from "./api.ts";

export const DEFAULT_LIMITS: Limits = { timeMs: 30_000, memoryMb: 1024, outputBytes: 32 * 2 ** 20 };

/** Measuring memory takes time in proportion to it, so it may use only this share of a run. */
const MEASURING_SHARE = 0.1;

export class Budget {
  private readonly deadline: number;
  private nextMeasurement: number;
  private outputLeft: number;
  private allocatedSinceMeasuring = 0;

  constructor(
    private readonly limits: Limits,
    private readonly measure: () => number,
    private readonly shouldStop: () => boolean,
  ) {
    this.deadline = Date.now() + limits.timeMs;
    this.nextMeasurement = Date.now() + 20;
    this.outputLeft = limits.outputBytes;
  }

  get outOfTime(): Halt {
    return new Halt("limit", `reached the time limit of ${this.limits.timeMs} ms`);
  }

  /** `bytesWanted` are about to be allocated. */
  check(bytesWanted: number): void {
    if (this.shouldStop()) throw new Halt("stopped", "stopped");
    const now = Date.now();
    if (now > this.deadline) throw this.outOfTime;
    const allowed = this.limits.memoryMb * 2 ** 20;
    this.allocatedSinceMeasuring += bytesWanted;
    if (now < this.nextMeasurement && this.allocatedSinceMeasuring < allowed / 8) return;
    if (this.measure() + bytesWanted > allowed)
      throw new Halt("limit", `reached the memory limit of ${this.limits.memoryMb} MB`);
    this.allocatedSinceMeasuring = 0;
    this.nextMeasurement = Date.now() + (Date.now() - now) / MEASURING_SHARE + 20;
  }

  spendOutput(text: string): void {
    this.outputLeft -= text.length > this.outputLeft ? text.length : new TextEncoder().encode(text).length;
    if (this.outputLeft < 0)
      throw new Halt("limit", `reached the output limit of ${this.limits.outputBytes} bytes`);
  }
}
