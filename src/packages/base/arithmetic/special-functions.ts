import { arg, builtin, type Invocation, reader } from "../../../builtin/index.ts";
import { applyNumeric, numericOperand } from "../../../builtin/numeric-functions.ts";
import { BinaryKernel, UnaryKernel } from "../../../numeric/kernel.ts";
import { roundHalfEven } from "../../../numeric/rounding.ts";
import { besselI, besselJ, besselK, besselY } from "../../../numeric/special/bessel.ts";
import { beta, choose, logBeta, logChoose } from "../../../numeric/special/beta.ts";
import { gamma, logGamma } from "../../../numeric/special/gamma.ts";
import { digamma, polygamma, trigamma } from "../../../numeric/special/polygamma.ts";
import { doublesOf } from "../../../ops/coerce.ts";
import type { NumericVector } from "../../../values/index.ts";

type Binary = (x: number, y: number) => number;

const operand = reader((value, _name, call) =>
  numericOperand(value, "non-numeric argument to mathematical function", call),
);

function unary(name: string, help: string, operation: (x: number) => number, dispatch?: "Math") {
  const kernel = new UnaryKernel(operation);
  return builtin(`${name}(x)`, {
    help,
    dispatch,
    args: { x: operand },
    run: ({ x }, call) => applyNumeric([x], call, (result, [values]) => kernel.run(result, values)),
  });
}

function applyBinary(operation: Binary, left: NumericVector, right: NumericVector, call: Invocation) {
  const kernel = new BinaryKernel((x, y) => (Number.isNaN(x) || Number.isNaN(y) ? NaN : operation(x, y)));
  return applyNumeric([left, right], call, (result, [x, y]) => kernel.run(result, x, y));
}

function binary(name: string, [left, right]: string[], help: string, operation: Binary) {
  return builtin(`${name}(${left}, ${right})`, {
    help,
    args: { [left]: operand, [right]: operand },
    run: (args, call) => applyBinary(operation, args[left], args[right], call),
  });
}

function coefficient(name: string, help: string, operation: Binary) {
  return builtin(`${name}(n, k)`, {
    help,
    args: { n: operand, k: operand },
    run({ n, k }, call) {
      for (const count of doublesOf(k)) {
        const rounded = roundHalfEven(count);
        if (Math.abs(count - rounded) > 1e-7)
          call.warn(`'k' (${count.toFixed(2)}) must be integer, rounded to ${rounded}`);
      }
      return applyBinary(operation, n, k, call);
    },
  });
}

function modifiedBessel(
  name: string,
  help: string,
  operation: (x: number, order: number, scaled: boolean) => number,
) {
  return builtin(`${name}(x, nu, expon.scaled = FALSE)`, {
    help,
    args: { x: operand, nu: operand, "expon.scaled": arg.flag },
    run: ({ x, nu, "expon.scaled": scaled }, call) =>
      applyBinary((point, order) => operation(point, order, scaled), x, nu, call),
  });
}

export const specialFunctions = [
  unary("gamma", "The gamma function.", gamma, "Math"),
  unary("lgamma", "The logarithm of the absolute gamma function.", logGamma, "Math"),
  unary("digamma", "The derivative of the log gamma function.", digamma, "Math"),
  unary("trigamma", "The second derivative of the log gamma function.", trigamma, "Math"),
  unary("factorial", "The factorial, extended to all numbers by the gamma function.", (x) => gamma(x + 1)),
  unary("lfactorial", "The logarithm of the factorial.", (x) => logGamma(x + 1)),
  builtin("psigamma(x, deriv = 0L)", {
    help: "A derivative of the digamma function.",
    args: { x: operand, deriv: operand },
    run: ({ x, deriv }, call) => applyBinary(polygamma, x, deriv, call),
  }),
  binary("beta", ["a", "b"], "The beta function.", beta),
  binary("lbeta", ["a", "b"], "The logarithm of the beta function.", logBeta),
  coefficient("choose", "The binomial coefficient.", choose),
  coefficient("lchoose", "The logarithm of the absolute binomial coefficient.", logChoose),
  binary("besselJ", ["x", "nu"], "The Bessel function of the first kind.", besselJ),
  binary("besselY", ["x", "nu"], "The Bessel function of the second kind.", besselY),
  modifiedBessel("besselI", "The modified Bessel function of the first kind.", besselI),
  modifiedBessel("besselK", "The modified Bessel function of the second kind.", besselK),
];
