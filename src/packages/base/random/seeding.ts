import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import {
  DEFAULT_SETTINGS,
  GENERATOR_KINDS,
  RANDOM_STATE,
  type RandomSettings,
  randomStream,
} from "../../../builtin/random-state.ts";
import { freshSeed } from "../../../numeric/random/seedrandom-kinds.ts";
import { coerce } from "../../../ops/coerce.ts";
import { characterVector, isAtomic, NULL } from "../../../values/index.ts";

const NORMAL_METHODS = ["Buggy Kinderman-Ramage", "Box-Muller", "Inversion", "Kinderman-Ramage"] as const;
const UNSUPPORTED = ["Knuth-TAOCP", "Knuth-TAOCP-2002", "Ahrens-Dieter", "user-supplied"];

const KIND_READERS = {
  kind: arg.nullable(arg.string),
  "normal.kind": arg.nullable(arg.string),
  "sample.kind": arg.nullable(arg.string),
};
type Request = Record<keyof typeof KIND_READERS, string | undefined>;

function changedSettings(current: RandomSettings, request: Request, call: Invocation): RandomSettings {
  function choose<Key extends keyof RandomSettings>(
    key: Key,
    given: string | undefined,
    choices: readonly RandomSettings[Key][],
  ): RandomSettings[Key] {
    if (given === undefined) return current[key];
    if ("default".startsWith(given)) return DEFAULT_SETTINGS[key];
    const matches = choices.filter((choice) => nameOf(choice).startsWith(given));
    if (matches.length === 1) return matches[0];
    if (UNSUPPORTED.some((name) => name.startsWith(given)))
      call.fail(`the generator '${given}' is not supported in Rivet`);
    return call.fail(`'${given}' is not a valid ${key === "kind" ? "abbreviation of an RNG" : "choice"}`);
  }
  const settings = {
    kind: choose("kind", request.kind, GENERATOR_KINDS),
    normalMethod: choose("normalMethod", request["normal.kind"], NORMAL_METHODS),
    indexMethod: choose("indexMethod", request["sample.kind"], ["Rounding", "Rejection"]),
  };
  if (request["normal.kind"] && settings.normalMethod.startsWith("Buggy"))
    call.warn("buggy version of Kinderman-Ramage generator used");
  if (request["sample.kind"] && settings.indexMethod === "Rounding")
    call.warn("non-uniform 'Rounding' sampler used");
  if (request.kind && settings.kind.name === "Marsaglia-Multicarry")
    call.warn("RNGkind: Marsaglia-Multicarry has poor statistical properties");
  return settings;
}

function nameOf(choice: RandomSettings[keyof RandomSettings]): string {
  return typeof choice === "string" ? choice : choice.name;
}

export const setSeed = builtin("set.seed(seed, kind = NULL, normal.kind = NULL, sample.kind = NULL)", {
  help: "Start the random number generator from a seed, so that its draws can be repeated.",
  args: { seed: arg.any, ...KIND_READERS },
  run({ seed, ...request }, call) {
    const state = call.state(RANDOM_STATE);
    const settings = changedSettings(state.currentSettings(call), request, call);
    const given = isAtomic(seed) && seed.length > 0 ? coerce(seed, "integer", call).at(0) : null;
    const chosen = seed === NULL ? freshSeed() : (given ?? call.fail("supplied seed is not a valid integer"));
    state.start(settings, settings.kind.seed(chosen));
  },
});

export const rngKind = builtin("RNGkind(kind = NULL, normal.kind = NULL, sample.kind = NULL)", {
  help: "Get or set the generator, and how normal variates and samples are drawn from it.",
  args: KIND_READERS,
  visibility: "as evaluated",
  run(request, call) {
    const state = call.state(RANDOM_STATE);
    const previous = state.currentSettings(call);
    const isQuery = Object.values(request).every((given) => given === undefined);
    if (!isQuery) {
      const settings = changedSettings(previous, request, call);
      const { generator } = randomStream(call);
      // Naming a kind seeds it from the old stream, as in GNU R.
      state.start(
        settings,
        request.kind ? settings.kind.seed(Math.floor(generator.next() * (2 ** 32 - 1))) : generator,
      );
    }
    call.interpreter.visible = isQuery;
    return characterVector([previous.kind.name, previous.normalMethod, previous.indexMethod]);
  },
});
