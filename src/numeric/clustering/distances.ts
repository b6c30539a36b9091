/** Distances between observations. Missing coordinates are left out, and sums are scaled up to make up for them. */
import type { Dense } from "../linear/dense.ts";

/** The distance between the `width` values at two offsets. */
type Metric = (values: Float64Array, first: number, second: number, width: number) => number;

function summed(term: (x: number, y: number) => number): Metric {
  return (values, first, second, width) => {
    let total = 0;
    let used = 0;
    for (let k = 0; k < width; k++) {
      const part = term(values[first + k], values[second + k]);
      if (Number.isNaN(part)) continue;
      total += part;
      used++;
    }
    return total / (used / width);
  };
}

export function squaredDistance(
  left: Float64Array,
  first: number,
  right: Float64Array,
  second: number,
  width: number,
): number {
  let total = 0;
  for (let k = 0; k < width; k++) {
    const gap = left[first + k] - right[second + k];
    total += gap * gap;
  }
  return total;
}

const largestGap: Metric = (values, first, second, width) => {
  let largest = Number.NaN;
  for (let k = 0; k < width; k++) {
    const gap = Math.abs(values[first + k] - values[second + k]);
    if (gap > largest || Number.isNaN(largest)) largest = gap;
  }
  return largest;
};

const binaryDistance: Metric = (values, first, second, width) => {
  let [used, either, one] = [0, 0, 0];
  for (let k = 0; k < width; k++) {
    if (!Number.isFinite(values[first + k] + values[second + k])) continue;
    const count = Number(values[first + k] !== 0) + Number(values[second + k] !== 0);
    used++;
    if (count > 0) either++;
    if (count === 1) one++;
  }
  return used === 0 ? Number.NaN : one / Math.max(either, 1);
};

function metricNamed(name: string, power: number): Metric {
  if (name === "maximum") return largestGap;
  if (name === "binary") return binaryDistance;
  if (name === "manhattan") return summed((x, y) => Math.abs(x - y));
  if (name === "canberra")
    return summed((x, y) =>
      Math.abs(x - y) === Infinity ? 1 : Math.abs(x - y) / (Math.abs(x) + Math.abs(y)),
    );
  const powers = summed((x, y) => Math.abs(x - y) ** (name === "euclidean" ? 2 : power));
  if (name === "minkowski")
    return (values, first, second, width) => powers(values, first, second, width) ** (1 / power);
  return (values, first, second, width) => {
    const total = squaredDistance(values, first, values, second, width);
    return Math.sqrt(Number.isNaN(total) ? powers(values, first, second, width) : total);
  };
}

/** Fills in the lower triangle of distances between the columns of `points`. */
export function pairwiseDistances(
  { rows: width, columns: count, values }: Dense,
  name: string,
  power: number,
  into: Float64Array,
): void {
  const metric = metricNamed(name, power);
  for (let j = 0, at = 0; j < count; j++)
    for (let i = j + 1; i < count; i++) into[at++] = metric(values, i * width, j * width, width);
}
