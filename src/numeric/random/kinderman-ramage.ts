// Kinderman and Ramage, "Computer generation of normal random variables", 1976: a triangular density,
// with three wedges and a tail making up the difference.
import type { Generator } from "./generators.ts";

const HALF_BASE = 2.216035867166471;

interface Wedge {
  readonly origin: number;
  readonly slope: number;
  readonly squeeze: number;
  readonly height: number;
}

const OUTER: Wedge = {
  origin: HALF_BASE,
  slope: -0.63083480192196,
  squeeze: 0.755591531667601,
  height: 0.034240503750111,
};
const MIDDLE: Wedge = {
  origin: 0.479727404222441,
  slope: 1.10547366102207,
  squeeze: 0.87283497667179,
  height: 0.049264496373128,
};
const INNER: Wedge = {
  origin: 0.479727404222441,
  slope: -0.59550713801594,
  squeeze: 0.805577924423817,
  height: 0.053377549506886,
};

function drawWedge(generator: Generator, wedge: Wedge, squeezeOnly: boolean): number {
  for (;;) {
    const first = generator.next();
    const second = generator.next();
    const x = wedge.origin + wedge.slope * Math.min(first, second);
    if (x < 0 && !squeezeOnly) continue;
    const gap = 0.398942280401433 * Math.exp((-x * x) / 2) - 0.180025191068563 * (HALF_BASE - x);
    const underGap = !squeezeOnly && wedge.height * Math.abs(first - second) <= gap;
    if (Math.max(first, second) <= wedge.squeeze || underGap) return first < second ? x : -x;
  }
}

function drawTail(generator: Generator): number {
  for (;;) {
    const height = generator.next();
    const square = HALF_BASE * HALF_BASE - 2 * Math.log(generator.next());
    if (height * height < (HALF_BASE * HALF_BASE) / square) return Math.sqrt(square);
  }
}

/** `buggy` repeats the faults of R before 1.7.1, which `RNGversion` can ask for. */
export function kindermanRamage(generator: Generator, buggy: boolean): number {
  const choice = generator.next();
  if (choice < 0.884070402298758)
    return HALF_BASE * ((buggy ? 1.1311316354418 : 1.13113163544418) * choice + generator.next() - 1);
  if (choice >= 0.973310954173898)
    return choice < 0.986655477086949 ? drawTail(generator) : -drawTail(generator);
  if (choice >= 0.958720824790463) return drawWedge(generator, OUTER, false);
  return choice >= 0.911312780288703
    ? drawWedge(generator, MIDDLE, false)
    : drawWedge(generator, INNER, buggy);
}
