// Bessel functions of real order. The second kinds start from a small order and recur upwards; the first
// kinds follow from a continued fraction and the Wronskian (Temme, "On the numerical evaluation of the
// modified Bessel function of the third kind", 1975, and of the ordinary one of the second kind, 1976).
import { cosPi, EULER_GAMMA, NEGLIGIBLE, sinPi } from "./elementary.ts";
import { logGamma1p } from "./gamma.ts";

/** A function's values at an order and at the next. */
type Neighbours = [number, number];

const SERIES_LIMIT = 2;
/** GNU R gives zero for the first kinds beyond this argument. */
const LARGEST_ARGUMENT = 1e5;

/** Temme's series for K (`modified`) or Y, for small `x` and an order within a half of zero. */
function temmeSeries(x: number, order: number, modified: boolean): Neighbours {
  const logPlus = logGamma1p(order);
  const logMinus = logGamma1p(-order);
  const even = (Math.exp(-logMinus) + Math.exp(-logPlus)) / 2;
  const odd =
    order === 0 ? -EULER_GAMMA : (Math.exp(-logPlus) * Math.expm1(logPlus - logMinus)) / (2 * order);
  const logScale = -Math.log(x / 2);
  const exponent = order * logScale;
  const reflection = order === 0 ? 1 : (Math.PI * order) / sinPi(order);
  const cross = modified || order === 0 ? 0 : (2 * sinPi(order / 2) ** 2) / order;
  let mixed =
    reflection * (odd * Math.cosh(exponent) + even * (order === 0 ? logScale : Math.sinh(exponent) / order));
  let rising = Math.exp(exponent + logPlus) / 2;
  let falling = Math.exp(logMinus - exponent) / 2;
  let value = 0;
  let next = 0;
  for (let k = 0, weight = 1; Math.abs(weight) > NEGLIGIBLE; ) {
    const term = mixed + cross * falling;
    value += weight * term;
    next += weight * (rising - k * term);
    k++;
    mixed = (k * mixed + rising + falling) / (k * k - order * order);
    rising /= k - order;
    falling /= k + order;
    weight *= ((modified ? 1 : -1) * x * x) / (4 * k);
  }
  const scale = modified ? Math.exp(x) : -2 / Math.PI;
  return [scale * value, (scale * next * 2) / x];
}

/**
 * The trapezoidal rule, which converges geometrically here, on Hankel's integral of
 * `exp(-u) u^(order - 1/2) (1 + u / 2z)^(order - 1/2)` with `u = exp(t)`. Gives the real and imaginary
 * parts for `z = x` or, when `oscillating`, for `z = -ix`.
 */
function hankelIntegral(x: number, order: number, oscillating: boolean): [number, number] {
  const step = 3 / 16;
  const power = order - 0.5;
  let real = 0;
  let imaginary = 0;
  let total = 0;
  for (let t = -40.5 / (order + 0.5); t < 4; t += step) {
    const u = Math.exp(t);
    const weight = Math.exp((order + 0.5) * t - u);
    const ratio = u / (2 * x);
    const size = (oscillating ? Math.hypot(1, ratio) : 1 + ratio) ** power;
    const angle = oscillating ? power * Math.atan(ratio) : 0;
    real += weight * size * Math.cos(angle);
    imaginary += weight * size * Math.sin(angle);
    total += weight;
  }
  return [real / total, imaginary / total];
}

/** J and Y for `x` beyond the series and an order below 2. */
function hankel(x: number, order: number): [number, number] {
  const [real, imaginary] = hankelIntegral(x, order, true);
  const lag = order / 2 + 0.25;
  const cosine = Math.cos(x) * cosPi(lag) + Math.sin(x) * sinPi(lag);
  const sine = Math.sin(x) * cosPi(lag) - Math.cos(x) * sinPi(lag);
  const amplitude = Math.sqrt(2 / (Math.PI * x));
  return [amplitude * (real * cosine - imaginary * sine), amplitude * (real * sine + imaginary * cosine)];
}

/** Recurs `steps` orders upwards from `order`; `sign` is 1 for K and -1 for J and Y. */
function recur(start: Neighbours, x: number, order: number, steps: number, sign: number): Neighbours {
  let [value, next] = start;
  for (let k = 1; k <= steps; k++) {
    if (!Number.isFinite(next)) return [next, next];
    [value, next] = [next, ((2 * (order + k)) / x) * next + sign * value];
  }
  return [value, next];
}

/** K times `exp(x)` (`modified`) or Y, at an order that is not negative and the next. */
function secondKind(x: number, order: number, modified: boolean): Neighbours {
  const steps = x < SERIES_LIMIT ? Math.round(order) : Math.floor(order);
  const base = order - steps;
  const at = (low: number) =>
    modified ? Math.sqrt(Math.PI / (2 * x)) * hankelIntegral(x, low, false)[0] : hankel(x, low)[1];
  const start: Neighbours = x < SERIES_LIMIT ? temmeSeries(x, base, modified) : [at(base), at(base + 1)];
  return recur(start, x, base, steps, modified ? 1 : -1);
}

/** The first kind at the next order over that at this one, by backward recurrence. */
function firstKindRatio(x: number, order: number, sign: number): number {
  let ratio = 0;
  for (let k = Math.ceil(40 + 8 * Math.sqrt(x)); k > 0; k--) ratio = x / (2 * (order + k) + sign * x * ratio);
  return ratio;
}

/** `weight * value()`, where a zero weight wins over an infinite value. */
function weighted(weight: number, value: () => number): number {
  return weight === 0 ? 0 : weight * value();
}

export function besselJ(x: number, order: number): number {
  if (x < 0) return NaN;
  if (order < 0) {
    return (
      weighted(cosPi(order), () => besselJ(x, -order)) + weighted(sinPi(order), () => besselY(x, -order))
    );
  }
  if (x === 0 || x > LARGEST_ARGUMENT) return x === 0 && order === 0 ? 1 : 0;
  if (x >= SERIES_LIMIT && order < x) {
    const base = order % 1;
    return recur([hankel(x, base)[0], hankel(x, base + 1)[0]], x, base, Math.floor(order), -1)[0];
  }
  const [value, next] = secondKind(x, order, false);
  return Number.isFinite(next) ? 2 / (Math.PI * x * (firstKindRatio(x, order, -1) * value - next)) : 0;
}

export function besselY(x: number, order: number): number {
  if (x < 0) return NaN;
  if (order < 0) {
    return (
      weighted(cosPi(order), () => besselY(x, -order)) - weighted(sinPi(order), () => besselJ(x, -order))
    );
  }
  if (x === 0) return -Infinity;
  return x === Infinity ? 0 : secondKind(x, order, false)[0];
}

/** When `scaled`, times `exp(-x)`. */
export function besselI(x: number, order: number, scaled: boolean): number {
  if (x < 0) return NaN;
  if (order < 0) {
    const weight = (2 / Math.PI) * sinPi(-order) * Math.exp(scaled ? -2 * x : -x);
    return besselI(x, -order, scaled) + weighted(weight, () => besselK(x, -order, true));
  }
  if (x === 0) return order === 0 ? 1 : 0;
  if (x > LARGEST_ARGUMENT) return scaled ? 0 : Infinity;
  const [value, next] = secondKind(x, order, true);
  return (scaled ? 1 : Math.exp(x)) / (x * (firstKindRatio(x, order, 1) * value + next));
}

/** When `scaled`, times `exp(x)`. */
export function besselK(x: number, order: number, scaled: boolean): number {
  if (x <= 0) return x === 0 ? Infinity : NaN;
  return x === Infinity ? 0 : secondKind(x, Math.abs(order), true)[0] * (scaled ? 1 : Math.exp(-x));
}
