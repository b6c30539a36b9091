import { allocateIntegers } from "./allocator.ts";
import { characterVector, integerVector } from "./constructors.ts";
import { NULL } from "./objects.ts";
import { box } from "./scalar.ts";
import { share } from "./sharing.ts";
import type { Result, Value } from "./value.ts";

/**
 * An ordered, immutable set of attributes, so values share one freely. No attributes is `null`. Nothing is
 * validated here: `ops/attributes.ts` has R's rules.
 */
export class Attributes {
  /** The class attribute, which makes a value an object that methods dispatch on. */
  readonly classes: readonly string[] | null;
  /** The first extent of a matrix, and 0 for anything else. */
  readonly rows: number;
  /** Whether `dim` is the only attribute. */
  readonly isOnlyShape: boolean;
  /** Whether there is nothing but names, `dim` and `dimnames`. */
  readonly isOnlyLayout: boolean;

  private constructor(
    readonly names: readonly string[],
    readonly values: readonly Value[],
    /** R's S4 bit. */
    readonly isS4: boolean,
  ) {
    let classes: Value | undefined;
    let dim: Value | undefined;
    this.isOnlyLayout = !isS4;
    for (let index = 0; index < names.length; index++) {
      if (names[index] === "dim") dim = values[index];
      else if (!isLayoutAttribute(names[index])) {
        this.isOnlyLayout = false;
        if (names[index] === "class") classes = values[index];
      }
    }
    this.classes = classes?.type === "character" ? (classes.data as readonly string[]) : null;
    this.rows = dim?.type === "integer" && dim.length === 2 ? dim.data[0] : 0;
    this.isOnlyShape = dim !== undefined && names.length === 1;
  }

  /** Entries that are NULL or undefined are left out. */
  static from(entries: Iterable<readonly [string, Result | undefined]>, isS4 = false): Attributes | null {
    const names: string[] = [];
    const values: Value[] = [];
    for (const [name, value] of entries) {
      if (value === undefined || value === NULL) continue;
      names.push(name);
      values.push(share(box(value)));
    }
    return names.length > 0 || isS4 ? new Attributes(names, values, isS4) : null;
  }

  /** `attributes` with one entry added, replaced in its position, or (for NULL) removed. */
  static with(attributes: Attributes | null, name: string, value: Result): Attributes | null {
    if (value === NULL) return attributes?.without(name) ?? null;
    const kept = share(box(value));
    if (attributes === null) return new Attributes([name], [kept], false);
    const { names, values, isS4 } = attributes;
    const index = names.indexOf(name);
    return index < 0
      ? new Attributes(withItem(names, names.length, name), withItem(values, names.length, kept), isS4)
      : new Attributes(names, withItem(values, index, kept), isS4);
  }

  get(name: string): Value | undefined {
    const { names } = this;
    for (let index = 0; index < names.length; index++) if (names[index] === name) return this.values[index];
    return undefined;
  }

  entries(): [string, Value][] {
    return this.names.map((name, index) => [name, this.values[index]]);
  }

  without(...unwanted: string[]): Attributes | null {
    return this.filter((name) => !unwanted.includes(name), this.isS4 && !unwanted.includes("class"));
  }

  only(...wanted: string[]): Attributes | null {
    return this.filter((name) => wanted.includes(name), this.isS4 && wanted.includes("class"));
  }

  private filter(keep: (name: string) => boolean, isS4: boolean): Attributes | null {
    if (this.names.every(keep)) return this;
    const names: string[] = [];
    const values: Value[] = [];
    for (let index = 0; index < this.names.length; index++) {
      if (!keep(this.names[index])) continue;
      names.push(this.names[index]);
      values.push(this.values[index]);
    }
    return names.length > 0 || isS4 ? new Attributes(names, values, isS4) : null;
  }
}

export function isLayoutAttribute(name: string): boolean {
  return name === "names" || name === "dim" || name === "dimnames";
}

/** A copy with one item replaced or appended. Spreading and `with` cost several times as much. */
function withItem<Item>(items: readonly Item[], position: number, item: Item): Item[] {
  const copy = new Array<Item>(Math.max(items.length, position + 1));
  for (let index = 0; index < items.length; index++) copy[index] = items[index];
  copy[position] = item;
  return copy;
}

/** Attributes written as a literal: `attributesOf({ levels, class: "factor" })`. */
export function attributesOf(literal: Record<string, Result | undefined>): Attributes | null {
  return Attributes.from(Object.entries(literal));
}

export function namesAttribute(names: readonly (string | null)[] | null): Attributes | null {
  return names && Attributes.with(null, "names", characterVector(names.slice()));
}

export function shapeAttributes(
  dim: readonly number[] | Int32Array,
  dimnames: Value = NULL,
): Attributes | null {
  const extents = allocateIntegers(dim.length);
  for (let axis = 0; axis < dim.length; axis++) extents[axis] = dim[axis];
  const shape = Attributes.with(null, "dim", integerVector(extents));
  return dimnames === NULL ? shape : Attributes.with(shape, "dimnames", dimnames);
}

/** The attribute as stored, or NULL. Automatic row names are stored as `c(NA, -rows)`. */
export function attributeOf(value: Value, name: string): Value {
  return value.attributes?.get(name) ?? NULL;
}
