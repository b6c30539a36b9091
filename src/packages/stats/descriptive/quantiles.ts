import { arg, builtin, generic, type Invocation, invalidArgument } from "../../../builtin/index.ts";
import { hasNaN } from "../../../builtin/numeric-functions.ts";
import { median, type QuantileRule, quantileFinder } from "../../../numeric/order-statistics.ts";
import { asCharacter, asDoubles, coerce, doublesOf } from "../../../ops/coerce.ts";
import { numberToString } from "../../../text/number-format.ts";
import {
  allocateDoubles,
  characterVector,
  type DoubleVector,
  doubleVector,
  generate,
  inherits,
  integer,
  isDataFrame,
  isFactor,
  isNumeric,
  isObject,
  lengthOf,
  missingScalar,
  NULL,
  type Value,
  withAttribute,
} from "../../../values/index.ts";

export const medianGeneric = generic("median(x, na.rm = FALSE, ...)", "The sample median.");
export const quantileGeneric = generic("quantile(x, ...)", "Sample quantiles.");

/** A copy without missing values, for selection to reorder. */
function presentValues(values: Float64Array): Float64Array {
  if (hasNaN(values)) return values.filter((value) => !Number.isNaN(value));
  const copy = allocateDoubles(values.length);
  copy.set(values);
  return copy;
}

/** For dates, strings and whatever else has methods for sorting and averaging. */
function medianByMethods(x: Value, dropMissing: boolean, call: Invocation): Value {
  const countOf = (value: Value) => arg.number.read(call.invoke("length", [value]), "x", call);
  const sorted = call.invoke("unname", [call.invoke("sort", [x])]);
  const length = countOf(sorted);
  if (length === 0 || (!dropMissing && length < countOf(x)))
    return call.invoke("[", [sorted, missingScalar("integer")]);
  if (length % 2 === 1) return call.invoke("[", [sorted, (length + 1) / 2]);
  return call.invoke("mean", [call.invoke("[", [sorted, doubleVector([length / 2, length / 2 + 1])])]);
}

export const medianDefault = builtin("median.default(x, na.rm = FALSE, ...)", {
  help: "The middle value, or the mean of the middle two.",
  args: { x: arg.any, "na.rm": arg.flag, dots: arg.ignored },
  run({ x, "na.rm": dropMissing }, call) {
    if (isFactor(x) || isDataFrame(x)) call.fail("need numeric data");
    if (!isNumeric(x) || (isObject(x) && !inherits(x, "table"))) return medianByMethods(x, dropMissing, call);
    const values = presentValues(doublesOf(x));
    if (values.length === 0 || (!dropMissing && values.length < x.length)) return missingScalar(x.type);
    const middle = median(values);
    if (x.type === "double" || values.length % 2 === 0) return middle;
    return x.type === "integer" ? integer(middle) : middle !== 0;
  },
});

/** A scientific penalty that rules scientific notation out. */
const ALWAYS_FIXED = 400;
const PROBABILITY_SLACK = 100 * Number.EPSILON;

function percentLabels(probabilities: number[], digits: number, call: Invocation): Value {
  const percents = probabilities.map((p) => 100 * p);
  // GNU R gives a long list the same number of decimals throughout.
  const texts =
    percents.length < 100
      ? percents.map((percent) => numberToString(percent, digits, ALWAYS_FIXED))
      : asCharacter(
          call.invoke("format", [doubleVector(percents), true, digits], ["", "trim", "digits"]),
          call,
        ).data;
  return characterVector(texts.map((text, index) => (Number.isNaN(percents[index]) ? "" : `${text}%`)));
}

/** Quantiles of dates, durations and ordered factors are of that class too. */
function withClassOf(x: Value, quantiles: Value, call: Invocation): Value {
  if (!isObject(x)) return quantiles;
  const attributes = call.invoke("[", [x, 1]).attributes?.without("names", "dim", "dimnames") ?? null;
  const result = coerce(quantiles, isFactor(x) ? "integer" : "double", call);
  result.attributes = attributes;
  return result;
}

function sampleOf(x: Value, type: number, call: Invocation): Float64Array {
  if (isFactor(x) && !inherits(x, "ordered")) call.fail("(unordered) factors are not allowed");
  if (isFactor(x) && type !== 1 && type !== 3) call.fail("'type' must be 1 or 3 for ordered factors");
  if (isDataFrame(x)) return sampleOf(call.invoke("as.matrix", [x]), type, call);
  return isNumeric(x) || x === NULL ? asDoubles(x, call) : call.fail("'x' must be atomic");
}

interface Request {
  readonly probabilities: number[];
  readonly rule: QuantileRule;
  readonly dropMissing: boolean;
}

function quantilesOf(values: Float64Array, total: number, request: Request, call: Invocation): DoubleVector {
  const { probabilities, rule, dropMissing } = request;
  if (!dropMissing && values.length < total)
    call.fail("missing values and NaN's not allowed if 'na.rm' is FALSE");
  const find = quantileFinder(values, rule, probabilities.length);
  return generate("double", probabilities.length, (index) =>
    values.length === 0 || Number.isNaN(probabilities[index]) ? null : find(probabilities[index]),
  );
}

function numericQuantiles(x: Value, request: Request, call: Invocation): Value {
  const sample = sampleOf(x, request.rule.type, call);
  const quantiles = quantilesOf(presentValues(sample), sample.length, request, call);
  return isDataFrame(x) ? quantiles : withClassOf(x, quantiles, call);
}

/** Takes quantiles of the ranks, and leaves it to R's arithmetic to interpolate, or to refuse to. */
function quantilesByRank(x: Value, request: Request, call: Invocation): Value {
  const sorted = call.invoke("unname", [call.invoke("sort", [x])]);
  const ranks = Float64Array.from({ length: lengthOf(sorted) }, (_, index) => index + 1);
  const positions = quantilesOf(ranks, lengthOf(x), request, call).data;
  const [below, above] = [Math.floor, Math.ceil].map((round) =>
    call.invoke("[", [sorted, doubleVector(positions.map(round))]),
  );
  const shares = positions.map((position) => position % 1 || 0);
  if (shares.every((share) => share === 0)) return below;
  return call.invoke("+", [
    below,
    call.invoke("*", [doubleVector(shares), call.invoke("-", [above, below])]),
  ]);
}

export const quantileDefault = builtin(
  "quantile.default(x, probs = seq(0, 1, 0.25), na.rm = FALSE, names = TRUE, type = 7L, digits = 7, fuzz = if (type == 7L) 0 else 4 * .Machine$double.eps, ...)",
  {
    help: "Sample quantiles, by any of Hyndman and Fan's nine definitions.",
    args: {
      x: arg.any,
      probs: arg.optional(arg.double),
      "na.rm": arg.flag,
      names: arg.flag,
      type: arg.wholeNumber,
      digits: arg.count,
      fuzz: arg.optional(arg.number),
      dots: arg.ignored,
    },
    run(
      { x, probs, "na.rm": dropMissing, names, type, digits, fuzz = type === 7 ? 0 : 4 * Number.EPSILON },
      call,
    ) {
      if (type < 1 || type > 9) call.fail(invalidArgument("type"));
      const wanted = probs ? Array.from(probs.data) : [0, 0.25, 0.5, 0.75, 1];
      if (wanted.some((p) => p < -PROBABILITY_SLACK || p > 1 + PROBABILITY_SLACK))
        call.fail("'probs' outside [0,1]");
      const clamped = wanted.map((p) => Math.max(0, Math.min(1, p)));
      const compute = x.type === "complex" || x.type === "character" ? quantilesByRank : numericQuantiles;
      const result = compute(x, { probabilities: clamped, rule: { type, fuzz }, dropMissing }, call);
      return names && wanted.length > 0
        ? withAttribute(result, "names", percentLabels(clamped, digits, call))
        : result;
    },
  },
);
