/** Concatenation, as `c` and `unlist` do it. */
import {
  type AnyVector,
  Attributes,
  allocate,
  type Context,
  characterVector,
  growVector,
  isList,
  isVector,
  type Names,
  NULL,
  namesOf,
  namesVectorOf,
  type Value,
  type VectorType,
} from "../values/index.ts";
import { commonType } from "./coerce.ts";
import { copyRun } from "./indexing/gather.ts";
import type { Labels } from "./indexing/subscripts.ts";
import { convertElements } from "./reshaping.ts";

export interface CombineOptions {
  readonly recursive: boolean;
  readonly useNames: boolean;
}

/** Finds the type and length of the result, and whether anything in it is named. */
class Survey {
  type: VectorType | null = null;
  length = 0;
  named = false;

  add(value: Value, recursive: boolean): void {
    if (value === NULL) return;
    if (isVector(value) && namesVectorOf(value) !== null) this.named = true;
    if (recursive && isList(value)) {
      for (const item of value.data) this.add(item, true);
      return;
    }
    const type = isVector(value) && value.type !== "pairlist" ? value.type : "list";
    if (type !== this.type) this.type = this.type === null ? type : commonType(this.type, type);
    this.length += isVector(value) ? value.length : 1;
  }
}

/** Copies a value's elements into `result` from `offset`, and returns the next offset. */
function append(
  result: AnyVector,
  offset: number,
  value: Value,
  recursive: boolean,
  context: Context,
): number {
  if (!isVector(value)) {
    if (value === NULL) return offset;
    if (isList(result)) result.put(offset, value);
    return offset + 1;
  }
  if (recursive && isList(value)) {
    let next = offset;
    for (const item of value.data) next = append(result, next, item, true, context);
    return next;
  }
  if (
    value.storage === null &&
    value.length === 1 &&
    (result.type === "double" || result.type === "integer")
  ) {
    result.data[offset] = value.first ?? 0;
  } else {
    copyRun(
      result,
      offset,
      isList(value) ? value : convertElements(value, result.type, context),
      0,
      value.length,
    );
  }
  return offset + value.length;
}

/** How many elements take their name from the enclosing tag alone. GNU R numbers them if several do. */
function untaggedCount(value: Value, recursive: boolean): number {
  if (!isVector(value)) return value === NULL ? 0 : 1;
  if (!recursive || !isList(value)) return value.length;
  const names = namesOf(value);
  return value.data.reduce(
    (count, item, index) => count + (names?.[index] ? 0 : untaggedCount(item, true)),
    0,
  );
}

/** The tags around some elements, joined by dots, and where those elements start. */
interface Stem {
  readonly text: string | null;
  readonly start: number;
  readonly numbered: boolean;
}

const NO_STEM: Stem = { text: "", start: 0, numbered: false };

function joinTags(outer: string | null, inner: string | null): string | null {
  return outer === "" ? inner : `${outer ?? "NA"}.${inner ?? "NA"}`;
}

function collectNames(
  into: (string | null)[],
  value: Value,
  outer: Stem,
  tag: string | null,
  recursive: boolean,
) {
  if (value === NULL) return;
  const stem =
    tag === ""
      ? outer
      : {
          text: joinTags(outer.text, tag),
          start: into.length,
          numbered: untaggedCount(value, recursive) !== 1,
        };
  const names = isVector(value) ? namesOf(value) : null;
  const length = isVector(value) ? value.length : 1;
  for (let index = 0; index < length; index++) {
    const own = names === null ? "" : names[index];
    if (recursive && isList(value)) collectNames(into, value.data[index], stem, own, true);
    else if (own !== "") into.push(joinTags(stem.text, own));
    else into.push(stem.numbered ? `${stem.text ?? "NA"}${into.length - stem.start + 1}` : stem.text);
  }
}

/**
 * Combines by growing the first value, which nothing else may hold, so that `x <- c(x, y)` in a loop is
 * linear. Returns false, having changed nothing, if the result would need another type or names.
 */
export function combineInPlace([first, ...others]: readonly Value[], context: Context): boolean {
  if (!isVector(first) || first.attributes !== null || first.type === "pairlist") return false;
  const survey = new Survey();
  for (const value of [first, ...others]) survey.add(value, false);
  if (survey.type !== first.type || survey.named) return false;
  let offset = first.length;
  growVector(first, survey.length);
  for (const value of others) offset = append(first, offset, value, false, context);
  return true;
}

export function combine(
  values: readonly Value[],
  names: Names | Labels,
  { recursive, useNames }: CombineOptions,
  context: Context,
): Value {
  const survey = new Survey();
  for (const value of values) survey.add(value, recursive);
  if (survey.type === null) return NULL;
  const result = allocate(survey.type, survey.length);
  let offset = 0;
  for (const value of values) offset = append(result, offset, value, recursive, context);
  if (useNames && survey.length > 0 && (survey.named || names !== null)) {
    const labels: (string | null)[] = [];
    values.forEach((value, index) => {
      collectNames(labels, value, NO_STEM, names === null ? "" : names[index], recursive);
    });
    result.attributes = Attributes.with(null, "names", characterVector(labels));
  }
  return result;
}

/** The values' elements end to end, without names. */
export function concatenate(values: readonly Value[], context: Context): Value {
  return combine(values, null, { recursive: false, useNames: false }, context);
}
