/** `match` for any two vectors: bringing them to one type before hashing. */
import {
  type AnyVector,
  allocate,
  allocateIntegers,
  type Context,
  characterVector,
  inherits,
  isFactor,
  isList,
  isObject,
  isVector,
  levelsOf,
  NULL,
  type Value,
} from "../values/index.ts";
import { asCharacter, commonType } from "./coerce.ts";
import { matchPositions } from "./hashing.ts";
import { convertElements } from "./reshaping.ts";

function comparable(x: Value, other: Value, context: Context): AnyVector {
  if (other.type === "character" && inherits(x, "Date"))
    return context.invoke("as.character", [x]) as AnyVector;
  if (isFactor(x)) return asCharacter(x, context);
  const plain = isObject(x) ? (context.dispatch("mtfrm", [x]) ?? x) : x;
  if (plain === NULL) return allocate("logical", 0);
  return isVector(plain) ? plain : context.fail("'match' requires vector arguments");
}

/** The first zero-based position in `table` of each element of `x`, or -1. */
export function matchValues(x: Value, table: Value, context: Context): Int32Array {
  if (isFactor(x) && x.length > levelsOf(x).length) {
    const levels = levelsOf(x);
    const found = matchValues(characterVector([null, ...levels]), table, context);
    const codes = x.data;
    const positions = allocateIntegers(codes.length);
    for (let index = 0; index < codes.length; index++)
      positions[index] = found[codes[index] > 0 && codes[index] <= levels.length ? codes[index] : 0];
    return positions;
  }
  const [left, right] = [comparable(x, table, context), comparable(table, x, context)];
  const asText = isList(left) || isList(right) || (left.type === "raw") !== (right.type === "raw");
  const type = asText ? "character" : commonType(left.type, right.type);
  return matchPositions(convertElements(left, type, context), convertElements(right, type, context));
}
