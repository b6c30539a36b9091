import { arg, builtin } from "../../builtin/index.ts";
import { generate } from "../../values/index.ts";

export const zeroRange = builtin("zero_range(x, tol = 1000 * .Machine$double.eps)", {
  help: "Whether the ends of a range are too close to tell apart.",
  args: { x: arg.double, tol: arg.number },
  run({ x, tol }, call) {
    if (x.length === 1) return true;
    if (x.length !== 2) return call.fail("`x` must be length 1 or 2");
    const [low, high] = x.data;
    if (Number.isNaN(low) || Number.isNaN(high)) return generate("logical", 1, () => null);
    return low === high || Math.abs(low - high) / Math.min(Math.abs(low), Math.abs(high)) < tol;
  },
});
