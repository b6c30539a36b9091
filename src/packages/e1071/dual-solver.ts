/**
 * Sequential minimal optimisation with second-order choice of pairs (Fan, Chen and Lin 2005) and shrinking
 * (Chang and Lin 2011). It works on signed coefficients, which sum to zero and each lie between zero and a
 * signed bound, so both classes, and both sides of a regression tube, are one case.
 */
import { cachedRows, type Kernel } from "./kernel.ts";

export interface DualProblem {
  readonly kernel: Kernel;
  /** Variable `v` belongs to case `v % cases`: regression has two for each. */
  readonly cases: number;
  readonly targets: Float64Array;
  readonly bounds: Float64Array;
  readonly tolerance: number;
  readonly shrinking: boolean;
  readonly cachesize: number;
}

/** Stands in for a curvature that is not positive, as with a sigmoid kernel or repeated cases. */
const LEAST_CURVATURE = 1e-12;
const SHRINKING_INTERVAL = 1000;
const ITERATION_LIMIT = 1e7;

export class DualSolver {
  readonly coefficients: Float64Array;
  private readonly problem: DualProblem;
  private readonly rowOf: (row: number) => Float32Array;
  /** Each target less the fit without its intercept; stale for variables that are set aside. */
  private readonly residuals: Float64Array;
  private readonly lower: Float64Array;
  private readonly upper: Float64Array;
  private readonly diagonal: Float64Array;
  private readonly caseOf: Int32Array;
  /** The first `active` of these are in play. */
  private readonly order: Int32Array;
  private active: number;
  private nearlyDone = false;

  constructor(problem: DualProblem) {
    const { kernel, cases, targets, bounds } = problem;
    this.problem = problem;
    this.rowOf = cachedRows(kernel, cases, problem.cachesize);
    this.coefficients = new Float64Array(targets.length);
    this.residuals = targets.slice();
    this.lower = bounds.map((bound) => Math.min(bound, 0));
    this.upper = bounds.map((bound) => Math.max(bound, 0));
    this.order = Int32Array.from(targets, (_, variable) => variable);
    this.caseOf = this.order.map((variable) => variable % cases);
    this.diagonal = Float64Array.from(this.caseOf, (row) => kernel(row, row));
    this.active = targets.length;
  }

  /** Whether it converged. */
  solve(checkpoint: () => void): boolean {
    const interval = Math.min(this.order.length, SHRINKING_INTERVAL);
    let nextShrink = interval;
    for (let iteration = 0; iteration < ITERATION_LIMIT; iteration++) {
      checkpoint();
      if (this.problem.shrinking && iteration === nextShrink) {
        this.shrink();
        nextShrink += interval;
      }
      if (this.improve()) continue;
      this.restore();
      if (!this.improve()) return true;
      nextShrink = iteration + 1;
    }
    this.restore();
    return false;
  }

  /** The mean residual on the margin, or with no case there the middle of the range that is optimal. */
  intercept(): number {
    const free = this.order.filter((variable) => this.canRise(variable) && this.canFall(variable));
    if (free.length > 0)
      return free.reduce((sum, variable) => sum + this.residuals[variable], 0) / free.length;
    const { highest, lowest } = this.extremes();
    return (highest + lowest) / 2;
  }

  private canRise(variable: number): boolean {
    return this.coefficients[variable] < this.upper[variable];
  }

  private canFall(variable: number): boolean {
    return this.coefficients[variable] > this.lower[variable];
  }

  /** The highest residual that can rise and the lowest that can fall. At the optimum they do not overlap. */
  private extremes(): { rising: number; highest: number; lowest: number } {
    let rising = -1;
    let highest = -Infinity;
    let lowest = Infinity;
    for (let place = 0; place < this.active; place++) {
      const variable = this.order[place];
      const residual = this.residuals[variable];
      if (residual >= highest && this.canRise(variable)) {
        highest = residual;
        rising = variable;
      }
      if (residual < lowest && this.canFall(variable)) lowest = residual;
    }
    return { rising, highest, lowest };
  }

  private curvature(rising: number, falling: number, row: Float32Array): number {
    const value = this.diagonal[rising] + this.diagonal[falling] - 2 * row[this.caseOf[falling]];
    return value > 0 ? value : LEAST_CURVATURE;
  }

  /** Moves the most promising pair, unless the active variables are optimal. */
  private improve(): boolean {
    const { rising, highest, lowest } = this.extremes();
    if (highest - lowest < this.problem.tolerance) return false;
    const row = this.rowOf(this.caseOf[rising]);
    let falling = -1;
    let bestGain = 0;
    for (let place = 0; place < this.active; place++) {
      const variable = this.order[place];
      const slope = highest - this.residuals[variable];
      if (slope <= 0 || !this.canFall(variable)) continue;
      const gain = (slope * slope) / this.curvature(rising, variable, row);
      if (gain >= bestGain) {
        bestGain = gain;
        falling = variable;
      }
    }
    if (falling >= 0) this.move(rising, falling, row);
    return falling >= 0;
  }

  private move(rising: number, falling: number, row: Float32Array): void {
    const { coefficients, residuals, lower, upper, order, caseOf } = this;
    const step = (residuals[rising] - residuals[falling]) / this.curvature(rising, falling, row);
    const total = coefficients[rising] + coefficients[falling];
    let raised = coefficients[rising] + step;
    let lowered = coefficients[falling] - step;
    // A variable that is stopped must equal its bound exactly, or it would count as free.
    if (total > upper[rising] + lower[falling]) {
      if (raised > upper[rising]) [raised, lowered] = [upper[rising], total - upper[rising]];
    } else if (lowered < lower[falling]) [raised, lowered] = [total - lower[falling], lower[falling]];
    const rise = raised - coefficients[rising];
    const fall = lowered - coefficients[falling];
    coefficients[rising] = raised;
    coefficients[falling] = lowered;
    const otherRow = this.rowOf(caseOf[falling]);
    for (let place = 0; place < this.active; place++) {
      const variable = order[place];
      residuals[variable] -= row[caseOf[variable]] * rise + otherRow[caseOf[variable]] * fall;
    }
  }

  /** Sets aside the variables at a bound that no pair could move at present. */
  private shrink(): void {
    const { order, residuals } = this;
    const { highest, lowest } = this.extremes();
    if (!this.nearlyDone && highest - lowest <= 10 * this.problem.tolerance) {
      this.nearlyDone = true;
      this.restore();
    }
    for (let place = 0; place < this.active; ) {
      const variable = order[place];
      const stuck = this.canRise(variable)
        ? !this.canFall(variable) && residuals[variable] < lowest
        : residuals[variable] > highest;
      if (stuck) {
        order[place] = order[--this.active];
        order[this.active] = variable;
      } else place++;
    }
  }

  /** Brings every variable back into play, with its residual up to date. */
  private restore(): void {
    const { residuals, caseOf } = this;
    const stale = this.order.subarray(this.active);
    if (stale.length === 0) return;
    for (const variable of stale) residuals[variable] = this.problem.targets[variable];
    this.coefficients.forEach((coefficient, source) => {
      if (coefficient === 0) return;
      const row = this.rowOf(caseOf[source]);
      for (const variable of stale) residuals[variable] -= coefficient * row[caseOf[variable]];
    });
    this.active = this.order.length;
  }
}
