/** Repeating, reversing and flattening vectors. */
import {
  arg,
  builtin,
  generic,
  type Invocation,
  invalidArgument,
  invalidValue,
  reader,
} from "../../../builtin/index.ts";
import { asCharacter, asDoubles } from "../../../ops/coerce.ts";
import { combine } from "../../../ops/combine.ts";
import { gather, recycled, recycledPositions } from "../../../ops/indexing/gather.ts";
import { gatherNamed } from "../../../ops/indexing/subset.ts";
import { dispatchedLength } from "../../../ops/length.ts";
import { encode, makeFactor } from "../../../tables/factors.ts";
import {
  type AnyVector,
  allocateDoubles,
  allocateIntegers,
  box,
  characterVector,
  copyDouble,
  copyVector,
  type DoubleVector,
  dimOf,
  doubleVector,
  type Factor,
  isFactor,
  isList,
  isNumeric,
  isObject,
  isVector,
  lengthOf,
  levelsOf,
  NULL,
  namesOf,
  rangeVector,
  typeName,
  type Value,
} from "../../../values/index.ts";

/** A count, or undefined for NA. */
const optionalCount = (message: (name: string) => string) =>
  reader((result, name, call) => {
    const numbers = typeof result === "number" ? [result] : asDoubles(box(result), call);
    if (numbers.length !== 1) call.warn(`first element used of '${name}' argument`);
    if (numbers[0] <= -1 || numbers[0] === Infinity) call.fail(message(name));
    return numbers[0] > -1 ? Math.trunc(numbers[0]) : undefined;
  });

function replicable(x: Value, call: Invocation): AnyVector {
  return isVector(x) ? x : call.fail(`attempt to replicate an object of type '${typeName(x)}'`);
}

/** Each of `length` positions `each` times over, recycled to `total`. */
function blockPositions(length: number, each: number, total: number): Int32Array {
  if (each === 1) return recycledPositions(length, total);
  const positions = allocateIntegers(total);
  for (let index = 0, position = 0, run = 0; index < total; index++) {
    positions[index] = position;
    if (++run < each) continue;
    run = 0;
    if (++position >= length) position = 0;
  }
  return positions;
}

const LONG_BLOCK = 16;

/** Each value `each` times over, recycled to `total`, without a position for every element. */
function filledBlocks(values: Float64Array, each: number, total: number): DoubleVector {
  const result = allocateDoubles(total);
  for (let start = 0, block = 0; start < total; start += each, block++) {
    const position = block % values.length;
    const end = Math.min(start + each, total);
    for (let index = start; index < end; index++) copyDouble(result, index, values, position);
  }
  return doubleVector(result);
}

function repeatedPositions(
  length: number,
  each: number,
  times: ArrayLike<number>,
  fail: () => never,
): Int32Array {
  let total = 0;
  for (let index = 0; index < times.length; index++) {
    total += times[index] > -1 && times[index] < Infinity ? Math.trunc(times[index]) : fail();
  }
  if (times.length === 1) return blockPositions(length, each, length * each * total);
  if (times.length !== length * each) fail();
  const positions = allocateIntegers(total);
  for (let index = 0, filled = 0; index < times.length; index++) {
    const position = Math.floor(index / each);
    for (let left = times[index]; left >= 1; left--) positions[filled++] = position;
  }
  return positions;
}

export const rep = builtin("rep(x, times = 1, length.out = NA, each = 1, ...)", {
  help: "Repeat a vector or each of its elements.",
  args: {
    x: arg.any,
    times: reader((value, _name, call) =>
      typeof value === "number" ? [value] : asDoubles(box(value), call),
    ),
    "length.out": arg.optional(optionalCount(invalidArgument)),
    each: optionalCount(invalidArgument),
    dots: arg.ignored,
  },
  dispatch: "internal",
  run({ x, times, "length.out": length, each = 1 }, call) {
    if (x === NULL || (lengthOf(x) === 0 && !length)) return x;
    const vector = replicable(x, call);
    if (length && each === 0) call.fail(invalidArgument("each"));
    const once = times.length === 1 && times[0] >= 0 && times[0] < Infinity;
    const total = length ?? (once ? vector.length * each * Math.trunc(times[0]) : undefined);
    if (total === undefined) {
      return gatherNamed(
        vector,
        repeatedPositions(vector.length, each, times, () => call.fail(invalidArgument("times"))),
      );
    }
    if (each === 1 && namesOf(vector) === null) return recycled(vector, total);
    if (vector.type === "double" && namesOf(vector) === null && vector.length > 0 && each >= LONG_BLOCK)
      return filledBlocks(vector.data, each, total);
    return gatherNamed(vector, blockPositions(vector.length, each, total));
  },
});

export const repInt = builtin("rep.int(x, times)", {
  help: "Repeat a vector or each of its elements, without names.",
  args: { x: arg.any, times: arg.double },
  run({ x, times }, call) {
    const positions = repeatedPositions(lengthOf(x), 1, times.data, () => call.fail(invalidValue("times")));
    return x === NULL ? x : (call.dispatch("rep", [x, times]) ?? gather(replicable(x, call), positions));
  },
});

export const repLen = builtin("rep_len(x, length.out)", {
  help: "Recycle a vector to a length, without names.",
  args: { x: arg.any, "length.out": optionalCount(invalidValue) },
  run({ x, "length.out": length }, call) {
    if (length === undefined) return call.fail(invalidValue("length.out"));
    if (x === NULL) return length > 0 ? call.fail("cannot replicate NULL to a non-zero length") : x;
    const vector = replicable(x, call);
    return call.dispatch("rep", [x, length], ["", "length.out"]) ?? recycled(vector, length);
  },
});

/** From this length on, the engine's own `reverse` is worth entering. */
const LONG_VECTOR = 200;

function backwards(length: number): Int32Array {
  const positions = allocateIntegers(length);
  for (let index = 0; index < length; index++) positions[index] = length - 1 - index;
  return positions;
}

export const rev = generic("rev(x)", "Reverse the elements.");

export const revDefault = builtin("rev.default(x)", {
  help: "Reverse a vector.",
  args: { x: arg.any },
  run({ x }, call) {
    const length = dispatchedLength(x, call);
    if (length === 0) return x;
    if (isObject(x) || !isVector(x) || dimOf(x)?.length === 1)
      return call.invoke("[", [x, rangeVector(length, length, -1)]);
    if (length < LONG_VECTOR || x.attributes !== null || !isNumeric(x))
      return gatherNamed(x, backwards(length));
    const reversed = copyVector(x);
    reversed.data.reverse();
    return reversed;
  },
});

/** Collects the leaves, and tells whether all of them are factors. */
function collectFactors(x: Value, recursive: boolean, into: Factor[]): boolean {
  if (!isList(x)) return false;
  return x.data.every((item) =>
    isFactor(item) ? into.push(item) > 0 : recursive && collectFactors(item, true, into),
  );
}

export const unlist = builtin("unlist(x, recursive = TRUE, use.names = TRUE)", {
  help: "Flatten a list into a vector.",
  args: { x: arg.any, recursive: arg.flag, "use.names": arg.flag },
  dispatch: "internal",
  run({ x, recursive, "use.names": useNames }, call) {
    if (!isList(x)) return x;
    const flat = combine(x.data, namesOf(x), { recursive, useNames }, call);
    const factors: Factor[] = [];
    if (!collectFactors(x, recursive, factors) || factors.length === 0) return flat;
    const levels = characterVector([...new Set(factors.flatMap(levelsOf))]);
    const labels = combine(
      factors.map((factor) => asCharacter(factor, call)),
      null,
      { recursive, useNames: false },
      call,
    );
    return makeFactor(encode(labels, levels, NULL, call).codes, levels.data, false, namesOf(flat));
  },
});
