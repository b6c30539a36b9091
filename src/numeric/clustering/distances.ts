/**
 * Distances between observations. Missing coordinates are left out, and sums are scaled up to make up for
 * them.
 */
import { allFinite, type Dense, transpose } from "../linear/dense.ts";
import { kernels, reserve } from "../linear/workspace.ts";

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

const largestGap: Metric = (values, first, second, width) => {
  let largest = Number.NaN;
  for (let k = 0; k < width; k++) {
    const gap = Math.abs(values[first + k] - values[second + k]);
    if (gap > largest || Number.isNaN(largest)) largest = gap;
  }
  return largest;
};

const binaryDistance: Metric = (values, first, second, width) => {
  let used = 0;
  let either = 0;
  let one = 0;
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
  if (name === "euclidean") {
    const squares = summed((x, y) => (x - y) * (x - y));
    return (values, first, second, width) => Math.sqrt(squares(values, first, second, width));
  }
  const powers = summed((x, y) => Math.abs(x - y) ** power);
  return (values, first, second, width) => powers(values, first, second, width) ** (1 / power);
}

/** The kernel takes this many points at a time, whether or not they are all there. */
const OVERRUN = 8;

function euclideanDistances({ rows, columns, values }: Dense, into: Float64Array): void {
  const [points, distances] = reserve(values, rows + OVERRUN);
  for (let row = 0, at = 0; row < rows; at += rows - ++row) {
    kernels().euclideanDistances(rows - row - 1, columns, points.address + 8 * row, rows, distances.address);
    into.set(distances.subarray(0, rows - row - 1), at);
  }
}

/** Fills in the lower triangle of distances between the rows of `points`. Says whether all are defined. */
export function pairwiseDistances(points: Dense, name: string, power: number, into: Float64Array): boolean {
  const { rows: count, columns: width } = points;
  if (name === "euclidean" && width > 0 && allFinite(points.values)) {
    euclideanDistances(points, into);
    return true;
  }
  const { values } = transpose(points);
  const metric = metricNamed(name, power);
  for (let j = 0, at = 0; j < count; j++)
    for (let i = j + 1; i < count; i++) into[at++] = metric(values, i * width, j * width, width);
  return !into.includes(Number.NaN);
}
