/**
 * Copy on modify, by a partial reference count. `holders` goes up whenever a variable, list or promise
 * takes a vector, and down only where that is certain to be safe, so it may be too high (costing a copy)
 * but never too low. A vector with no holder is a temporary; with one, its holder may change it in place.
 */
import { Vector } from "./vector.ts";

const FOREVER = 1 << 24;

export function hold(value: unknown): void {
  if (value instanceof Vector) value.holders++;
}

export function release(value: unknown): void {
  if (value instanceof Vector) value.holders--;
}

/** Forbids changing a vector in place, for whoever keeps one outside R's variables and lists. */
export function share<Kept>(value: Kept): Kept {
  if (value instanceof Vector) value.holders = FOREVER;
  return value;
}
