/** Finding equal observations, within one vector or between two, and putting them in order. */
import { arg, builtin, type Invocation, invalidArgument } from "../../builtin/index.ts";
import { distinctRows, matchPositions } from "../../ops/hashing.ts";
import { zeroBased } from "../../ops/indexing/gather.ts";
import { orderRows } from "../../ops/ordering.ts";
import { atomicColumns, heightOf } from "../../tables/columns.ts";
import { groupMembers, joinRows, sortedGroups } from "../../tables/grouping.ts";
import {
  type AnyVector,
  type AtomicVector,
  allocateDoubles,
  allocateIntegers,
  attributeOf,
  doubleVector,
  inherits,
  integerVector,
  isAtomic,
  isDataFrame,
  listVector,
  NA_INTEGER,
  NULL,
  namedList,
  type Value,
} from "../../values/index.ts";
import { sizeOf } from "./observations.ts";

/** The vectors that tell observations apart. lubridate's spans keep part of each value in attributes. */
function keysOf(x: Value, call: Invocation): AnyVector[] {
  if (x === NULL) return [];
  if (isDataFrame(x)) return x.toArray().flatMap((column) => keysOf(column, call));
  if (inherits(x, "Period")) return atomicColumns([call.invoke("xtfrm", [x])], call);
  return atomicColumns(inherits(x, "Interval") ? [attributeOf(x, "start"), x] : [x], call);
}

/** Lists cannot be ordered, so their elements rank by first appearance. */
function orderingKeys(x: Value, call: Invocation): AtomicVector[] {
  return keysOf(x, call).map((column) =>
    isAtomic(column) ? column : integerVector(distinctRows([column], column.length).ids),
  );
}

/** Takes over some zero-based positions, which saves copying them. */
function countedFromOne(positions: Int32Array): Value {
  for (let index = 0; index < positions.length; index++)
    positions[index] = positions[index] < 0 ? NA_INTEGER : positions[index] + 1;
  return integerVector(positions);
}

export const groupIndex = builtin("vec_group_index(x, sorted = FALSE)", {
  help: "Number the distinct observations: `id` for each, and where each number comes `first`.",
  args: { x: arg.any, sorted: arg.flag },
  run({ x, sorted }, call) {
    const size = sizeOf(x, call);
    const keys = sorted ? orderingKeys(x, call) : [];
    const { ids, firsts } =
      keys.length > 0 ? sortedGroups(keys, { bytewise: true }) : distinctRows(keysOf(x, call), size);
    return namedList({ id: countedFromOne(ids), first: countedFromOne(firsts) });
  },
});

export const groupRows = builtin("vec_group_rows(id, count)", {
  help: "The positions that have each of the numbers up to `count`.",
  args: { id: arg.integer, count: arg.count },
  run: ({ id, count }) => listVector(groupMembers(id.data, count, 1).map(countedFromOne)),
});

export const orderBy = builtin("vec_order_by(keys, decreasing = FALSE, bytewise = TRUE)", {
  help: "The order of rows by a list of keys, with missing values last.",
  args: { keys: arg.list, decreasing: arg.logical, bytewise: arg.flag },
  run({ keys, decreasing, bytewise }, call) {
    const spread = keys.toArray().map((key) => orderingKeys(key, call));
    if (spread.flat().length === 0) return call.fail("there is nothing to order by");
    const directions = spread.flatMap((parts, index) =>
      parts.map(() => decreasing.at(index % decreasing.length) === true),
    );
    return countedFromOne(orderRows(spread.flat(), { decreasing: directions, bytewise }));
  },
});

/** For each row of the needles and of the haystack, the first row of the haystack that equals it, or -1. */
interface Matches {
  readonly found: Int32Array;
  readonly own: Int32Array;
}

/** The matches in two sets of columns at once. Only needles that both sets match need looking up. */
function inBoth(first: Matches, second: Matches): Matches {
  const height = first.own.length;
  const table = allocateDoubles(height);
  for (let row = 0; row < height; row++) table[row] = first.own[row] * height + second.own[row];
  const found = allocateIntegers(first.found.length).fill(-1);
  const rows = allocateIntegers(found.length);
  const pairs = allocateDoubles(found.length);
  let count = 0;
  for (let row = 0; row < found.length; row++) {
    if (first.found[row] < 0 || second.found[row] < 0) continue;
    rows[count] = row;
    pairs[count++] = first.found[row] * height + second.found[row];
  }
  const haystack = doubleVector(table);
  const places = matchPositions(doubleVector(pairs.subarray(0, count)), haystack);
  for (let index = 0; index < count; index++) found[rows[index]] = places[index];
  return { found, own: matchPositions(haystack, haystack) };
}

export const matchRows = builtin("vec_match_rows(needles, haystack)", {
  help: "The first observation of the haystack that equals each needle (`found`), and each of its `own`.",
  args: { needles: arg.any, haystack: arg.any },
  run({ needles, haystack }, call) {
    const [wanted, known] = [keysOf(needles, call), keysOf(haystack, call)];
    if (wanted.length !== known.length || wanted.some(({ type }, index) => type !== known[index].type))
      return call.fail("`needles` and `haystack` must have the same type.");
    const columns = known.map((column, index) => ({
      found: matchPositions(wanted[index], column),
      own: matchPositions(column, column),
    }));
    // With no columns, all rows are equal.
    const height = heightOf(haystack, call);
    const { found, own } =
      columns.length > 0
        ? columns.reduce(inBoth)
        : {
            found: allocateIntegers(heightOf(needles, call)).fill(height > 0 ? 0 : -1),
            own: allocateIntegers(height),
          };
    return namedList({ found: countedFromOne(found), own: countedFromOne(own) });
  },
});

export const pairRows = builtin("vec_pair_rows(left, right, count)", {
  help: "Every pair of positions, one in each vector of group numbers, that have one number. NA pairs with nothing.",
  args: { left: arg.integer, right: arg.integer, count: arg.count },
  run({ left, right, count }, call) {
    const isTooLarge = (number: number) => number > count;
    if (left.data.some(isTooLarge) || right.data.some(isTooLarge)) return call.fail(invalidArgument("count"));
    const pairs = joinRows(zeroBased(left.data), zeroBased(right.data), count);
    return namedList({ left: countedFromOne(pairs.left), right: countedFromOne(pairs.right) });
  },
});
