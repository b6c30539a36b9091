import { isNearlyWhole } from "../special/elementary.ts";
import { fromPlain } from "../special/saddle-point.ts";
import type { Tail } from "../special/tail.ts";

/**
 * A family of distributions with up to three parameters. Its functions are given no NaN and only
 * parameters that it `accepts`; `quantile` is given only probabilities strictly between 0 and 1.
 * `densityAt`, `probabilityAt` and `quantileAt` are the checked ways in.
 */
export interface Distribution {
  /** Whether all mass is on whole numbers; then the functions are given whole numbers only. */
  readonly discrete?: boolean;
  accepts(a: number, b: number, c: number): boolean;
  /** The quantiles of 0 and 1. */
  support(a: number, b: number, c: number): readonly [number, number];
  density(x: number, log: boolean, a: number, b: number, c: number): number;
  probability(x: number, tail: Tail, a: number, b: number, c: number): number;
  quantile(p: number, tail: Tail, a: number, b: number, c: number): number;
}

export type Cumulative = Omit<Distribution, "density">;

export const wholeLine = () => [-Infinity, Infinity] as const;
export const halfLine = () => [0, Infinity] as const;

export function densityAt(
  family: Distribution,
  x: number,
  log: boolean,
  a: number,
  b: number,
  c: number,
): number {
  if (!family.accepts(a, b, c)) return NaN;
  if (!family.discrete) return family.density(x, log, a, b, c);
  const possible = x >= 0 && x < Infinity && isNearlyWhole(x);
  return possible ? family.density(Math.round(x), log, a, b, c) : fromPlain(0, log);
}

export function probabilityAt(
  family: Cumulative,
  x: number,
  tail: Tail,
  a: number,
  b: number,
  c: number,
): number {
  if (!family.accepts(a, b, c)) return NaN;
  if (!family.discrete) return family.probability(x, tail, a, b, c);
  if (x < 0 || x === Infinity) return tail.step(x > 0);
  return family.probability(Math.floor(x + 1e-7), tail, a, b, c);
}

export function quantileAt(
  family: Cumulative,
  p: number,
  tail: Tail,
  a: number,
  b: number,
  c: number,
): number {
  if (!family.accepts(a, b, c) || (tail.log ? p > 0 : p < 0 || p > 1)) return NaN;
  if (p === tail.atStart) return family.support(a, b, c)[0];
  return p === tail.atEnd ? family.support(a, b, c)[1] : family.quantile(p, tail, a, b, c);
}
