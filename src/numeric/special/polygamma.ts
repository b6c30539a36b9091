import { cosPi, polynomial, sinPi } from "./elementary.ts";
import { gamma } from "./gamma.ts";

/** The Bernoulli numbers B2, B4, ..., B20. */
const BERNOULLI = [
  1 / 6,
  -1 / 30,
  1 / 42,
  -1 / 30,
  5 / 66,
  -691 / 2730,
  7 / 6,
  -3617 / 510,
  43867 / 798,
  -174611 / 330,
];
const HIGHEST_ORDER = 100;

/** Recurrence, then the asymptotic series (Abramowitz and Stegun 6.3.18). */
export function digamma(x: number): number {
  if (x <= 0) return Number.isInteger(x) ? NaN : digamma(1 - x) - (Math.PI * cosPi(x)) / sinPi(x);
  let shifted = x;
  let total = 0;
  for (; shifted < 8; shifted++) total -= 1 / shifted;
  let series = 0;
  for (let k = BERNOULLI.length; k > 0; k--)
    series = (series + BERNOULLI[k - 1] / (2 * k)) / (shifted * shifted);
  return total + (Math.log(shifted) - 0.5 / shifted - series);
}

export function trigamma(x: number): number {
  return polygamma(x, 1);
}

/** The sum of `(x + k) ^ -power` over k = 0, 1, ..., by Euler-Maclaurin summation. */
function hurwitzZeta(power: number, x: number): number {
  let shifted = x;
  let total = 0;
  for (; shifted < 10 + power; shifted++) total += shifted ** -power;
  let series = 1 / (power - 1) + 0.5 / shifted;
  let factor = power / (2 * shifted * shifted);
  for (let k = 1; k <= BERNOULLI.length; k++) {
    series += BERNOULLI[k - 1] * factor;
    factor *= ((power + 2 * k - 1) * (power + 2 * k)) / ((2 * k + 1) * (2 * k + 2) * shifted * shifted);
  }
  return total + series * shifted ** (1 - power);
}

/** A derivative of the cotangent at `pi * x`. Each is a polynomial in it, since cot' = -(1 + cot^2). */
function cotangentDerivative(x: number, order: number): number {
  let coefficients = [0, 1];
  for (let step = 0; step < order; step++) {
    const previous = coefficients;
    const slope = (degree: number) => degree * (previous[degree] ?? 0);
    coefficients = Array.from({ length: step + 3 }, (_, degree) => -slope(degree + 1) - slope(degree - 1));
  }
  return polynomial(coefficients, cosPi(x) / sinPi(x));
}

/** The derivative of `digamma` of the given order, which is rounded. */
export function polygamma(x: number, derivative: number): number {
  const order = Math.round(derivative);
  if (Number.isNaN(x)) return x;
  if (!(order >= 0 && order <= HIGHEST_ORDER)) return NaN;
  if (order === 0) return digamma(x);
  const sign = order % 2 === 1 ? 1 : -1;
  if (x > 0) return sign * gamma(order + 1) * hurwitzZeta(order + 1, x);
  if (x === Math.floor(x)) return sign > 0 ? Infinity : NaN;
  return -sign * polygamma(1 - x, order) - Math.PI ** (order + 1) * cotangentDerivative(x, order);
}
