/** The Math group: functions of one number, applied to each element. */
import { arg, builtin, type Invocation, mapElements, recycle } from "../../../builtin/index.ts";
import * as complex from "../../../numeric/complex.ts";
import { BinaryKernel } from "../../../numeric/kernel.ts";
import { roundToDigits, roundToSignificant } from "../../../numeric/rounding.ts";
import { coerce, doublesOf } from "../../../ops/coerce.ts";
import { applyMath, checkNumeric, MATH_FUNCTIONS, type MathFunction } from "../../../ops/operators/math.ts";
import {
  allocateDoubles,
  type Complex,
  type ComplexVector,
  copyDouble,
  doubleVector,
  type Value,
  withAttributes,
} from "../../../values/index.ts";

function mapComplex(x: ComplexVector, map: (z: Complex) => Complex): Value {
  return withAttributes(mapElements("complex", x, map), x.attributes);
}

function apply(math: MathFunction, x: Value, call: Invocation): Value {
  if (x.type === "complex") {
    if (math.name === "abs") return mapElements("double", x, complex.modulus);
    return mapComplex(x, math.onComplex ?? call.fail("unimplemented complex function"));
  }
  return applyMath(math, x, call.owns(x), call);
}

export const mathFunctions = [...MATH_FUNCTIONS.values()]
  .filter(({ name }) => name !== "log" && name !== "trunc")
  .map((math) =>
    builtin(`${math.name}(x)`, {
      help: math.help,
      args: { x: arg.any },
      dispatch: "Math",
      run: ({ x }, call) => apply(math, x, call),
    }),
  );

const named = (name: string) => MATH_FUNCTIONS.get(name) as MathFunction;

export const trunc = builtin("trunc(x, ...)", {
  help: named("trunc").help,
  args: { x: arg.any, dots: arg.ignored },
  dispatch: "Math",
  run: ({ x }, call) => apply(named("trunc"), x, call),
});

/** Applies a function of two numbers, recycling them and keeping the attributes of the longer. */
function applyToPairs(left: Value, right: Value, kernel: BinaryKernel, call: Invocation): Value {
  const xs = doublesOf(checkNumeric(left, call));
  const ys = doublesOf(checkNumeric(right, call));
  const length = xs.length === 0 || ys.length === 0 ? 0 : Math.max(xs.length, ys.length);
  const results = allocateDoubles(length);
  if (length > 0) kernel.run(results, xs, ys);
  if (results.includes(Number.NaN) && restoreMissing(results, xs, ys)) call.warn("NaNs produced");
  return doubleVector(
    results,
    xs.length === length ? left.attributes : ys.length === length ? right.attributes : null,
  );
}

/** Makes each result missing in the way that its operand was. Returns whether any other is NaN. */
function restoreMissing(results: Float64Array, xs: Float64Array, ys: Float64Array): boolean {
  let madeNaN = false;
  for (let index = 0; index < results.length; index++) {
    if (results[index] === results[index]) continue;
    const operand = Number.isNaN(xs[index % xs.length]) ? xs : ys;
    if (Number.isNaN(operand[index % operand.length]))
      copyDouble(results, index, operand, index % operand.length);
    else madeNaN = true;
  }
  return madeNaN;
}

function logarithm(x: number, base: number): number {
  return base === 10 ? Math.log10(x) : base === 2 ? Math.log2(x) : Math.log(x) / Math.log(base);
}

const LOGARITHM = new BinaryKernel(logarithm);
const ANGLE = new BinaryKernel(Math.atan2);

export const log = builtin("log(x, base = exp(1))", {
  help: named("log").help,
  args: { x: arg.any, base: arg.optional(arg.any) },
  dispatch: "Math",
  run({ x, base }, call) {
    if (base === undefined) return apply(named("log"), x, call);
    if (x.type !== "complex" && base.type !== "complex") return applyToPairs(x, base, LOGARITHM, call);
    const divide = (z: Complex, w: Complex) => complex.divide(complex.log(z), complex.log(w));
    return recycle("complex", coerce(x, "complex", call), coerce(base, "complex", call), divide);
  },
});

export const atan2 = builtin("atan2(y, x)", {
  help: "The angle from the x axis to the point (x, y).",
  args: { y: arg.any, x: arg.any },
  run: ({ y, x }, call) => applyToPairs(y, x, ANGLE, call),
});

function rounding(signature: string, help: string, round: (x: number, digits: number) => number) {
  const kernel = new BinaryKernel(round);
  return builtin(signature, {
    help,
    args: { x: arg.any, digits: arg.any, dots: arg.ignored },
    dispatch: "Math",
    run({ x, digits }, call) {
      if (x.type === "complex")
        return mapComplex(x, (z) => roundComplex(z, doublesOf(checkNumeric(digits, call))[0], round));
      return applyToPairs(x, digits, kernel, call);
    },
  });
}

/** Significant digits are counted in the larger part. */
function roundComplex(
  { real, imaginary }: Complex,
  digits: number,
  round: (x: number, digits: number) => number,
): Complex {
  const larger = Math.max(Math.abs(real), Math.abs(imaginary));
  const places =
    round === roundToDigits || larger === 0 ? digits : digits - Math.floor(Math.log10(larger)) - 1;
  return { real: roundToDigits(real, places), imaginary: roundToDigits(imaginary, places) };
}

export const roundings = [
  rounding("round(x, digits = 0, ...)", "Round to a number of decimal places.", roundToDigits),
  rounding("signif(x, digits = 6, ...)", "Round to a number of significant digits.", roundToSignificant),
];
