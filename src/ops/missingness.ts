import { type AnyVector, allocateIntegers, isAtomic, NA_INTEGER } from "../values/index.ts";

/** One where an element is NA or NaN, and zero elsewhere. A list's item counts if it is a lone NA. */
export function missingFlags(x: AnyVector): Int32Array {
  const flags = allocateIntegers(x.length);
  if (x.type === "double") {
    const { data } = x;
    for (let index = 0; index < data.length; index++) if (data[index] !== data[index]) flags[index] = 1;
  } else if (x.type === "integer" || x.type === "logical") {
    const { data } = x;
    for (let index = 0; index < data.length; index++) if (data[index] === NA_INTEGER) flags[index] = 1;
  } else if (x.type === "character") {
    const { data } = x;
    for (let index = 0; index < data.length; index++) if (data[index] === null) flags[index] = 1;
  } else if (x.type === "complex") {
    for (const [index, part] of x.data.entries()) if (part !== part) flags[index >> 1] = 1;
  } else if (x.type !== "raw") {
    for (const [index, item] of x.data.entries()) {
      if (isAtomic(item) && item.length === 1) flags[index] = missingFlags(item)[0];
    }
  }
  return flags;
}
