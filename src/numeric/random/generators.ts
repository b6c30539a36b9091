import { MersenneTwister, WORDS } from "./mersenne-twister.ts";

/** A source of uniform numbers whose whole state is a list of integers, as in R's `.Random.seed`. */
export interface Generator {
  /** The next number, strictly between 0 and 1. */
  next(): number;
  save(): Int32Array;
}

export interface GeneratorKind {
  readonly name: string;
  /** The kind's number in the last two digits of `.Random.seed[1]`. */
  readonly code: number;
  readonly stateLength: number;
  seed(seed: number): Generator;
  restore(state: Int32Array): Generator;
}

const INVERSE_LARGEST_WORD = 2.328306437080797e-10;

/** GNU R moves 0 and 1 just inside the interval. */
export function insideUnitInterval(value: number): number {
  if (value <= 0) return INVERSE_LARGEST_WORD / 2;
  return value >= 1 ? 1 - INVERSE_LARGEST_WORD / 2 : value;
}

/** GNU R fills every generator's state from Marsaglia's congruential generator, after 50 idle steps. */
function expandSeed(seed: number, length: number, limit = 2 ** 32): Int32Array {
  const state = new Int32Array(length);
  let word = seed | 0;
  for (let i = -50; i < length; ) {
    word = (Math.imul(69069, word) + 1) | 0;
    if (i < 0) i++;
    else if (word >>> 0 < limit) state[i++] = word;
  }
  return state;
}

export const MERSENNE_TWISTER: GeneratorKind = {
  name: "Mersenne-Twister",
  code: 3,
  stateLength: WORDS + 1,
  seed: (seed) => new MersenneTwister(expandSeed(seed, WORDS + 1).fill(WORDS, 0, 1)),
  restore: (state) => new MersenneTwister(state),
};

/** A generator that is a step on a few unsigned words; `repair` maps any words to a valid state. */
function smallKind(
  identity: Pick<GeneratorKind, "name" | "code" | "stateLength">,
  repair: (word: number, index: number) => number,
  step: (words: Uint32Array) => number,
  seedLimit?: number,
): GeneratorKind {
  const restore = (state: Int32Array): Generator => {
    const words = Uint32Array.from(state).map(repair);
    return { next: () => insideUnitInterval(step(words)), save: () => Int32Array.from(words) };
  };
  return { ...identity, restore, seed: (seed) => restore(expandSeed(seed, identity.stateLength, seedLimit)) };
}

const WICHMANN_HILL_MODULI = [30269, 30307, 30323];

/** Algorithm AS 183, 1982. */
function wichmannHill(words: Uint32Array): number {
  let total = 0;
  for (let i = 0; i < 3; i++) {
    words[i] = (words[i] * [171, 172, 170][i]) % WICHMANN_HILL_MODULI[i];
    total += words[i] / WICHMANN_HILL_MODULI[i];
  }
  return total % 1;
}

/** Marsaglia's pair of multiply-with-carry generators, 1997. */
function multicarry(words: Uint32Array): number {
  words[0] = 36969 * (words[0] & 0xffff) + (words[0] >>> 16);
  words[1] = 18000 * (words[1] & 0xffff) + (words[1] >>> 16);
  return (((words[0] << 16) ^ (words[1] & 0xffff)) >>> 0) * INVERSE_LARGEST_WORD;
}

/** Marsaglia's Tausworthe and congruential pair, as given by Reeds, Hubert and Abrahams. */
function superDuper(words: Uint32Array): number {
  words[0] ^= words[0] >>> 15;
  words[0] ^= words[0] << 17;
  words[1] = Math.imul(words[1], 69069);
  return ((words[0] ^ words[1]) >>> 0) * INVERSE_LARGEST_WORD;
}

const FIRST_MODULUS = 4294967087;
const SECOND_MODULUS = 4294944443;

/** MRG32k3a (L'Ecuyer, "Good parameters and implementations for combined multiple recursive...", 1999). */
function combinedRecursive(words: Uint32Array): number {
  const first = (((1403580 * words[1] - 810728 * words[0]) % FIRST_MODULUS) + FIRST_MODULUS) % FIRST_MODULUS;
  const second =
    (((527612 * words[5] - 1370589 * words[3]) % SECOND_MODULUS) + SECOND_MODULUS) % SECOND_MODULUS;
  words.copyWithin(0, 1);
  words[2] = first;
  words[5] = second;
  return (first - second + (first > second ? 0 : FIRST_MODULUS)) * 2.328306549295727688e-10;
}

/** GNU R's own kinds, under its names and numbers. */
export const STANDARD_KINDS: readonly GeneratorKind[] = [
  smallKind(
    { name: "Wichmann-Hill", code: 0, stateLength: 3 },
    (word, i) => word % WICHMANN_HILL_MODULI[i] || 1,
    wichmannHill,
  ),
  smallKind({ name: "Marsaglia-Multicarry", code: 1, stateLength: 2 }, (word) => word || 1, multicarry),
  smallKind(
    { name: "Super-Duper", code: 2, stateLength: 2 },
    (word, i) => (i === 0 ? word || 1 : word | 1),
    superDuper,
  ),
  MERSENNE_TWISTER,
  smallKind(
    { name: "L'Ecuyer-CMRG", code: 7, stateLength: 6 },
    (word) => word,
    combinedRecursive,
    SECOND_MODULUS,
  ),
];
