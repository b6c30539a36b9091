/** `apply`: call a function on each row, column or other slice of an array. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { RepeatedCall, repeatedCallOf } from "../../../builtin/repeated-call.ts";
import { gather } from "../../../ops/indexing/gather.ts";
import {
  Attributes,
  allocate,
  allocateIntegers,
  attributeOf,
  box,
  callOf,
  characterVector,
  dimOf,
  isAtomic,
  isFactor,
  isList,
  isObject,
  isVector,
  lengthOf,
  listVector,
  MISSING,
  NULL,
  namesAttribute,
  namesOf,
  type Result,
  shapeAttributes,
  symbol,
  unbox,
  type Value,
  withAttribute,
  withAttributes,
} from "../../../values/index.ts";
import { listOfResults } from "./mapping.ts";
import { stack } from "./simplify.ts";

const ON_SLICE = repeatedCallOf("FUN", [callOf("[", symbol("newX"), MISSING, symbol("i"))]);

/** Some of an array's axes, counted from zero. */
class Axes {
  readonly extents: number[];
  /** The offset in the array of each combination of positions along these axes. */
  readonly offsets: Int32Array;
  readonly labels: Value[];
  readonly names: (string | null)[] | null;

  constructor(array: Value, dim: Int32Array, axes: readonly number[]) {
    const dimnames = attributeOf(array, "dimnames");
    this.extents = axes.map((axis) => dim[axis]);
    this.labels = axes.map((axis) => (isList(dimnames) ? dimnames.data[axis] : NULL));
    this.names = namesOf(dimnames) && axes.map((axis) => namesOf(dimnames)?.[axis] ?? "");
    this.offsets = allocateIntegers(this.extents.reduce((count, extent) => count * extent, 1));
    let filled = 1;
    for (const axis of axes) {
      const stride = dim.subarray(0, axis).reduce((product, extent) => product * extent, 1);
      for (let index = filled; index < Math.min(filled * dim[axis], this.offsets.length); index++) {
        this.offsets[index] = this.offsets[index - filled] + stride;
      }
      filled *= dim[axis];
    }
  }

  /** Names for one axis, and otherwise an array's shape. */
  get attributes(): Attributes | null {
    if (this.extents.length === 1) return Attributes.with(null, "names", this.labels[0]);
    return arrayAttributes(this.extents, this.labels, this.names);
  }
}

function arrayAttributes(
  extents: readonly number[],
  labels: Value[],
  names: (string | null)[] | null,
): Attributes | null {
  const isLabelled = labels.some((axis) => axis !== NULL) || names?.some(Boolean);
  return shapeAttributes(extents, isLabelled ? listVector(labels.slice(), namesAttribute(names)) : NULL);
}

function marginAxes(margin: Value, array: Value, rank: number, call: Invocation): number[] {
  if (margin.type === "character") {
    const names = namesOf(attributeOf(array, "dimnames")) ?? call.fail("'X' must have named dimnames");
    return margin.data.map((name) =>
      names.includes(name)
        ? names.indexOf(name)
        : call.fail("not all elements of 'MARGIN' are names of dimensions"),
    );
  }
  const numbers = [...arg.integer.read(margin, "MARGIN", call).data];
  if (numbers.some((number) => number === 0 || Math.abs(number) > rank))
    return call.fail("'MARGIN' does not match dim(X)");
  if (numbers[0] > 0) return numbers.map((number) => number - 1);
  return Array.from({ length: rank }, (_, axis) => axis).filter((axis) => !numbers.includes(-axis - 1));
}

function assemble(
  results: readonly Result[],
  kept: Axes,
  inner: Axes,
  simplify: boolean,
  call: Invocation,
): Value {
  const first = box(results[0]);
  const length = lengthOf(first);
  const isRagged = results.some((result) => typeof result === "object" && lengthOf(box(result)) !== length);
  if (
    !simplify ||
    isRagged ||
    (first !== NULL && !isAtomic(first)) ||
    (length !== 1 && results.some((result) => typeof result !== "object"))
  ) {
    return withAttributes(listOfResults(results, null), kept.attributes);
  }
  const all = isFactor(first) ? call.invoke("unlist", [listOfResults(results, null)]) : stack(results, call);
  if (length === 0) return all;
  if (length === 1 && kept.extents.length === 1) return withAttribute(all, "names", kept.labels[0]);
  const plain = isFactor(all) ? call.invoke("as.character", [all]) : all;
  if (length === 1) return withAttributes(plain, kept.attributes);
  const rowNames = namesOf(first);
  const agree =
    rowNames !== null &&
    results.every((result) => namesOf(box(result))?.every((name, index) => name === rowNames[index]));
  const axisName =
    (agree || inner.labels[0] === NULL) && inner.extents.length === 1 && inner.extents[0] === length
      ? inner.names?.[0]
      : "";
  const labels = [agree ? characterVector(rowNames.slice()) : NULL, ...kept.labels];
  return withAttributes(
    plain,
    arrayAttributes([length, ...kept.extents], labels, kept.names && [axisName ?? "", ...kept.names]),
  );
}

export const apply = builtin("apply(X, MARGIN, FUN, ..., simplify = TRUE)", {
  help: "Call a function on each row, column or other slice of an array.",
  args: { X: arg.any, MARGIN: arg.any, FUN: arg.function, dots: arg.lazyDots, simplify: arg.flag },
  run({ X, MARGIN, FUN, dots, simplify }, call) {
    const rank = isObject(X) ? lengthOf(call.invoke("dim", [X])) : 0;
    const array = rank === 0 ? X : call.invoke(rank === 2 ? "as.matrix" : "as.array", [X]);
    const dim = dimOf(array);
    if (dim === null || !isVector(array)) return call.fail("dim(X) must have a positive length");
    const margins = marginAxes(MARGIN, array, dim.length, call);
    const kept = new Axes(array, dim, margins);
    const inner = new Axes(
      array,
      dim,
      [...dim.keys()].filter((axis) => !margins.includes(axis)),
    );
    const sliceAttributes = inner.extents.length === 0 ? null : inner.attributes;
    const positions = allocateIntegers(inner.offsets.length);
    const repeated = new RepeatedCall(call, FUN, ON_SLICE, dots);
    if (kept.offsets.length === 0) {
      // One call on a blank slice shows what type the empty result has.
      const sample = box(repeated.withOne(allocate(array.type, positions.length, sliceAttributes)));
      return allocate(
        isVector(sample) ? sample.type : "list",
        0,
        margins.length > 1 ? kept.attributes : null,
      );
    }
    const results = repeated.collect(kept.offsets.length, (index) => {
      const start = kept.offsets[index];
      const { offsets } = inner;
      for (let position = 0; position < offsets.length; position++)
        positions[position] = start + offsets[position];
      const slice = gather(array, positions);
      slice.attributes = sliceAttributes;
      return repeated.withOne(unbox(slice));
    });
    return assemble(results, kept, inner, simplify, call);
  },
});
