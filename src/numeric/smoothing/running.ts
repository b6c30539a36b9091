/** Smoothers that move a window along sorted data. */

/** The first position whose value is not below `value`. */
function lowerBound(sorted: Float64Array, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Medians of an odd number of neighbours. The ends stay as they are. */
export function runningMedian(y: Float64Array, width: number): Float64Array {
  const half = width >> 1;
  const result = y.slice();
  const window = y.slice(0, width).sort();
  for (let i = half; i + half < y.length; i++) {
    result[i] = window[half];
    const entering = y[i + half + 1];
    const [gap, place] = [lowerBound(window, y[i - half]), lowerBound(window, entering)];
    if (place > gap) window.copyWithin(gap, gap + 1, place);
    else window.copyWithin(place + 1, place, gap);
    window[place > gap ? place - 1 : place] = entering;
  }
  return result;
}

/** The Nadaraya-Watson estimate, with the kernel's quartiles at a quarter of the bandwidth. */
export function kernelAverages(
  x: Float64Array,
  y: Float64Array,
  points: Float64Array,
  bandwidth: number,
  normal: boolean,
): Float64Array {
  const spread = 0.3706506 * bandwidth;
  const reach = normal ? 4 * spread : bandwidth / 2;
  return points.map((point) => {
    let total = 0;
    let mass = 0;
    for (let i = lowerBound(x, point - reach); i < x.length && x[i] <= point + reach; i++) {
      const weight = normal ? Math.exp(-0.5 * ((x[i] - point) / spread) ** 2) : 1;
      total += weight * y[i];
      mass += weight;
    }
    return total / mass;
  });
}
