/** The search of Moré and Thuente (1994) for a step that meets the strong Wolfe conditions. */

export interface Probe {
  step: number;
  value: number;
  slope: number;
}

const DECREASE = 1e-3;
const CURVATURE = 0.9;
const NARROWEST = 0.1;
const MOST_PROBES = 20;

/** Where the cubic through two probes is least, as a fraction of the way from the first to the second. */
function cubicFraction(from: Probe, to: Probe): { fraction: number; turns: boolean } {
  const theta = (3 * (from.value - to.value)) / (to.step - from.step) + from.slope + to.slope;
  const scale = Math.max(Math.abs(theta), Math.abs(from.slope), Math.abs(to.slope));
  const root =
    scale * Math.sqrt(Math.max(0, (theta / scale) ** 2 - (from.slope / scale) * (to.slope / scale)));
  const gamma = to.step < from.step ? -root : root;
  return {
    fraction: (gamma - from.slope + theta) / (gamma - from.slope + gamma + to.slope),
    turns: root !== 0,
  };
}

const cubicStep = (from: Probe, to: Probe) =>
  from.step + cubicFraction(from, to).fraction * (to.step - from.step);

/** The four cases of the paper's section 4. */
function nextStep(
  best: Probe,
  other: Probe,
  trial: Probe,
  bracketed: boolean,
  low: number,
  high: number,
): number {
  const distance = (step: number) => Math.abs(step - trial.step);
  if (trial.value > best.value) {
    const width = trial.step - best.step;
    const cubic = cubicStep(best, trial);
    const quadratic =
      best.step + (best.slope / ((best.value - trial.value) / width + best.slope) / 2) * width;
    return Math.abs(cubic - best.step) < Math.abs(quadratic - best.step)
      ? cubic
      : cubic + (quadratic - cubic) / 2;
  }
  const secant = trial.step + (trial.slope / (trial.slope - best.slope)) * (best.step - trial.step);
  if (trial.slope * Math.sign(best.slope) < 0) {
    const cubic = cubicStep(trial, best);
    return distance(cubic) > distance(secant) ? cubic : secant;
  }
  const farthest = trial.step > best.step ? high : low;
  if (Math.abs(trial.slope) >= Math.abs(best.slope)) return bracketed ? cubicStep(trial, other) : farthest;
  const { fraction, turns } = cubicFraction(trial, best);
  const cubic = fraction < 0 && turns ? cubicStep(trial, best) : farthest;
  if (!bracketed) return Math.max(low, Math.min(high, distance(cubic) > distance(secant) ? cubic : secant));
  const nearer = distance(cubic) < distance(secant) ? cubic : secant;
  const limit = trial.step + 0.66 * (other.step - trial.step);
  return trial.step > best.step ? Math.min(limit, nearer) : Math.max(limit, nearer);
}

/** Returns the last probe made, or undefined if none was acceptable. */
export function wolfeSearch<Found extends Probe>(
  probe: (step: number) => Found,
  origin: Probe,
  firstStep: number,
  longestStep: number,
): Found | undefined {
  const wanted = DECREASE * origin.slope;
  let [best, other, step, longest] = [origin, origin, firstStep, longestStep];
  let [low, high, width, formerWidth] = [0, 5 * step, longest, 2 * longest];
  let [bracketed, descended] = [false, false];
  for (let count = 0; count < MOST_PROBES; count++) {
    const trial = probe(step);
    if (!Number.isFinite(trial.value + trial.slope)) {
      longest = step = best.step + (step - best.step) / 4;
      continue;
    }
    const lowEnough = trial.value <= origin.value + step * wanted;
    descended ||= lowEnough && trial.slope >= 0;
    if (bracketed && (step <= low || step >= high || high - low <= NARROWEST * high)) return trial;
    if (step === longest && lowEnough && trial.slope <= wanted) return trial;
    if (lowEnough && Math.abs(trial.slope) <= -CURVATURE * origin.slope) return trial;
    const tilt = !descended && trial.value <= best.value && !lowEnough ? wanted : 0;
    const tilted = (at: Probe) => ({
      step: at.step,
      value: at.value - at.step * tilt,
      slope: at.slope - tilt,
    });
    const [base, latest] = [tilted(best), tilted(trial)];
    step = nextStep(base, tilted(other), latest, bracketed, low, high);
    if (latest.value > base.value) [other, bracketed] = [trial, true];
    else if (latest.slope * Math.sign(base.slope) < 0) [best, other, bracketed] = [trial, best, true];
    else best = trial;
    if (bracketed) {
      const span = Math.abs(other.step - best.step);
      if (span >= 0.66 * formerWidth) step = best.step + 0.5 * (other.step - best.step);
      [formerWidth, width] = [width, span];
      [low, high] = [Math.min(best.step, other.step), Math.max(best.step, other.step)];
    } else [low, high] = [step + 1.1 * (step - best.step), step + 4 * (step - best.step)];
    step = Math.min(Math.max(step, 0), longest);
    if (bracketed && (step <= low || step >= high || high - low <= NARROWEST * high)) step = best.step;
  }
  return undefined;
}
