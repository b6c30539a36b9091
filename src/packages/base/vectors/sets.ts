/** Vectors as sets. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { concatenate } from "../../../ops/combine.ts";
import { distinctValues } from "../../../ops/hashing.ts";
import { identical } from "../../../ops/identical.ts";
import { gather } from "../../../ops/indexing/gather.ts";
import { matchValues } from "../../../ops/matching.ts";
import {
  allocate,
  attributeOf,
  integerVector,
  isObject,
  isVector,
  NULL,
  type Value,
} from "../../../values/index.ts";

/** Two objects of one class keep it through a set operation; anything else is reduced to a plain vector. */
function operandsOf(x: Value, y: Value, call: Invocation): [Value, Value] {
  const isSameKind =
    isObject(x) &&
    identical(attributeOf(x, "class"), attributeOf(y, "class")) &&
    call.invoke("dim", [x]) === NULL;
  const plain = (value: Value) => (value.attributes === null ? value : call.invoke("as.vector", [value]));
  return isSameKind ? [x, y] : [plain(x), plain(y)];
}

/** The distinct elements of `x` that are in `y`, or else those that are not. */
function selectDistinct(x: Value, y: Value, isIn: boolean, call: Invocation): Value {
  const found = matchValues(x, y, call);
  if (!isVector(x)) return x;
  const { firsts } = distinctValues(x);
  let count = 0;
  for (let index = 0; index < firsts.length; index++) {
    if (found[firsts[index]] >= 0 === isIn) firsts[count++] = firsts[index];
  }
  const positions = count === firsts.length ? firsts : firsts.slice(0, count);
  if (x.attributes === null) return gather(x, positions);
  return call.invoke("[", [x, integerVector(positions.map((position) => position + 1))]);
}

const args = { x: arg.any, y: arg.any };

export const union = builtin("union(x, y)", {
  help: "The distinct elements that are in either vector.",
  args,
  run({ x, y }, call) {
    const all = call.invoke("unique", [call.invoke("c", operandsOf(x, y, call))]);
    return isObject(all) ? call.invoke("unname", [all]) : all;
  },
});

export const intersect = builtin("intersect(x, y)", {
  help: "The distinct elements that are in both vectors.",
  args,
  run({ x, y }, call) {
    if (x === NULL || y === NULL) return NULL;
    const [left, right] = operandsOf(x, y, call);
    const shared = selectDistinct(left, right, true, call);
    // The result has the type that holds both.
    if (left.attributes !== null || !isVector(right))
      return call.invoke("c", [shared, call.invoke("[", [right, 0])]);
    return concatenate([shared, allocate(right.type, 0)], call);
  },
});

export const setdiff = builtin("setdiff(x, y)", {
  help: "The distinct elements of x that are not in y.",
  args,
  run: ({ x, y }, call) => selectDistinct(...operandsOf(x, y, call), false, call),
});

export const isElement = builtin("is.element(el, table)", {
  help: "Whether each element is in a set.",
  args: { el: arg.any, table: arg.any },
  run: ({ el, table }, call) => call.invoke("%in%", operandsOf(el, table, call)),
});
