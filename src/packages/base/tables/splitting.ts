/** Splitting a vector into groups, and applying a function to each. */
import { arg, builtin, generic, type Invocation, type ReadBy } from "../../../builtin/index.ts";
import { elementAsValue } from "../../../ops/coerce.ts";
import { combine } from "../../../ops/combine.ts";
import { assignSubset } from "../../../ops/indexing/assign-subset.ts";
import { gatherIntegers, oneBased, recycled, recycledPositions } from "../../../ops/indexing/gather.ts";
import { maskPositions, outOfBounds } from "../../../ops/indexing/subscripts.ts";
import { gatherNamed } from "../../../ops/indexing/subset.ts";
import { dispatchedLength } from "../../../ops/length.ts";
import { isPlainFactor, takeRows } from "../../../tables/columns.ts";
import { asFactor, cellNumbers, type Encoding, encode, makeFactor } from "../../../tables/factors.ts";
import { countIds, groupMembers } from "../../../tables/grouping.ts";
import {
  type AnyVector,
  allocate,
  allocateIntegers,
  characterVector,
  inherits,
  integerVector,
  isDataFrame,
  isList,
  isObject,
  isVector,
  type ListVector,
  lengthOf,
  levelsOf,
  listVector,
  MAX_INTEGER,
  NULL,
  namesAttribute,
  namesOf,
  rowCountOf,
  shapeAttributes,
  type Value,
} from "../../../values/index.ts";
import { listOfResults, mapElementsWith } from "../iteration/mapping.ts";

function encodingOf(x: Value, call: Invocation): Encoding {
  const factor = asFactor(x, call);
  return { codes: factor.data, levels: levelsOf(factor) };
}

function splitRows(x: Value, groups: readonly Int32Array[], call: Invocation): Value[] {
  return groups.map((rows) => {
    if (isVector(x) && !isObject(x)) return gatherNamed(x, rows);
    return isPlainFactor(x) ? takeRows(x, rows, call) : call.invoke("[", [x, oneBased(rows)]);
  });
}

const groupingReaders = {
  x: arg.any,
  f: arg.any,
  drop: arg.flag,
  sep: arg.string,
  "lex.order": arg.flag,
  dots: arg.ignored,
};

/** The positions of each group's elements, and the names of the groups. */
function groupsOf(
  { x, f, drop, sep, "lex.order": lexical }: ReadBy<typeof groupingReaders>,
  call: Invocation,
) {
  if (!isVector(x) && !isObject(x)) call.fail("first argument must be a vector");
  const key = isList(f)
    ? call.invoke("interaction", [f, drop, sep, lexical], ["", "drop", "sep", "lex.order"])
    : f;
  const { codes, levels } = drop ? encode(key, undefined, undefined, call) : encodingOf(key, call);
  const length = dispatchedLength(x, call);
  if (codes.length === 0 && length > 0) call.fail("group length is 0 but data length > 0");
  if (length % codes.length > 0) call.warn("data length is not a multiple of split variable");
  const fitted =
    codes.length === length ? codes : gatherIntegers(codes, recycledPositions(codes.length, length));
  return { groups: groupMembers(fitted, levels.length, 1), levels };
}

export const split = generic("split(x, f, drop = FALSE, ...)", "Divide data into groups.");

export const splitDefault = builtin('split.default(x, f, drop = FALSE, sep = ".", lex.order = FALSE, ...)', {
  help: "A list with the elements that belong to each level of a factor.",
  args: groupingReaders,
  run(args, call) {
    const { groups, levels } = groupsOf(args, call);
    return listVector(splitRows(args.x, groups, call), namesAttribute(levels));
  },
});

export const replaceGroups = builtin(
  'split<-.default(x, f, drop = FALSE, sep = ".", lex.order = FALSE, ..., value)',
  {
    help: "Replace the elements that belong to each level of a factor.",
    args: { ...groupingReaders, value: arg.vector },
    run(args, call) {
      const { x, value } = args;
      return groupsOf(args, call).groups.reduce((whole: Value, rows, group) => {
        const position = value.length > 0 ? group % value.length : outOfBounds(call);
        const part = isObject(value)
          ? call.invoke("[[", [value, position + 1])
          : elementAsValue(value, position);
        if (isObject(whole)) return call.invoke("[<-", [whole, oneBased(rows), part], ["", "", "value"]);
        return assignSubset(whole, [oneBased(rows)], part, whole !== x, call);
      }, x);
    },
  },
);

function groupingVariables(x: Value, index: Value, call: Invocation): ListVector {
  if (!inherits(index, "formula"))
    return isList(index) && !inherits(index, "POSIXlt") ? index : listVector([index]);
  if (!isDataFrame(x)) call.fail("'X' must be a data frame when 'INDEX' is a formula");
  return call.invoke(".formulaVariables", [index, x]) as ListVector;
}

/** The parts of `x` for the cells that are occupied. A class may have its own way of splitting. */
function occupiedGroups(x: Value, cells: Int32Array, occupied: Int32Array, size: number, call: Invocation) {
  const numbers = allocateIntegers(size);
  for (let group = 0; group < occupied.length; group++) numbers[occupied[group]] = group + 1;
  const codes = occupied.length === size ? cells : gatherIntegers(numbers, cells, 1);
  if (!isObject(x)) return listVector(splitRows(x, groupMembers(codes, occupied.length, 1), call));
  return call.invoke("split", [x, makeFactor(codes.slice(), Array.from(occupied, String))]) as ListVector;
}

export const tapply = builtin("tapply(X, INDEX, FUN = NULL, ..., default = NA, simplify = TRUE)", {
  help: "Call a function on each group of elements, giving an array with an axis for each factor.",
  args: {
    X: arg.any,
    INDEX: arg.any,
    FUN: arg.nullable(arg.function),
    dots: arg.lazyDots,
    default: arg.vector,
    simplify: arg.flag,
  },
  run({ X, INDEX, FUN, dots, default: absent, simplify }, call) {
    const keys = groupingVariables(X, INDEX, call);
    if (keys.length === 0) call.fail("'INDEX' is of length zero");
    const variables = keys.data.map((key) => encodingOf(key, call));
    const length = isDataFrame(X) ? rowCountOf(X) : dispatchedLength(X, call);
    if (variables.some(({ codes }) => codes.length !== length)) call.fail("arguments must have same length");
    const extents = variables.map(({ levels }) => levels.length);
    const size = extents.reduce((product, extent) => product * extent);
    if (size > MAX_INTEGER) call.fail("total number of levels >= 2^31");
    const cells = cellNumbers(variables);
    if (FUN === undefined) return integerVector(cells.slice());
    const occupied = maskPositions(countIds(cells, size, 1), size);
    const groups = occupiedGroups(X, cells, occupied, size, call);
    const results = listOfResults(mapElementsWith(FUN, groups, dots, call), null);
    const single = simplify && results.data.every((result) => lengthOf(result) === 1);
    const values = single
      ? combine(results.data, null, { recursive: false, useNames: false }, call)
      : results;
    const blank =
      isList(values) || values.type === "raw" ? allocate(values.type, size) : recycled(absent, size);
    const table = assignSubset(blank, [oneBased(occupied)], values, true, call) as AnyVector;
    const labels = variables.map(({ levels }) =>
      levels.length > 0 ? characterVector(levels.slice()) : NULL,
    );
    table.attributes = shapeAttributes(extents, listVector(labels, namesAttribute(namesOf(keys))));
    return table;
  },
});
