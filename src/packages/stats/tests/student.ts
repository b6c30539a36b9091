/** The t tests of Student (1908) and Welch (1947). */
import { arg, builtin, generic, type Invocation } from "../../../builtin/index.ts";
import { studentT } from "../../../numeric/distributions/beta-family.ts";
import { quantileAt } from "../../../numeric/distributions/distribution.ts";
import { variance } from "../../../numeric/moments.ts";
import { Tail } from "../../../numeric/special/tail.ts";
import { mean } from "../../../numeric/summation.ts";
import { asDoubles, doublesOf } from "../../../ops/coerce.ts";
import {
  Attributes,
  characterVector,
  type DoubleVector,
  doubleVector,
  inherits,
  isNumeric,
  isObject,
  lengthOf,
  NULL,
  type Value,
  withAttribute,
  withAttributes,
} from "../../../values/index.ts";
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
  tPValue,
  withoutMissing,
} from "./results.ts";

interface Sample {
  readonly size: number;
  readonly mean: number;
  readonly variance: number;
}

/** An estimated effect with its standard error. */
interface Comparison {
  readonly effect: number;
  readonly error: number;
  readonly df: number;
  readonly means: number[];
  readonly labels: string[];
  readonly subject: string;
  readonly method: string;
}

function summarise(x: Value, call: Invocation): Sample {
  const size = lengthOf(x);
  if (isNumeric(x) && !isObject(x)) {
    const values = doublesOf(x);
    return { size, mean: mean(values), variance: size > 1 ? variance(values) : 0 };
  }
  if (size === 0) return { size, mean: NaN, variance: 0 };
  const statistic = (name: string) => asDoubles(call.invoke(name, [x]), call)[0];
  return { size, mean: statistic("mean"), variance: statistic("stats::var") };
}

function oneMean(x: Sample, paired: boolean, call: Invocation): Comparison {
  if (x.size < 2) call.fail("not enough 'x' observations");
  return {
    effect: x.mean,
    error: Math.sqrt(x.variance / x.size),
    df: x.size - 1,
    means: [x.mean],
    labels: [paired ? "mean difference" : "mean of x"],
    subject: paired ? "mean difference" : "mean",
    method: paired ? "Paired t-test" : "One Sample t-test",
  };
}

function twoMeans(x: Sample, y: Sample, pooled: boolean, call: Invocation): Comparison {
  if (x.size < (pooled ? 1 : 2)) call.fail("not enough 'x' observations");
  if (y.size < (pooled ? 1 : 2)) call.fail("not enough 'y' observations");
  const pooledDf = x.size + y.size - 2;
  if (pooledDf < 1) call.fail("not enough observations");
  const common = ((x.size - 1) * x.variance + (y.size - 1) * y.variance) / pooledDf;
  const xShare = (pooled ? common : x.variance) / x.size;
  const yShare = (pooled ? common : y.variance) / y.size;
  const square = xShare + yShare;
  return {
    effect: x.mean - y.mean,
    error: Math.sqrt(square),
    df: pooled
      ? pooledDf
      : (square * square) / ((xShare * xShare) / (x.size - 1) + (yShare * yShare) / (y.size - 1)),
    means: [x.mean, y.mean],
    labels: ["mean of x", "mean of y"],
    subject: "difference in means",
    method: pooled ? " Two Sample t-test" : "Welch Two Sample t-test",
  };
}

function interval({ effect, error, df }: Comparison, level: number, alternative: Alternative): DoubleVector {
  const inside = alternative === "two.sided" ? 1 - (1 - level) / 2 : level;
  const margin = error * (Number.isNaN(df) ? df : quantileAt(studentT, inside, Tail.LOWER, df, 0, 0));
  return confidenceInterval(alternative, level, (side) => effect + side * margin);
}

export const tTest = generic("t.test(x, ...)", "Test a mean, or the difference between two.");

export const tTestDefault = builtin(
  `t.test.default(x, y = NULL, ${ALTERNATIVES}, mu = 0, paired = FALSE, var.equal = FALSE,
    conf.level = 0.95, ...)`,
  {
    help: "Test a mean, or the difference between two.",
    args: {
      x: arg.lazy,
      y: arg.lazy,
      alternative: arg.optional(readAlternative),
      mu: arg.any,
      paired: arg.flag,
      "var.equal": arg.flag,
      "conf.level": readLevel,
      dots: arg.ignored,
    },
    run(args, call) {
      const { alternative = "two.sided", mu, paired, "conf.level": level } = args;
      if (Number.isNaN(singleNumber(mu))) call.fail("'mu' must be a single number");
      const first = required(args.x, "x", call);
      const y = args.y.isAbsent ? NULL : args.y.force();
      if (paired && y === NULL) call.fail("'y' is missing for paired test");
      if (paired && lengthOf(first) !== lengthOf(y)) call.fail("not all arguments have the same length");
      const x = withoutMissing(paired ? call.invoke("-", [first, y]) : first, call);
      const fit =
        paired || y === NULL
          ? oneMean(summarise(x, call), paired, call)
          : twoMeans(summarise(x, call), summarise(withoutMissing(y, call), call), args["var.equal"], call);
      if (fit.error < 10 * Number.EPSILON * Math.max(...fit.means.map(Math.abs)))
        call.fail("data are essentially constant");
      const t = (fit.effect - singleNumber(mu)) / fit.error;
      // GNU R's statistic, p-value, interval and estimate are time differences if the data are.
      const units = (inherits(x, "difftime") && x.attributes?.only("class", "units")) || null;
      const named = (values: number[], names: string[]) =>
        doubleVector(values, Attributes.with(units, "names", characterVector(names)));
      const limits = interval(fit, level, alternative);
      return testResult({
        statistic: named([t], ["t"]),
        parameter: labelled("df", fit.df),
        "p.value": doubleVector([tPValue(alternative, t, fit.df)], units ?? mu.attributes),
        "conf.int": units ? withAttributes(limits, Attributes.with(units, "conf.level", level)) : limits,
        estimate: named(fit.means, fit.labels),
        "null.value": withAttribute(mu, "names", characterVector([fit.subject])),
        stderr: fit.error,
        alternative,
        method: fit.method,
        "data.name": dataName(args.x.expression, y === NULL ? undefined : args.y.expression, call),
      });
    },
  },
);
