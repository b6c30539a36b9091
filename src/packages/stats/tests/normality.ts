import { arg, builtin } from "../../../builtin/index.ts";
import { shapiroPValue, shapiroStatistic } from "../../../numeric/exact-tests/shapiro-wilk.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { doubleVector, namedList, namesAttribute, unbox, withAttribute } from "../../../values/index.ts";
import { dataName } from "./results.ts";

export const shapiroTest = builtin("shapiro.test(x)", {
  help: "The Shapiro-Wilk test that a sample is normal.",
  args: { x: arg.lazy },
  run({ x }, call) {
    if (x.isAbsent) call.fail('argument "x" is missing, with no default');
    const sample = x.force();
    if (unbox(call.invoke("is.numeric", [sample])) !== true) call.fail("is.numeric(x) is not TRUE");
    const sorted = asDoubles(sample, call)
      .filter((value) => !Number.isNaN(value))
      .sort();
    if (sorted.length < 3 || sorted.length > 5000) call.fail("sample size must be between 3 and 5000");
    if (sorted[0] === sorted[sorted.length - 1]) call.fail("all 'x' values are identical");
    const statistic = shapiroStatistic(sorted);
    const result = namedList({
      statistic: doubleVector([statistic], namesAttribute(["W"])),
      "p.value": shapiroPValue(statistic, sorted.length),
      method: "Shapiro-Wilk normality test",
      "data.name": dataName(x.expression, undefined, call),
    });
    return withAttribute(result, "class", "htest");
  },
});
