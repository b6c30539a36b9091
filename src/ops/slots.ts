/** The slots of S4 objects, which are attributes. */
import { Attributes, NULL, symbol, type Value, withAttribute, withAttributes } from "../values/index.ts";
import { getAttribute } from "./attributes.ts";

/** An attribute cannot be NULL, so GNU R stores this symbol for it, and saved files have it too. */
const NULL_SLOT = symbol("\u0001NULL\u0001");

const SHAPE = ["names", "dim", "dimnames", "levels", "tsp"];

/** Undefined if there is no such slot. `.Data` is the basic value that the object extends. */
export function getSlot(object: Value, name: string): Value | undefined {
  if (name === ".Data")
    return object.type === "S4"
      ? undefined
      : withAttributes(object, object.attributes?.only(...SHAPE) ?? null);
  const stored = getAttribute(object, name);
  return stored === NULL_SLOT ? NULL : stored === NULL ? undefined : stored;
}

export function setSlot(object: Value, name: string, value: Value): Value {
  if (name !== ".Data") return withAttribute(object, name, value === NULL ? NULL_SLOT : value);
  const slots = object.attributes?.entries().filter(([each]) => !SHAPE.includes(each)) ?? [];
  const shape = value.attributes?.without("class")?.entries() ?? [];
  return withAttributes(value, Attributes.from(new Map([...shape, ...slots]), object.attributes?.isS4));
}
