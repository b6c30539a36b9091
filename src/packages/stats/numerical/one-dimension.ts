/** The searches behind `uniroot`, `optimize` and `integrate`, whose R code checks the arguments. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { findMinimum, findRoot } from "../../../numeric/optimise/brent.ts";
import { integrate, type Trouble } from "../../../numeric/quadrature/adaptive.ts";
import { doublesOf } from "../../../ops/coerce.ts";
import { doubleVector, integer, isNumeric, namedList, type RFunction } from "../../../values/index.ts";

/** Replaces values that are not finite, as GNU R does, so that the search can go on. */
function scalarFunction(f: RFunction, routine: string, call: Invocation): (x: number) => number {
  return (x) => {
    const result = call.invoke(f, [x]);
    if (!isNumeric(result) || result.length !== 1) return call.fail(`invalid function value in '${routine}'`);
    const value = doublesOf(result)[0];
    if (Number.isFinite(value)) return value;
    const what = Number.isNaN(value) ? "NA/NaN" : value > 0 ? "Inf" : "-Inf";
    call.warn(`${what} replaced by ${value < 0 ? "maximally negative" : "maximum positive"} value`);
    return value < 0 ? -Number.MAX_VALUE : Number.MAX_VALUE;
  };
}

export const brentRoot = builtin(".brentRoot(f, ends, values, tol, maxiter)", {
  help: "A root between two points at which a function's signs differ.",
  args: { f: arg.function, ends: arg.double, values: arg.double, tol: arg.number, maxiter: arg.count },
  run({ f, ends, values, tol, maxiter }, call) {
    if (!ends.data.every(Number.isFinite)) call.fail("invalid 'xmin' or 'xmax' value");
    const [lower, upper] = [0, 1].map((end) => ({
      x: ends.data[end],
      value: Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, values.data[end])),
    }));
    const found = findRoot(scalarFunction(f, "zeroin", call), lower, upper, tol, maxiter);
    return namedList({ ...found, steps: integer(found.steps) });
  },
});

export const brentMinimum = builtin(".brentMinimum(f, lower, upper, tol)", {
  help: "Where a function has a local minimum within an interval.",
  args: { f: arg.function, lower: arg.number, upper: arg.number, tol: arg.number },
  run({ f, lower, upper, tol }, call) {
    if (!(tol > 0)) call.fail("invalid 'tol' value");
    return findMinimum(scalarFunction(f, "optimize", call), lower, upper, tol).x;
  },
});

const TROUBLES: Record<Trouble, string> = {
  subdivisions: "maximum number of subdivisions reached",
  roundoff: "roundoff error was detected",
  behaviour: "extremely bad integrand behaviour",
  extrapolation: "roundoff error is detected in the extrapolation table",
  divergence: "the integral is probably divergent",
};

export const adaptiveIntegral = builtin(
  ".adaptiveIntegral(f, lower, upper, absolute, relative, subdivisions)",
  {
    help: "The integral of a vectorised function, with an estimate of its error.",
    args: {
      f: arg.function,
      lower: arg.number,
      upper: arg.number,
      absolute: arg.number,
      relative: arg.number,
      subdivisions: arg.count,
    },
    run({ f, lower, upper, ...accuracy }, call) {
      const integrand = (points: Float64Array) => {
        const result = call.invoke(f, [doubleVector(points.slice())]);
        if (!isNumeric(result)) return call.fail("evaluation of function gives a result of incorrect type");
        if (result.length !== points.length)
          call.fail("evaluation of function gave a result of wrong length");
        const heights = doublesOf(result);
        return heights.every(Number.isFinite) ? heights : call.fail("non-finite function value");
      };
      const flipped = lower > upper && !Number.isFinite(lower - upper);
      const [start, end] = flipped ? [upper, lower] : [lower, upper];
      const { value, error, subdivisions, trouble } =
        Math.abs(start) === Infinity && start === end
          ? { value: 0, error: 0, subdivisions: 0, trouble: undefined }
          : integrate(integrand, start, end, accuracy);
      return namedList({
        value: flipped ? -value : value,
        "abs.error": error,
        subdivisions: integer(subdivisions),
        message: trouble ? TROUBLES[trouble] : "OK",
      });
    },
  },
);
