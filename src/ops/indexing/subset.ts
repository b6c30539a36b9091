/** `x[...]` without dispatch. */
import {
  type AnyVector,
  Attributes,
  allocateDoubles,
  allocateIntegers,
  attributeOf,
  type Context,
  dimOf,
  doubleVector,
  ENGINE_KEEPS_NA,
  integerVector,
  isList,
  isNumeric,
  isVector,
  listVector,
  MISSING,
  NULL,
  type NumericVector,
  namesVectorOf,
  type Value,
  withAttributes,
} from "../../values/index.ts";
import { callToList, coerce, listToCall } from "../coerce.ts";
import { gather, gatherDoubleCells, gatherDoubles, gatherIntegers, slice } from "./gather.ts";
import {
  axisPositions,
  cellPositions,
  countTrue,
  hasAbsent,
  notSubsettable,
  vectorPositions,
} from "./subscripts.ts";

/** The elements at `positions`, with their names. */
export function gatherNamed<Source extends AnyVector>(x: Source, positions: Int32Array): Source {
  const result = gather(x, positions);
  const names = namesVectorOf(x);
  if (names !== null) result.attributes = Attributes.with(null, "names", gather(names, positions));
  return result;
}

/** The attributes of an array with these extents and labels, less those of extent one if `drop`. */
export function arrayAttributes(extents: number[], labels: Value[], titles: Value, drop: boolean) {
  const kept = extents.map((_, axis) => axis).filter((axis) => !drop || extents[axis] !== 1);
  if (drop && kept.length <= 1) {
    // A single cell keeps a name only if there is no choice of one.
    const candidates = kept.length === 1 ? [labels[kept[0]] ?? NULL] : labels.filter((each) => each !== NULL);
    return candidates.length === 1 ? Attributes.with(null, "names", candidates[0]) : null;
  }
  const shape = Attributes.with(null, "dim", integerVector(kept.map((axis) => extents[axis])));
  const keptLabels = kept.map((axis) => labels[axis] ?? NULL);
  const dropped = kept.length < extents.length;
  if (labels.length === 0 || (dropped && keptLabels.every((each) => each === NULL))) return shape;
  const keptTitles = isVector(titles) ? gather(titles, Int32Array.from(kept)) : NULL;
  return Attributes.with(
    shape,
    "dimnames",
    listVector(keptLabels, Attributes.with(null, "names", keptTitles)),
  );
}

function selectedShape(x: AnyVector, axes: readonly Int32Array[], drop: boolean): Attributes | null {
  const dimnames = attributeOf(x, "dimnames");
  if (dimnames === NULL && axes.length === 2) {
    if (drop && (axes[0].length === 1 || axes[1].length === 1)) return null;
    const dim = allocateIntegers(2);
    dim[0] = axes[0].length;
    dim[1] = axes[1].length;
    return Attributes.with(null, "dim", integerVector(dim));
  }
  const extents = axes.map((positions) => positions.length);
  const labels = (isList(dimnames) ? dimnames.data : []).map((along, axis) =>
    isVector(along) && extents[axis] > 0 ? gather(along, axes[axis]) : NULL,
  );
  const shape = arrayAttributes(extents, labels, attributeOf(dimnames, "names"), drop);
  const axisNames = attributeOf(x, "dim").attributes;
  if (axisNames === null || (drop && extents.includes(1))) return shape;
  return Attributes.with(shape, "dim", integerVector(extents, axisNames));
}

function subsetArray(x: AnyVector, subscripts: readonly Value[], drop: boolean, context: Context): Value {
  const dim = dimOf(x);
  if (dim?.length !== subscripts.length) return context.fail("incorrect number of dimensions");
  if (drop && dim.length === 2 && subscripts[0] === MISSING && !x.attributes?.get("dimnames")) {
    const columns = axisPositions(x, 1, dim[1], subscripts[1], context);
    if (columns.length === 1 && columns[0] >= 0) return slice(x, columns[0] * dim[0], dim[0]);
  }
  const axes = subscripts.map((subscript, axis) => axisPositions(x, axis, dim[axis], subscript, context));
  const direct = x.type === "double" && axes.length === 2 && !hasAbsent(axes[0]) && !hasAbsent(axes[1]);
  const result = direct
    ? doubleVector(gatherDoubleCells(x.data, dim[0], axes[0], axes[1]))
    : gather(x, cellPositions(axes, dim));
  result.attributes = selectedShape(x, axes, drop);
  return result;
}

function allPositive(numbers: Int32Array): boolean {
  for (let index = 0; index < numbers.length; index++) if (numbers[index] <= 0) return false;
  return true;
}

/** The mask has no NA. The loop does not branch on it, since it is often as good as random. */
function maskDoubles(data: Float64Array, mask: Int32Array): Float64Array {
  const kept = allocateDoubles(countTrue(mask));
  for (let index = 0, filled = 0; filled < kept.length; index++) {
    kept[filled] = data[index];
    filled += mask[index];
  }
  return kept;
}

/** The commonest selections from a vector with no attributes, which need no array of positions. */
function subsetPlain(x: AnyVector, subscript: NumericVector): Value | undefined {
  const { length } = subscript;
  if (subscript.type === "logical") {
    if (x.type !== "double" || length !== x.length || !ENGINE_KEEPS_NA || hasAbsent(subscript.data))
      return undefined;
    return doubleVector(maskDoubles(x.data, subscript.data));
  }
  if (subscript.storage === null) {
    const first = subscript.first ?? 0;
    if (subscript.step === 1 && Number.isInteger(first) && first >= 1 && first + length - 1 <= x.length)
      return slice(x, first - 1, length);
    if (length === 1 && x.length > 0 && (first === -1 || first === -x.length))
      return slice(x, +(first === -1), x.length - 1);
  }
  if (subscript.type !== "integer" || x.storage === null || !allPositive(subscript.data)) return undefined;
  if (x.type === "double") return doubleVector(gatherDoubles(x.data, subscript.data, 1));
  return x.type === "integer" ? integerVector(gatherIntegers(x.data, subscript.data, 1)) : undefined;
}

function subsetVector(x: AnyVector, subscript: Value, drop: boolean, context: Context): Value {
  if (subscript === MISSING) return withAttributes(x, x.attributes?.without("tsp", "class") ?? null);
  const plain = x.attributes === null && isNumeric(subscript) ? subsetPlain(x, subscript) : undefined;
  if (plain !== undefined) return plain;
  const positions = vectorPositions(x, x.length, subscript, context);
  if (x.attributes === null) return gather(x, positions);
  if (dimOf(x)?.length !== 1 || (drop && positions.length <= 1)) return gatherNamed(x, positions);
  const result = gather(x, positions);
  result.attributes = selectedShape(x, [positions], false);
  return result;
}

export function subset(x: Value, subscripts: readonly Value[], drop: boolean, context: Context): Value {
  if (x.type === "NULL") return x;
  if (x.type === "pairlist") return subset(coerce(x, "list", context), subscripts, drop, context);
  if (x.type === "language") {
    const parts = subset(callToList(x), subscripts, drop, context);
    return isList(parts) && parts.length > 0
      ? listToCall(withAttributes(parts, parts.attributes?.only("names") ?? null))
      : NULL;
  }
  if (!isVector(x)) return notSubsettable(x, context);
  if (subscripts.length > 1) return subsetArray(x, subscripts, drop, context);
  return subsetVector(x, subscripts[0] ?? MISSING, drop, context);
}
