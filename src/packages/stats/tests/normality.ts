import { arg, builtin } from "../../../builtin/index.ts";
import { shapiroPValue, shapiroStatistic } from "../../../numeric/exact-tests/shapiro-wilk.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { dataName, holdsNumbers, labelled, required, testResult } from "./results.ts";

export const shapiroTest = builtin("shapiro.test(x)", {
  help: "The Shapiro-Wilk test that a sample is normal.",
  args: { x: arg.lazy },
  run({ x }, call) {
    const sample = required(x, "x", call);
    if (!holdsNumbers(sample, call)) call.fail("is.numeric(x) is not TRUE");
    const sorted = asDoubles(sample, call)
      .filter((value) => !Number.isNaN(value))
      .sort();
    if (sorted.length < 3 || sorted.length > 5000) call.fail("sample size must be between 3 and 5000");
    if (sorted[0] === sorted[sorted.length - 1]) call.fail("all 'x' values are identical");
    const statistic = shapiroStatistic(sorted);
    return testResult({
      statistic: labelled("W", statistic),
      "p.value": shapiroPValue(statistic, sorted.length),
      method: "Shapiro-Wilk normality test",
      "data.name": dataName(x.expression, undefined, call),
    });
  },
});
