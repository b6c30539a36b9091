/** Exact equality of two values, as `identical` tests it. */
import {
  type Call,
  type Closure,
  isCompactRowNames,
  isNA,
  isVector,
  rangeVector,
  type Value,
} from "../values/index.ts";

export interface IdenticalOptions {
  /** Tell 0 from -0. */
  readonly signedZeros?: boolean;
  /** Tell NaNs apart by their bits. */
  readonly nanBits?: boolean;
  /** Require attributes to be in the same order. */
  readonly orderedAttributes?: boolean;
  readonly ignoreEnvironment?: boolean;
}

function sameBits(a: Float64Array, b: Float64Array, index: number): boolean {
  const bits = (data: Float64Array) => new BigInt64Array(data.buffer, data.byteOffset + 8 * index, 1)[0];
  return bits(a) === bits(b);
}

function sameDoubles(a: Float64Array, b: Float64Array, { signedZeros, nanBits }: IdenticalOptions): boolean {
  for (let index = 0; index < a.length; index++) {
    if (a[index] === b[index]) {
      if (signedZeros && !Object.is(a[index], b[index])) return false;
    } else if (a[index] === a[index] || b[index] === b[index]) return false;
    else if (nanBits ? !sameBits(a, b, index) : isNA(a, index) !== isNA(b, index)) return false;
  }
  return true;
}

function sameElements(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

function sameIntegers(a: Int32Array, b: Int32Array): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

function sameItems(a: readonly Value[], b: readonly Value[], options: IdenticalOptions): boolean {
  return a.length === b.length && a.every((item, index) => identical(item, b[index], options));
}

function expanded(name: string, value: Value): Value {
  return name === "row.names" && isCompactRowNames(value) ? rangeVector(1, Math.abs(value.data[1])) : value;
}

function sameAttributes(
  { attributes: a }: Value,
  { attributes: b }: Value,
  options: IdenticalOptions,
): boolean {
  if (a === b) return true;
  if (a === null || b === null || a.names.length !== b.names.length || a.isS4 !== b.isS4) return false;
  if (options.orderedAttributes && !sameElements(a.names, b.names)) return false;
  return a.names.every((name, index) => {
    const other = b.get(name);
    return other !== undefined && identical(expanded(name, a.values[index]), expanded(name, other), options);
  });
}

function sameCalls(a: Call, b: Call, options: IdenticalOptions): boolean {
  const sameNames = a.args.every((_, index) => (a.names?.[index] ?? "") === (b.names?.[index] ?? ""));
  return sameNames && identical(a.callee, b.callee, options) && sameItems(a.args, b.args, options);
}

function sameClosures(a: Closure, b: Closure, options: IdenticalOptions): boolean {
  return (
    (options.ignoreEnvironment || a.environment === b.environment) &&
    sameElements(a.formals.names, b.formals.names) &&
    sameItems(a.formals.defaults, b.formals.defaults, options) &&
    identical(a.body, b.body, options)
  );
}

export function identical(a: Value, b: Value, options: IdenticalOptions = {}): boolean {
  if (a === b) return true;
  if (a.type !== b.type || !sameAttributes(a, b, options)) return false;
  if (isVector(a) && isVector(b)) {
    if (a.length !== b.length) return false;
    if (a.data instanceof Float64Array) return sameDoubles(a.data, b.data as Float64Array, options);
    if (a.data instanceof Int32Array) return sameIntegers(a.data, b.data as Int32Array);
    if (a.type === "character" || ArrayBuffer.isView(a.data)) return sameElements(a.data, b.data);
    return sameItems(a.data, b.data as readonly Value[], options);
  }
  if (a.type === "language" && b.type === "language") return sameCalls(a, b, options);
  if (a.type === "closure" && b.type === "closure") return sameClosures(a, b, options);
  if (a.type === "builtin" && b.type === "builtin") return a.name === b.name;
  return a.type === "S4";
}
