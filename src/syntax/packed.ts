/** Parsed code as JSON, which the built-in packages are stored in because it loads far faster than source. */
import {
  box,
  Call,
  generate,
  listOfType,
  NULL,
  namesAttribute,
  namesOf,
  scalarAt,
  symbol,
  type Value,
} from "../values/index.ts";

type Names = readonly (string | null)[] | null;

/** A string is a symbol, and an array is a call. */
export type Packed =
  | null
  | number
  | boolean
  | string
  | [names: readonly string[] | null, callee: Packed, ...args: Packed[]]
  | { text: string }
  | { formals: Names; defaults: Packed[] }
  | { type: "logical" | "integer" | "double" | "character" | "complex"; number: string | null };

/** `code` must be what the parser gives: constants are scalars with no attributes. */
export function pack(code: Value): Packed {
  switch (code.type) {
    case "NULL":
      return null;
    case "symbol":
      return code.name;
    case "language":
      return [code.names, pack(code.callee), ...code.args.map(pack)];
    case "pairlist":
      return { formals: namesOf(code), defaults: code.data.map(pack) };
    case "complex":
      return { type: code.type, number: code.at(0)?.imaginary.toString() ?? null };
    case "logical":
    case "integer":
    case "double":
    case "character": {
      const scalar = scalarAt(code, 0);
      if (typeof scalar === "string") return { text: scalar };
      if (typeof scalar === "boolean" || (typeof scalar === "number" && Number.isFinite(scalar)))
        return scalar;
      return { type: code.type, number: code.at(0)?.toString() ?? null };
    }
    default:
      throw new TypeError(`parsed code cannot hold a value of type ${code.type}`);
  }
}

export function unpack(packed: Packed): Value {
  if (typeof packed === "string") return symbol(packed);
  if (packed === null) return NULL;
  if (typeof packed !== "object") return box(packed);
  if (Array.isArray(packed)) {
    const args: Value[] = [];
    for (let index = 2; index < packed.length; index++) args.push(unpack(packed[index] as Packed));
    return new Call(unpack(packed[1]), args, packed[0]);
  }
  if ("text" in packed) return box(packed.text);
  if ("formals" in packed)
    return listOfType("pairlist", packed.defaults.map(unpack), namesAttribute(packed.formals));
  const number = Number(packed.number);
  const element = packed.type === "complex" ? { real: 0, imaginary: number } : number;
  return generate(packed.type, 1, () => (packed.number === null ? null : element));
}
