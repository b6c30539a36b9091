/**
 * Character vectors that stand for numbers and are written only when `data` is read: row names, which seldom
 * are, and columns of a few repeated words, whose codes are much quicker to hash and move than the words.
 */
import { allocateArray } from "./allocator.ts";
import { characterVector } from "./constructors.ts";
import { share } from "./sharing.ts";
import {
  type CharacterVector,
  type IntegerVector,
  type NumericVector,
  type Spelling,
  Vector,
} from "./vector.ts";

/** Fewer strings than this cost less to write than to put off. */
const FEWEST_DEFERRED = 8;

/** The strings `spell(numbers)`. Neither vector may change in place afterwards. */
export function deferStrings(
  numbers: NumericVector,
  spell: Spelling["spell"],
  isElementwise = true,
): CharacterVector {
  if (numbers.length < FEWEST_DEFERRED) return characterVector(spell(numbers));
  const strings = new Vector("character", numbers.length, null, null, null, 0);
  strings.spelling = { numbers: share(numbers), spell, isElementwise, strings: null };
  return share(strings);
}

function lookUp(words: readonly (string | null)[], codes: Int32Array): (string | null)[] {
  const strings = allocateArray<string | null>(codes.length, null);
  for (let index = 0; index < codes.length; index++) {
    const code = codes[index];
    if (code > 0 && code <= words.length) strings[index] = words[code - 1];
  }
  return strings;
}

const FEWEST_CODED = 256;

/** Whether `count` strings drawn from so many words are better kept as codes. */
export function deservesCodes(count: number, words: number): boolean {
  return count >= FEWEST_CODED && count >= 2 * words;
}

/** The words at one-based `codes`, with NA for any other code. The words must not change afterwards. */
export function codedStrings(words: readonly (string | null)[], codes: IntegerVector): CharacterVector {
  if (!deservesCodes(codes.length, words.length)) return characterVector(lookUp(words, codes.data));
  return deferStrings(codes, (numbers) => lookUp(words, (numbers as IntegerVector).data));
}
