/** Linear filters and lagged products. A missing value (NaN) spreads to whatever depends on it. */

/** A moving weighted sum whose first weight falls `lead` places ahead. */
export function convolutionFilter(
  x: Float64Array,
  weights: Float64Array,
  lead: number,
  circular: boolean,
): Float64Array {
  const size = x.length;
  const result = new Float64Array(size).fill(Number.NaN);
  for (let i = circular ? 0 : weights.length - 1 - lead; i < (circular ? size : size - lead); i++) {
    let total = 0;
    for (let j = 0, at = i + lead; j < weights.length; j++, at--)
      total += weights[j] * x[at < 0 ? at + size : at >= size ? at - size : at];
    result[i] = total;
  }
  return result;
}

/** An autoregression. `before` holds the values that precede the result, the latest first. */
export function recursiveFilter(x: Float64Array, weights: Float64Array, before: Float64Array): Float64Array {
  const result = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) {
    let total = x[i];
    for (let j = 0; j < weights.length; j++)
      total += weights[j] * (i > j ? result[i - j - 1] : before[j - i]);
    result[i] = total;
  }
  return result;
}

/** The mean product of `later` with `earlier` at a lag, over the pairs that are present. */
export function laggedProduct(later: Float64Array, earlier: Float64Array, lag: number): number {
  let total = 0;
  let count = 0;
  for (let i = lag; i < later.length; i++) {
    const product = later[i] * earlier[i - lag];
    if (Number.isNaN(product)) continue;
    total += product;
    count++;
  }
  return count > 0 ? total / (count + lag) : Number.NaN;
}
