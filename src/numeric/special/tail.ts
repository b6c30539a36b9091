import { logOneMinusExp } from "./elementary.ts";

/**
 * How a probability is expressed: which tail, and whether as a logarithm (R's `lower.tail` and `log.p`).
 * Functions compute whichever tail they can get accurately and convert it here.
 */
export class Tail {
  static readonly LOWER = new Tail(true, false);
  static readonly UPPER = new Tail(false, false);
  static readonly LOG_LOWER = new Tail(true, true);
  static readonly LOG_UPPER = new Tail(false, true);

  private constructor(
    readonly lower: boolean,
    readonly log: boolean,
  ) {}

  static of(lower: boolean, log: boolean): Tail {
    if (log) return lower ? Tail.LOG_LOWER : Tail.LOG_UPPER;
    return lower ? Tail.LOWER : Tail.UPPER;
  }

  get opposite(): Tail {
    return Tail.of(!this.lower, this.log);
  }

  /** The probability at the left end of the support. */
  get atStart(): number {
    return this.log ? (this.lower ? -Infinity : 0) : this.lower ? 0 : 1;
  }

  /** The probability at the right end of the support. */
  get atEnd(): number {
    return this.opposite.atStart;
  }

  /** For a distribution with all its mass at one point: whether that point has been reached. */
  step(reached: boolean): number {
    return reached ? this.atEnd : this.atStart;
  }

  fromLower(p: number): number {
    if (this.lower) return this.log ? Math.log(p) : p;
    return this.log ? Math.log1p(-p) : 1 - p;
  }

  fromUpper(p: number): number {
    return this.opposite.fromLower(p);
  }

  fromLogLower(logP: number): number {
    if (this.lower) return this.log ? logP : Math.exp(logP);
    return this.log ? logOneMinusExp(logP) : -Math.expm1(logP);
  }

  fromLogUpper(logP: number): number {
    return this.opposite.fromLogLower(logP);
  }

  toLower(p: number): number {
    if (this.log) return this.lower ? Math.exp(p) : -Math.expm1(p);
    return this.lower ? p : 1 - p;
  }

  toUpper(p: number): number {
    return this.opposite.toLower(p);
  }

  toLogLower(p: number): number {
    if (this.log) return this.lower ? p : logOneMinusExp(p);
    return this.lower ? Math.log(p) : Math.log1p(-p);
  }

  toLogUpper(p: number): number {
    return this.opposite.toLogLower(p);
  }
}
