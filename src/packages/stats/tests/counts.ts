/** Exact tests on binomial and Poisson counts. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { betaDistribution } from "../../../numeric/distributions/beta-family.ts";
import { binomial, poisson } from "../../../numeric/distributions/counts.ts";
import {
  type Distribution,
  densityAt,
  probabilityAt,
  quantileAt,
} from "../../../numeric/distributions/distribution.ts";
import { gammaDistribution } from "../../../numeric/distributions/gamma-family.ts";
import { Tail } from "../../../numeric/special/tail.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { box, isNumeric, lengthOf, type Value } from "../../../values/index.ts";
import {
  ALTERNATIVES,
  type Alternative,
  confidenceInterval,
  dataName,
  labelled,
  readAlternative,
  readLevel,
  required,
  singleNumber,
  testResult,
} from "./results.ts";

/** Outcomes whose probabilities differ by less than this factor count as equally likely. */
const EQUALLY_LIKELY = 1 + 1e-7;

/** Undefined unless every element is a count. */
function countsOf(x: Value, call: Invocation): number[] | undefined {
  if (!isNumeric(x)) return undefined;
  const counts: number[] = [];
  for (const value of asDoubles(x, call)) {
    if (!(value >= 0 && Math.abs(value - Math.round(value)) <= 1e-7)) return undefined;
    counts.push(Math.round(value));
  }
  return counts;
}

/** The first count from `start` that `isRare`, as all beyond it are: doubling steps, then bisection. */
function firstRare(start: number, direction: number, isRare: (count: number) => boolean): number {
  let common = -1;
  let rare = 0;
  while (!isRare(start + direction * rare)) {
    common = rare;
    rare = 2 * rare + 1;
  }
  for (let middle = Math.floor((common + rare) / 2); middle > common && middle < rare; ) {
    if (isRare(start + direction * middle)) rare = middle;
    else common = middle;
    middle = Math.floor((common + rare) / 2);
  }
  return start + direction * rare;
}

/** On two sides, this is the chance of all outcomes that are no more likely than `x`. */
function countPValue(
  alternative: Alternative,
  x: number,
  mean: number,
  family: Distribution,
  a: number,
  b: number,
): number {
  const atMost = (count: number) => probabilityAt(family, count, Tail.LOWER, a, b, 0);
  const atLeast = (count: number) => probabilityAt(family, count - 1, Tail.UPPER, a, b, 0);
  if (alternative !== "two.sided") return alternative === "less" ? atMost(x) : atLeast(x);
  if (x === mean) return 1;
  const threshold = densityAt(family, x, false, a, b, 0) * EQUALLY_LIKELY;
  const isRare = (count: number) => !(densityAt(family, count, false, a, b, 0) > threshold);
  const low = x < mean ? x : firstRare(Math.floor(mean), -1, isRare);
  const high = x < mean ? firstRare(Math.ceil(mean), 1, isRare) : x;
  return Math.min(1, atMost(low) + atLeast(high));
}

/** The limit of Clopper and Pearson (1934). */
function proportionLimit(x: number, n: number, side: number, outside: number): number {
  return side < 0
    ? quantileAt(betaDistribution, outside, Tail.LOWER, x, n - x + 1, 0)
    : quantileAt(betaDistribution, 1 - outside, Tail.LOWER, x + 1, n - x, 0);
}

export const binomialTest = builtin(`binom.test(x, n, p = 0.5, ${ALTERNATIVES}, conf.level = 0.95)`, {
  help: "The exact test of a proportion.",
  args: {
    x: arg.lazy,
    n: arg.lazy,
    p: arg.any,
    alternative: arg.optional(readAlternative),
    "conf.level": readLevel,
  },
  run(args, call) {
    const { alternative = "two.sided", "conf.level": level } = args;
    const given = required(args.x, "x", call);
    const counts = countsOf(given, call) ?? call.fail("'x' must be nonnegative and integer");
    if (counts.length !== 1 && counts.length !== 2) call.fail("incorrect length of 'x'");
    const hasFailures = counts.length === 2;
    const totals = hasFailures ? [counts[0] + counts[1]] : countsOf(required(args.n, "n", call), call);
    const x = counts[0];
    const n = totals?.length === 1 ? totals[0] : 0;
    if (n < Math.max(1, x)) call.fail("'n' must be a positive integer >= 'x'");
    const p = singleNumber(args.p);
    if (!(p >= 0 && p <= 1)) call.fail("'p' must be a single number between 0 and 1");
    return testResult({
      statistic: labelled("number of successes", x),
      parameter: labelled("number of trials", n),
      "p.value": countPValue(alternative, x, n * p, binomial, n, p),
      "conf.int": confidenceInterval(
        alternative,
        level,
        (side, outside) => proportionLimit(x, n, side, outside),
        0,
        1,
      ),
      estimate: labelled("probability of success", x / n),
      "null.value": labelled("probability of success", p),
      alternative,
      method: "Exact binomial test",
      "data.name": dataName(args.x.expression, hasFailures ? undefined : args.n.expression, call),
    });
  },
});

interface RateQuestion {
  readonly counts: number[];
  readonly exposures: Float64Array;
  /** The rate, or the ratio of rates, under the null hypothesis. */
  readonly rate: number;
  readonly alternative: Alternative;
  readonly level: number;
}

function oneRate({ counts: [x], exposures: [exposure], rate, alternative, level }: RateQuestion) {
  const limit = (side: number, outside: number) =>
    quantileAt(gammaDistribution, side < 0 ? outside : 1 - outside, Tail.LOWER, side < 0 ? x : x + 1, 1, 0) /
    exposure;
  return {
    statistic: labelled("number of events", x),
    parameter: labelled("time base", exposure),
    "p.value": countPValue(alternative, x, rate * exposure, poisson, rate * exposure, 0),
    "conf.int": confidenceInterval(alternative, level, limit, 0),
    estimate: labelled("event rate", x / exposure),
    "null.value": labelled("event rate", rate),
    alternative,
    method: "Exact Poisson test",
  };
}

/** Given their total, the first count is binomial. */
function twoRates({ counts, exposures, rate, alternative, level }: RateQuestion, call: Invocation) {
  const [first, second = first] = exposures;
  const total = counts[0] + counts[1];
  const share = (rate * first) / (rate * first + second);
  if (total === 0) call.fail("'n' must be a positive integer >= 'x'");
  const limit = (side: number, outside: number) => {
    const proportion = proportionLimit(counts[0], total, side, outside);
    return ((proportion / (1 - proportion)) * second) / first;
  };
  return {
    statistic: labelled("count1", counts[0]),
    // GNU R prints this, which is the count that the test expects only for a ratio of 1.
    parameter: labelled("expected count1", (total * rate * first) / (first + rate * second)),
    "p.value": countPValue(alternative, counts[0], total * share, binomial, total, share),
    "conf.int": confidenceInterval(alternative, level, limit, 0),
    estimate: labelled("rate ratio", counts[0] / first / (counts[1] / second)),
    "null.value": labelled("rate ratio", rate),
    alternative,
    method: "Comparison of Poisson rates",
  };
}

export const poissonTest = builtin(`poisson.test(x, T = 1, r = 1, ${ALTERNATIVES}, conf.level = 0.95)`, {
  help: "The exact test of a rate, or of the ratio of two.",
  args: {
    x: arg.lazy,
    T: arg.lazy,
    r: arg.any,
    alternative: arg.optional(readAlternative),
    "conf.level": readLevel,
  },
  run({ x, T, r, alternative = "two.sided", "conf.level": level }, call) {
    const given = required(x, "x", call);
    const exposures = asDoubles(T.isAbsent ? box(1) : T.force(), call);
    if (exposures.length !== 1 && exposures.length !== lengthOf(given))
      call.fail("'x' and 'T' have incompatible length");
    const counts = countsOf(given, call) ?? call.fail("'x' must be finite, nonnegative, and integer");
    if (!exposures.every((exposure) => exposure >= 0)) call.fail("'T' must be nonnegative");
    if (counts.length === 0) call.fail("not enough data");
    if (counts.length > 2) call.fail("the case k > 2 is unimplemented");
    const rate = singleNumber(r);
    if (!(rate >= 0)) call.fail("'r' must be a single positive number");
    const question: RateQuestion = { counts, exposures, rate, alternative, level };
    const base = T.isAbsent ? "1" : dataName(T.expression, undefined, call);
    return testResult({
      ...(counts.length === 1 ? oneRate(question) : twoRates(question, call)),
      "data.name": `${dataName(x.expression, undefined, call)} time base: ${base}`,
    });
  },
});
