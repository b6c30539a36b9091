// One block of the Mersenne Twister (Matsumoto and Nishimura, 1998), four words at a time. This is a module of its
// own, so that drawing a random number does not load the linear algebra.

const WORDS: usize = 624;
const SHIFT: usize = 397;
/** The state comes first in memory, followed by room for copies of the first words, and then by the uniforms. */
const UNIFORMS: usize = 8192;

/** Replaces the state with the next. */
export function twist(): void {
  for (let word: usize = 0; word < WORDS; word += 4) {
    const address = 4 * word;
    const upper = v128.and(v128.load(address), i32x4.splat(0x80000000));
    const lower = v128.load(address + 4);
    const joined = v128.or(upper, v128.and(lower, i32x4.splat(0x7fffffff)));
    const isOdd = i32x4.shr_s(i32x4.shl(lower, 31), 31);
    const mixed = v128.xor(i32x4.shr_u(joined, 1), v128.and(isOdd, i32x4.splat(0x9908b0df)));
    const next = v128.xor(mixed, v128.load(address + 4 * SHIFT));
    v128.store(address, next);
    // With the new words also behind the old, no index has to wrap around.
    v128.store(address + 4 * WORDS, next);
  }
}

/** GNU R moves a zero just inside the interval. */
function storeUniforms(address: usize, words: v128): void {
  const scaled = f64x2.mul(f64x2.convert_low_i32x4_u(words), f64x2.splat(2.3283064365386963e-10));
  v128.store(address, f64x2.pmax(scaled, f64x2.splat(2.328306437080797e-10 / 2)));
}

/** Turns each word of the state into a number between 0 and 1. */
export function temper(): void {
  for (let word: usize = 0; word < WORDS; word += 4) {
    let bits = v128.load(4 * word);
    bits = v128.xor(bits, i32x4.shr_u(bits, 11));
    bits = v128.xor(bits, v128.and(i32x4.shl(bits, 7), i32x4.splat(0x9d2c5680)));
    bits = v128.xor(bits, v128.and(i32x4.shl(bits, 15), i32x4.splat(0xefc60000)));
    bits = v128.xor(bits, i32x4.shr_u(bits, 18));
    storeUniforms(UNIFORMS + 8 * word, bits);
    storeUniforms(UNIFORMS + 8 * word + 16, i32x4.shuffle(bits, bits, 2, 3, 0, 1));
  }
}
