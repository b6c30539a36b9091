import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { type Dense, dense } from "../../../numeric/linear/dense.ts";
import { multiply } from "../../../numeric/linear/multiply.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import {
  complexMatrixOf,
  extentsOf,
  isMatrix,
  marginOf,
  matrixOf,
  splitComplex,
} from "../../../ops/matrices.ts";
import {
  allocateDoubles,
  attributeOf,
  dimOf,
  ENGINE_KEEPS_NA,
  isFactor,
  isNA,
  isNumeric,
  lengthOf,
  listVector,
  NULL,
  namesAttribute,
  namesOf,
  setNA,
  type Value,
} from "../../../values/index.ts";

/** A factor as it enters the product: `outer` lines, each of `inner` cells. */
interface Factor {
  readonly value: Value;
  readonly outer: number;
  readonly inner: number;
  /** The axis of a matrix that survives in the product. */
  readonly axis: 0 | 1;
}

/** A vector is a single line if its length is the wanted `inner`, and otherwise lines of one cell. */
function factorOf(value: Value, axis: 0 | 1, inner: number): Factor {
  const extents = extentsOf(value);
  if (isMatrix(value)) return { value, outer: extents[axis], inner: extents[1 - axis], axis };
  return extents[0] === inner
    ? { value, outer: 1, inner, axis }
    : { value, outer: extents[0], inner: 1, axis };
}

function conform(x: Value, y: Value, leftAxis: 0 | 1, rightAxis: 0 | 1): [Factor, Factor] {
  let inner = lengthOf(x);
  if (isMatrix(x)) inner = extentsOf(x)[1 - leftAxis];
  else if (isMatrix(y)) inner = extentsOf(y)[1 - rightAxis];
  else if (rightAxis === 0) inner = 1;
  return [factorOf(x, leftAxis, inner), factorOf(y, rightAxis, inner)];
}

function productLabels(factors: Factor[]): Value {
  const axes = factors.map(({ value, axis, outer }) =>
    isMatrix(value) ? axis : dimOf(value)?.[0] === outer ? 0 : -1,
  );
  const labels = factors.map(({ value }, side) => marginOf(value, axes[side]));
  if (labels.every((each) => each === NULL)) return NULL;
  const titles = factors.map(({ value }, side) => namesOf(attributeOf(value, "dimnames"))?.[axes[side]]);
  return listVector(
    labels,
    namesAttribute(titles.some((title) => title !== undefined) ? titles.map((title) => title ?? "") : null),
  );
}

function product(x: Value, y: Value, leftAxis: 0 | 1, rightAxis: 0 | 1, call: Invocation): Value {
  for (const value of [x, y]) {
    if (value.type !== "complex" && (!isNumeric(value) || isFactor(value)))
      call.fail("requires numeric/complex matrix/vector arguments");
  }
  const [left, right] = conform(x, y, leftAxis, rightAxis);
  if (left.inner !== right.inner) call.fail("non-conformable arguments");
  const shaped = ({ outer, inner, axis }: Factor, values: Float64Array) =>
    axis === 0 ? dense(outer, inner, values) : dense(inner, outer, values);
  const form = { transposeLeft: leftAxis === 1, transposeRight: rightAxis === 0 };
  const times = (a: Float64Array, b: Float64Array) =>
    multiply(shaped(left, a), shaped(right, b), form, allocateDoubles(left.outer * right.outer));
  const isLabelled = attributeOf(x, "dimnames") !== NULL || attributeOf(y, "dimnames") !== NULL;
  const dimnames = isLabelled ? productLabels([left, right]) : NULL;
  if (x.type !== "complex" && y.type !== "complex") {
    const operands = [asDoubles(x, call), asDoubles(y, call)];
    return matrixOf(keepingNA(times(operands[0], operands[1]), operands), dimnames);
  }
  const [a, b] = [splitComplex(x, call), splitComplex(y, call)];
  const combine = (first: Dense, second: Dense, sign: number) => ({
    ...first,
    values: first.values.map((value, cell) => value + sign * second.values[cell]),
  });
  const real = combine(times(a.real, b.real), times(a.imaginary, b.imaginary), -1);
  return complexMatrixOf(real, combine(times(a.real, b.imaginary), times(a.imaginary, b.real), 1), dimnames);
}

function keepingNA(result: Dense, operands: Float64Array[]): Dense {
  if (ENGINE_KEEPS_NA || !operands.some((values) => values.some((_, cell) => isNA(values, cell))))
    return result;
  for (const [cell, value] of result.values.entries()) if (value !== value) setNA(result.values, cell);
  return result;
}

export const matrixProduct = builtin("%*%(x, y)", {
  help: "Multiply two matrices.",
  args: { x: arg.any, y: arg.any },
  dispatch: "matrixOps",
  run: ({ x, y }, call) => product(x, y, 0, 1, call),
});

export const crossProducts = ([1, 0] as const).map((axis) =>
  builtin(`${axis === 1 ? "" : "t"}crossprod(x, y = NULL, ...)`, {
    help: axis === 1 ? "The product t(x) %*% y." : "The product x %*% t(y).",
    args: { x: arg.any, y: arg.nullable(arg.any), dots: arg.ignored },
    dispatch: "matrixOps",
    run: ({ x, y }, call) => product(x, y ?? x, axis, axis, call),
  }),
);
