import { type Generator, type GeneratorKind, insideUnitInterval } from "./generators.ts";

type State = Record<string, number | number[]>;
type Source = (seed: string, options: { state: State | true }) => { (): number; state(): State };

/** Loaded on first use, because in Node it brings in the crypto module, which takes 8 ms. */
const library = () => require("seedrandom") as typeof import("seedrandom");

/** A seed from the platform's entropy, for a session that draws before any `set.seed`. */
export function freshSeed(): number {
  return library()().int32();
}

/**
 * Wraps one of seedrandom's generators. Its state is flattened to integers field by field; `fractions`
 * names the fields that hold multiples of 2^-32.
 */
function wrap(
  name: string,
  code: number,
  stateLength: number,
  algorithm: () => unknown,
  fractions: string[] = [],
): GeneratorKind {
  const source: Source = (seed, options) => (algorithm() as Source)(seed, options);
  const scaleOf = (field: string) => (fractions.includes(field) ? 2 ** 32 : 1);
  const adapt = (draw: ReturnType<Source>): Generator => ({
    next: () => insideUnitInterval(draw()),
    save: () =>
      Int32Array.from(
        Object.entries(draw.state()).flatMap(([field, value]) =>
          [value].flat().map((part) => part * scaleOf(field)),
        ),
      ),
  });
  const restore = (words: Int32Array): Generator => {
    const state = source("", { state: true }).state();
    let position = 0;
    for (const [field, value] of Object.entries(state)) {
      if (Array.isArray(value)) state[field] = value.map(() => words[position++]);
      else
        state[field] = scaleOf(field) === 1 ? words[position++] : (words[position++] >>> 0) / scaleOf(field);
    }
    return adapt(source("", { state }));
  };
  return { name, code, stateLength, restore, seed: (seed) => adapt(source(String(seed), { state: true })) };
}

/** Kinds that GNU R lacks. `set.seed(n)` gives the stream of seedrandom's generator for the text of `n`. */
export const SEEDRANDOM_KINDS: readonly GeneratorKind[] = [
  wrap("ARC4", 50, 258, library),
  wrap("Alea", 51, 4, () => library().alea, ["s0", "s1", "s2"]),
  wrap("xor128", 52, 4, () => library().xor128),
  wrap("xorwow", 53, 6, () => library().xorwow),
  wrap("xorshift7", 54, 9, () => library().xorshift7),
  wrap("xor4096", 55, 130, () => library().xor4096),
  wrap("Tyche-i", 56, 4, () => library().tychei),
];
