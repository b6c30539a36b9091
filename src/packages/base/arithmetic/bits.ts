import { arg, builtin, type Invocation, reader, recycle } from "../../../builtin/index.ts";
import {
  box,
  doubleVector,
  generate,
  integer,
  integerVector,
  isNumeric,
  MAX_INTEGER,
  NA_INTEGER,
  type Result,
  rawVector,
  ScalarInteger,
  typeName,
  type Value,
} from "../../../values/index.ts";

const operandReader = reader((result, name, call) => {
  const value = box(result);
  if (value.type !== "integer" && value.type !== "double")
    call.fail(`unsupported operand type: '${typeName(value)}'`);
  return arg.integer.read(value, name, call);
});

/** Applies `operate` to recycled pairs that are not NA. Loops mostly pass one pair at a time. */
function combineBits(
  a: Result,
  b: Result,
  operate: (a: number, b: number) => number,
  call: Invocation,
): Result {
  const [left, right] = [smallNumber(a), smallNumber(b)];
  const only = left === undefined || right === undefined ? NA_INTEGER : operate(left, right);
  if (only !== NA_INTEGER) return integer(only);
  return recycle("integer", operandReader.read(a, "a", call), operandReader.read(b, "b", call), operate);
}

function smallNumber(operand: Result): number | undefined {
  if (operand instanceof ScalarInteger) return operand.value;
  return typeof operand === "number" && Math.abs(operand) <= MAX_INTEGER ? operand | 0 : undefined;
}

const OPERATIONS: readonly (readonly [string, (a: number, b: number) => number])[] = [
  ["And", (a, b) => a & b],
  ["Or", (a, b) => a | b],
  ["Xor", (a, b) => a ^ b],
];

export const bitwise = OPERATIONS.map(([name, operate]) =>
  builtin(`bitw${name}(a, b)`, {
    help: `Combine integers bit by bit, with "${name.toLowerCase()}".`,
    args: { a: arg.unboxed, b: arg.unboxed },
    run: ({ a, b }, call) => combineBits(a, b, operate, call),
  }),
);

export const bitwNot = builtin("bitwNot(a)", {
  help: "Flip every bit of integers.",
  args: { a: operandReader },
  run: ({ a }) => integerVector(a.data.map((number) => (number === NA_INTEGER ? number : ~number))),
});

const SHIFTS: readonly (readonly [string, string, (number: number, count: number) => number])[] = [
  ["L", "left", (number, count) => (count < 0 || count > 31 ? NA_INTEGER : number << count)],
  ["R", "right", (number, count) => (count < 0 || count > 31 ? NA_INTEGER : (number >>> count) | 0)],
];

export const shifts = SHIFTS.map(([letter, side, shift]) =>
  builtin(`bitwShift${letter}(a, n)`, {
    help: `Shift the bits of integers to the ${side}.`,
    args: { a: arg.unboxed, n: arg.unboxed },
    run: ({ a, n }, call) => combineBits(a, n, shift, call),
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
