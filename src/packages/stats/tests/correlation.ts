/** Tests of association between paired samples. */
import { arg, builtin, generic, type Invocation } from "../../../builtin/index.ts";
import { inversionsAtMost } from "../../../numeric/exact-tests/kendall.ts";
import { spearmanUpperTail } from "../../../numeric/exact-tests/spearman.ts";
import { tieSizes } from "../../../numeric/moments.ts";
import { coerce } from "../../../ops/coerce.ts";
import { hasMissing } from "../../../ops/missingness.ts";
import { orderRows } from "../../../ops/ordering.ts";
import {
  type DoubleVector,
  doubleVector,
  lengthOf,
  missingScalar,
  NULL,
  type Value,
  withAttributes,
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
  testResult,
  tPValue,
} from "./results.ts";

interface Question {
  /** The sample's correlation. */
  readonly r: number;
  readonly n: number;
  readonly alternative: Alternative;
  readonly exact: boolean;
  readonly continuity: boolean;
  /** The sizes of the groups of tied values in each sample. */
  readonly ties: readonly number[][];
}

interface Finding {
  readonly label: string;
  readonly statistic: number;
  readonly p: number;
}

function pearson({ r, n, alternative }: Question): Finding {
  const t = (Math.sqrt(n - 2) * r) / Math.sqrt(1 - r * r);
  return { label: "t", statistic: t, p: tPValue(alternative, t, n - 2) };
}

/** The sums over groups in Kendall, "Rank Correlation Methods", 1970, formula 4.3. */
function groupSums(sizes: readonly number[]) {
  const sums = { pairs: 0, triples: 0, spread: 0 };
  for (const size of sizes) {
    sums.pairs += size * (size - 1);
    sums.triples += size * (size - 1) * (size - 2);
    sums.spread += size * (size - 1) * (2 * size + 5);
  }
  return sums;
}

function kendall({ r, n, alternative, exact, continuity, ties }: Question): Finding {
  if (exact) {
    const pairs = (n * (n - 1)) / 2;
    const concordant = Math.round(((r + 1) * pairs) / 2);
    const atMost = inversionsAtMost(n);
    return {
      label: "T",
      statistic: concordant,
      p: pValue(alternative, (tail) => atMost[tail.lower ? concordant : pairs - concordant]),
    };
  }
  const [all, x, y] = [[n], ...ties].map(groupSums);
  const variance =
    (all.spread - x.spread - y.spread) / 18 +
    (x.pairs * y.pairs) / all.pairs / 2 +
    (x.triples * y.triples) / all.triples / 9;
  const score = (r * Math.sqrt((all.pairs - x.pairs) * (all.pairs - y.pairs))) / 2;
  const z = (continuity ? score - Math.sign(score) : score) / Math.sqrt(variance);
  return { label: "z", statistic: z, p: normalPValue(alternative, z) };
}

/** From this size on, GNU R gives no exact p-value for Spearman's statistic. */
const SPEARMAN_LIMIT = 1290;

function spearman({ r, n, alternative, exact, continuity }: Question): Finding {
  const centre = (n * n * n - n) / 6;
  const statistic = centre * (1 - r);
  const corrected = 1 - statistic / (centre + Number(continuity));
  const p =
    exact && n < SPEARMAN_LIMIT
      ? pValue(alternative, (tail) =>
          spearmanUpperTail(Math.round(tail.lower ? statistic : 2 * centre - statistic), n),
        )
      : tPValue(alternative, corrected / Math.sqrt((1 - corrected * corrected) / (n - 2)), n - 2);
  return { label: "S", statistic, p };
}

const METHODS = {
  pearson: {
    test: pearson,
    symbol: "cor",
    subject: "correlation",
    title: "Pearson's product-moment correlation",
  },
  kendall: { test: kendall, symbol: "tau", subject: "tau", title: "Kendall's rank correlation tau" },
  spearman: { test: spearman, symbol: "rho", subject: "rho", title: "Spearman's rank correlation rho" },
};

function completePairs(x: Value, y: Value, call: Invocation): DoubleVector[] {
  if (!holdsNumbers(x, call)) call.fail("'x' must be a numeric vector");
  if (!holdsNumbers(y, call)) call.fail("'y' must be a numeric vector");
  if (lengthOf(x) !== lengthOf(y)) call.fail("'x' and 'y' must have the same length");
  const samples = [x, y].map((sample) => withAttributes(coerce(sample, "double", call), null));
  if (!samples.some((sample) => hasMissing(sample, false))) return samples;
  const [xs, ys] = samples.map((sample) => sample.data);
  const isComplete = (_: number, index: number) => !Number.isNaN(xs[index]) && !Number.isNaN(ys[index]);
  return [doubleVector(xs.filter(isComplete)), doubleVector(ys.filter(isComplete))];
}

/** By Fisher's transformation. */
function pearsonInterval(r: number | null, n: number, alternative: Alternative, level: number): Value {
  const limit = (side: number, outside: number) =>
    r === null ? null : Math.tanh(Math.atanh(r) + (side * normalQuantile(1 - outside)) / Math.sqrt(n - 3));
  return confidenceInterval(alternative, level, limit, -1, 1);
}

export const correlationTest = generic("cor.test(x, ...)", "Test whether two variables are correlated.");

export const correlationTestDefault = builtin(
  `cor.test.default(x, y, ${ALTERNATIVES}, method = c("pearson", "kendall", "spearman"), exact = NULL,
    conf.level = 0.95, continuity = FALSE, ...)`,
  {
    help: "Test whether two variables are correlated.",
    args: {
      x: arg.lazy,
      y: arg.lazy,
      alternative: arg.optional(readAlternative),
      method: arg.optional(arg.choice("pearson", "kendall", "spearman")),
      exact: arg.nullable(arg.flag),
      "conf.level": readLevel,
      continuity: arg.flag,
      dots: arg.ignored,
    },
    run(args, call) {
      const { alternative = "two.sided", method = "pearson", continuity } = args;
      const samples = completePairs(required(args.x, "x", call), required(args.y, "y", call), call);
      const n = samples[0].length;
      const byRanks = method !== "pearson";
      if (n < (byRanks ? 2 : 3)) call.fail("not enough finite observations");
      const r = coerce(
        call.invoke("stats::cor", [samples[0], samples[1], method], ["", "", "method"]),
        "double",
        call,
      ).at(0);
      const ties = byRanks ? samples.map((sample) => tieSizes(sample.data, orderRows([sample]))) : [];
      const wantsExact = byRanks && r !== null && (args.exact ?? (method === "spearman" || n < 50));
      const exact = wantsExact && ties.every((sizes) => sizes.length === 0);
      if (wantsExact && !exact) call.warn("Cannot compute exact p-value with ties");
      const { test, symbol, subject, title } = METHODS[method];
      const { label, statistic, p } = test({ r: r ?? NaN, n, alternative, exact, continuity, ties });
      return testResult({
        statistic: labelled(label, r === null ? null : statistic),
        parameter: byRanks ? NULL : labelled("df", n - 2, "integer"),
        "p.value": r === null ? missingScalar("double") : p,
        estimate: labelled(symbol, r),
        "null.value": labelled(subject, 0),
        alternative,
        method: title,
        "data.name": dataName(args.x.expression, args.y.expression, call),
        "conf.int": byRanks || n <= 3 ? undefined : pearsonInterval(r, n, alternative, args["conf.level"]),
      });
    },
  },
);
