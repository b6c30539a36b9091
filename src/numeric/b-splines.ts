// B-splines and their derivatives, by the recurrences of Cox (1972) and de Boor (1972).

/** The knot interval that holds `x`, or -1. The right boundary belongs to the last interval before it. */
export function knotInterval(knots: Float64Array, order: number, x: number): number {
  const isBoundary = x === knots[knots.length - order] && x > knots[0];
  let below = -1;
  for (let above = knots.length; above - below > 1; ) {
    const middle = (below + above) >> 1;
    if (isBoundary ? knots[middle] < x : knots[middle] <= x) below = middle;
    else above = middle;
  }
  return below < knots.length - 1 ? below : -1;
}

/**
 * Writes the values, or derivatives, at `x` of the `order` splines that do not vanish in a knot interval. The
 * last is the one that starts there. Entries for splines that would reach outside the knots are meaningless.
 */
export function activeSplines(
  knots: Float64Array,
  order: number,
  interval: number,
  x: number,
  derivative: number,
  values: Float64Array,
): void {
  const first = interval - order + 1;
  for (let place = 0; place < order; place++) values[place] = place === order - 1 ? 1 : 0;
  for (let degree = 1; degree < order; degree++) {
    const differentiates = degree >= order - derivative;
    for (let i = Math.max(0, interval - degree); i <= interval && i + degree + 1 < knots.length; i++) {
      const own = values[i - first];
      const next = i < interval ? values[i - first + 1] : 0;
      const rising = own === 0 ? 0 : own / (knots[i + degree] - knots[i]);
      const falling = next === 0 ? 0 : next / (knots[i + degree + 1] - knots[i + 1]);
      values[i - first] = differentiates
        ? degree * (rising - falling)
        : (x - knots[i]) * rising + (knots[i + degree + 1] - x) * falling;
    }
  }
}
