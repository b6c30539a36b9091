/** Round numbers that cover a range. */
import { arg, builtin, generic, invalidArgument } from "../../../builtin/index.ts";
import { roundIntervals } from "../../../numeric/round-intervals.ts";
import { doubleVector, listVector, namesAttribute } from "../../../values/index.ts";

export const pretty = generic("pretty(x, ...)", "Round values that cover the range of x.");

export const intervals = builtin(
  ".roundIntervals(low, high, n, min.n, shrink.sml, high.u.bias, u5.bias, eps.correct, f.min)",
  {
    help: "A round unit, and its first and last multiples that cover a range.",
    args: {
      low: arg.number,
      high: arg.number,
      n: arg.count,
      "min.n": arg.count,
      "shrink.sml": arg.number,
      "high.u.bias": arg.number,
      "u5.bias": arg.number,
      "eps.correct": arg.count,
      "f.min": arg.number,
    },
    run(args, call) {
      if (args["min.n"] > args.n && args.n > 0) call.fail(invalidArgument("min.n"));
      const { unit, first, last } = roundIntervals(args.low, args.high, {
        count: args.n,
        fewest: args["min.n"],
        shrink: args["shrink.sml"],
        bias: args["high.u.bias"],
        biasToFive: args["u5.bias"],
        widening: args["eps.correct"],
        leastUnit: args["f.min"],
      });
      return listVector(
        [first, last, unit].map((value) => doubleVector([value])),
        namesAttribute(["ns", "nu", "unit"]),
      );
    },
  },
);
