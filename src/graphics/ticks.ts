/** Where axes have their ticks. The ends of a log axis are given as powers of ten. */
import { roundIntervals } from "../numeric/round-intervals.ts";

/**
 * `par("xaxp")`. On a log axis `intervals` is 1 for powers of ten, 2 to add fives, 3 to add twos as well, or
 * negative for linear ticks.
 */
export type TickRange = [first: number, last: number, intervals: number];

const LARGEST_EXPONENT = 308;

/** Reading the decimal gives the nearest double, which `**` does not promise. */
const powerOfTen = (exponent: number) =>
  Number.isInteger(exponent) ? Number(`1e${exponent}`) : 10 ** exponent;

function linearRange(low: number, high: number, count: number): TickRange {
  const request = { count, fewest: 1, shrink: 0.25, bias: 0.8, biasToFive: 1.7, widening: 2 };
  let { unit, first, last } = roundIntervals(low, high, request);
  const slack = 1e-10 * unit;
  if (last > first && first * unit < low - slack) first++;
  if (last > first + 1 && last * unit > high + slack) last--;
  return [first * unit, last * unit, last - first];
}

function logRange(low: number, high: number, count: number): TickRange {
  const slack = Math.floor(high) <= Math.ceil(low) && high - low > 1 ? 0.5 : 0;
  const [bottom, top] = [Math.ceil(low - slack), Math.floor(high + slack)];
  const decades = top - bottom;
  if (decades > 0) return [powerOfTen(bottom), powerOfTen(top), decades <= 2 ? 3 : decades <= 3 ? 2 : 1];
  const [first, last, intervals] = linearRange(powerOfTen(low), powerOfTen(high), count);
  return [first, last, -intervals];
}

export function tickRange(from: number, to: number, isLog: boolean, count: number): TickRange {
  const [first, last, intervals] = (isLog ? logRange : linearRange)(
    Math.min(from, to),
    Math.max(from, to),
    count,
  );
  return from > to ? [last, first, intervals] : [first, last, intervals];
}

function logTicks(from: number, to: number, [first, last, kind]: TickRange, count: number): number[] {
  const [low, high] = [Math.min(from, to), Math.min(Math.max(from, to), LARGEST_EXPONENT + 1)];
  const [bottom, top] = [Math.min(first, last), Math.max(first, last)].map(Math.log10);
  const stride = kind === 1 ? Math.max(1, Math.floor(Math.floor(top - bottom + 1e-9) / count)) : 1;
  const multiples = kind === 1 ? [1] : kind === 2 ? [1, 5] : [1, 2, 5];
  const least = Math.min(10 ** low * (1 - 1e-12), first, last);
  const greatest = Math.min(10 ** high * (1 + 1e-12), Number.MAX_VALUE);
  const ticks: number[] = [];
  const start = Math.max(Math.floor(kind === 1 ? bottom + 1e-9 : low), -LARGEST_EXPONENT);
  for (let exponent = start; exponent <= Math.ceil(high); exponent += stride) {
    for (const multiple of multiples) {
      const tick = multiple * powerOfTen(exponent);
      if (tick >= least && tick <= greatest) ticks.push(tick);
    }
  }
  return from > to ? ticks.reverse() : ticks;
}

export function ticksIn(from: number, to: number, isLog: boolean, range: TickRange, count: number): number[] {
  const [first, last, kind] = range;
  if (isLog && kind > 0) return logTicks(from, to, range, count);
  const intervals = Math.max(1, Math.floor(Math.abs(kind) + 0.25));
  return Array.from({ length: intervals + 1 }, (_, index) => {
    const tick = first + (index / intervals) * (last - first);
    return Math.abs(tick) < Math.abs(last - first) / (100 * intervals) ? 0 : tick;
  });
}
