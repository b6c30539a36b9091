import { commonSize } from "../../builtin/common-size.ts";
import type { Invocation } from "../../builtin/index.ts";
import {
  type CharacterVector,
  type Element,
  generate,
  namesAttribute,
  namesOf,
  type VectorOf,
} from "../../values/index.ts";

type ResultType = "logical" | "integer" | "character" | "list";

/** Maps each string, with the element of `others` that recycling pairs it with. Names are kept. */
export function mapStrings<Type extends ResultType, Other>(
  type: Type,
  string: CharacterVector,
  [label, others]: readonly [string, readonly Other[]],
  call: Invocation,
  map: (text: string | null, other: Other) => Element[Type],
): VectorOf<Type> {
  const size = commonSize([string.length, others.length], (position) => (position ? label : "string"), call);
  const { data } = string;
  const [stringStep, otherStep] = [Number(string.length > 1), Number(others.length > 1)];
  const names = size === string.length ? namesAttribute(namesOf(string)) : null;
  return generate(type, size, (index) => map(data[index * stringStep], others[index * otherStep]), names);
}

/** Maps each string that is not NA. */
export function eachString<Type extends Exclude<ResultType, "list">>(
  type: Type,
  string: CharacterVector,
  map: (text: string) => Element[Type],
): VectorOf<Type> {
  const { data } = string;
  const element = (index: number) => {
    const text = data[index];
    return (text === null ? null : map(text)) as Element[Type];
  };
  return generate(type, string.length, element, namesAttribute(namesOf(string)));
}

/** The elements of a vector, with null for NA. */
export function elementsOf<Item>(vector: { length: number; at(index: number): Item }): Item[] {
  return Array.from({ length: vector.length }, (_, index) => vector.at(index));
}
