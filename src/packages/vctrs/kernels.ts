/** The loops under the tidyverse's verbs: sizes, slices, concatenation, groups, order and joins. */
import { arg, builtin, type Invocation, invalidArgument } from "../../builtin/index.ts";
import { automaticRowNames } from "../../ops/attributes.ts";
import { combine } from "../../ops/combine.ts";
import { oneBased, zeroBased } from "../../ops/gather.ts";
import { distinctRows } from "../../ops/hashing.ts";
import { orderRows } from "../../ops/ordering.ts";
import { atomicColumns, heightOf } from "../../tables/columns.ts";
import { groupMembers, joinRows, sortedGroups } from "../../tables/grouping.ts";
import { sliceObservations } from "../../tables/observations.ts";
import {
  type AtomicVector,
  Attributes,
  characterVector,
  generate,
  inherits,
  integer,
  integerVector,
  isAtomic,
  isDataFrame,
  isNumeric,
  isObject,
  isVector,
  lengthOf,
  listVector,
  NULL,
  namedList,
  namesAttribute,
  namesOf,
  RError,
  unbox,
  type Value,
} from "../../values/index.ts";

const LIST_LIKE = ["list", "data.frame", "vctrs_vctr", "POSIXlt", "AsIs", "numeric_version"];

function isObservations(x: Value): boolean {
  if (x.type !== "list") return isAtomic(x);
  return !isObject(x) || LIST_LIKE.some((className) => inherits(x, className));
}

function sizeOf(x: Value, call: Invocation): number {
  if (x === NULL || isObservations(x)) return heightOf(x, call);
  return call.fail(`Input must be a vector, not ${unbox(call.invoke("rlang::obj_type_friendly", [x]))}.`);
}

export const isVectorObject = builtin("obj_is_vector(x)", {
  help: "Whether a value can be a column.",
  args: { x: arg.any },
  run: ({ x }) => isObservations(x),
});

export const size = builtin("vec_size(x)", {
  help: "The number of elements, or of rows.",
  args: { x: arg.any },
  run: ({ x }, call) => integer(sizeOf(x, call)),
});

export const sizes = builtin("list_sizes(x)", {
  help: "The size of each element of a list.",
  args: { x: arg.list },
  run: ({ x }, call) => generate("integer", x.length, (index) => sizeOf(x.data[index], call)),
});

export const take = builtin("vec_take(x, rows)", {
  help: "The observations at positions that are known to be valid.",
  args: { x: arg.any, rows: arg.integer },
  run: ({ x, rows }, call) => sliceObservations(x, rows.data, call),
});

export const chop = builtin("vec_chop(x, indices = NULL)", {
  help: "Cut a vector into pieces at lists of positions, or into single observations.",
  args: { x: arg.any, indices: arg.nullable(arg.list) },
  run({ x, indices }, call) {
    const rowsOf = (index: number) =>
      indices ? arg.integer.read(indices.data[index], "indices", call).data : Int32Array.of(index + 1);
    return generate("list", indices?.length ?? sizeOf(x, call), (index) =>
      sliceObservations(x, rowsOf(index), call),
    );
  },
});

export const newDataFrame = builtin("new_data_frame(x = list(), n = NULL, ..., class = NULL)", {
  help: "Make a data frame of columns that are known to have one size.",
  args: { x: arg.list, n: arg.nullable(arg.count), dots: arg.dots, class: arg.character },
  run({ x, n, dots, class: subclass }, call) {
    const attributes = Attributes.from([
      ["names", characterVector(namesOf(x)?.slice() ?? new Array(x.length).fill(""))],
      ["row.names", automaticRowNames(n ?? (x.length > 0 ? heightOf(x.data[0], call) : 0))],
      ...dots.values.map((value, index) => [dots.names?.[index] ?? "", value] as const),
      ["class", characterVector([...subclass.data, "data.frame"])],
    ]);
    return listVector(x.toArray(), attributes);
  },
});

export const concatenatePlain = builtin(".concatenatePlain(pieces)", {
  help: "Join vectors that have no attributes and are all numbers or of one type. Otherwise give NULL.",
  args: { pieces: arg.list },
  run({ pieces }, call) {
    const values = pieces.toArray().filter((piece) => piece !== NULL);
    const fits = (piece: Value) =>
      piece.attributes === null &&
      isVector(piece) &&
      (piece.type === values[0].type || (isNumeric(piece) && isNumeric(values[0])));
    return values.every(fits) ? combine(values, null, { recursive: false, useNames: false }, call) : NULL;
  },
});

export const dropNull = builtin("list_drop_null(x)", {
  help: "A list without its NULL elements.",
  args: { x: arg.list },
  run({ x }, call) {
    const kept = x.toArray().flatMap((item, index) => (item === NULL ? [] : index + 1));
    return kept.length === x.length ? x : sliceObservations(x, Int32Array.from(kept), call);
  },
});

export const surveyFrames = builtin(".surveyFrames(frames)", {
  help: "For each column name, its `parts` in each frame, and whether any is a tibble. NULL for other values.",
  args: { frames: arg.list },
  run({ frames }) {
    const all = frames.toArray();
    if (!all.every(isDataFrame)) return NULL;
    const parts = new Map<string | null, Value[]>();
    all.forEach((frame, position) => {
      namesOf(frame)?.forEach((name, index) => {
        const known = parts.get(name) ?? new Array<Value>(all.length).fill(NULL);
        if (known[position] !== NULL) throw new RError(`Column name \`${name}\` must not be duplicated.`);
        known[position] = frame.data[index];
        parts.set(name, known);
      });
    });
    const lists = [...parts.values()].map((each) => listVector(each));
    return namedList({
      parts: listVector(lists, namesAttribute([...parts.keys()])),
      isTibble: all.some((frame) => inherits(frame, "tbl_df")),
    });
  },
});

/** Lists cannot be ordered, so their elements rank by first appearance. */
function orderingKeys(x: Value, call: Invocation): AtomicVector[] {
  return atomicColumns([x], call).map((column) =>
    isAtomic(column) ? column : integerVector(distinctRows([column], column.length).ids),
  );
}

export const groupIndex = builtin("vec_group_index(x, sorted = FALSE)", {
  help: "Number the distinct observations: `id` for each, and where each number comes `first`.",
  args: { x: arg.any, sorted: arg.flag },
  run({ x, sorted }, call) {
    const keys = sorted && lengthOf(x) > 0 ? orderingKeys(x, call) : [];
    const { ids, firsts } =
      keys.length > 0
        ? sortedGroups(keys, { bytewise: true })
        : distinctRows(x === NULL ? [] : atomicColumns([x], call), sizeOf(x, call));
    return namedList({ id: oneBased(ids), first: oneBased(firsts) });
  },
});

export const groupRows = builtin("vec_group_rows(id, count)", {
  help: "The positions that have each of the numbers up to `count`.",
  args: { id: arg.integer, count: arg.count },
  run: ({ id, count }) => listVector(groupMembers(id.data, count, 1).map(oneBased)),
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
    return oneBased(orderRows(spread.flat(), { decreasing: directions, bytewise }));
  },
});

function exceeds(numbers: Int32Array, limit: number): boolean {
  for (let index = 0; index < numbers.length; index++) if (numbers[index] > limit) return true;
  return false;
}

export const pairRows = builtin("vec_pair_rows(left, right, count)", {
  help: "Every pair of positions, one in each vector of group numbers, that have one number. NA pairs with nothing.",
  args: { left: arg.integer, right: arg.integer, count: arg.count },
  run({ left, right, count }, call) {
    if (exceeds(left.data, count) || exceeds(right.data, count)) return call.fail(invalidArgument("count"));
    const pairs = joinRows(zeroBased(left.data), zeroBased(right.data), count);
    return namedList({ left: oneBased(pairs.left), right: oneBased(pairs.right) });
  },
});
