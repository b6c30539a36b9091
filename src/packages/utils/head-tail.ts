/** The first and last parts of an object. */
import { arg, builtin, generic, type Invocation } from "../../builtin/index.ts";
import { asDoubles } from "../../ops/coerce.ts";
import { subset } from "../../ops/indexing/subset.ts";
import { dispatchedLength } from "../../ops/length.ts";
import {
  box,
  Call,
  dimOf,
  isNumeric,
  isObject,
  MISSING,
  NULL,
  rangeVector,
  symbol,
  type Value,
} from "../../values/index.ts";

function checkedCounts(n: Value, dim: ArrayLike<number> | null, call: Invocation): Float64Array {
  if (!isNumeric(n) && n !== NULL) call.fail("invalid 'n' - must be numeric, possibly NA.");
  const counts = asDoubles(n, call);
  if (counts.every(Number.isNaN))
    call.fail("invalid 'n' - must contain at least one non-missing element, got none.");
  if (dim === null && counts.length > 1) {
    call.fail(`invalid 'n' - must have length one when dim(x) is NULL, got ${counts.length}`);
  }
  if (dim !== null && counts.length > dim.length) {
    call.fail(`invalid 'n' - length(n) must be <= length(dim(x)), got ${counts.length} > ${dim.length}`);
  }
  return counts;
}

/** The positions at one end of an axis. A negative count is how many to leave out. */
function endPositions(count: number | undefined, extent: number, last: boolean): Value {
  if (count === undefined || Number.isNaN(count)) return MISSING;
  const kept = Math.trunc(count < 0 ? Math.max(extent + count, 0) : Math.min(count, extent));
  return rangeVector(last ? extent - kept + 1 : 1, kept);
}

function endOf(x: Value, n: Value, last: boolean, call: Invocation): Value {
  const shape = isObject(x) ? call.dispatch("dim", [x]) : undefined;
  const dim = shape === undefined || shape === NULL ? dimOf(x) : asDoubles(shape, call);
  const counts = checkedCounts(n, dim, call);
  const extents = dim === null ? [dispatchedLength(x, call)] : [...dim];
  const subscripts = extents.map((extent, axis) => endPositions(counts[axis], extent, last));
  if (!isObject(x)) return subset(x, subscripts, false, call);
  if (dim === null) return call.invoke("[", [x, ...subscripts]);
  const names = ["", ...subscripts.map(() => ""), "drop"];
  return call.evaluate(new Call(symbol("["), [x, ...subscripts, box(false)], names), call.caller);
}

function method(name: string, last: boolean) {
  return builtin(`${name}(x, n = 6L, ...)`, {
    help: `The ${last ? "last" : "first"} elements, rows or slices.`,
    args: { x: arg.any, n: arg.any, dots: arg.ignored },
    run: ({ x, n }, call) => endOf(x, n, last, call),
  });
}

export const ends = [
  generic("head(x, ...)", "The first part of an object."),
  generic("tail(x, ...)", "The last part of an object."),
  method("head.default", false),
  method("head.matrix", false),
  method("tail.default", true),
];
