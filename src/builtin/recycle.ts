/** Write the scalar function, and get recycling and NA handling with it. */
import { type AtomicType, type Element, generate, type Vector, type VectorOf } from "../values/index.ts";

type Present<Type extends AtomicType> = NonNullable<Element[Type]>;
type ResultType = Exclude<AtomicType, "raw">;

/** Maps each element that is not NA, keeping names and shape. */
export function mapElements<From extends AtomicType, To extends ResultType>(
  type: To,
  x: Vector<From>,
  map: (element: Present<From>, index: number) => Element[To],
): VectorOf<To> {
  const element = (index: number) => {
    const given = x.at(index);
    return (given === null ? null : map(given, index)) as Element[To];
  };
  return generate(type, x.length, element, x.attributes?.only("names", "dim", "dimnames"));
}

/** Maps pairs of elements, recycling the shorter vector. The result is NA where either is. */
export function recycle<Left extends AtomicType, Right extends AtomicType, To extends ResultType>(
  type: To,
  left: Vector<Left>,
  right: Vector<Right>,
  map: (left: Present<Left>, right: Present<Right>) => Element[To],
): VectorOf<To> {
  const length = left.length === 0 || right.length === 0 ? 0 : Math.max(left.length, right.length);
  return generate(type, length, (index) => {
    const x = left.at(index % left.length);
    const y = right.at(index % right.length);
    return (x === null || y === null ? null : map(x, y)) as Element[To];
  });
}
