import { arg, builtin, type Invocation, invalidArgument, reader } from "../../../builtin/index.ts";
import { randomStream } from "../../../builtin/random-state.ts";
import {
  sampleByRejectingRepeats,
  sampleWeightedWithoutReplacement,
  sampleWeightedWithReplacement,
  sampleWithoutReplacement,
  sampleWithReplacement,
} from "../../../numeric/random/sampling.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { gatherNamed } from "../../../ops/indexing/subset.ts";
import {
  allocate,
  box,
  type DoubleVector,
  type IntegerVector,
  isFactor,
  isObject,
  isVector,
  lengthOf,
  MAX_INTEGER,
  type Value,
} from "../../../values/index.ts";

const LARGEST_POPULATION = 4.5e15;
const TOO_MANY = "cannot take a sample larger than the population when 'replace = FALSE'";

const SAMPLING_READERS = {
  size: arg.optional(
    reader((value, name, call) =>
      typeof value === "number" || lengthOf(box(value)) === 1
        ? arg.count.read(value, name, call)
        : call.fail(invalidArgument(name)),
    ),
  ),
  replace: arg.flag,
  prob: arg.nullable(reader((value, _name, call) => asDoubles(box(value), call))),
};

interface Design {
  readonly size: number | undefined;
  readonly replace: boolean;
  readonly prob: Float64Array | undefined;
  readonly useHash?: boolean;
}

function checkWeights(weights: Float64Array, population: number, needed: number, call: Invocation): void {
  if (weights.length !== Math.floor(population)) call.fail("incorrect number of probabilities");
  let positive = 0;
  for (const weight of weights) {
    if (!Number.isFinite(weight)) call.fail("NA in probability vector");
    if (weight < 0) call.fail("negative probability");
    if (weight > 0) positive++;
  }
  if (needed > weights.length && weights.length > 0) call.fail(TOO_MANY);
  if (positive < Math.max(needed, 1)) call.fail("too few positive probabilities");
}

/** Positions from 1 to `population`. */
function drawPositions(population: number, design: Design, call: Invocation): IntegerVector | DoubleVector {
  const { size = Math.floor(population), replace, prob } = design;
  if (!(population >= 0 && population <= LARGEST_POPULATION) || (size > 0 && population === 0))
    call.fail("invalid first argument");
  if (prob !== undefined) checkWeights(prob, population, replace ? 0 : size, call);
  if (!replace && size > population) call.fail(TOO_MANY);
  const positions = allocate(population > MAX_INTEGER ? "double" : "integer", size);
  const stream = randomStream(call);
  if (prob !== undefined) {
    const sampler = replace ? sampleWeightedWithReplacement : sampleWeightedWithoutReplacement;
    sampler(stream, prob, positions.data);
  } else if (replace || size < 2) sampleWithReplacement(stream, population, positions.data);
  else if (design.useHash ?? (population > 1e7 && size <= population / 2))
    sampleByRejectingRepeats(stream, population, positions.data);
  else sampleWithoutReplacement(stream, Math.floor(population), positions.data);
  return positions;
}

export const sampleInt = builtin(
  "sample.int(n, size = n, replace = FALSE, prob = NULL, useHash = n > 1e7 && !replace && is.null(prob) && size <= n/2)",
  {
    help: "Draw whole numbers from 1 to n at random.",
    args: { n: arg.double, ...SAMPLING_READERS, useHash: arg.optional(arg.flag) },
    run: (args, call) => drawPositions(args.n.length === 1 ? (args.n.at(0) ?? NaN) : NaN, args, call),
  },
);

/** One number of at least 1 stands for the whole numbers up to it. */
function rangeEnd(x: Value, call: Invocation): number | undefined {
  if ((x.type !== "double" && x.type !== "integer") || x.length !== 1 || isFactor(x)) return undefined;
  const end = x.at(0) ?? NaN;
  const isNumber = !isObject(x) || arg.flag.read(call.invoke("is.numeric", [x]), "x", call);
  return isNumber && end >= 1 && end < Infinity ? end : undefined;
}

export const sample = builtin("sample(x, size, replace = FALSE, prob = NULL)", {
  help: "Draw elements at random, or shuffle them.",
  args: { x: arg.any, ...SAMPLING_READERS },
  run(args, call) {
    const { x } = args;
    const end = rangeEnd(x, call);
    if (end !== undefined) return drawPositions(end, args, call);
    const length = isObject(x) ? arg.number.read(call.invoke("length", [x]), "x", call) : lengthOf(x);
    const positions = drawPositions(length, args, call);
    const isPlain = isVector(x) && (x.attributes === null || x.attributes.names.join() === "names");
    if (!isPlain || positions.type === "double") return call.invoke("[", [x, positions]);
    const offsets = positions.data;
    for (let index = 0; index < offsets.length; index++) offsets[index]--;
    return gatherNamed(x, offsets);
  },
});
