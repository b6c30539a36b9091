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

  private constructor(
    readonly names: readonly string[],
    readonly values: readonly Value[],
    /** R's S4 bit. */
    readonly isS4: boolean,
  ) {
    const classes = this.get("class");
    this.classes = classes?.type === "character" ? (classes.data as readonly string[]) : null;
    const dim = this.get("dim");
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
      ? new Attributes([...names, name], [...values, kept], isS4)
      : new Attributes(names, values.with(index, kept), isS4);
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
    return Attributes.from(
      this.entries().filter(([name]) => keep(name)),
      isS4,
    );
  }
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
  return Attributes.with(Attributes.with(null, "dim", integerVector([...dim])), "dimnames", dimnames);
}

/** The attribute as stored, or NULL. Automatic row names are stored as `c(NA, -rows)`. */
export function attributeOf(value: Value, name: string): Value {
  return value.attributes?.get(name) ?? NULL;
}
