import { SMALLEST_NORMAL } from "../special/elementary.ts";
import { probit, probits } from "../special/normal-integral.ts";
import type { Generator } from "./generators.ts";
import { kindermanRamage } from "./kinderman-ramage.ts";

export type NormalMethod = "Inversion" | "Box-Muller" | "Kinderman-Ramage" | "Buggy Kinderman-Ramage";
export type IndexMethod = "Rejection" | "Rounding";

/** Multiples of log(2) as repeated addition rounds them. */
const MULTIPLES_OF_LOG_TWO = [0];
for (let count = 1; count <= 32; count++)
  MULTIPLES_OF_LOG_TWO.push(MULTIPLES_OF_LOG_TWO[count - 1] + Math.LN2);

/** The basic variates, drawn from a generator in the order that GNU R draws them. */
export class RandomStream {
  /** The Box-Muller method makes two normals at a time. Zero stands for none. */
  private spareNormal = 0;

  constructor(
    readonly generator: Generator,
    readonly normalMethod: NormalMethod = "Inversion",
    readonly indexMethod: IndexMethod = "Rejection",
  ) {}

  uniform(): number {
    return this.generator.next();
  }

  normal(): number {
    if (this.normalMethod !== "Inversion") return this.normalByOtherMethod();
    return probit(this.fineUniform());
  }

  fillNormals(into: Float64Array): void {
    if (this.normalMethod !== "Inversion") {
      for (let i = 0; i < into.length; i++) into[i] = this.normalByOtherMethod();
      return;
    }
    for (let i = 0; i < into.length; i++) into[i] = this.fineUniform();
    probits(into);
  }

  /** Algorithm SA of Ahrens and Dieter, "Computer methods for sampling from the exponential...", 1972. */
  exponential(): number {
    // The number of doublings that take the uniform above a half gives the multiple of log(2).
    const u = this.uniform();
    const doublings = Math.clz32(Math.ceil(u * 2 ** 32) - 1);
    const whole = MULTIPLES_OF_LOG_TWO[doublings];
    const fraction = 2 * u * (doublings < 30 ? 1 << doublings : 2 ** doublings) - 1;
    if (fraction <= Math.LN2) return whole + fraction;
    let least = this.uniform();
    for (let count = 2, term = Math.LN2, threshold = term; fraction > threshold && count < 18; count++) {
      least = Math.min(least, this.uniform());
      term *= Math.LN2 / count;
      threshold += term;
    }
    return whole + least * Math.LN2;
  }

  /** A whole number from 0 to below `count`. */
  index(count: number): number {
    if (this.indexMethod === "Rounding") return Math.floor(count * this.uniform());
    if (count > 2 ** 31) return this.largeIndex(count);
    const bits = 32 - Math.clz32(Math.ceil(count) - 1);
    const mask = ~(-1 << bits);
    for (;;) {
      const candidate =
        (bits < 16 ? this.sixteenBits() : (this.sixteenBits() << 16) | this.sixteenBits()) & mask;
      if (candidate < count) return candidate;
    }
  }

  /** Fills `into` with indices from 1 to `count`, which falls by `step` after each. */
  fillIndices(into: Int32Array | Float64Array, count: number, step: 0 | 1): void {
    if (this.indexMethod === "Rounding" || (count | 0) !== count) {
      for (let i = 0; i < into.length; i++) into[i] = this.index(count - i * step) + 1;
      return;
    }
    // A rejected candidate is overwritten by the next, which spares a branch that cannot be predicted.
    const { generator } = this;
    for (let i = 0, left = count | 0; i < into.length; ) {
      const bits = 32 - Math.clz32(left - 1);
      let candidate = (generator.next() * 65536) | 0;
      if (bits >= 16) candidate = (candidate << 16) | (generator.next() * 65536);
      candidate &= ~(-1 << bits);
      into[i] = candidate + 1;
      const accepted = (candidate - left) >>> 31;
      i += accepted;
      left -= accepted & step;
    }
  }

  /** Joins two uniforms at the 27th bit, since one has too few bits for the tails. */
  private fineUniform(): number {
    const coarse = (2 ** 27 * this.uniform()) | 0;
    return (coarse + this.uniform()) * 2 ** -27;
  }

  private largeIndex(count: number): number {
    const bits = Math.ceil(Math.log2(count));
    for (;;) {
      let candidate = this.sixteenBits() % 2 ** (bits % 16);
      for (let rest = bits; rest >= 16; rest -= 16) candidate = candidate * 65536 + this.sixteenBits();
      if (candidate < count) return candidate;
    }
  }

  private sixteenBits(): number {
    return (this.uniform() * 65536) | 0;
  }

  private normalByOtherMethod(): number {
    if (this.normalMethod !== "Box-Muller")
      return kindermanRamage(this.generator, this.normalMethod !== "Kinderman-Ramage");
    const spare = this.spareNormal;
    this.spareNormal = 0;
    if (spare !== 0) return spare;
    const angle = 2 * Math.PI * this.uniform();
    const radius = Math.sqrt(-2 * Math.log(this.uniform())) + 10 * SMALLEST_NORMAL;
    this.spareNormal = radius * Math.sin(angle);
    return radius * Math.cos(angle);
  }
}

/** Draws one variate. Making a sampler does the set-up for its parameters, once for all its draws. */
export type Sampler = (stream: RandomStream) => number;

/** A sampler that draws nothing. With NaN it stands for invalid parameters. */
export function constant(value: number): Sampler {
  return () => value;
}
