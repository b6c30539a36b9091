/** The session's random number generator, and its life as the variable `.Random.seed`. */
import {
  type Generator,
  type GeneratorKind,
  MERSENNE_TWISTER,
  STANDARD_KINDS,
} from "../numeric/random/generators.ts";
import { freshSeed, SEEDRANDOM_KINDS } from "../numeric/random/seedrandom-kinds.ts";
import { type IndexMethod, type NormalMethod, RandomStream } from "../numeric/random/stream.ts";
import { stateKey } from "../runtime/interpreter.ts";
import type { Invocation } from "../runtime/invocation.ts";
import { allocate, type Environment, NULL, RPromise, typeName, type Value } from "../values/index.ts";

export const GENERATOR_KINDS = [...STANDARD_KINDS, ...SEEDRANDOM_KINDS];
/** These two are in the order of their numbers in `.Random.seed[1]`. */
const NORMAL_METHODS = [
  "Buggy Kinderman-Ramage",
  undefined,
  "Box-Muller",
  undefined,
  "Inversion",
  "Kinderman-Ramage",
] as const;
const INDEX_METHODS = ["Rounding", "Rejection"] as const;
const VARIABLE = ".Random.seed";

export interface RandomSettings {
  readonly kind: GeneratorKind;
  readonly normalMethod: NormalMethod;
  readonly indexMethod: IndexMethod;
}

export const DEFAULT_SETTINGS: RandomSettings = {
  kind: MERSENNE_TWISTER,
  normalMethod: "Inversion",
  indexMethod: "Rejection",
};

/**
 * Copying the state out after every draw would cost more than the draw. So the variable holds a promise of
 * the state: while that is unforced nobody has looked, and it stays good for any number of draws.
 */
class RandomState {
  private settings = DEFAULT_SETTINGS;
  private stream: RandomStream | undefined;
  private published: RPromise | undefined;
  private readonly slot: number;

  constructor(private readonly global: Environment) {
    this.slot = global.layout.slotFor(VARIABLE);
  }

  streamFor(call: Invocation): RandomStream {
    const { stream, published } = this;
    if (stream !== undefined && this.global.slots[this.slot] === published) {
      if (published?.value !== undefined) this.publish(stream);
      return stream;
    }
    const settings = this.currentSettings(call);
    const { kind } = settings;
    const saved = this.global.get(VARIABLE);
    if (saved?.type !== "integer" || saved.length <= 1) return this.start(settings, kind.seed(freshSeed()));
    if (saved.length <= kind.stateLength) call.fail("'.Random.seed' has wrong length");
    const state = saved.data.subarray(1, kind.stateLength + 1);
    return this.start(
      settings,
      state.subarray(1).some(Boolean) ? kind.restore(state) : kind.seed(freshSeed()),
    );
  }

  /** The settings, which a script may have changed by assigning the variable. */
  currentSettings(call: Invocation): RandomSettings {
    const binding = this.global.slots[this.slot];
    if (binding !== undefined && binding !== this.published) {
      const saved = decodeSettings(this.global.get(VARIABLE) ?? NULL);
      if (typeof saved === "string") {
        this.global.remove(VARIABLE);
        call.warn(`${saved}, so ignored`);
      }
      this.settings = typeof saved === "string" ? DEFAULT_SETTINGS : saved;
    }
    return this.settings;
  }

  start(settings: RandomSettings, generator: Generator): RandomStream {
    this.settings = settings;
    this.stream = new RandomStream(generator, settings.normalMethod, settings.indexMethod);
    this.publish(this.stream);
    return this.stream;
  }

  private publish({ generator }: RandomStream): void {
    const { kind, normalMethod, indexMethod } = this.settings;
    const snapshot = () => {
      const seed = allocate("integer", kind.stateLength + 1);
      seed.data[0] =
        kind.code + 100 * NORMAL_METHODS.indexOf(normalMethod) + 10000 * INDEX_METHODS.indexOf(indexMethod);
      seed.data.set(generator.save(), 1);
      return seed;
    };
    this.published = new RPromise(NULL, this.global, snapshot, undefined, false);
    this.global.assign(VARIABLE, this.published);
  }
}

/** The settings in a saved seed, or what is wrong with it. */
function decodeSettings(saved: Value): RandomSettings | string {
  if (saved.type !== "integer")
    return `'.Random.seed' is not an integer vector but of type '${typeName(saved)}'`;
  const code = saved.data[0];
  const kind = GENERATOR_KINDS.find((candidate) => candidate.code === code % 100);
  const normalMethod = NORMAL_METHODS[Math.floor(code / 100) % 100];
  const indexMethod = INDEX_METHODS[Math.floor(code / 10000)];
  if (!indexMethod) return "'.Random.seed[1]' is not a valid integer";
  if (!normalMethod) return "'.Random.seed[1]' is not a valid Normal type";
  return kind ? { kind, normalMethod, indexMethod } : "'.Random.seed[1]' is not a valid RNG kind";
}

export const RANDOM_STATE = stateKey((interpreter) => new RandomState(interpreter.global));

/** The stream to draw from. Ask again after running any R code, which may have seeded another. */
export function randomStream(call: Invocation): RandomStream {
  return call.state(RANDOM_STATE).streamFor(call);
}
