import { characterCount } from "./characters.ts";

const VOWEL = /[aeiouà-åè-ïò-öø-ü]/;
const SMALL_LETTER = /\p{Ll}/u;
const VISIBLE = /\S/;

/** What to drop, in order: the kind of character, and whether only at the end of a word. */
const STAGES: readonly (readonly [RegExp, boolean])[] = [
  [VOWEL, true],
  [VOWEL, false],
  [SMALL_LETTER, true],
  [SMALL_LETTER, false],
  [VISIBLE, false],
];

/** Drops characters from the right, never the first of a word, until `length` are left besides spaces. */
export function abbreviateText(text: string, length: number, useClasses: boolean): string {
  const characters = [...text.trim()];
  const isBlank = (index: number) => !VISIBLE.test(characters[index] ?? " ");
  let excess = characters.filter((character) => VISIBLE.test(character)).length - length;
  for (const [kind, atEnd] of useClasses ? STAGES : STAGES.slice(-1)) {
    for (let index = characters.length - 1; index > 0 && excess > 0; index--) {
      if (!kind.test(characters[index]) || isBlank(index - 1) || (atEnd && !isBlank(index + 1))) continue;
      characters.splice(index, 1);
      excess--;
    }
  }
  const shortened = characters.join("");
  return characterCount(shortened) > length ? shortened.replace(/\s/g, "") : shortened;
}
