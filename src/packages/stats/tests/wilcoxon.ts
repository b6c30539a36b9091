/** Wilcoxon's signed rank and rank sum tests. */
import { arg, builtin, generic, type Invocation, stateKey } from "../../../builtin/index.ts";
import { type Distribution, probabilityAt, quantileAt } from "../../../numeric/distributions/distribution.ts";
import { createRankSum, createSignedRank } from "../../../numeric/distributions/ranks.ts";
import { midranks, tieSizes } from "../../../numeric/moments.ts";
import { findRoot } from "../../../numeric/optimise/brent.ts";
import { median } from "../../../numeric/order-statistics.ts";
import { roundToSignificant } from "../../../numeric/rounding.ts";
import { normalIntegral } from "../../../numeric/special/normal-integral.ts";
import { Tail } from "../../../numeric/special/tail.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { orderRows } from "../../../ops/ordering.ts";
import {
  allocateDoubles,
  doubleVector,
  lengthOf,
  NULL,
  type Value,
  withAttribute,
} from "../../../values/index.ts";
import {
  ALTERNATIVES,
  type Alternative,
  confidenceInterval,
  dataName,
  holdsNumbers,
  labelled,
  normalPValue,
  normalQuantile,
  pValue,
  readAlternative,
  readLevel,
  required,
  singleNumber,
  testResult,
  withoutMissing,
} from "./results.ts";

const SIGNED_RANK = stateKey(createSignedRank);
const RANK_SUM = stateKey(createRankSum);

/** One sample, which may be the differences of pairs, or two. */
interface Design {
  readonly x: Float64Array;
  readonly y: Float64Array | undefined;
  /** The significant digits on which values are ranked. */
  readonly digits: number;
  readonly distribution: Distribution;
  readonly alternative: Alternative;
}

/** A rank statistic, with its moments under the null hypothesis. */
interface Observed {
  readonly statistic: number;
  readonly mean: number;
  readonly variance: number;
  readonly hasTies: boolean;
}

/** `ties` is the sum of t^3 - t over groups of t tied values, by which they shrink the variance. */
function ranked(values: Float64Array, digits: number): { ranks: Float64Array; ties: number } {
  const rounded = digits === Infinity ? values : values.map((value) => roundToSignificant(value, digits));
  const order = orderRows([doubleVector(rounded)]);
  let ties = 0;
  for (const size of tieSizes(rounded, order)) ties += size * size * size - size;
  return { ranks: midranks(rounded, order), ties };
}

function signedRank(x: Float64Array, shift: number, digits: number): Observed {
  const shifted = x.includes(shift) ? x.filter((value) => value !== shift) : x;
  const n = shifted.length;
  const distances = allocateDoubles(n);
  for (let i = 0; i < n; i++) distances[i] = Math.abs(shifted[i] - shift);
  const { ranks, ties } = ranked(distances, digits);
  let statistic = 0;
  for (let i = 0; i < n; i++) if (shifted[i] > shift) statistic += ranks[i];
  const variance = (n * (n + 1) * (2 * n + 1)) / 24 - ties / 48;
  return { statistic, mean: (n * (n + 1)) / 4, variance, hasTies: ties > 0 };
}

function rankSum(x: Float64Array, y: Float64Array, shift: number, digits: number): Observed {
  const m = x.length;
  const n = y.length;
  const pooled = allocateDoubles(m + n);
  for (let i = 0; i < m; i++) pooled[i] = x[i] - shift;
  pooled.set(y, m);
  const { ranks, ties } = ranked(pooled, digits);
  let statistic = (-m * (m + 1)) / 2;
  for (let i = 0; i < m; i++) statistic += ranks[i];
  const variance = ((m * n) / 12) * (m + n + 1 - ties / ((m + n) * (m + n - 1)));
  return { statistic, mean: (m * n) / 2, variance, hasTies: ties > 0 };
}

function observe({ x, y, digits }: Design, shift: number): Observed {
  return y ? rankSum(x, y, shift, digits) : signedRank(x, shift, digits);
}

function standardised(
  { statistic, mean, variance }: Observed,
  alternative: Alternative,
  correct: boolean,
): number {
  const excess = statistic - mean;
  const direction = alternative === "two.sided" ? Math.sign(excess) : alternative === "greater" ? 1 : -1;
  return (correct ? excess - direction / 2 : excess) / Math.sqrt(variance);
}

/** The chance of `statistic`, or of one further into the tail. */
function exactTail({ distribution, x, y }: Design, statistic: number, tail: Tail): number {
  return probabilityAt(
    distribution,
    tail.lower ? statistic : statistic - 1,
    tail,
    x.length,
    y?.length ?? 0,
    0,
  );
}

/** The shifts at which the statistic changes: differences between samples, or Walsh's averages of one. */
function sortedShifts({ x, y }: Design): Float64Array {
  const shifts = allocateDoubles(y ? x.length * y.length : (x.length * (x.length + 1)) / 2);
  let count = 0;
  for (let i = 0; i < x.length; i++) {
    if (y) for (let j = 0; j < y.length; j++) shifts[count++] = x[i] - y[j];
    else for (let j = 0; j <= i; j++) shifts[count++] = (x[i] + x[j]) / 2;
  }
  return shifts.sort();
}

const UNACHIEVABLE = "requested conf.level not achievable";

/** The Hodges-Lehmann estimate and its interval (Bauer, 1972). */
function exactShift(design: Design, level: number, call: Invocation) {
  const { distribution, alternative, x, y } = design;
  const shifts = sortedShifts(design);
  const sides = alternative === "two.sided" ? 2 : 1;
  const depth = Math.max(
    quantileAt(distribution, (1 - level) / sides, Tail.LOWER, x.length, y?.length ?? 0, 0),
    1,
  );
  const achieved = sides * exactTail(design, depth - 1, Tail.LOWER);
  const fallsShort = achieved > 1.5 * (1 - level);
  if (fallsShort) call.warn(UNACHIEVABLE);
  const reached = fallsShort ? 1 - (y ? achieved : roundToSignificant(achieved, 2)) : level;
  const interval = confidenceInterval(
    alternative,
    reached,
    (side) => shifts[side < 0 ? depth - 1 : shifts.length - depth],
  );
  return { interval, estimate: median(shifts) };
}

/** GNU R doubles the error rate of a one-sample interval until its limits fall within the data. */
function reachableLevel(
  level: number,
  alternative: Alternative,
  extremes: number[],
  call: Invocation,
): number {
  const below = normalIntegral(extremes[0], Tail.UPPER);
  const above = normalIntegral(extremes[1], Tail.LOWER);
  const least = { greater: below, less: 2 * above, "two.sided": 2 * Math.max(below, above) }[alternative];
  if (1 - level >= least) return level;
  call.warn(UNACHIEVABLE);
  return level === 1 ? 0 : 1 - Math.min(1, (1 - level) * 2 ** Math.ceil(Math.log2(least / (1 - level))));
}

function rangeOfShifts({ x, y }: Design): number[] {
  const xs = x.toSorted();
  const ys = y?.toSorted() ?? [0];
  return [xs[0] - ys[ys.length - 1], xs[xs.length - 1] - ys[0]];
}

/** Inverts the normal approximation. */
function approximateShift(
  design: Design,
  level: number,
  correct: boolean,
  tolerance: number,
  call: Invocation,
) {
  const { alternative } = design;
  const ends = rangeOfShifts(design);
  if (ends.some((end) => Math.abs(end) === Infinity))
    call.fail("cannot compute confidence interval with infinite observations");
  const zAt = (shift: number, corrected = correct) =>
    standardised(observe(design, shift), alternative, corrected);
  const extremes = ends.map((end) => (Number.isNaN(end) ? end : zAt(end)));
  if (!extremes.every(Number.isFinite)) {
    call.warn("cannot compute confidence interval when all observations are zero or tied");
    return { interval: confidenceInterval(alternative, 0, () => NaN), estimate: (ends[0] + ends[1]) / 2 };
  }
  const shiftWith = (z: number, corrected: boolean) => {
    const excess = (shift: number) => zAt(shift, corrected) - z;
    const [lower, upper] = ends.map((x) => ({ x, value: excess(x) }));
    if (lower.value <= 0) return lower.x;
    return upper.value >= 0 ? upper.x : findRoot(excess, lower, upper, tolerance, 1000).root;
  };
  const reached = design.y ? level : reachableLevel(level, alternative, extremes, call);
  const limit = (side: number, outside: number) =>
    reached === 0 && !design.y
      ? median(design.x.slice())
      : shiftWith(side * normalQuantile(outside), correct);
  return { interval: confidenceInterval(alternative, reached, limit), estimate: shiftWith(0, false) };
}

function samplesOf(x: Value, y: Value, paired: boolean, call: Invocation) {
  if (!holdsNumbers(x, call)) call.fail("'x' must be numeric");
  if (y === NULL && paired) call.fail("'y' is missing for paired test");
  if (y !== NULL && !holdsNumbers(y, call)) call.fail("'y' must be numeric");
  if (paired && lengthOf(x) !== lengthOf(y)) call.fail("'x' and 'y' must have the same length");
  const first = asDoubles(withoutMissing(paired ? call.invoke("-", [x, y]) : x, call), call);
  if (first.length === 0) call.fail("not enough (non-missing) 'x' observations");
  const second = paired || y === NULL ? undefined : asDoubles(withoutMissing(y, call), call);
  if (second?.length === 0) call.fail("not enough 'y' observations");
  return { first, second };
}

export const wilcoxonTest = generic(
  "wilcox.test(x, ...)",
  "Wilcoxon's signed rank test, or the Mann-Whitney rank sum test.",
);

export const wilcoxonTestDefault = builtin(
  `wilcox.test.default(x, y = NULL, ${ALTERNATIVES}, mu = 0, paired = FALSE, exact = NULL, correct = TRUE,
    conf.int = FALSE, conf.level = 0.95, tol.root = 1e-4, digits.rank = Inf, ...)`,
  {
    help: "Wilcoxon's signed rank test, or the Mann-Whitney rank sum test.",
    args: {
      x: arg.lazy,
      y: arg.lazy,
      alternative: arg.optional(readAlternative),
      mu: arg.any,
      paired: arg.flag,
      exact: arg.nullable(arg.flag),
      correct: arg.flag,
      "conf.int": arg.flag,
      "conf.level": readLevel,
      "tol.root": arg.number,
      "digits.rank": arg.number,
      dots: arg.ignored,
    },
    run(args, call) {
      const { alternative = "two.sided", correct, "conf.int": wantsInterval, "conf.level": level } = args;
      const mu = singleNumber(args.mu);
      if (!Number.isFinite(mu)) call.fail("'mu' must be a single number");
      const other = args.y.isAbsent ? NULL : args.y.force();
      const { first, second: y } = samplesOf(required(args.x, "x", call), other, args.paired, call);
      const hasZeroes = !y && first.includes(mu);
      const x = hasZeroes ? first.filter((value) => value !== mu) : first;
      const distribution = call.state(y ? RANK_SUM : SIGNED_RANK);
      const design: Design = { x, y, digits: args["digits.rank"], distribution, alternative };
      const observed = observe(design, mu);
      const wantsExact = args.exact ?? (x.length < 50 && (!y || y.length < 50));
      const exact = wantsExact && !observed.hasTies && !hasZeroes;
      const shift = !wantsInterval
        ? undefined
        : exact
          ? exactShift(design, level, call)
          : approximateShift(design, level, correct, args["tol.root"], call);
      const warnOf = (obstacle: string) => {
        call.warn(`cannot compute exact p-value with ${obstacle}`);
        if (wantsInterval)
          call.warn(`cannot compute exact confidence interval${y ? "s" : ""} with ${obstacle}`);
      };
      if (wantsExact && observed.hasTies) warnOf("ties");
      if (wantsExact && hasZeroes) warnOf("zeroes");
      const manner = exact ? "exact test" : correct ? "test with continuity correction" : "test";
      return testResult({
        statistic: labelled(y ? "W" : "V", observed.statistic),
        parameter: NULL,
        "p.value": exact
          ? pValue(alternative, (tail) => exactTail(design, observed.statistic, tail))
          : normalPValue(alternative, standardised(observed, alternative, correct)),
        "null.value": withAttribute(args.mu, "names", other === NULL ? "location" : "location shift"),
        alternative,
        method: `Wilcoxon ${y ? "rank sum" : "signed rank"} ${manner}`,
        "data.name": dataName(args.x.expression, other === NULL ? undefined : args.y.expression, call),
        "conf.int": shift?.interval,
        estimate: shift && labelled(y ? "difference in location" : "(pseudo)median", shift.estimate),
      });
    },
  },
);
