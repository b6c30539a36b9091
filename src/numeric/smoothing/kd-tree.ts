/** The cells on which loess interpolates, and the blending within them (Cleveland and Grosse 1991). */
import { identityOrder } from "../linear/dense.ts";

export interface Cell {
  lower: number[];
  upper: number[];
  /** The vertex at each corner; bit k of the index is set at the upper end of axis k. */
  corners: number[];
  split?: { axis: number; at: number; low: Cell; high: Cell };
}

/** Receives the weight of a vertex's value (component 0) or of its slope along axis `component - 1`. */
export type Blend = (vertex: number, component: number, weight: number) => void;

function extent(column: Float64Array, rows: Int32Array): [number, number] {
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < rows.length; i++) {
    least = Math.min(least, column[rows[i]]);
    most = Math.max(most, column[rows[i]]);
  }
  return [least, most];
}

/** The position nearest the middle after which the sorted values change. */
function medianCut(column: Float64Array, rows: Int32Array): number {
  const middle = (rows.length - 1) >> 1;
  for (
    let offset = 0;
    middle + offset >= 0 && middle + offset + 1 < rows.length;
    offset = offset > 0 ? -offset : 1 - offset
  )
    if (column[rows[middle + offset]] !== column[rows[middle + offset + 1]]) return middle + offset;
  return middle;
}

/** Halves cells along the widest of `axes` until none holds more than `capacity` points. */
export function buildTree(
  columns: Float64Array[],
  axes: number[],
  capacity: number,
): { root: Cell; vertices: number[][] } {
  const vertices: number[][] = [];
  const known = new Map<string, number>();
  const vertexAt = (place: number[]) => {
    const key = place.join();
    const index = known.get(key) ?? vertices.push(place) - 1;
    known.set(key, index);
    return index;
  };
  const grow = (lower: number[], upper: number[], rows: Int32Array, sortedBy = -1): Cell => {
    const corners = Array.from({ length: 2 ** columns.length }, (_, corner) =>
      vertexAt(lower.map((low, k) => ((corner >> k) & 1 ? upper[k] : low))),
    );
    if (rows.length <= Math.max(capacity, 1)) return { lower, upper, corners };
    const widths = axes.map((k) => extent(columns[k], rows)).map(([least, most]) => most - least);
    const axis = axes[widths.indexOf(Math.max(...widths))];
    const column = columns[axis];
    if (axis !== sortedBy) rows.sort((a, b) => column[a] - column[b]);
    const cut = medianCut(column, rows);
    const at = column[rows[cut]];
    if (at === lower[axis] || at === upper[axis]) return { lower, upper, corners };
    const moved = (bounds: number[]) => bounds.map((bound, k) => (k === axis ? at : bound));
    const low = grow(lower, moved(upper), rows.subarray(0, cut + 1), axis);
    return {
      lower,
      upper,
      corners,
      split: { axis, at, low, high: grow(moved(lower), upper, rows.subarray(cut + 1), axis) },
    };
  };
  const rows = identityOrder(columns[0].length);
  const ranges = columns.map((column) => extent(column, rows));
  const margins = ranges.map(
    ([low, high]) => 0.005 * Math.max(high - low, Math.max(-low, high) * 1e-10 + 1e-30),
  );
  const root = grow(
    ranges.map(([low], k) => low - margins[k]),
    ranges.map(([, high], k) => high + margins[k]),
    rows,
  );
  return { root, vertices };
}

/** A point on a cut belongs to the lower cell, except along the axis `upwards`. */
function leafAt(root: Cell, point: number[], upwards = -1): Cell {
  let cell = root;
  while (cell.split) {
    const { axis, at, low, high } = cell.split;
    cell = point[axis] < at || (point[axis] === at && axis !== upwards) ? low : high;
  }
  return cell;
}

/** The cubic Hermite weight of the value, or slope, at an interval's lower (0) or upper (1) end. */
function hermite(x: number, low: number, high: number, end: number, ofSlope: boolean): number {
  const width = high - low;
  const u = (x - low) / width;
  if (ofSlope) return end === 0 ? u * (1 - u) * (1 - u) * width : u * u * (u - 1) * width;
  return end === 0 ? (1 - u) * (1 - u) * (1 + 2 * u) : u * u * (3 - 2 * u);
}

/** Blends the four edges of a plane cell, each as finely divided as the neighbour across it. */
function blendEdges(root: Cell, cell: Cell, point: number[], blend: Blend): void {
  for (const across of [0, 1]) {
    const run = 1 - across;
    for (const side of [0, 1]) {
      const normal = (ofSlope: boolean) =>
        hermite(point[across], cell.lower[across], cell.upper[across], side, ofSlope);
      const edge = (side ? cell.upper : cell.lower)[across];
      const outermost = edge === (side ? root.upper : root.lower)[across];
      const beyond = outermost
        ? cell
        : leafAt(
            root,
            point.map((x, k) => (k === across ? edge : x)),
            side ? across : -1,
          );
      const owners = [
        beyond.lower[run] > cell.lower[run] ? beyond : cell,
        beyond.upper[run] < cell.upper[run] ? beyond : cell,
      ];
      owners.forEach((owner, end) => {
        const along = (ofSlope: boolean) =>
          hermite(point[run], owners[0].lower[run], owners[1].upper[run], end, ofSlope);
        const vertex = owner.corners[((owner === cell ? side : 1 - side) << across) | (end << run)];
        blend(vertex, 0, normal(false) * along(false));
        blend(vertex, run + 1, normal(false) * along(true));
        blend(vertex, across + 1, normal(true) * along(false));
      });
    }
  }
}

/** Expresses the surface at a point in the values and slopes at vertices. */
export function interpolate(root: Cell, point: number[], blend: Blend): void {
  const cell = leafAt(root, point);
  const isPlane = point.length === 2;
  if (isPlane) blendEdges(root, cell, point, blend);
  for (let corner = 0; corner < cell.corners.length; corner++)
    for (let component = 0; component <= point.length; component++) {
      let weight = isPlane ? -1 : 1;
      for (let k = 0; k < point.length; k++)
        weight *= hermite(point[k], cell.lower[k], cell.upper[k], (corner >> k) & 1, k === component - 1);
      blend(cell.corners[corner], component, weight);
    }
}
