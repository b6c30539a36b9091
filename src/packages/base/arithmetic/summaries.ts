/** The Summary group and `mean`: many numbers in, one out. */
import { arg, builtin, generic, type Invocation } from "../../../builtin/index.ts";
import * as complex from "../../../numeric/complex.ts";
import { mean, product, sum } from "../../../numeric/summation.ts";
import { coerce, doublesOf } from "../../../ops/coerce.ts";
import { combine } from "../../../ops/combine.ts";
import { ARITHMETIC_OPERATORS, arithmetic, fitsInteger } from "../../../ops/operators/arithmetic.ts";
import { sortDoubles } from "../../../tables/number-sorting.ts";
import { compareText } from "../../../text/collation.ts";
import {
  type AtomicVector,
  allocate,
  allocateDoubles,
  box,
  type ComplexVector,
  complexVector,
  type DoubleVector,
  doubleVector,
  type IntegerVector,
  integer,
  isAtomic,
  isFactor,
  isList,
  isNA,
  isNumeric,
  lengthOf,
  MAX_INTEGER,
  missingScalar,
  NA_INTEGER,
  NULL,
  type NumericVector,
  type Result,
  typeName,
  type Value,
  Vector,
} from "../../../values/index.ts";

const args = { dots: arg.dots, "na.rm": arg.flag };

function summary(
  name: string,
  help: string,
  run: (values: readonly Value[], removeNA: boolean, call: Invocation) => Result,
) {
  return builtin(`${name}(..., na.rm = FALSE)`, {
    help,
    args,
    dispatch: "Summary",
    run: (given, call) => run(given.dots.values, given["na.rm"], call),
  });
}

/** All the arguments as one vector. */
function pooled(values: readonly Value[], allowsText: boolean, call: Invocation): AtomicVector {
  for (const value of values) {
    const isAllowed =
      isNumeric(value) || value === NULL || value.type === (allowsText ? "character" : "complex");
    if (!isAllowed && lengthOf(value) > 0) call.fail(`invalid 'type' (${typeName(value)}) of argument`);
  }
  const all =
    values.length === 1 ? values[0] : combine(values, null, { recursive: true, useNames: false }, call);
  return isAtomic(all) && (all.type !== "character" || allowsText) ? all : allocate("integer", 0);
}

function withoutNaN(data: Float64Array): Float64Array {
  const kept = allocateDoubles(data.length);
  let count = 0;
  for (let index = 0; index < data.length; index++)
    if (data[index] === data[index]) kept[count++] = data[index];
  return count === data.length ? data : kept.subarray(0, count);
}

/** A NaN result is NA if any element was. */
function orNA(result: number, data: Float64Array): Result {
  return result !== result && data.some((_, index) => isNA(data, index)) ? missingScalar("double") : result;
}

function overDoubles(x: NumericVector, removeNA: boolean, reduce: (data: Float64Array) => number): Result {
  const data = removeNA ? withoutNaN(doublesOf(x)) : doublesOf(x);
  return orNA(reduce(data), data);
}

function overComplex(x: ComplexVector, removeNA: boolean, start: number, step: typeof complex.add): Result {
  const elements = x
    .toArray()
    .filter((z) => !removeNA || (z !== null && !Number.isNaN(z.real + z.imaginary)));
  return complexVector([
    elements.reduce((total, z) => total && z && step(total, z), complex.complex(start, 0)),
  ]);
}

/** The total and the count of the elements that are not NA. */
function tally({ length, storage, first, step }: NumericVector): {
  total: number;
  count: number;
} {
  if (storage === null)
    return { total: length * (first ?? 0) + (step * length * (length - 1)) / 2, count: length };
  let total = 0;
  let count = length;
  for (let index = 0; index < length; index++) {
    if (storage[index] === NA_INTEGER) count--;
    else total += storage[index];
  }
  return { total, count };
}

const [PLUS] = ARITHMETIC_OPERATORS;

function addUp(values: readonly Value[], removeNA: boolean, call: Invocation): Result {
  // GNU R rounds each argument's total to a double before adding it to the others.
  if (values.length > 1 && values.some(({ type }) => type === "double")) {
    const totals = values.map((value) => box(addUp([value], removeNA, call)));
    return totals.reduce((soFar, next) => arithmetic(PLUS, soFar, next, call));
  }
  const x = pooled(values, false, call);
  if (x.type === "double" && x.storage === null && x.length > MAX_INTEGER) return tally(x).total;
  if (x.type === "complex") return overComplex(x, removeNA, 0, complex.add);
  if (x.type !== "integer" && x.type !== "logical") return overDoubles(x as DoubleVector, removeNA, sum);
  const { total, count } = tally(x);
  if (count < x.length && !removeNA) return missingScalar("integer");
  return fitsInteger(total) ? integer(total) : total;
}

export const sumOf = summary("sum", "Add up all the values.", addUp);

export const productOf = summary("prod", "Multiply all the values.", (values, removeNA, call) => {
  const x = pooled(values, false, call);
  return x.type === "complex"
    ? overComplex(x, removeNA, 1, complex.multiply)
    : overDoubles(x as NumericVector, removeNA, product);
});

export const meanGeneric = generic("mean(x, ...)", "The arithmetic mean.");

export const meanDefault = builtin("mean.default(x, trim = 0, na.rm = FALSE, ...)", {
  help: "The arithmetic mean, perhaps of only the middle values.",
  args: { x: arg.any, trim: arg.unboxed, "na.rm": arg.unboxed, dots: arg.ignored },
  run({ x, trim, "na.rm": naOption }, call) {
    const removeNA =
      naOption instanceof Vector
        ? naOption.type === "logical" && naOption.length === 1 && naOption.at(0) === true
        : naOption === true;
    if (x.type === "complex") return call.invoke(".complexMean", [x, removeNA]);
    if (!isNumeric(x) || isFactor(x)) {
      call.warn("argument is not numeric or logical: returning NA");
      return missingScalar("double");
    }
    if (trim !== 0)
      return overDoubles(x, removeNA, (data) => trimmedMean(data, trimFraction(box(trim), call)));
    if (x.type === "double") return overDoubles(x, removeNA, mean);
    const { total, count } = tally(x);
    return count < x.length && !removeNA ? missingScalar("double") : total / count;
  },
});

function trimFraction(trim: Value, call: Invocation): number {
  const isValid = (trim.type === "double" || trim.type === "integer") && trim.length === 1;
  return (isValid ? trim.at(0) : null) ?? call.fail("'trim' must be numeric of length one");
}

function trimmedMean(data: Float64Array, fraction: number): number {
  if (fraction <= 0 || data.includes(Number.NaN)) return mean(data);
  const dropped = Math.min(Math.floor(data.length * fraction), (data.length - 1) >> 1);
  return mean((sortDoubles(data) ?? data).subarray(dropped, data.length - dropped));
}

/** `sign` is 1 for the maximum and -1 for the minimum. */
function extreme(x: AtomicVector, sign: 1 | -1, removeNA: boolean, call: Invocation): Result {
  const name = sign > 0 ? "max" : "min";
  if (x.type === "character") {
    const texts = x.data.filter((text) => text !== null);
    if (texts.length < x.length && !removeNA) return missingScalar("character");
    if (texts.length === 0) {
      call.warn("no non-missing arguments, returning NA");
      return missingScalar("character");
    }
    return texts.reduce((best, text) => (sign * compareText(text, best) > 0 ? text : best));
  }
  const { best, count } =
    x.type === "double" ? scanDoubles(x.data, sign) : scanIntegers((x as IntegerVector).data, sign);
  if (count < x.length && !removeNA)
    return x.type === "double" ? orNA(Number.NaN, x.data) : missingScalar("integer");
  if (count === 0) call.warn(`no non-missing arguments to ${name}; returning ${sign > 0 ? "-Inf" : "Inf"}`);
  return x.type === "double" || count === 0 ? sign * best : integer(sign * best);
}

function scanDoubles(data: Float64Array, sign: number): { best: number; count: number } {
  let best = -Infinity;
  let count = data.length;
  for (let index = 0; index < data.length; index++) {
    const signed = sign * data[index];
    if (signed > best) best = signed;
    else if (signed !== signed) count--;
  }
  return { best, count };
}

function scanIntegers(data: Int32Array, sign: number): { best: number; count: number } {
  let best = -Infinity;
  let count = data.length;
  for (let index = 0; index < data.length; index++) {
    if (data[index] === NA_INTEGER) count--;
    else if (sign * data[index] > best) best = sign * data[index];
  }
  return { best, count };
}

/** The extreme of boxed scalars, which is how loops call `max` and `min`. */
function extremeOfScalars(values: readonly Value[], sign: 1 | -1): Result | undefined {
  let best = -Infinity;
  let hasDouble = false;
  for (const value of values) {
    if (!isNumeric(value) || value.storage !== null || value.length !== 1) return undefined;
    const signed = sign * (value.first ?? 0);
    if (signed !== signed) return undefined;
    if (signed > best) best = signed;
    hasDouble ||= value.type === "double";
  }
  if (values.length === 0) return undefined;
  return hasDouble ? sign * best : integer(sign * best);
}

export const extremes = ([1, -1] as const).map((sign) =>
  summary(
    sign > 0 ? "max" : "min",
    `The ${sign > 0 ? "largest" : "smallest"} value.`,
    (values, removeNA, call) =>
      extremeOfScalars(values, sign) ?? extreme(pooled(values, true, call), sign, removeNA, call),
  ),
);

export const ranges = ["range", "range.default"].map((name) =>
  builtin(`${name}(..., na.rm = FALSE, finite = FALSE)`, {
    help: "The smallest and largest values.",
    args: { ...args, finite: arg.flag },
    dispatch: name === "range" ? "Summary" : undefined,
    run({ dots: { values }, "na.rm": removeNA, finite }, call) {
      const flat = values.some(isList)
        ? [combine(values, null, { recursive: true, useNames: false }, call)]
        : values;
      const all = pooled(flat, true, call);
      const x = finite && all.type === "double" ? doubleVector(all.data.filter(Number.isFinite)) : all;
      const ends = ([-1, 1] as const).map((sign) => box(extreme(x, sign, removeNA || finite, call)));
      return combine(ends, null, { recursive: false, useNames: false }, call);
    },
  }),
);

/** `decisive` is the element that settles the answer: TRUE for `any`, FALSE for `all`. */
function quantifier(name: string, help: string, decisive: boolean) {
  return summary(name, help, (values, removeNA, call) => {
    let sawNA = false;
    for (const value of values) {
      if (lengthOf(value) === 0) continue;
      if (value.type !== "logical" && value.type !== "integer") {
        call.warn(`coercing argument of type '${typeName(value)}' to logical`);
      }
      const flags = coerce(value, "logical", call).data;
      for (let index = 0; index < flags.length; index++) {
        if (flags[index] === +decisive) return decisive;
        if (flags[index] === NA_INTEGER) sawNA = !removeNA;
      }
    }
    return sawNA ? missingScalar("logical") : !decisive;
  });
}

export const quantifiers = [
  quantifier("any", "Tell whether any value is TRUE.", true),
  quantifier("all", "Tell whether every value is TRUE.", false),
];
