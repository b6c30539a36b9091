/** R's default generator. The arithmetic is in `kernels/twister.ts`. */
import { kernelBytes } from "./twister.generated.ts";

export const WORDS = 624;
const UNIFORMS_ADDRESS = 8192;

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: { twist(): void; temper(): void } };
};

function loadKernel() {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1 });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(kernelBytes()), { env: { memory } });
  const words = new Int32Array(memory.buffer, 0, WORDS);
  return { ...exports, words, uniforms: new Float64Array(memory.buffer, UNIFORMS_ADDRESS, WORDS) };
}

// Nothing is kept in it from one block to the next, so generators can share it.
let kernel: ReturnType<typeof loadKernel> | undefined;

export class MersenneTwister {
  private position: number;
  private readonly words: Int32Array;
  /** The outputs of `words`, made a block at a time, which leaves each draw a single load. */
  private readonly uniforms = new Float64Array(WORDS);

  /** The state is the position and then the words. */
  constructor(state: Int32Array) {
    this.position = state[0] > 0 && state[0] < WORDS ? state[0] : WORDS;
    this.words = state.slice(1, WORDS + 1);
    if (this.position < WORDS) this.makeBlock(false);
  }

  next(): number {
    if (this.position >= WORDS) this.makeBlock(true);
    return this.uniforms[this.position++];
  }

  save(): Int32Array {
    const state = new Int32Array(WORDS + 1);
    state[0] = this.position;
    state.set(this.words, 1);
    return state;
  }

  private makeBlock(advances: boolean): void {
    kernel ??= loadKernel();
    kernel.words.set(this.words);
    if (advances) {
      kernel.twist();
      this.words.set(kernel.words);
      this.position = 0;
    }
    kernel.temper();
    this.uniforms.set(kernel.uniforms);
  }
}
