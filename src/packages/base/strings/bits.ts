import { arg, builtin, type Invocation, reader, recycle } from "../../../builtin/index.ts";
import {
  box,
  doubleVector,
  generate,
  integerVector,
  isNumeric,
  NA_INTEGER,
  rawVector,
  typeName,
  type Value,
} from "../../../values/index.ts";

const operandReader = reader((result, name, call) => {
  const value = box(result);
  if (value.type !== "integer" && value.type !== "double")
    call.fail(`unsupported operand type: '${typeName(value)}'`);
  return arg.integer.read(value, name, call);
});

const OPERATIONS: readonly (readonly [string, (a: number, b: number) => number])[] = [
  ["And", (a, b) => a & b],
  ["Or", (a, b) => a | b],
  ["Xor", (a, b) => a ^ b],
];

export const bitwise = OPERATIONS.map(([name, operate]) =>
  builtin(`bitw${name}(a, b)`, {
    help: `Combine integers bit by bit, with "${name.toLowerCase()}".`,
    args: { a: operandReader, b: operandReader },
    run: ({ a, b }) => recycle("integer", a, b, operate),
  }),
);

export const bitwNot = builtin("bitwNot(a)", {
  help: "Flip every bit of integers.",
  args: { a: operandReader },
  run: ({ a }) => integerVector(a.data.map((number) => (number === NA_INTEGER ? number : ~number))),
});

export const shifts = ["L", "R"].map((side) =>
  builtin(`bitwShift${side}(a, n)`, {
    help: `Shift the bits of integers to the ${side === "L" ? "left" : "right"}.`,
    args: { a: operandReader, n: operandReader },
    run: ({ a, n }) =>
      recycle("integer", a, n, (number, count) => {
        if (count < 0 || count > 31) return null;
        return side === "L" ? number << count : (number >>> count) | 0;
      }),
  }),
);

function bytesOf(x: Value, call: Invocation): Uint8Array {
  return x.type === "raw" ? x.data : call.fail("argument 'x' must be a raw vector");
}

/** The least significant bit of each byte comes first. */
function unpack({ buffer, byteOffset, byteLength }: ArrayBufferView) {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  return generate("raw", 8 * byteLength, (index) => (bytes[index >> 3] >> (index & 7)) & 1);
}

export const rawToBits = builtin("rawToBits(x)", {
  help: "The bits of bytes.",
  args: { x: arg.any },
  run: ({ x }, call) => unpack(bytesOf(x, call)),
});

export const intToBits = builtin("intToBits(x)", {
  help: "The bits of integers.",
  args: { x: arg.integer },
  run: ({ x }) => unpack(x.data),
});

export const numToBits = builtin("numToBits(x)", {
  help: "The bits of doubles.",
  args: { x: arg.double },
  run: ({ x }) => unpack(x.data),
});

export const numToInts = builtin("numToInts(x)", {
  help: "The two words of each double, the low one first.",
  args: { x: arg.double },
  run({ x: { data } }) {
    const words = new Int32Array(data.buffer, data.byteOffset, 2 * data.length);
    return integerVector(words.slice());
  },
});

export const rawShift = builtin("rawShift(x, n)", {
  help: "Shift the bits of bytes to the left, or for negative n to the right.",
  args: { x: arg.any, n: arg.wholeNumber },
  run({ x, n }, call) {
    if (Math.abs(n) > 8) call.fail("argument 'n' must be a small integer");
    return rawVector(
      bytesOf(x, call).map((byte) => (n > 0 ? byte << n : byte >> -n)),
      x.attributes,
    );
  },
});

const BITS_PER_ELEMENT = { raw: 8, integer: 32, double: 64 };

export const packBits = builtin('packBits(x, type = c("raw", "integer", "double"))', {
  help: "Gather bits into bytes, integers or doubles.",
  args: { x: arg.any, type: arg.choice("raw", "integer", "double") },
  run({ x, type }, call) {
    if (x.type !== "raw" && !isNumeric(x)) return call.fail("argument 'x' must be raw, integer or logical");
    const size = BITS_PER_ELEMENT[type];
    if (x.length % size !== 0) call.fail(`argument 'x' must be a multiple of ${size} long`);
    if (x.toArray().some((bit) => bit === null)) call.fail("argument 'x' must not contain NAs");

    const bytes = new Uint8Array(x.length / 8);
    for (const [index, bit] of Uint8Array.from(x.data).entries()) {
      bytes[index >> 3] |= (bit & 1) << (index & 7);
    }
    if (type === "raw") return rawVector(bytes);
    return type === "integer"
      ? integerVector(new Int32Array(bytes.buffer))
      : doubleVector(new Float64Array(bytes.buffer));
  },
});
