import { allocateArray, allocateBytes, allocateDoubles, allocateIntegers } from "./allocator.ts";
import type { Attributes } from "./attributes.ts";
import { isNA, NA_INTEGER, setNA } from "./missing.ts";
import { NULL } from "./objects.ts";
import type { Value } from "./value.ts";

export interface Complex {
  readonly real: number;
  readonly imaginary: number;
}

/** A vector's `data`. Lists are read-only so that every store goes through `put`, which counts holders. */
export interface Storage {
  logical: Int32Array;
  integer: Int32Array;
  double: Float64Array;
  /** Real and imaginary parts, interleaved. */
  complex: Float64Array;
  character: (string | null)[];
  raw: Uint8Array;
  list: readonly Value[];
  expression: readonly Value[];
  pairlist: readonly Value[];
}

/** What `at` gives and `put` takes. NA is `null`. */
export interface Element {
  logical: boolean | null;
  integer: number | null;
  double: number | null;
  complex: Complex | null;
  character: string | null;
  raw: number;
  list: Value;
  expression: Value;
  pairlist: Value;
}

export type VectorType = keyof Storage;
export type ListType = "list" | "expression" | "pairlist";
export type AtomicType = Exclude<VectorType, ListType>;
export type VectorOf<Type extends VectorType> = { [Each in Type]: Vector<Each> }[Type];

export type LogicalVector = Vector<"logical">;
export type IntegerVector = Vector<"integer">;
export type DoubleVector = Vector<"double">;
export type ComplexVector = Vector<"complex">;
export type CharacterVector = Vector<"character">;
export type RawVector = Vector<"raw">;
export type NumericVector = VectorOf<"logical" | "integer" | "double">;
export type AtomicVector = VectorOf<AtomicType>;
export type ListVector = VectorOf<ListType>;
export type AnyVector = VectorOf<VectorType>;

/** How to write the strings of a character vector, and the strings once they have been written. */
export interface Spelling {
  readonly numbers: NumericVector;
  readonly spell: (numbers: NumericVector) => Storage["character"];
  /** Whether each string depends on its own number alone, so that a subset can be put off too. */
  readonly isElementwise: boolean;
  strings: Storage["character"] | null;
}

/** One class serves every type, so that reading a vector's fields is monomorphic everywhere. */
export class Vector<Type extends VectorType> {
  /** How many variables, lists and promises may hold this vector; see `sharing.ts`. */
  holders = 0;
  /** Spare room behind `storage`, once the vector has grown by assignment. */
  reserve: Storage[Type] | null = null;
  /** Where the strings come from, if they were put off; see `deferred-strings.ts`. */
  spelling: Spelling | null = null;

  constructor(
    readonly type: Type,
    public length: number,
    /** Null while the elements are `first`, `first + step`, ...: ranges and boxed scalars start so. */
    public storage: Storage[Type] | null,
    /** Assign only on a vector that you have just made. */
    public attributes: Attributes | null,
    readonly first: number | null,
    readonly step: number,
  ) {}

  /** The elements. Read this once before a loop, and never wrap it in a second vector. */
  get data(): Storage[Type] {
    return this.storage ?? this.materialise();
  }

  private materialise(): Storage[Type] {
    const { spelling } = this;
    if (spelling !== null) {
      spelling.strings ??= spelling.spell(spelling.numbers);
      this.storage = spelling.strings as Storage[Type];
      return this.storage;
    }
    const { length, step } = this;
    const first = this.first ?? 0;
    const data = this.type === "double" ? allocateDoubles(length) : allocateIntegers(length);
    if (length > 0) data[0] = first;
    for (let index = 1; index < length; index++) data[index] = first + index * step;
    this.storage = data as Storage[Type];
    return this.storage;
  }

  at(index: number): Element[Type] {
    if (this.storage === null && this.type !== "logical" && this.spelling === null) {
      return (index === 0 ? this.first : (this.first ?? 0) + index * this.step) as Element[Type];
    }
    return read(this as AnyVector, index) as Element[Type];
  }

  /** Stores an element of a vector that you have just made or that `call.owns`. */
  put(index: number, element: Element[Type]): void {
    write(this as AnyVector, index, element);
    this.spelling = null;
  }

  /** The elements in a new array, with `null` for NA. */
  toArray(): Element[Type][] {
    const elements = new Array<Element[Type]>(this.length);
    for (let index = 0; index < this.length; index++) elements[index] = this.at(index);
    return elements;
  }
}

function read(vector: AnyVector, index: number): Element[VectorType] {
  switch (vector.type) {
    case "double":
      return readDouble(vector.data, index);
    case "integer":
    case "logical": {
      const number = vector.data[index];
      return number === NA_INTEGER ? null : vector.type === "logical" ? number !== 0 : number;
    }
    case "character":
      return vector.data[index];
    case "complex": {
      const real = readDouble(vector.data, 2 * index);
      const imaginary = readDouble(vector.data, 2 * index + 1);
      return real === null || imaginary === null ? null : { real, imaginary };
    }
    default:
      return vector.data[index];
  }
}

function write(vector: AnyVector, index: number, element: Element[VectorType]): void {
  switch (vector.type) {
    case "double":
      writeDouble(vector.data, index, element as number | null);
      break;
    case "integer":
    case "logical":
      vector.data[index] =
        element === null
          ? NA_INTEGER
          : vector.type === "logical"
            ? Number(Boolean(element))
            : Number(element);
      break;
    case "character":
      vector.data[index] = element as string | null;
      break;
    case "complex":
      writeDouble(vector.data, 2 * index, (element as Complex | null)?.real ?? null);
      writeDouble(vector.data, 2 * index + 1, (element as Complex | null)?.imaginary ?? null);
      break;
    case "raw":
      vector.data[index] = element as number;
      break;
    default:
      if (element instanceof Vector) element.holders++;
      (vector.data as Value[])[index] = element as Value;
  }
}

function readDouble(data: Float64Array, index: number): number | null {
  return isNA(data, index) ? null : data[index];
}

function writeDouble(data: Float64Array, index: number, element: number | null): void {
  if (element === null) setNA(data, index);
  else data[index] = element;
}

function blankStorage(type: VectorType, length: number): Storage[VectorType] {
  switch (type) {
    case "double":
      return allocateDoubles(length);
    case "integer":
    case "logical":
      return allocateIntegers(length);
    case "character":
      return allocateArray<string | null>(length, "");
    case "complex":
      return allocateDoubles(2 * length);
    case "raw":
      return allocateBytes(length);
    default:
      return allocateArray<Value>(length, NULL);
  }
}

/** A vector of zeros, empty strings or NULLs, as R's `vector` makes. */
export function allocate<Type extends VectorType>(
  type: Type,
  length: number,
  attributes: Attributes | null = null,
): VectorOf<Type> {
  return new Vector(type, length, blankStorage(type, length) as Storage[Type], attributes, null, 0);
}

export function isVector(value: unknown): value is AnyVector {
  return value instanceof Vector;
}

export function isList(value: Value): value is ListVector {
  return value.type === "list" || value.type === "expression" || value.type === "pairlist";
}

export function isAtomic(value: Value): value is AtomicVector {
  return value instanceof Vector && !isList(value);
}

/** Logical, integer or double, whatever its class. */
export function isNumeric(value: Value): value is NumericVector {
  return value.type === "double" || value.type === "integer" || value.type === "logical";
}
