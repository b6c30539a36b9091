// Brent, "Algorithms for Minimization without Derivatives", 1973, chapters 4 and 5.

export interface Point {
  readonly x: number;
  readonly value: number;
}

export interface Root {
  readonly root: number;
  readonly steps: number;
  readonly precision: number;
  readonly converged: boolean;
}

/** The secant or inverse quadratic step from `best`, as a fraction whose numerator is not negative. */
function interpolationStep(previous: Point, best: Point, opposite: Point): [number, number] {
  const span = opposite.x - best.x;
  const progress = best.value / previous.value;
  let numerator = span * progress;
  let denominator = 1 - progress;
  if (previous.x !== opposite.x) {
    const previousShare = previous.value / opposite.value;
    const bestShare = best.value / opposite.value;
    numerator =
      progress *
      (span * previousShare * (previousShare - bestShare) - (best.x - previous.x) * (bestShare - 1));
    denominator = (previousShare - 1) * (bestShare - 1) * (progress - 1);
  }
  return numerator > 0 ? [numerator, -denominator] : [-numerator, denominator];
}

/** A zero of `f` between two points at which its signs differ. */
export function findRoot(
  f: (x: number) => number,
  lower: Point,
  upper: Point,
  tolerance: number,
  mostSteps: number,
): Root {
  const exact = [lower, upper].find((end) => end.value === 0);
  if (exact) return { root: exact.x, steps: 0, precision: 0, converged: true };
  let [previous, best, opposite] = [lower, upper, lower];
  for (let steps = 0; steps <= mostSteps; steps++) {
    const lastStep = Math.abs(best.x - previous.x);
    if (Math.abs(opposite.value) < Math.abs(best.value)) [previous, best, opposite] = [best, opposite, best];
    const leastStep = 2 * Number.EPSILON * Math.abs(best.x) + tolerance / 2;
    const span = opposite.x - best.x;
    let step = span / 2;
    if (Math.abs(step) <= leastStep || best.value === 0)
      return { root: best.x, steps, precision: Math.abs(span), converged: true };
    if (lastStep >= leastStep && Math.abs(previous.value) > Math.abs(best.value)) {
      const [numerator, denominator] = interpolationStep(previous, best, opposite);
      const staysInside = numerator < 0.75 * span * denominator - Math.abs(leastStep * denominator) / 2;
      if (staysInside && numerator < Math.abs((lastStep * denominator) / 2)) step = numerator / denominator;
    }
    const x = best.x + (Math.abs(step) >= leastStep ? step : step > 0 ? leastStep : -leastStep);
    previous = best;
    best = { x, value: f(x) };
    if (Math.sign(best.value) * Math.sign(opposite.value) > 0) opposite = previous;
  }
  return { root: best.x, steps: mostSteps, precision: -1, converged: false };
}

const GOLDEN_SECTION = (3 - Math.sqrt(5)) / 2;

/** The step from `best` to the vertex of the parabola through three points, with a denominator >= 0. */
function parabolicStep(best: Point, second: Point, third: Point): [number, number] {
  const secondTerm = (best.x - second.x) * (best.value - third.value);
  const thirdTerm = (best.x - third.x) * (best.value - second.value);
  const numerator = (best.x - third.x) * thirdTerm - (best.x - second.x) * secondTerm;
  const denominator = (thirdTerm - secondTerm) * 2;
  return denominator > 0 ? [-numerator, denominator] : [numerator, -denominator];
}

/** A local minimum of `f`, by golden sections and parabolic interpolation. */
export function findMinimum(
  f: (x: number) => number,
  lower: number,
  upper: number,
  tolerance: number,
): Point {
  const evaluate = (x: number) => ({ x, value: f(x) });
  let [low, high, step, earlierStep] = [lower, upper, 0, 0];
  let best = evaluate(low + GOLDEN_SECTION * (high - low));
  let [second, third] = [best, best];
  for (;;) {
    const { x } = best;
    const middle = (low + high) / 2;
    const leastStep = Math.sqrt(Number.EPSILON) * Math.abs(x) + tolerance / 3;
    if (!(Math.abs(x - middle) > 2 * leastStep - (high - low) / 2)) return best;
    const [numerator, denominator] =
      Math.abs(earlierStep) > leastStep ? parabolicStep(best, second, third) : [0, 0];
    const shrinks = Math.abs(numerator) < Math.abs(denominator * 0.5 * earlierStep);
    if (shrinks && numerator > denominator * (low - x) && numerator < denominator * (high - x)) {
      earlierStep = step;
      step = numerator / denominator;
      if (Math.min(x + step - low, high - (x + step)) < 2 * leastStep)
        step = x < middle ? leastStep : -leastStep;
    } else {
      earlierStep = (x < middle ? high : low) - x;
      step = GOLDEN_SECTION * earlierStep;
    }
    const trial = evaluate(x + (Math.abs(step) >= leastStep ? step : step > 0 ? leastStep : -leastStep));
    const improved = trial.value <= best.value;
    if (trial.x < x === improved) high = improved ? x : trial.x;
    else low = improved ? x : trial.x;
    if (improved) [best, second, third] = [trial, best, second];
    else if (trial.value <= second.value || second.x === x) [second, third] = [trial, second];
    else if (trial.value <= third.value || third.x === x || third.x === second.x) third = trial;
  }
}
