/** Run-length encoding. */
import { arg, builtin } from "../../../builtin/index.ts";
import { coerce } from "../../../ops/coerce.ts";
import { gatherNamed } from "../../../ops/indexing/subset.ts";
import {
  allocateIntegers,
  integerVector,
  isList,
  isVector,
  NA_INTEGER,
  namedList,
  namesAttribute,
  namesOf,
  withAttribute,
} from "../../../values/index.ts";

/** Where each run of equal keys ends. NaN equals nothing, and `missing` stands for NA. */
function runEnds(keys: ArrayLike<unknown>, missing: unknown): Int32Array {
  const ends = allocateIntegers(keys.length);
  let runs = 0;
  for (let index = 0; index < keys.length; index++) {
    ends[runs] = index;
    runs += +(index + 1 === keys.length || keys[index] !== keys[index + 1] || keys[index] === missing);
  }
  return ends.slice(0, runs);
}

export const rle = builtin("rle(x)", {
  help: "The lengths and values of the runs of equal elements.",
  args: { x: arg.any },
  run({ x }, call) {
    if (!isVector(x) || x.attributes?.without("names"))
      return call.fail("'x' must be a vector of an atomic type");
    const keys = x.type === "complex" || isList(x) ? coerce(x, "character", call).data : x.data;
    const ends = runEnds(keys, keys instanceof Int32Array ? NA_INTEGER : null);
    const lengths = allocateIntegers(ends.length);
    for (let run = 0; run < ends.length; run++) lengths[run] = ends[run] - (run > 0 ? ends[run - 1] : -1);
    // GNU R names each length after the element that follows its run.
    const names = ends.length > 0 ? namesOf(x) : null;
    const labels = names && Array.from(ends, (end) => (end + 1 < names.length ? names[end + 1] : ""));
    const runs = namedList({
      lengths: integerVector(lengths, namesAttribute(labels)),
      values: gatherNamed(x, ends),
    });
    return withAttribute(runs, "class", "rle");
  },
});
