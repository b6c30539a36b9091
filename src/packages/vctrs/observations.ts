/** Counting and slicing observations: the elements of a vector, or the rows of a matrix or data frame. */
import { arg, builtin, type Invocation } from "../../builtin/index.ts";
import { automaticRowNames } from "../../ops/attributes.ts";
import { heightOf } from "../../tables/columns.ts";
import { sliceObservations } from "../../tables/observations.ts";
import {
  Attributes,
  characterVector,
  generate,
  inherits,
  integer,
  isAtomic,
  isObject,
  listVector,
  NULL,
  namesOf,
  unbox,
  type Value,
} from "../../values/index.ts";

const LIST_LIKE = ["list", "data.frame", "vctrs_vctr", "POSIXlt", "AsIs", "numeric_version"];

function isObservations(x: Value): boolean {
  if (x.type !== "list") return isAtomic(x);
  return !isObject(x) || LIST_LIKE.some((className) => inherits(x, className));
}

export function sizeOf(x: Value, call: Invocation): number {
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

export const withColumns = builtin("with_columns(x, columns)", {
  help: "A data frame like `x`, with the same rows, that has other columns.",
  args: { x: arg.list, columns: arg.list },
  run({ x, columns }) {
    const names = characterVector(namesOf(columns)?.slice() ?? new Array(columns.length).fill(""));
    return listVector(columns.toArray(), Attributes.with(x.attributes, "names", names));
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
