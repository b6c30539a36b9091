/** What assignment does to its target before storing: promoting, lengthening, deleting, calls as lists. */
import {
  type AnyVector,
  Attributes,
  type Call,
  type Context,
  characterVector,
  copyVector,
  fillNA,
  growVector,
  isList,
  NA_INTEGER,
  NULL,
  namesOf,
  type Value,
  type VectorType,
  withAttributes,
} from "../values/index.ts";
import { callToList, coerce, commonType, listToCall } from "./coerce.ts";
import { complement, type Labels } from "./indexing/subscripts.ts";
import { gatherNamed } from "./indexing/subset.ts";

/** The type that holds both the target's elements and the new ones. */
export function promotedType(target: VectorType, source: VectorType, context: Context): VectorType {
  if (target === source) return target;
  if (target === "list" || target === "expression" || target === "pairlist") {
    return source === "expression" && target === "list" ? source : target;
  }
  if (source === "list" || source === "pairlist") return "list";
  if (source !== "expression" && (target === "raw" || source === "raw"))
    incompatibleTypes(target, source, context);
  return commonType(target, source);
}

export function incompatibleTypes(target: string, source: string, context: Context): never {
  return context.fail(`incompatible types (from ${source} to ${target}) in subassignment type fix`);
}

/** The elements as another type. A factor gives its codes. */
export function convertElements(x: AnyVector, type: VectorType, context: Context): AnyVector {
  return x.type === type ? x : coerce(withAttributes(x, null), type, context);
}

/** `x` as a vector of `type` that may be changed. */
export function writable(x: AnyVector, type: VectorType, owned: boolean, context: Context): AnyVector {
  if (x.type === type) return owned ? x : copyVector(x);
  const converted = convertElements(x, type, context);
  // Conversion may share the storage, as from logical to integer.
  const target = converted.holders > 0 || converted.storage === x.storage ? copyVector(converted) : converted;
  target.attributes = x.attributes;
  return target;
}

export function fillMissing(target: AnyVector, start: number): void {
  if (target.type === "double") fillNA(target.data, start);
  else if (target.type === "complex") fillNA(target.data, 2 * start);
  else if (target.type === "character") target.data.fill(null, start);
  else if (target.data instanceof Int32Array) target.data.fill(NA_INTEGER, start);
}

/** Pads a writable vector with NA. Its last elements are named `newNames`, and it stops being an array. */
export function lengthen(target: AnyVector, length: number, newNames: Labels | null): void {
  const previous = target.length;
  const names = namesOf(target);
  growVector(target, length);
  fillMissing(target, previous);
  if (target.attributes?.get("dim")) target.attributes = target.attributes.without("dim", "dimnames");
  if (names === null && newNames === null) return;
  const gap = new Array<string | null>(length - (names?.length ?? 0) - (newNames?.length ?? 0)).fill("");
  const extended = (names ?? []).concat(gap, newNames ?? []);
  target.attributes = Attributes.with(target.attributes, "names", characterVector(extended));
}

/** A list without the elements at `positions`. */
export function deleteItems(list: AnyVector, positions: Int32Array): Value {
  const kept = complement(positions, list.length);
  if (kept.length === list.length) return list;
  if (kept.length === 0 && list.type === "pairlist") return NULL;
  const result = gatherNamed(list, kept);
  const others = list.attributes?.without("names", "dim", "dimnames") ?? null;
  if (others !== null) {
    result.attributes = Attributes.from(
      [...(result.attributes?.entries() ?? []), ...others.entries()],
      others.isS4,
    );
  }
  return result;
}

/** Changes a call as the list of its parts, keeping its attributes. */
export function editCall(call: Call, edit: (parts: AnyVector) => Value): Value {
  const parts = edit(callToList(withAttributes(call, null)));
  return isList(parts) && parts.length > 0 ? withAttributes(listToCall(parts), call.attributes) : NULL;
}
