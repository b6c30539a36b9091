/** `merge`: finding the key columns and naming the result. */
import { arg, builtin, generic, type Invocation, reader } from "../../../builtin/index.ts";
import { asCharacter, asDoubles } from "../../../ops/coerce.ts";
import { matchTexts } from "../../../ops/hashing.ts";
import { gatherItems } from "../../../ops/indexing/gather.ts";
import { complement, type Labels } from "../../../ops/indexing/subscripts.ts";
import { columnNames, dataFrame } from "../../../tables/columns.ts";
import { joinAll, joinByKeys, type Side } from "../../../tables/merging.ts";
import { withClassLast } from "../../../tables/replacement.ts";
import { rowLabelVector } from "../../../tables/row-names.ts";
import {
  box,
  characterVector,
  isFactor,
  isNumeric,
  type ListVector,
  NULL,
  rowCountOf,
  type Value,
} from "../../../values/index.ts";

function positionsByName(wanted: Labels, names: Labels, call: Invocation): number[] {
  const candidates = ["row.names", ...names];
  const unclear = wanted.filter((name) => {
    const position = candidates.indexOf(name);
    return position < 0 || position !== candidates.lastIndexOf(name);
  });
  if (unclear.length > 0)
    call.fail(
      `'by' must specify ${unclear.length === 1 ? "a uniquely valid column" : "uniquely valid columns"}`,
    );
  return wanted.map((name) => candidates.indexOf(name));
}

/** The one-based positions of the key columns, where zero stands for the row names. */
function keyPositions(by: Value, names: Labels, call: Invocation): number[] {
  if (by === NULL) return [];
  if (by.type === "character" || isFactor(by))
    return positionsByName(asCharacter(by, call).data, names, call);
  if (by.type === "logical") {
    if (by.length !== names.length) call.fail("'by' must match number of columns");
    return names.flatMap((_, index) => (by.at(index) ? [index + 1] : []));
  }
  if (!isNumeric(by)) call.fail("'by' must specify one or more columns as numbers, names or logical");
  const positions = Array.from(asDoubles(by, call), Math.trunc);
  if (!positions.every((position) => position >= 0 && position <= names.length))
    call.fail("'by' must match numbers of columns");
  return positions;
}

interface NamedSide extends Side {
  readonly keyNames: Labels;
  readonly otherNames: Labels;
}

function sideOf(frame: ListVector, by: Value, keepsUnmatched: boolean, call: Invocation): NamedSide {
  const names = columnNames(frame);
  const positions = [...new Set(keyPositions(by, names, call))];
  const others = complement(
    Int32Array.from(positions, (position) => position - 1),
    names.length,
  );
  const keyAt = (position: number) => (position > 0 ? frame.data[position - 1] : rowLabelVector(frame));
  return {
    rows: rowCountOf(frame),
    keys: positions.map(keyAt),
    others: gatherItems<Value>(frame.data, others, NULL),
    keepsUnmatched,
    keyNames: positions.map((position) => (position > 0 ? names[position - 1] : "Row.names")),
    otherNames: gatherItems(names, others, null),
  };
}

function joinedNames(
  left: NamedSide,
  right: NamedSide,
  suffixes: Labels,
  avoidsKeys: boolean,
  call: Invocation,
): Labels {
  const suffixed = (names: Labels, taken: Labels, suffix: string | null) => {
    const clashes = matchTexts(names, taken);
    return names.map((name, index) => (clashes[index] < 0 ? name : `${name ?? "NA"}${suffix ?? "NA"}`));
  };
  const names = [
    ...left.keyNames,
    ...suffixed(left.otherNames, right.otherNames, suffixes[0]),
    ...suffixed(
      right.otherNames,
      avoidsKeys ? [...left.otherNames, ...left.keyNames] : left.otherNames,
      suffixes[1],
    ),
  ];
  const firsts = matchTexts(names, names);
  const repeated = names.filter((_, index) => firsts[index] < index).map((name) => `‘${name}’`);
  if (repeated.length === 1) call.warn(`column name ${repeated[0]} is duplicated in the result`);
  if (repeated.length > 1) call.warn(`column names ${repeated.join(", ")} are duplicated in the result`);
  return names;
}

const frameReader = reader((result, name, call) => {
  const value = box(result);
  const isPlain = value.attributes?.classes?.[0] === "data.frame";
  return arg.list.read(isPlain ? value : call.invoke("as.data.frame", [value]), name, call);
});

export const merge = generic("merge(x, y, ...)", "Join two data frames by their common columns.");

export const mergeFrames = builtin(
  `merge.data.frame(x, y, by = intersect(names(x), names(y)), by.x = by, by.y = by, all = FALSE,
    all.x = all, all.y = all, sort = TRUE, suffixes = c(".x", ".y"), no.dups = TRUE,
    incomparables = NULL, ...)`,
  {
    help: "Join two data frames by their common columns.",
    args: {
      x: frameReader,
      y: frameReader,
      by: arg.optional(arg.any),
      "by.x": arg.optional(arg.any),
      "by.y": arg.optional(arg.any),
      all: arg.flag,
      "all.x": arg.optional(arg.flag),
      "all.y": arg.optional(arg.flag),
      sort: arg.flag,
      suffixes: arg.character,
      "no.dups": arg.flag,
      incomparables: arg.any,
      dots: arg.ignored,
    },
    run(args, call) {
      const { x, y, all, sort } = args;
      const by = args.by ?? characterVector(columnNames(x).filter((name) => columnNames(y).includes(name)));
      const left = sideOf(x, args["by.x"] ?? by, args["all.x"] ?? all, call);
      const right = sideOf(y, args["by.y"] ?? by, args["all.y"] ?? all, call);
      const { length: width } = left.keys;
      if (width !== right.keys.length) call.fail("'by.x' and 'by.y' specify different numbers of columns");
      if (width > 1 && args.incomparables !== NULL)
        call.fail("'incomparables' is supported only for merging on a single column");
      const { columns, rows } =
        width === 0 ? joinAll(left, right, call) : joinByKeys(left, right, args, call);
      const joined = dataFrame(
        columns,
        joinedNames(left, right, args.suffixes.data, args["no.dups"], call),
        rows,
      );
      // Sorting leaves GNU R's class last among the attributes, which `dput` shows.
      if (sort && width > 0) joined.attributes = withClassLast(joined.attributes);
      return joined;
    },
  },
);
