import { builtin, reader } from "../../../builtin/index.ts";
import { type Complex, polynomialRoots } from "../../../numeric/polynomial-roots.ts";
import { coerce } from "../../../ops/coerce.ts";
import { box, complexVector, isNumeric } from "../../../values/index.ts";

const coefficients = reader((result, _name, call) => {
  const value = box(result);
  if (!isNumeric(value) && value.type !== "complex") call.fail("invalid input type");
  const { data, length } = coerce(value, "complex", call);
  if (!data.every(Number.isFinite)) call.fail("invalid polynomial coefficient");
  return Array.from({ length }, (_, power): Complex => [data[2 * power], data[2 * power + 1]]);
});

export const polyroot = builtin("polyroot(z)", {
  help: "The complex roots of a polynomial whose coefficients start with the constant term.",
  args: { z: coefficients },
  run({ z }, call) {
    const degree = z.findLastIndex(([real, imaginary]) => real !== 0 || imaginary !== 0);
    const roots = polynomialRoots(z.slice(0, degree + 1).reverse()) ?? call.fail("root finding failed");
    return complexVector(Float64Array.from(roots.flat()));
  },
});
