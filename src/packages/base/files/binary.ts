/** Reading and writing numbers and strings as bytes. */
import { arg, builtin, type Invocation, reader } from "../../../builtin/index.ts";
import { ByteBuffer, viewOf } from "../../../io/byte-buffer.ts";
import {
  readBytes,
  type Target,
  targetArgument,
  withConnection,
  writeBytes,
} from "../../../io/connections/access.ts";
import { decodeUndeclared, encodeText } from "../../../io/encodings.ts";
import { NA_BITS } from "../../../io/serialization/format.ts";
import { characterCount } from "../../../text/characters.ts";
import {
  type AtomicVector,
  allocate,
  box,
  characterVector,
  isAtomic,
  isNA,
  NA_INTEGER,
  type Result,
  rawVector,
  typeName,
  unbox,
  type Value,
} from "../../../values/index.ts";

/** A raw vector stands for a connection in these functions. */
const place = reader((result, name, call): Target | Uint8Array => {
  const value = box(result);
  return value.type === "raw" ? value.data : targetArgument.read(result, name, call);
});

function readFrom(
  source: Target | Uint8Array,
  call: Invocation,
  read: (bytes: Uint8Array) => [Value, number],
): Value {
  if (source instanceof Uint8Array) return read(source)[0];
  return withConnection(source, { mode: "rb", blame: 'file(con, "rb")' }, call, (connection) =>
    readBytes(connection, read),
  );
}

function writeTo(target: Target | Uint8Array, bytes: Uint8Array, call: Invocation): Result | undefined {
  if (target instanceof Uint8Array) return rawVector(bytes);
  withConnection(target, { mode: "wb", blame: 'file(con, "wb")' }, call, (connection) =>
    writeBytes(connection, bytes, false),
  );
  return undefined;
}

interface NumberFormat {
  readonly size: number;
  get(view: DataView, offset: number, isLittleEndian: boolean): number;
  set(view: DataView, offset: number, value: number, isLittleEndian: boolean): void;
}

function native(
  size: number,
  kind: "Int8" | "Uint8" | "Int16" | "Uint16" | "Int32" | "Float32" | "Float64",
): NumberFormat {
  const [getter, setter] = [`get${kind}`, `set${kind}`] as const;
  return {
    size,
    get: (view, offset, isLittleEndian) => view[getter](offset, isLittleEndian),
    set: (view, offset, value, isLittleEndian) => view[setter](offset, value, isLittleEndian),
  };
}

const LONG_INTEGER: NumberFormat = {
  size: 8,
  get: (view, offset, isLittleEndian) => Number(BigInt.asIntN(32, view.getBigInt64(offset, isLittleEndian))),
  set: (view, offset, value, isLittleEndian) => view.setBigInt64(offset, BigInt(value), isLittleEndian),
};

function formatOf(type: string, size: number | null, isSigned: boolean, call: Invocation): NumberFormat {
  if (type === "double" || type === "complex") {
    if (size === 4 && type === "double") return native(4, "Float32");
    if (size === null || size === (type === "double" ? 8 : 16)) return native(8, "Float64");
  } else if (size === 1) return native(1, isSigned ? "Int8" : "Uint8");
  else if (size === 2) return native(2, isSigned ? "Int16" : "Uint16");
  else if (size === 4 || size === null) return native(4, "Int32");
  else if (size === 8) return LONG_INTEGER;
  return call.fail(`size ${size} is unknown on this machine`);
}

function readStrings(bytes: Uint8Array, count: number): [Value, number] {
  const strings: string[] = [];
  let offset = 0;
  while (strings.length < count && offset < bytes.length) {
    const end = (bytes.indexOf(0, offset) + 1 || bytes.length + 1) - 1;
    strings.push(decodeUndeclared(bytes.subarray(offset, end)));
    offset = Math.min(end + 1, bytes.length);
  }
  return [characterVector(strings), offset];
}

const TYPES = ["logical", "integer", "double", "complex", "character", "raw"] as const;
const TYPE_ALIASES = new Map([
  ["numeric", "double"],
  ["int", "integer"],
]);

const layout = { size: arg.integer, endian: arg.choice("little", "big", "swap") };

export const readBin = builtin(
  'readBin(con, what, n = 1L, size = NA_integer_, signed = TRUE, endian = "little")',
  {
    help: "Read numbers or strings from bytes.",
    args: { con: place, what: arg.any, n: arg.count, ...layout, signed: arg.flag },
    run({ con, what, n, size, signed, endian }, call) {
      const word = unbox(what);
      const named = (name: string) => TYPES.find((type) => type === (TYPE_ALIASES.get(name) ?? name));
      const type =
        (typeof word === "string" && named(word)) ||
        named(typeName(what)) ||
        call.fail("invalid 'what' argument");
      return readFrom(con, call, (bytes) => {
        if (type === "character") return readStrings(bytes, n);
        if (type === "raw") return [rawVector(bytes.slice(0, n)), Math.min(n, bytes.length)];
        const format = formatOf(type, size.at(0), signed, call);
        const vector = allocate(
          type,
          Math.min(n, Math.floor(bytes.length / format.size / (type === "complex" ? 2 : 1))),
        );
        const [{ data }, view] = [vector, viewOf(bytes)];
        for (const index of data.keys())
          data[index] = format.get(view, index * format.size, endian === "little");
        if (type === "logical")
          for (const index of data.keys()) if (data[index] !== NA_INTEGER) data[index] = data[index] && 1;
        return [vector, data.length * format.size];
      });
    },
  },
);

function bytesOf(
  vector: AtomicVector,
  size: number | null,
  isLittleEndian: boolean,
  call: Invocation,
): Uint8Array {
  if (vector.type === "raw") return vector.data.slice();
  if (vector.type === "character") return encodeText(vector.data.map((text) => `${text ?? "NA"}\0`).join(""));
  const format = formatOf(vector.type, size, true, call);
  const { data } = vector;
  const bytes = new Uint8Array(data.length * format.size);
  const view = viewOf(bytes);
  for (const index of data.keys()) {
    if (data instanceof Float64Array && format.size === 8 && isNA(data, index))
      view.setBigUint64(8 * index, NA_BITS, isLittleEndian);
    else format.set(view, index * format.size, data[index], isLittleEndian);
  }
  return bytes;
}

export const writeBin = builtin(
  'writeBin(object, con, size = NA_integer_, endian = "little", useBytes = FALSE)',
  {
    help: "Write numbers or strings as bytes.",
    args: { object: arg.any, con: place, ...layout, useBytes: arg.ignored },
    run({ object, con, size, endian }, call) {
      if (!isAtomic(object)) return call.fail("can only write vector objects");
      return writeTo(con, bytesOf(object, size.at(0), endian === "little", call), call);
    },
  },
);

/** The offset after `count` characters of UTF-8. */
function afterCharacters(bytes: Uint8Array, start: number, count: number): number {
  let offset = start;
  for (let seen = 0; seen < count && offset < bytes.length; seen++) {
    do offset++;
    while ((bytes[offset] & 0xc0) === 0x80);
  }
  return offset;
}

export const readChar = builtin("readChar(con, nchars, useBytes = FALSE)", {
  help: "Read strings of given lengths.",
  args: { con: place, nchars: arg.integer, useBytes: arg.flag },
  run: ({ con, nchars, useBytes }, call) =>
    readFrom(con, call, (bytes) => {
      const strings: string[] = [];
      let offset = 0;
      for (const count of nchars.data) {
        if (count < 0) call.fail("invalid 'nchars' argument");
        if (count > 0 && offset >= bytes.length) break;
        const end = useBytes ? Math.min(offset + count, bytes.length) : afterCharacters(bytes, offset, count);
        strings.push(decodeUndeclared(bytes.subarray(offset, end)).split("\0")[0]);
        offset = end;
      }
      return [characterVector(strings), offset];
    }),
});

export const writeChar = builtin(
  'writeChar(object, con, nchars = nchar(object, type = "chars"), eos = "", useBytes = FALSE)',
  {
    help: "Write strings of given lengths.",
    args: {
      object: arg.character,
      con: place,
      nchars: arg.optional(arg.integer),
      eos: arg.any,
      useBytes: arg.flag,
    },
    run({ object, con, nchars, eos, useBytes }, call) {
      const ending = eos.type === "character" ? `${eos.data[0]}\0` : "";
      const output = new ByteBuffer();
      for (const [index, element] of object.data.slice(0, nchars?.length).entries()) {
        const bytes = encodeText(element ?? "NA");
        const available = useBytes ? bytes.length : characterCount(element ?? "NA");
        const count = nchars?.data[index] ?? available;
        if (count > available)
          call.warn("writeChar: more characters requested than are in the string - will zero-pad");
        output.write(bytes.subarray(0, useBytes ? count : afterCharacters(bytes, 0, count)));
        output.write(encodeText("\0".repeat(Math.max(0, count - available)) + ending));
      }
      return writeTo(con, output.bytes(), call);
    },
  },
);
