/** The t tests of Student (1908) and Welch (1947). */
import { arg, builtin, generic, type Invocation } from "../../../builtin/index.ts";
import { studentT } from "../../../numeric/distributions/beta-family.ts";
import { probabilityAt, quantileAt } from "../../../numeric/distributions/distribution.ts";
import { variance } from "../../../numeric/moments.ts";
import { Tail } from "../../../numeric/special/tail.ts";
import { mean } from "../../../numeric/summation.ts";
import { asDoubles, doublesOf } from "../../../ops/coerce.ts";
import { hasMissing } from "../../../ops/missingness.ts";
import {
  Attributes,
  characterVector,
  doubleVector,
  inherits,
  isNumeric,
  isObject,
  lengthOf,
  NULL,
  namedList,
  type Value,
  withAttribute,
} from "../../../values/index.ts";
import { dataName } from "./results.ts";

type Alternative = "two.sided" | "less" | "greater";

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

function withoutMissing(x: Value, call: Invocation): Value {
  if (isNumeric(x) && !isObject(x) && !hasMissing(x, false)) return x;
  return call.invoke("[", [x, call.invoke("!", [call.invoke("is.na", [x])])]);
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

function pValue(t: number, df: number, alternative: Alternative): number {
  if (Number.isNaN(t) || Number.isNaN(df)) return t + df;
  const below = (point: number) => probabilityAt(studentT, point, Tail.of(true, false), df, 0, 0);
  return alternative === "two.sided" ? 2 * below(-Math.abs(t)) : below(alternative === "less" ? t : -t);
}

function interval({ effect, error, df }: Comparison, level: number, alternative: Alternative): number[] {
  const inside = alternative === "two.sided" ? 1 - (1 - level) / 2 : level;
  const margin =
    error * (Number.isNaN(df) ? df : quantileAt(studentT, inside, Tail.of(true, false), df, 0, 0));
  return [
    alternative === "less" ? -Infinity : effect - margin,
    alternative === "greater" ? Infinity : effect + margin,
  ];
}

function singleNumber(value: Value): number {
  return isNumeric(value) && value.length === 1 ? Number(value.at(0) ?? NaN) : NaN;
}

export const tTest = generic("t.test(x, ...)", "Test a mean, or the difference between two.");

export const tTestDefault = builtin(
  `t.test.default(x, y = NULL, alternative = c("two.sided", "less", "greater"), mu = 0, paired = FALSE,
    var.equal = FALSE, conf.level = 0.95, ...)`,
  {
    help: "Test a mean, or the difference between two.",
    args: {
      x: arg.lazy,
      y: arg.lazy,
      alternative: arg.optional(arg.choice("two.sided", "less", "greater")),
      mu: arg.any,
      paired: arg.flag,
      "var.equal": arg.flag,
      "conf.level": arg.any,
      dots: arg.ignored,
    },
    run(args, call) {
      const { alternative = "two.sided", mu, paired, "conf.level": level } = args;
      if (Number.isNaN(singleNumber(mu))) call.fail("'mu' must be a single number");
      if (!(singleNumber(level) >= 0 && singleNumber(level) <= 1))
        call.fail("'conf.level' must be a single number between 0 and 1");
      if (args.x.isAbsent) call.fail('argument "x" is missing, with no default');
      const first = args.x.force();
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
      const named = (values: number[], names: string[], attributes: Attributes | null) =>
        doubleVector(values, Attributes.with(attributes, "names", characterVector(names)));
      const result = namedList({
        statistic: named([t], ["t"], units),
        parameter: named([fit.df], ["df"], null),
        "p.value": doubleVector([pValue(t, fit.df, alternative)], units ?? mu.attributes),
        "conf.int": doubleVector(
          interval(fit, singleNumber(level), alternative),
          Attributes.with(units, "conf.level", level),
        ),
        estimate: named(fit.means, fit.labels, units),
        "null.value": withAttribute(mu, "names", characterVector([fit.subject])),
        stderr: fit.error,
        alternative,
        method: fit.method,
        "data.name": dataName(args.x.expression, y === NULL ? undefined : args.y.expression, call),
      });
      return withAttribute(result, "class", "htest");
    },
  },
);
