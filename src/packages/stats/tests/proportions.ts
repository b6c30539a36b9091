/** The chi-squared test on proportions. */
import { arg, builtin, type Invocation, type Thunk } from "../../../builtin/index.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import {
  allocateDoubles,
  dimOf,
  doubleVector,
  generate,
  inherits,
  isNumeric,
  lengthOf,
  NULL,
  namesAttribute,
  type Value,
} from "../../../values/index.ts";
import { pearsonStatistic, yatesCorrection } from "./pearson.ts";
import {
  ALTERNATIVES,
  confidenceInterval,
  dataName,
  INVALID_LEVEL,
  labelled,
  normalPValue,
  normalQuantile,
  readAlternative,
  readLevel,
  required,
  testResult,
} from "./results.ts";

interface Sample {
  readonly successes: number;
  readonly size: number;
  /** Its place among all samples, incomplete ones included. */
  readonly position: number;
}

/** Whether `x` holds the successes and then the failures. */
function holdsFailures(x: Value, call: Invocation): boolean {
  const dim = dimOf(x);
  const isTable = dim?.length === 1 && inherits(x, "table");
  if (isTable && dim[0] !== 2) call.fail("table 'x' should have 2 entries");
  if (dim?.length === 2 && dim[1] !== 2) call.fail("'x' must have 2 columns");
  return isTable || dim?.length === 2;
}

function completeSamples(x: Value, n: Value | undefined, call: Invocation): Sample[] {
  if (!isNumeric(x)) call.fail("'x' must be numeric");
  const counts = asDoubles(x, call);
  const sizes = n && asDoubles(n, call);
  if (sizes && sizes.length !== counts.length) call.fail("'x' and 'n' must have the same length");
  const rows = sizes ? counts.length : counts.length / 2;
  const samples: Sample[] = [];
  for (let position = 0; position < rows; position++) {
    const successes = counts[position];
    const size = sizes ? sizes[position] : successes + counts[rows + position];
    if (Number.isNaN(size - successes)) continue;
    if (size <= 0) call.fail("elements of 'n' must be positive");
    if (successes < 0) call.fail("elements of 'x' must be nonnegative");
    if (successes > size) call.fail("elements of 'x' must not be greater than those of 'n'");
    samples.push({ successes, size, position });
  }
  return samples.length > 0 ? samples : call.fail("not enough data");
}

/** The null probability of each sample, unless the hypothesis is only that they are equal. */
function givenProbabilities(
  p: Value,
  samples: Sample[],
  rows: number,
  call: Invocation,
): number[] | undefined {
  if (p === NULL) return samples.length === 1 ? [0.5] : undefined;
  const all = asDoubles(p, call);
  if (all.length !== rows) call.fail("'p' must have the same length as 'x' and 'n'");
  const given = samples.map((sample) => all[sample.position]);
  return given.every((each) => each > 0 && each < 1) ? given : call.fail("elements of 'p' must be in (0,1)");
}

/** The table of successes and then failures, as observed and as the null hypothesis expects it. */
function cellsOf(samples: Sample[], given: number[] | undefined) {
  let allSuccesses = 0;
  let allTrials = 0;
  for (const sample of samples) {
    allSuccesses += sample.successes;
    allTrials += sample.size;
  }
  const rows = samples.length;
  const observed = allocateDoubles(2 * rows);
  const expected = allocateDoubles(2 * rows);
  for (let row = 0; row < rows; row++) {
    const { successes, size } = samples[row];
    const chance = given ? given[row] : allSuccesses / allTrials;
    observed[row] = successes;
    observed[rows + row] = size - successes;
    expected[row] = size * chance;
    expected[rows + row] = size * (1 - chance);
  }
  return { observed, expected };
}

function correctionFor(observed: Float64Array, expected: Float64Array, df: number): number {
  const correction = df === 1 ? yatesCorrection(observed, expected) : 0.5;
  // A gap that is only rounding error is none.
  return correction < 1e-12 ? 0 : correction;
}

/** Wilson's score limit for one proportion, and Wald's for a difference (Newcombe, 1998). */
function limitAt(samples: Sample[], correction: number, side: number, outside: number): number {
  const z = side * normalQuantile(1 - outside);
  const { size } = samples[0];
  const estimate = samples[0].successes / size;
  if (samples.length === 2) {
    const otherSize = samples[1].size;
    const other = samples[1].successes / otherSize;
    const error = Math.sqrt((estimate * (1 - estimate)) / size + (other * (1 - other)) / otherSize);
    return Math.max(
      -1,
      Math.min(1, estimate - other + side * correction * (1 / size + 1 / otherSize) + z * error),
    );
  }
  const centre = estimate + (side * correction) / size;
  if (side * (centre - 0.5) >= 0.5) return Math.max(side, 0);
  const pull = (z * z) / (2 * size);
  return (centre + pull + z * Math.sqrt((centre * (1 - centre) + pull / 2) / size)) / (1 + 2 * pull);
}

function titleOf(count: number, isPooled: boolean, isCorrected: boolean): string {
  const question =
    count === 1 ? "proportions test" : `test for ${isPooled ? "equality of" : "given"} proportions`;
  return `${count}-sample ${question} ${isCorrected ? "with" : "without"} continuity correction`;
}

export const proportionTest = builtin(
  `prop.test(x, n, p = NULL, ${ALTERNATIVES}, conf.level = 0.95, correct = TRUE)`,
  {
    help: "Test one proportion, or whether several are equal.",
    args: {
      x: arg.lazy,
      n: arg.lazy,
      p: arg.lazy,
      alternative: arg.optional(readAlternative),
      "conf.level": readLevel,
      correct: arg.flag,
    },
    run(args, call) {
      if (args["conf.level"] === 0 || args["conf.level"] === 1) call.fail(INVALID_LEVEL);
      const x = required(args.x, "x", call);
      const n = holdsFailures(x, call) ? undefined : required(args.n, "n", call);
      const p = args.p.isAbsent ? NULL : args.p.force();
      const samples = completeSamples(x, n, call);
      const count = samples.length;
      const given = givenProbabilities(p, samples, lengthOf(x) / (n ? 1 : 2), call);
      const df = given ? count : count - 1;
      const alternative = (df === 1 && args.alternative) || "two.sided";
      const { observed, expected } = cellsOf(samples, given);
      const correction = args.correct && count <= 2 ? correctionFor(observed, expected, df) : 0;
      const fit = pearsonStatistic(observed, expected, correction, df);
      const z = Math.sign(observed[0] - expected[0]) * Math.sqrt(fit.statistic);
      if (fit.isSparse) call.warn("Chi-squared approximation may be incorrect");
      const labels = namesAttribute(
        count === 1 ? ["p"] : samples.map((sample) => `prop ${sample.position + 1}`),
      );
      const limit = (side: number, outside: number) => limitAt(samples, correction, side, outside);
      const written = (argument: Thunk) => dataName(argument.expression, undefined, call);
      const hypothesis =
        given && `, null probabilit${count === 1 ? "y" : "ies"} ${p === NULL ? "0.5" : written(args.p)}`;
      return testResult({
        statistic: labelled("X-squared", fit.statistic),
        parameter: labelled("df", df, given ? "integer" : "double"),
        "p.value": alternative === "two.sided" ? fit.p : normalPValue(alternative, z),
        estimate: generate(
          "double",
          count,
          (index) => samples[index].successes / samples[index].size,
          labels,
        ),
        "null.value": given ? doubleVector(given, labels) : NULL,
        "conf.int":
          df === 1 ? confidenceInterval(alternative, args["conf.level"], limit, 1 - count, 1) : NULL,
        alternative,
        method: titleOf(count, !given, correction > 0),
        "data.name": written(args.x) + (n ? ` out of ${written(args.n)}` : "") + (hypothesis ?? ""),
      });
    },
  },
);
