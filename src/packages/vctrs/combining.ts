/** Joining pieces end to end, and finding each observation of a result among the joined pieces. */
import { arg, builtin, invalidArgument } from "../../builtin/index.ts";
import { combine } from "../../ops/combine.ts";
import {
  allocateIntegers,
  inherits,
  integerVector,
  isDataFrame,
  isNumeric,
  isVector,
  lengthOf,
  listVector,
  NA_INTEGER,
  NULL,
  namedList,
  namesAttribute,
  namesOf,
  unbox,
  type Value,
} from "../../values/index.ts";
import { sizeOf } from "./observations.ts";

/** A bare NA takes on any type. */
function isUnspecified(piece: Value): boolean {
  return piece.type === "logical" && piece.length === 1 && piece.at(0) === null;
}

export const concatenatePlain = builtin(".concatenatePlain(pieces)", {
  help: "Join vectors that have no attributes and are all numbers or of one type. Otherwise give NULL.",
  args: { pieces: arg.list },
  run({ pieces }, call) {
    const values = pieces.toArray().filter((piece) => piece !== NULL);
    const model = values.find((piece) => !isUnspecified(piece)) ?? values[0];
    const fits = (piece: Value) =>
      piece.attributes === null &&
      isVector(piece) &&
      (piece.type === model.type ||
        (isNumeric(piece) && isNumeric(model)) ||
        (model.type === "character" && isUnspecified(piece)));
    return values.every(fits) ? combine(values, null, { recursive: false, useNames: false }, call) : NULL;
  },
});

export const surveyFrames = builtin(".surveyFrames(frames)", {
  help: "For each column name, its `parts` in each frame, and whether any is a tibble. NULL for other values.",
  args: { frames: arg.list },
  run({ frames }, call) {
    const all = frames.toArray();
    if (!all.every(isDataFrame)) return NULL;
    const parts = new Map<string | null, Value[]>();
    all.forEach((frame, position) => {
      namesOf(frame)?.forEach((name, index) => {
        const known = parts.get(name) ?? new Array<Value>(all.length).fill(NULL);
        if (known[position] !== NULL) call.fail(`Column name \`${name}\` must not be duplicated.`);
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

export const sourcesByIndex = builtin(".sourcesByIndex(pieces, indices)", {
  help: "Where each position's observation is among the joined pieces, when `indices` says where they go.",
  args: { pieces: arg.list, indices: arg.list },
  run({ pieces, indices }, call) {
    if (pieces.length !== indices.length) return call.fail(invalidArgument("indices"));
    const sources = allocateIntegers(indices.data.reduce((total, rows) => total + lengthOf(rows), 0));
    for (let piece = 0, offset = 1; piece < pieces.length; piece++) {
      const rows = arg.integer.read(indices.data[piece], "indices", call).data;
      const size = sizeOf(pieces.data[piece], call);
      if (size !== 1 && size !== rows.length)
        call.fail(`Can't recycle \`x[[${piece + 1}]]\` (size ${size}) to size ${rows.length}.`);
      for (let index = 0; index < rows.length; index++)
        sources[rows[index] - 1] = size === 1 ? offset : offset + index;
      offset += size;
    }
    return integerVector(sources);
  },
});

/** `step` is zero for a value that is recycled. Conditions are hard to predict, so this has no branch. */
function markSources(sources: Int32Array, holds: Int32Array, offset: number, step: number): void {
  const stride = holds.length === 1 ? 0 : 1;
  for (let index = 0; index < sources.length; index++) {
    // Of TRUE, FALSE and NA, only TRUE is odd.
    const mask = -(holds[index * stride] & 1);
    sources[index] = (sources[index] & ~mask) | ((offset + index * step) & mask);
  }
}

export const sourcesByCase = builtin("vec_case_sources(conditions, values, size)", {
  help: "Where each position's observation is among the joined values: in that of the first true condition.",
  args: { conditions: arg.list, values: arg.list, size: arg.count },
  run({ conditions, values, size }, call) {
    if (conditions.length !== values.length) return call.fail(invalidArgument("values"));
    const sizes = values.data.map((value) => sizeOf(value, call));
    const sources = allocateIntegers(size).fill(NA_INTEGER);
    let offset = sizes.reduce((total, own) => total + own, 1);
    for (let position = conditions.length - 1; position >= 0; position--) {
      const condition = conditions.data[position];
      if (condition.type !== "logical") {
        const found = unbox(call.invoke("rlang::obj_type_friendly", [condition]));
        return call.fail(`A condition must be a logical vector, not ${found}.`);
      }
      offset -= sizes[position];
      if (values.data[position] === NULL) continue;
      const wrong = [condition.length, sizes[position]].find((own) => own !== 1 && own !== size);
      if (wrong !== undefined)
        call.fail(`Each condition and value must have size ${size} or 1, not ${wrong}.`);
      markSources(sources, condition.data, offset, sizes[position] === 1 ? 0 : 1);
    }
    return integerVector(sources);
  },
});
