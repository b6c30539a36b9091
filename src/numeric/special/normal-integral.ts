import { INVERSE_ROOT_TWO_PI, LOG_ROOT_TWO_PI, polynomial } from "./elementary.ts";
import { exponential, logarithm } from "./exponential.ts";
import type { Tail } from "./tail.ts";

// Cody, "Rational Chebyshev approximations for the error function", 1969, as scaled in Algorithm 715.
const CENTRE_NUMERATOR = [
  18154.981253343561249, 1067.6894854603709582, 161.02823106855587881, 2.2352520354606839287,
  0.065682337918207449113,
];
const CENTRE_DENOMINATOR = [
  45507.789335026729956, 10260.932208618978205, 976.09855173777669322, 47.20258190468824187, 1,
];
const SHOULDER_NUMERATOR = [
  9842.7148383839780218, 11602.651437647350124, 6848.1904505362823326, 2494.5375852903726711,
  597.27027639480026226, 93.506656132177855979, 8.8831497943883759412, 0.39894151208813466764,
  1.0765576773720192317e-8,
];
const SHOULDER_DENOMINATOR = [
  19685.429676859990727, 38912.003286093271411, 34900.952721145977266, 18615.571640885098091,
  6485.558298266760755, 1519.377599407554805, 235.38790178262499861, 22.266688044328115691, 1,
];
const FAR_NUMERATOR = [
  2.9112874951168792e-5, 0.001421619193227893466, 0.022235277870649807, 0.1274011611602473639,
  0.21589853405795699, 0.02307344176494017303,
];
const FAR_DENOMINATOR = [
  7.29751555083966205e-5, 0.00378239633202758244, 0.0659881378689285515, 0.468238212480865118,
  1.28426009614491121, 1,
];
const UPPER_QUARTILE = 0.67448975;

// Wichura, "Algorithm AS 241: The percentage points of the normal distribution", 1988.
const FAR_QUANTILE_NUMERATOR = [
  6.6579046435011037772, 5.4637849111641143699, 1.7848265399172913358, 0.29656057182850489123,
  0.026532189526576123093, 0.0012426609473880784386, 2.71155556874348757815e-5, 2.01033439929228813265e-7,
];
const FAR_QUANTILE_DENOMINATOR = [
  1, 0.59983220655588793769, 0.13692988092273580531, 0.0148753612908506148525, 7.868691311456132591e-4,
  1.8463183175100546818e-5, 1.4215117583164458887e-7, 2.04426310338993978564e-15,
];
const CENTRAL_HALF_WIDTH = 0.425;

/** The probability between 0 and `z`, for `z` within the quartiles. */
function centralArea(z: number): number {
  return (z * polynomial(CENTRE_NUMERATOR, z * z)) / polynomial(CENTRE_DENOMINATOR, z * z);
}

/** The upper tail beyond `z >= 0`, times `exp(z^2 / 2)`. */
export function scaledNormalTail(z: number): number {
  if (z <= UPPER_QUARTILE) return (0.5 - centralArea(z)) * Math.exp((z * z) / 2);
  if (z * z <= 32) return polynomial(SHOULDER_NUMERATOR, z) / polynomial(SHOULDER_DENOMINATOR, z);
  const inverse = 1 / (z * z);
  const correction = (inverse * polynomial(FAR_NUMERATOR, inverse)) / polynomial(FAR_DENOMINATOR, inverse);
  return (INVERSE_ROOT_TWO_PI - correction) / z;
}

/** `exp(-z^2 / 2)`, with the square split so that its rounding is not magnified. */
export function gaussian(z: number): number {
  if (Math.abs(z) > 40) return 0;
  const head = Math.trunc(z * 16) / 16;
  return exponential((-head * head) / 2) * exponential((-(z - head) * (z + head)) / 2);
}

/** The standard normal distribution function. */
export function normalIntegral(z: number, tail: Tail): number {
  const distance = Math.abs(z);
  const wantsNearTail = tail.lower === z < 0;
  if (distance <= UPPER_QUARTILE) {
    const p = 0.5 + centralArea(tail.lower ? z : -z);
    return tail.log ? Math.log(p) : p;
  }
  if (wantsNearTail && tail.log) return Math.log(scaledNormalTail(distance)) - distance * (distance / 2);
  const small = gaussian(distance) * scaledNormalTail(distance);
  return z < 0 ? tail.fromLower(small) : tail.fromUpper(small);
}

// These two are spelt out, because normal draws pass through them.
function centralQuantile(offset: number): number {
  const r = 0.180625 - offset * offset;
  let numerator = (r * 2509.0809287301226727 + 33430.575583588128105) * r + 67265.770927008700853;
  numerator = (numerator * r + 45921.953931549871457) * r + 13731.693765509461125;
  numerator = (numerator * r + 1971.5909503065514427) * r + 133.14166789178437745;
  let denominator = (r * 5226.495278852854561 + 28729.085735721942674) * r + 39307.89580009271061;
  denominator = (denominator * r + 21213.794301586595867) * r + 5394.1960214247511077;
  denominator = (denominator * r + 687.1870074920579083) * r + 42.313330701600911252;
  return (offset * (numerator * r + 3.387132872796366608)) / (denominator * r + 1);
}

function nearQuantile(r: number): number {
  let numerator = (r * 7.7454501427834140764e-4 + 0.0227238449892691845833) * r + 0.24178072517745061177;
  numerator = (numerator * r + 1.27045825245236838258) * r + 3.64784832476320460504;
  numerator = (numerator * r + 5.7694972214606914055) * r + 4.6303378461565452959;
  let denominator = (r * 1.05075007164441684324e-9 + 5.475938084995344946e-4) * r + 0.0151986665636164571966;
  denominator = (denominator * r + 0.14810397642748007459) * r + 0.68976733498510000455;
  denominator = (denominator * r + 1.6763848301838038494) * r + 2.05319162663775882187;
  return (numerator * r + 1.42343711074968357734) / (denominator * r + 1);
}

/** The point whose upper tail has the logarithm `logP`, for tails below 0.075. */
function tailQuantile(logP: number): number {
  const r = Math.sqrt(-logP);
  if (r <= 5) return nearQuantile(r - 1.6);
  if (r <= 27) return polynomial(FAR_QUANTILE_NUMERATOR, r - 5) / polynomial(FAR_QUANTILE_DENOMINATOR, r - 5);
  // Beyond Wichura's range, which only logarithms reach, the tail's own formula is a fast contraction.
  let z = Math.SQRT2 * Math.sqrt(-logP - LOG_ROOT_TWO_PI);
  for (let step = 0; step < 6 && z < Infinity; step++)
    z = Math.SQRT2 * Math.sqrt(Math.log(scaledNormalTail(z)) - logP);
  return z;
}

/** The standard normal quantile of a plain lower-tail probability. */
export function probit(p: number): number {
  const offset = p - 0.5;
  if (Math.abs(offset) <= CENTRAL_HALF_WIDTH) return centralQuantile(offset);
  return tailProbit(p);
}

function tailProbit(p: number): number {
  // Which tail it is cannot be predicted, so this does not branch on it.
  const isUpper = +(p > 0.5);
  const sign = 2 * isUpper - 1;
  return sign * tailQuantile(logarithm(isUpper - sign * p));
}

const BATCH = 512;
const tailPlaces = new Int32Array(BATCH);
const tailProbabilities = new Float64Array(BATCH);

/** Replaces each probability by its `probit`. Those in the tails are set aside, to spare a branch for each. */
export function probits(values: Float64Array): void {
  for (let start = 0; start < values.length; start += BATCH) {
    const end = Math.min(start + BATCH, values.length);
    let tails = 0;
    for (let index = start; index < end; index++) {
      const p = values[index];
      tailPlaces[tails] = index;
      tailProbabilities[tails] = p;
      tails += +(Math.abs(p - 0.5) > CENTRAL_HALF_WIDTH);
      values[index] = centralQuantile(p - 0.5);
    }
    for (let tail = 0; tail < tails; tail++) values[tailPlaces[tail]] = tailProbit(tailProbabilities[tail]);
  }
}

/** The inverse of `normalIntegral`. */
export function inverseNormalIntegral(p: number, tail: Tail): number {
  const offset = tail.toLower(p) - 0.5;
  if (Math.abs(offset) <= CENTRAL_HALF_WIDTH) return centralQuantile(offset);
  if (tail.log) return offset < 0 ? -tailQuantile(tail.toLogLower(p)) : tailQuantile(tail.toLogUpper(p));
  return tail.lower ? probit(p) : -probit(p);
}
