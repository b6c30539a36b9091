// B-splines and their derivatives, by the recurrences of Cox (1972) and de Boor (1972).

/** The knot interval that holds `x`, or -1. The right boundary belongs to the last interval before it. */
function intervalOf(knots: Float64Array, order: number, x: number): number {
  const last = knots.length - order;
  if (x === knots[last] && knots.findLastIndex((knot) => knot < x) >= 0)
    return knots.findLastIndex((knot) => knot < x);
  const interval = knots.findLastIndex((knot) => knot <= x);
  return interval < knots.length - 1 ? interval : -1;
}

/** The value, or a derivative, at `x` of each B-spline of the given order on sorted knots. */
export function bSplinesAt(knots: Float64Array, order: number, x: number, derivative: number): Float64Array {
  const values = new Float64Array(knots.length);
  const interval = intervalOf(knots, order, x);
  if (interval >= 0) values[interval] = 1;
  for (let degree = 1; degree < order; degree++) {
    const differentiates = degree >= order - derivative;
    for (let i = Math.max(0, interval - degree); i <= interval && i + degree + 1 < knots.length; i++) {
      const rising = values[i] && values[i] / (knots[i + degree] - knots[i]);
      const falling = values[i + 1] && values[i + 1] / (knots[i + degree + 1] - knots[i + 1]);
      values[i] = differentiates
        ? degree * (rising - falling)
        : (x - knots[i]) * rising + (knots[i + degree + 1] - x) * falling;
    }
  }
  return values.subarray(0, knots.length - order);
}
