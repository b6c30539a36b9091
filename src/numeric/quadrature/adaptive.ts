// Globally adaptive bisection with extrapolation (de Doncker, "An adaptive extrapolation algorithm for
// automatic integration", 1978), with the tests of QUADPACK's QAGS and QAGI, whose errors R reports.
import { SMALLEST_NORMAL } from "../special/elementary.ts";
import { EpsilonTable } from "./extrapolation.ts";
import {
  type Estimate,
  type Integrand,
  integratePanel,
  KRONROD_15,
  KRONROD_21,
  type KronrodRule,
  type Panel,
} from "./kronrod.ts";

export type Trouble = "subdivisions" | "roundoff" | "behaviour" | "extrapolation" | "divergence";

export interface Integral extends Estimate {
  readonly subdivisions: number;
  readonly trouble?: Trouble;
}

export interface Accuracy {
  readonly absolute: number;
  readonly relative: number;
  readonly subdivisions: number;
}

const widthOf = (panel: Panel) => Math.abs(panel.end - panel.start);

class Integration {
  /** Largest error first. */
  private readonly panels: Panel[];
  private readonly whole: Panel;
  private area: number;
  private error: number;
  private trouble: Trouble | undefined;
  private readonly stalls = { plain: 0, extrapolating: 0, growing: 0 };
  /** Whether the wide panels are being refined ahead of an extrapolation. */
  private extrapolating = false;
  private limit: Estimate | undefined;
  private limitCorrection = 0;
  private failedExtrapolations = 0;

  constructor(
    private readonly f: Integrand,
    private readonly rule: KronrodRule,
    start: number,
    end: number,
    private readonly accuracy: Accuracy,
  ) {
    this.whole = integratePanel(f, rule, start, end);
    this.panels = [this.whole];
    this.area = this.whole.value;
    this.error = this.whole.error;
  }

  run(): Integral {
    const { whole } = this;
    const tolerance = this.toleranceFor(whole.value);
    if (whole.error <= 100 * Number.EPSILON * whole.magnitude && whole.error > tolerance)
      this.trouble = "roundoff";
    if (this.accuracy.subdivisions === 1) this.trouble = "subdivisions";
    const accurate = whole.error === 0 || (whole.error <= tolerance && whole.error !== whole.variation);
    if (this.trouble || accurate) return this.summed();
    this.bisect(0);
    return this.refine() ? this.summed() : this.chooseResult();
  }

  /** Returns whether plain bisection reached the tolerance. */
  private refine(): boolean {
    const table = new EpsilonTable([this.whole.value, this.area]);
    let narrow = widthOf(this.whole) * 0.375;
    let wideTolerance = this.toleranceFor(this.area);
    for (let next = 0; this.error > this.toleranceFor(this.area); ) {
      if (this.trouble) return false;
      this.bisect(next);
      next = 0;
      if (this.error <= this.toleranceFor(this.area) || this.trouble || table.exhausted) continue;
      if (!this.extrapolating && widthOf(this.panels[0]) > narrow) continue;
      this.extrapolating = true;
      const wide = this.panels.filter((panel) => widthOf(panel) > narrow);
      const wideError = wide.reduce((total, panel) => total + panel.error, 0);
      if (!this.noisyTable && wideError > wideTolerance) {
        next = this.panels.indexOf(wide[0]);
        continue;
      }
      if (this.acceptLimit(table.extend(this.area), wideError)) return false;
      if (this.limit) wideTolerance = this.toleranceFor(this.limit.value);
      this.extrapolating = false;
      narrow /= 2;
    }
    return true;
  }

  private get noisyTable(): boolean {
    return this.stalls.extrapolating >= 5;
  }

  private toleranceFor(value: number): number {
    return Math.max(this.accuracy.absolute, this.accuracy.relative * Math.abs(value));
  }

  /** Keeps the better limit, and returns whether to stop. */
  private acceptLimit(candidate: Estimate, wideError: number): boolean {
    const bestError = this.limit?.error ?? Number.MAX_VALUE;
    if (++this.failedExtrapolations > 5 && bestError < 1e-3 * this.error) this.trouble = "extrapolation";
    if (candidate.error >= bestError) return this.trouble !== undefined;
    this.failedExtrapolations = 0;
    this.limit = candidate;
    this.limitCorrection = wideError;
    return candidate.error <= this.toleranceFor(candidate.value) || this.trouble !== undefined;
  }

  private bisect(index: number): void {
    const { panels, stalls } = this;
    const parent = panels[index];
    const middle = (parent.start + parent.end) / 2;
    const left = integratePanel(this.f, this.rule, parent.start, middle);
    const right = integratePanel(this.f, this.rule, middle, parent.end);
    const value = left.value + right.value;
    const error = left.error + right.error;
    this.area = this.area + value - parent.value;
    this.error = this.error + error - parent.error;
    panels.splice(index, 1, left, right);
    panels.sort((first, second) => second.error - first.error);
    if (left.variation !== left.error && right.variation !== right.error) {
      const unchanged =
        Math.abs(parent.value - value) <= 1e-5 * Math.abs(value) && error >= 0.99 * parent.error;
      if (unchanged) stalls[this.extrapolating ? "extrapolating" : "plain"]++;
      if (panels.length > 10 && error > parent.error) stalls.growing++;
    }
    if (stalls.plain + stalls.extrapolating >= 10 || stalls.growing >= 20) this.trouble = "roundoff";
    if (panels.length === this.accuracy.subdivisions) this.trouble = "subdivisions";
    const resolution = (1 + 100 * Number.EPSILON) * (Math.abs(middle) + 1000 * SMALLEST_NORMAL);
    if (Math.max(Math.abs(parent.start), Math.abs(parent.end)) <= resolution) this.trouble = "behaviour";
  }

  private summed(): Integral {
    const value = this.panels.reduce((total, panel) => total + panel.value, 0);
    return { value, error: this.error, subdivisions: this.panels.length, trouble: this.trouble };
  }

  /** The extrapolated limit, unless the plain sum is relatively more accurate. */
  private chooseResult(): Integral {
    const { limit, area, whole } = this;
    if (!limit) return this.summed();
    const { value } = limit;
    const error = limit.error + (this.noisyTable ? this.limitCorrection : 0);
    if (this.noisyTable) this.trouble ??= "roundoff";
    const worse =
      value !== 0 && area !== 0 ? error / Math.abs(value) > this.error / Math.abs(area) : error > this.error;
    if (this.trouble && worse) return this.summed();
    const changesSign = Math.abs(whole.value) < (1 - 50 * Number.EPSILON) * whole.magnitude;
    const cancels = changesSign && Math.max(Math.abs(value), Math.abs(area)) <= whole.magnitude * 0.01;
    const diverges = !cancels && (value / area < 0.01 || value / area > 100 || this.error > Math.abs(area));
    return {
      value,
      error,
      subdivisions: this.panels.length,
      trouble: diverges ? "divergence" : this.trouble,
    };
  }
}

/** Maps an infinite range onto the unit interval by `x = origin + (1 - t) / t`, in each direction given. */
function overUnitInterval(f: Integrand, origin: number, directions: number[]): Integrand {
  return (points) => {
    const sides = directions.map((direction) => f(points.map((t) => origin + (direction * (1 - t)) / t)));
    return points.map((t, i) => sides.reduce((total, side) => total + side[i], 0) / t / t);
  };
}

/** An infinite range must have `lower < upper`. */
export function integrate(f: Integrand, lower: number, upper: number, accuracy: Accuracy): Integral {
  const finiteEnds = [lower, upper].filter(Number.isFinite);
  if (finiteEnds.length === 2) return new Integration(f, KRONROD_21, lower, upper, accuracy).run();
  const directions = [upper, lower].filter((end) => !Number.isFinite(end)).map(Math.sign);
  return new Integration(
    overUnitInterval(f, finiteEnds[0] ?? 0, directions),
    KRONROD_15,
    0,
    1,
    accuracy,
  ).run();
}
