/** Lagged differences. */
import { arg, builtin, generic, type Invocation } from "../../../builtin/index.ts";
import { subset } from "../../../ops/indexing/subset.ts";
import { ARITHMETIC_OPERATORS, arithmetic } from "../../../ops/operators/arithmetic.ts";
import {
  attributeOf,
  dimOf,
  integer,
  lengthOf,
  MISSING,
  NULL,
  rangeVector,
  type Value,
  withAttribute,
} from "../../../values/index.ts";

const [SUBTRACT] = ARITHMETIC_OPERATORS.filter(({ name }) => name === "-");

function rowsOf(x: Value, first: number, count: number, call: Invocation): Value {
  const rows = rangeVector(first, count);
  return dimOf(x)?.length === 2 ? subset(x, [rows, MISSING], false, call) : subset(x, [rows], true, call);
}

export const diff = generic("diff(x, ...)", "The differences between successive elements.");

export const diffDefault = builtin("diff.default(x, lag = 1L, differences = 1L, ...)", {
  help: "The differences between the elements or rows that are a lag apart.",
  args: { x: arg.any, lag: arg.wholeNumber, differences: arg.wholeNumber, dots: arg.ignored },
  run({ x, lag, differences }, call) {
    if (lag < 1 || differences < 1) call.fail("'lag' and 'differences' must be integers >= 1");
    const dim = dimOf(x);
    const count = dim?.length === 2 ? dim[0] : lengthOf(x);
    if (lag * differences >= count) return call.invoke("[", [x, integer(0)]);
    let result = x;
    for (let pass = 1; pass <= differences; pass++) {
      const left = count - pass * lag;
      result = arithmetic(SUBTRACT, rowsOf(result, lag + 1, left, call), rowsOf(result, 1, left, call), call);
    }
    const classes = attributeOf(x, "class");
    return classes === NULL ? result : withAttribute(result, "class", classes);
  },
});
