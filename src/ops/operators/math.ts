/** The functions of one number, in a table that the builtins and the compiler both use. */

import * as complex from "../../numeric/complex.ts";
import { UnaryKernel } from "../../numeric/kernel.ts";
import { exponential, logarithm } from "../../numeric/special/exponential.ts";
import {
  allocate,
  allocateIntegers,
  type Complex,
  type Context,
  ENGINE_KEEPS_NA,
  integerVector,
  isFactor,
  isNumeric,
  type NumericVector,
  restoreNA,
  type Value,
} from "../../values/index.ts";
import { doublesOf } from "../coerce.ts";

export class MathFunction {
  readonly kernel: UnaryKernel;

  constructor(
    readonly name: string,
    readonly help: string,
    readonly onDouble: (x: number) => number,
    readonly onComplex?: (z: Complex) => Complex,
  ) {
    this.kernel = new UnaryKernel(onDouble);
  }
}

/** Exact at the multiples of a half, which is the point of it. */
function sineOfHalfTurns(x: number): number {
  const turn = x - 2 * Math.round(x / 2);
  return Number.isInteger(turn) ? 0 : Math.sin(Math.PI * turn);
}

function cosineOfHalfTurns(x: number): number {
  const turn = Math.abs(x) % 2;
  return turn % 1 === 0.5 ? 0 : Math.cos(Math.PI * turn);
}

function tangentOfHalfTurns(x: number): number {
  const turn = x - Math.round(x);
  if (Math.abs(turn) === 0.5) return Number.NaN;
  return Math.abs(turn) === 0.25 ? 4 * turn : Math.tan(Math.PI * turn);
}

const logarithmTo = (base: number) => (z: Complex) => complex.scale(complex.log(z), 1 / Math.log(base));

export const MATH_FUNCTIONS: ReadonlyMap<string, MathFunction> = new Map(
  [
    new MathFunction("abs", "The absolute value.", Math.abs),
    new MathFunction("sign", "The sign: -1, 0 or 1.", (x) => Math.sign(x) + 0),
    new MathFunction("sqrt", "The square root.", Math.sqrt, complex.sqrt),
    new MathFunction("floor", "Round down.", Math.floor),
    new MathFunction("ceiling", "Round up.", Math.ceil),
    new MathFunction("trunc", "Round towards zero.", Math.trunc),
    new MathFunction("exp", "The exponential function.", exponential, complex.exp),
    new MathFunction("expm1", "exp(x) - 1, accurate near zero.", Math.expm1),
    new MathFunction("log", "The logarithm, natural unless a base is given.", logarithm, complex.log),
    new MathFunction("log2", "The logarithm to base 2.", Math.log2, logarithmTo(2)),
    new MathFunction("log10", "The logarithm to base 10.", Math.log10, logarithmTo(10)),
    new MathFunction("log1p", "log(1 + x), accurate near zero.", Math.log1p),
    new MathFunction("cos", "The cosine.", Math.cos, complex.cos),
    new MathFunction("sin", "The sine.", Math.sin, complex.sin),
    new MathFunction("tan", "The tangent.", Math.tan, complex.tan),
    new MathFunction("acos", "The inverse cosine.", Math.acos, complex.acos),
    new MathFunction("asin", "The inverse sine.", Math.asin, complex.asin),
    new MathFunction("atan", "The inverse tangent.", Math.atan, complex.atan),
    new MathFunction("cosh", "The hyperbolic cosine.", Math.cosh, complex.cosh),
    new MathFunction("sinh", "The hyperbolic sine.", Math.sinh, complex.sinh),
    new MathFunction("tanh", "The hyperbolic tangent.", Math.tanh, complex.tanh),
    new MathFunction("acosh", "The inverse hyperbolic cosine.", Math.acosh, complex.acosh),
    new MathFunction("asinh", "The inverse hyperbolic sine.", Math.asinh, complex.asinh),
    new MathFunction("atanh", "The inverse hyperbolic tangent.", Math.atanh, complex.atanh),
    new MathFunction("cospi", "cos(pi * x), accurately.", cosineOfHalfTurns),
    new MathFunction("sinpi", "sin(pi * x), accurately.", sineOfHalfTurns),
    new MathFunction("tanpi", "tan(pi * x), accurately.", tangentOfHalfTurns),
  ].map((math) => [math.name, math]),
);

export function checkNumeric(x: Value, context: Context): NumericVector {
  return isNumeric(x) && !isFactor(x) ? x : context.fail("non-numeric argument to mathematical function");
}

/** With `owned`, the result may overwrite `value`. */
export function applyMath(math: MathFunction, value: Value, owned: boolean, context: Context): Value {
  const x = checkNumeric(value, context);
  if (math.name === "abs" && x.type !== "double") {
    // The integer NA is its own absolute value in 32 bits.
    const magnitudes = allocateIntegers(x.length);
    const { data } = x;
    for (let index = 0; index < data.length; index++) magnitudes[index] = Math.abs(data[index]);
    return integerVector(magnitudes, x.attributes);
  }
  const doubles = doublesOf(x);
  const result =
    owned && ENGINE_KEEPS_NA && x.type === "double" ? x : allocate("double", x.length, x.attributes);
  if (math.kernel.run(result.data, doubles)) context.warn("NaNs produced");
  if (!ENGINE_KEEPS_NA) restoreNA(result.data, doubles);
  return result;
}
