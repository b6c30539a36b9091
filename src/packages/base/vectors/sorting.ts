/** Sorting, ordering and ranking. */
import { arg, builtin, generic, type Invocation, invalidValue, reader } from "../../../builtin/index.ts";
import { asDoubles, coerce } from "../../../ops/coerce.ts";
import { concatenate } from "../../../ops/combine.ts";
import { matchPositions } from "../../../ops/hashing.ts";
import { consecutive, gather, oneBased } from "../../../ops/indexing/gather.ts";
import { maskPositions } from "../../../ops/indexing/subscripts.ts";
import { gatherNamed } from "../../../ops/indexing/subset.ts";
import { dispatchedLength } from "../../../ops/length.ts";
import { hasMissing, missingFlags } from "../../../ops/missingness.ts";
import { orderRows } from "../../../ops/ordering.ts";
import { isPlainFactor } from "../../../tables/columns.ts";
import { partialOrder, sortNumbers } from "../../../tables/number-sorting.ts";
import {
  type AtomicVector,
  allocate,
  allocateDoubles,
  box,
  dimOf,
  doubleVector,
  integerVector,
  isAtomic,
  isList,
  isNumeric,
  isObject,
  lengthOf,
  missingScalar,
  NULL,
  namedList,
  onlyNames,
  setNA,
  type Value,
} from "../../../values/index.ts";

type Placement = "first" | "last" | "removed" | "keep";

const placement = reader((result, name, call): Placement => {
  if (typeof result === "boolean") return result ? "last" : "first";
  if (result === "keep") return result;
  const flags = coerce(box(result), "logical", call);
  if (flags.length !== 1) call.fail(invalidValue(name));
  return flags.at(0) === null ? "removed" : flags.at(0) ? "last" : "first";
});

const direction = reader((result, _name, call) => {
  const value = box(result);
  if (typeof result === "boolean" || (value.type === "logical" && value.length === 1))
    return arg.flag.read(result, "decreasing", call);
  return call.fail("'decreasing' must be a length-1 logical vector.\nDid you intend to set 'partial'?");
});

function sortKey(value: Value, number: number, call: Invocation): AtomicVector {
  const key = isObject(value) && !isPlainFactor(value) ? call.invoke("xtfrm", [value]) : value;
  if (isAtomic(key)) return key;
  return call.fail(
    isList(key) ? "unimplemented type 'list' in 'orderVector1'\n" : `argument ${number} is not a vector`,
  );
}

function ordering(
  keys: AtomicVector[],
  missing: Placement,
  decreasing: boolean | boolean[],
  bytewise = false,
) {
  const order = orderRows(keys, { decreasing, missingFirst: missing === "first", bytewise });
  if (missing === "first" || missing === "last") return order;
  // With one key, any missing value has gone to the end.
  if (keys.length === 1 && !missingFlags(gather(keys[0], order.subarray(-1)))[0]) return order;
  return keys.reduce((kept, key) => {
    const flags = missingFlags(key);
    return flags.includes(1) ? kept.filter((position) => !flags[position]) : kept;
  }, order);
}

export const order = builtin(
  'order(..., na.last = TRUE, decreasing = FALSE, method = c("auto", "shell", "radix"))',
  {
    help: "The positions that sort one or more keys.",
    args: {
      dots: arg.dots,
      "na.last": placement,
      decreasing: arg.logical,
      method: arg.optional(arg.choice("auto", "shell", "radix")),
    },
    run({ dots: { values }, "na.last": missing, decreasing, method }, call) {
      if (values.every((value) => value === NULL)) return allocate("integer", 0);
      const keys = values.map((value, index) => sortKey(value, index + 1, call));
      if (keys.some((key) => key.length !== keys[0].length)) call.fail("argument lengths differ");
      const directions = keys.map(
        (_, index) =>
          (decreasing.length > 0 ? decreasing.at(index % decreasing.length) : null) ??
          call.fail("'decreasing' must be TRUE or FALSE"),
      );
      const positions = ordering(keys, missing, directions, method === "radix");
      for (let index = 0; index < positions.length; index++) positions[index]++;
      return integerVector(positions);
    },
  },
);

const sortReaders = {
  x: arg.any,
  decreasing: direction,
  "na.last": placement,
  partial: arg.nullable(arg.any),
  method: arg.optional(arg.choice("auto", "shell", "quick", "radix")),
  "index.return": arg.flag,
};

interface SortArguments {
  readonly x: Value;
  readonly decreasing: boolean;
  readonly "na.last": Placement;
  readonly partial: Value | undefined;
  readonly method: string | undefined;
  readonly "index.return": boolean;
}

function withoutMissing(x: AtomicVector): AtomicVector {
  return hasMissing(x, false)
    ? gather(
        x,
        maskPositions(
          missingFlags(x).map((flag) => 1 - flag),
          0,
        ),
      )
    : x;
}

function partiallySorted(x: AtomicVector, partial: Value, missing: Placement, call: Invocation): Value {
  const present = withoutMissing(x);
  const wanted = asDoubles(partial, call);
  const outside = wanted.find((position) => !(position >= 1 && position <= present.length));
  if (outside !== undefined) call.fail(`index ${outside} outside bounds`);
  const keys = isNumeric(present) ? asDoubles(present, call) : ranksOf(present, "last", "min", call).data;
  const targets = Int32Array.from(new Set(wanted), (position) => position - 1).sort();
  const placed = gather(present, partialOrder(keys, targets));
  if (missing === "removed" || present === x) return placed;
  const absent = gather(x, maskPositions(missingFlags(x), 0));
  return concatenate(missing === "first" ? [absent, placed] : [placed, absent], call);
}

function sorted(args: SortArguments, call: Invocation): Value {
  const { x, decreasing, "na.last": missing, partial, method } = args;
  if (x === NULL) return x;
  if (!isAtomic(x) && !isObject(x)) return call.fail("'x' must be atomic");
  if (partial !== undefined && isAtomic(x) && !isObject(x)) {
    if (decreasing || args["index.return"]) call.fail("unsupported options for partial sorting");
    return partiallySorted(x, partial, missing, call);
  }
  const plain = x.attributes === null && !args["index.return"];
  const direct = plain ? sortNumbers(x, decreasing) : null;
  if (direct !== null) return direct;
  const positions = ordering([sortKey(x, 1, call)], missing, decreasing, method === "radix");
  if (!isAtomic(x) || isObject(x) || dimOf(x)?.length === 1)
    return call.invoke("[", [x, oneBased(positions)]);
  const result = gatherNamed(x, positions);
  if (!args["index.return"]) return result;
  // The positions count only the elements that were kept.
  const among =
    positions.length === x.length ? positions : orderRows([oneBased(orderRows([oneBased(positions)]))]);
  return namedList({ x: result, ix: oneBased(among) });
}

export const sorting = [
  generic("sort(x, decreasing = FALSE, ...)", "Sort into order."),
  builtin(
    `sort.default(x, decreasing = FALSE, na.last = NA, partial = NULL, method = "auto",
      index.return = FALSE)`,
    {
      help: "Sort a vector.",
      args: sortReaders,
      run: sorted,
    },
  ),
  builtin(
    `sort.int(x, partial = NULL, na.last = NA, decreasing = FALSE,
      method = c("auto", "shell", "quick", "radix"), index.return = FALSE)`,
    { help: "Sort a vector.", args: sortReaders, run: sorted },
  ),
];

/** The rank of the `index`th element in sorted order, within a run of ties from `start` to before `end`. */
const TIE_RULES = {
  average: (_index: number, start: number, end: number) => (start + end + 1) / 2,
  first: (index: number) => index + 1,
  last: (index: number, start: number, end: number) => start + end - index,
  random: (index: number) => index + 1,
  max: (_index: number, _start: number, end: number) => end,
  min: (_index: number, start: number) => start + 1,
};

/** Ranks an object that has no numeric form, by its own `[`, `==` and `>`. */
function keyByComparison(x: Value, call: Invocation): AtomicVector {
  const items = Array.from({ length: dispatchedLength(x, call) }, (_, index) =>
    call.invoke("[", [x, index + 1]),
  );
  const holds = (operator: string, a: number, b: number) =>
    arg.flag.read(call.invoke(operator, [items[a], items[b]]), "x", call);
  const compare = (a: number, b: number) => (holds("==", a, b) ? 0 : holds(">", a, b) ? 1 : -1);
  const positions = consecutive(items.length).sort(compare);
  const key = allocateDoubles(items.length);
  for (let rank = 1; rank < key.length; rank++) {
    key[positions[rank]] = key[positions[rank - 1]] + compare(positions[rank], positions[rank - 1]);
  }
  return doubleVector(key);
}

function rankKey(x: Value, call: Invocation): AtomicVector {
  if (x === NULL) return allocate("logical", 0);
  if (isAtomic(x)) return x;
  return isObject(x) ? keyByComparison(x, call) : call.fail(`unimplemented type '${x.type}' in 'greater'\n`);
}

function ranksOf(key: AtomicVector, missing: Placement, ties: keyof typeof TIE_RULES, call: Invocation) {
  const absent = missingFlags(key);
  const present = absent.includes(1)
    ? consecutive(key.length).filter((position) => !absent[position])
    : consecutive(key.length);
  const values = gather(key, present);
  const keys = ties === "random" ? [values, call.invoke("runif", [values.length]) as AtomicVector] : [values];
  const positions = orderRows(keys);
  const comparable = isNumeric(values) ? values.data : matchPositions(values, values);
  const ranks = allocateDoubles(key.length);
  const offset = missing === "first" ? key.length - present.length : 0;
  const rule = TIE_RULES[ties];
  for (let start = 0, end = 0; start < positions.length; start = end) {
    while (end < positions.length && comparable[positions[end]] === comparable[positions[start]]) end++;
    for (let index = start; index < end; index++)
      ranks[present[positions[index]]] = offset + rule(index, start, end);
  }
  for (let position = 0, next = missing === "first" ? 0 : present.length; position < key.length; position++) {
    if (absent[position] && missing === "keep") setNA(ranks, position);
    else if (absent[position]) ranks[position] = ++next;
  }
  const result = doubleVector(ranks, onlyNames(key));
  return missing === "removed" ? gatherNamed(result, present) : result;
}

export const rank = builtin(
  'rank(x, na.last = TRUE, ties.method = c("average", "first", "last", "random", "max", "min"))',
  {
    help: "The rank of each element.",
    args: {
      x: arg.any,
      "na.last": placement,
      "ties.method": arg.optional(arg.choice("average", "first", "last", "random", "max", "min")),
    },
    run({ x, "na.last": missing, "ties.method": ties = "average" }, call) {
      const ranks = ranksOf(rankKey(x, call), missing, ties, call);
      return ties === "average" ? ranks : coerce(ranks, "integer", call);
    },
  },
);

export const isUnsorted = builtin("is.unsorted(x, na.rm = FALSE, strictly = FALSE)", {
  help: "Whether a vector is out of order.",
  args: { x: arg.any, "na.rm": arg.flag, strictly: arg.flag },
  dispatch: "internal",
  run({ x, "na.rm": removeMissing, strictly }, call) {
    if (lengthOf(x) <= 1) return false;
    if (!isAtomic(x) && !isObject(x)) return missingScalar("logical");
    const key = rankKey(x, call);
    const present = withoutMissing(key);
    if (present !== key && !removeMissing) return missingScalar("logical");
    const data = isNumeric(present) ? present.data : ranksOf(present, "last", "min", call).data;
    for (let index = 1; index < data.length; index++) {
      if (data[index] < data[index - 1] || (strictly && data[index] === data[index - 1])) return true;
    }
    return false;
  },
});
