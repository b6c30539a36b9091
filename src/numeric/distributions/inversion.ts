import { inverseNormalIntegral } from "../special/normal-integral.ts";
import { Tail } from "../special/tail.ts";

type Probability = (x: number, tail: Tail) => number;

const MOST_STEPS = 200;
/** Newton's method doubles the digits, so a step this small leaves nothing for the next. */
const FINAL_STEP = 1e-10;

/**
 * The positive point with probability `p`. Newton's method on the logarithms of both the point and the
 * smaller tail, where tails are nearly straight, with bisection whenever a step leaves the bracket.
 */
export function invertContinuous(
  p: number,
  tail: Tail,
  probability: Probability,
  logDensity: (x: number) => number,
  start: number,
): number {
  const lower = tail.toLower(p) <= 0.5;
  const smallTail = Tail.of(lower, true);
  const target = lower ? tail.toLogLower(p) : tail.toLogUpper(p);
  let low = Number.MIN_VALUE;
  let high = Number.MAX_VALUE;
  let x = start > low && start < high ? start : 1;
  for (let step = 0, previous = Infinity; step < MOST_STEPS; step++) {
    const logP = probability(x, smallTail);
    const excess = lower ? logP - target : target - logP;
    if (excess === 0) return x;
    if (excess > 0) high = x;
    else low = x;
    const move = -excess * Math.exp(logP - logDensity(x) - Math.log(x));
    const next = x + x * Math.expm1(move);
    if (Math.abs(move) < FINAL_STEP && Math.abs(excess) < 1e-6 * (1 - target)) return next;
    const converging = next > low && next < high && (step < 4 || Math.abs(move) < previous / 2);
    previous = converging ? Math.abs(move) : Infinity;
    x = converging ? next : Math.sqrt(low) * Math.sqrt(high);
    if (x <= low || x >= high) break;
  }
  if (low === Number.MIN_VALUE) return 0;
  return high === Number.MAX_VALUE ? Infinity : x;
}

/** Lets a probability that was rounded on its way here still find the count that it came from. */
const FUZZ = 32 * Number.EPSILON;

/** The least count up to `largest` whose probability reaches `p`: doubling steps, then bisection. */
export function invertDiscrete(
  p: number,
  tail: Tail,
  probability: (count: number) => number,
  mean: number,
  variance: number,
  largest = Infinity,
): number {
  const slack = FUZZ * Math.abs(p);
  const margin = tail.log ? slack : Math.min(slack, (1 - p) / 4);
  const reaches = (count: number) => {
    if (count < 0 || count >= largest) return count >= 0;
    return tail.lower ? probability(count) >= p - margin : probability(count) <= p + margin;
  };
  const guess = Math.round(mean + Math.sqrt(variance) * inverseNormalIntegral(p, tail));
  let high = Math.min(Math.max(Number.isFinite(guess) ? guess : 0, 0), largest);
  let low = high - 1;
  for (let stride = 1; !reaches(high); stride *= 2) [low, high] = [high, Math.min(high + stride, largest)];
  for (let stride = 1; reaches(low); stride *= 2) [low, high] = [Math.max(low - stride, -1), low];
  for (;;) {
    const middle = Math.floor(low / 2 + high / 2);
    if (middle <= low || middle >= high) return high;
    if (reaches(middle)) high = middle;
    else low = middle;
  }
}
