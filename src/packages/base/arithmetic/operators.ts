/** The operators as functions. The evaluator does the plain cases itself, from the same operations. */

import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { rangeLength } from "../../../numeric/scalar-arithmetic.ts";
import { coerce } from "../../../ops/coerce.ts";
import {
  ARITHMETIC_OPERATORS,
  applySign,
  arithmetic,
  scalarArithmetic,
  scalarNumber,
} from "../../../ops/operators/arithmetic.ts";
import { COMPARISON_OPERATORS, compare, scalarComparison } from "../../../ops/operators/comparison.ts";
import { logic, negate } from "../../../ops/operators/logic.ts";
import { box, isFactor, isVector, lengthOf, type Result, rangeVector } from "../../../values/index.ts";

/** Operators ignore the names of their arguments. */
function operator(
  name: string,
  help: string,
  run: (left: Result, right: Result, call: Invocation) => Result,
) {
  return builtin(`${name}(e1, e2)`, {
    help,
    args: { e1: arg.unboxed, e2: arg.optional(arg.unboxed) },
    dispatch: "Ops",
    run({ e1, e2 }, call) {
      if (e2 !== undefined) return call.names?.[0] === "e2" ? run(e2, e1, call) : run(e1, e2, call);
      return name === "+" || name === "-"
        ? applySign(name, box(e1), call)
        : call.fail("invalid unary operator");
    },
  });
}

export const arithmeticOperators = ARITHMETIC_OPERATORS.map((each) =>
  operator(
    each.name,
    "Arithmetic, element by element.",
    (left, right, call) =>
      scalarArithmetic(each, left, right) ?? arithmetic(each, box(left), box(right), call),
  ),
);

export const comparisonOperators = COMPARISON_OPERATORS.map((each) =>
  operator(
    each.name,
    "Compare element by element.",
    (left, right, call) => scalarComparison(each, left, right) ?? compare(each, box(left), box(right), call),
  ),
);

export const logicalOperators = [
  operator("&", "Both hold, element by element.", (left, right, call) =>
    typeof left === "boolean" && typeof right === "boolean"
      ? left && right
      : logic("&", box(left), box(right), call),
  ),
  operator("|", "Either holds, element by element.", (left, right, call) =>
    typeof left === "boolean" && typeof right === "boolean"
      ? left || right
      : logic("|", box(left), box(right), call),
  ),
];

export const not = builtin("!(x)", {
  help: "Turn TRUE into FALSE and FALSE into TRUE.",
  args: { x: arg.any },
  dispatch: "Ops",
  run: ({ x }, call) => negate(x, call),
});

function endpoint(given: Result, call: Invocation): number {
  const scalar = scalarNumber(given);
  if (scalar !== undefined && scalar === scalar) return scalar;
  const value = box(given);
  const length = lengthOf(value);
  if (length === 0) return call.fail("argument of length 0");
  if (length > 1) call.warn(`numerical expression has ${length} elements: only the first used`);
  const number = value.type === "integer" ? value.at(0) : coerce(value, "double", call).at(0);
  return number === null || number !== number ? call.fail("NA/NaN argument") : number;
}

export const colon = builtin(":(from, to)", {
  help: "The numbers from one to another in steps of one, or the interaction of two factors.",
  args: { from: arg.unboxed, to: arg.unboxed },
  run({ from, to }, call) {
    if (isVector(from) && isVector(to) && isFactor(from) && isFactor(to))
      return call.invoke("interaction", [from, to, ":", true], ["", "", "sep", "lex.order"]);
    const first = endpoint(from, call);
    const last = endpoint(to, call);
    const length = rangeLength(first, last);
    if (!(length < 2 ** 52)) return call.fail("result would be too long a vector");
    return rangeVector(first, length, first <= last ? 1 : -1);
  },
});
