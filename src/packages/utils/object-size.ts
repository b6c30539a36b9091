/** The memory that GNU R would use for a value on a 64-bit machine, which is what tutorials quote. */
import { arg, builtin } from "../../builtin/index.ts";
import { byteCount } from "../../text/characters.ts";
import { attributesOf, doubleVector, namesOf, type Value } from "../../values/index.ts";

const NODE = 56;
const VECTOR_HEADER = 48;
const SMALL_VECTOR_SIZES = [0, 8, 16, 32, 48, 64, 128];
const ELEMENT_BYTES = { raw: 1, logical: 4, integer: 4, double: 8, complex: 16 };

function vectorSize(bytes: number): number {
  return VECTOR_HEADER + (SMALL_VECTOR_SIZES.find((size) => size >= bytes) ?? 8 * Math.ceil(bytes / 8));
}

function total(values: readonly Value[]): number {
  return values.reduce((sum, value) => sum + sizeOf(value), 0);
}

/** A node for each element, and a symbol for each name. */
function pairlistSize(values: readonly Value[], names: readonly (string | null)[] | null): number {
  return total(values) + NODE * (values.length + (names?.filter(Boolean).length ?? 0));
}

function contentSize(x: Value): number {
  switch (x.type) {
    case "NULL":
      return 0;
    case "character": {
      const distinct = [...new Set(x.data)].filter((text) => text !== null);
      return distinct.reduce((sum, text) => sum + vectorSize(byteCount(text) + 1), vectorSize(8 * x.length));
    }
    case "list":
    case "expression":
      return vectorSize(8 * x.length) + total(x.data);
    case "pairlist":
      return pairlistSize(x.data, namesOf(x));
    case "language":
      return pairlistSize([x.callee, ...x.args], x.names);
    case "closure":
      return NODE + pairlistSize(x.formals.defaults, x.formals.names) + sizeOf(x.body);
    case "raw":
    case "logical":
    case "integer":
    case "double":
    case "complex":
      return vectorSize(ELEMENT_BYTES[x.type] * x.length);
    default:
      return NODE;
  }
}

function sizeOf(x: Value): number {
  const attributes = x.type === "pairlist" ? x.attributes?.without("names") : x.attributes;
  return contentSize(x) + (attributes ? pairlistSize(attributes.values, attributes.names) : 0);
}

export const objectSize = builtin("object.size(x)", {
  help: "The bytes that a value would take in GNU R.",
  args: { x: arg.any },
  run: ({ x }) => doubleVector([sizeOf(x)], attributesOf({ class: "object_size" })),
});
