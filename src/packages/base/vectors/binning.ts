/** Placing numbers in bins, and counting them. */
import { arg, builtin } from "../../../builtin/index.ts";
import { coerce } from "../../../ops/coerce.ts";
import { largestOf } from "../../../ops/indexing/subscripts.ts";
import { countIds } from "../../../tables/grouping.ts";
import { allocateIntegers, integerVector, NA_INTEGER } from "../../../values/index.ts";

const FEW_BREAKS = 6;

/**
 * How many of the sorted `breaks` lie below `value`, counting those equal to it unless `strictly`. Values often
 * come in order, so the few breaks after the `last` answer are tried first.
 */
function countBelow(breaks: Float64Array, value: number, strictly: boolean, last: number): number {
  const isNear =
    last > 0 &&
    last + FEW_BREAKS < breaks.length &&
    breaks[last - 1] < value &&
    value < breaks[last + FEW_BREAKS];
  let low = isNear ? last : 0;
  let count = isNear ? FEW_BREAKS : breaks.length;
  // Neither the bisection nor the counting has a branch to mispredict.
  for (; count > FEW_BREAKS; count -= count >> 1) {
    const edge = breaks[low + (count >> 1) - 1];
    low += (count >> 1) * +(strictly ? edge < value : edge <= value);
  }
  for (let at = low, end = low + count; at < end; at++)
    low += +(strictly ? breaks[at] < value : breaks[at] <= value);
  return low;
}

function isSorted(breaks: Float64Array): boolean {
  for (let index = 0; index < breaks.length; index++)
    if (!(breaks[index] >= breaks[index > 0 ? index - 1 : 0])) return false;
  return true;
}

/** The interval of each value. With `closeEnd`, the open end of the outermost interval is closed. */
function intervalsOf(
  values: Float64Array,
  breaks: Float64Array,
  leftOpen: boolean,
  closeEnd: boolean,
): Int32Array {
  const intervals = allocateIntegers(values.length);
  const openEnd = closeEnd ? breaks[leftOpen ? 0 : breaks.length - 1] : Number.NaN;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (value !== value) intervals[index] = NA_INTEGER;
    else if (value === openEnd) intervals[index] = leftOpen ? 1 : breaks.length - 1;
    else intervals[index] = countBelow(breaks, value, leftOpen, index > 0 ? intervals[index - 1] : 0);
  }
  return intervals;
}

export const findInterval = builtin(
  `findInterval(x, vec, rightmost.closed = FALSE, all.inside = FALSE, left.open = FALSE, checkSorted = TRUE,
    checkNA = TRUE)`,
  {
    help: "The interval between sorted breaks that each number falls in.",
    args: {
      x: arg.double,
      vec: arg.double,
      "rightmost.closed": arg.flag,
      "all.inside": arg.flag,
      "left.open": arg.flag,
      checkSorted: arg.flag,
      checkNA: arg.ignored,
    },
    run({ x, vec, checkSorted, ...flags }, call) {
      if (checkSorted && !isSorted(vec.data))
        call.fail("'vec' must be sorted non-decreasingly and not contain NAs");
      const intervals = intervalsOf(x.data, vec.data, flags["left.open"], flags["rightmost.closed"]);
      const inside = (interval: number) =>
        interval < 0 ? interval : Math.min(Math.max(interval, 1), vec.length - 1);
      return integerVector(flags["all.inside"] ? intervals.map(inside) : intervals);
    },
  },
);

export const binCode = builtin(".bincode(x, breaks, right = TRUE, include.lowest = FALSE)", {
  help: "The bin that each number falls in, or NA.",
  args: { x: arg.double, breaks: arg.double, right: arg.flag, "include.lowest": arg.flag },
  run({ x, breaks, right, "include.lowest": closeEnd }, call) {
    if (breaks.length < 2) call.fail("invalid 'breaks' argument");
    if (!isSorted(breaks.data)) call.fail("'breaks' is not sorted");
    const intervals = intervalsOf(x.data, breaks.data, right, closeEnd);
    for (let index = 0, end = breaks.length; index < intervals.length; index++) {
      if (intervals[index] === 0 || intervals[index] === end) intervals[index] = NA_INTEGER;
    }
    return integerVector(intervals);
  },
});

export const tabulate = builtin("tabulate(bin, nbins = max(1L, bin, na.rm = TRUE))", {
  help: "How often each positive integer occurs.",
  args: { bin: arg.any, nbins: arg.optional(arg.count) },
  run({ bin, nbins }, call) {
    if (bin.type !== "integer" && bin.type !== "double")
      return call.fail("'bin' must be numeric or a factor");
    const { data } = coerce(bin, "integer", call);
    return integerVector(countIds(data, nbins ?? Math.max(1, largestOf(data)), 1));
  },
});
