/** Level curves of a surface on a grid, by marching squares (Lorensen and Cline 1987, in two dimensions). */

/** Joins segments that share an end. Each chain lists its ends in order; a loop repeats its first. */
function chainsOf(neighbours: Map<number, number[]>): number[][] {
  const follow = (start: number) => {
    const chain = [start];
    for (
      let here = start, next = neighbours.get(here)?.pop();
      next !== undefined;
      next = neighbours.get(here)?.pop()
    ) {
      const back = neighbours.get(next) ?? [];
      back.splice(back.indexOf(here), 1);
      chain.push(next);
      here = next;
    }
    return chain;
  };
  const looseEnds = [...neighbours.keys()].filter((end) => neighbours.get(end)?.length === 1);
  return [...looseEnds, ...neighbours.keys()].map(follow).filter(({ length }) => length > 1);
}

/** `z` is column-major with a row for each `x`. Cells with a corner that is not finite are left out. */
export function levelCurves(x: Float64Array, y: Float64Array, z: Float64Array, level: number) {
  const rows = x.length;
  // Edge 2k runs from node k along x, and edge 2k + 1 along y.
  const nodesOf = (edge: number) => [edge >> 1, (edge >> 1) + (edge & 1 ? rows : 1)];
  const isCrossed = (edge: number) => z[edge >> 1] >= level !== z[nodesOf(edge)[1]] >= level;
  const neighbours = new Map<number, number[]>();
  const link = (from: number, to: number) => neighbours.set(from, [...(neighbours.get(from) ?? []), to]);
  for (let node = 0; node < z.length - rows; node++) {
    const mean = (z[node] + z[node + 1] + z[node + rows] + z[node + rows + 1]) / 4;
    if (node % rows === rows - 1 || !Number.isFinite(mean)) continue;
    const crossed = [2 * node, 2 * node + 3, 2 * (node + rows), 2 * node + 1].filter(isCrossed);
    // At a saddle, the centre decides which corners are joined.
    if (crossed.length === 4 && mean >= level !== z[node] >= level) crossed.push(...crossed.splice(0, 1));
    for (const [index, edge] of crossed.entries()) link(edge, crossed[index ^ 1]);
  }
  const crossing = (edge: number, position: (node: number) => number) => {
    const [from, to] = nodesOf(edge);
    return position(from) + ((level - z[from]) / (z[to] - z[from])) * (position(to) - position(from));
  };
  return chainsOf(neighbours).map((chain) => ({
    x: chain.map((edge) => crossing(edge, (node) => x[node % rows])),
    y: chain.map((edge) => crossing(edge, (node) => y[Math.floor(node / rows)])),
  }));
}

type Vertex = readonly [x: number, y: number, z: number];

/** The part of a polygon on one side of a level (Sutherland and Hodgman 1974). */
function cutAt(polygon: readonly Vertex[], level: number, side: 1 | -1): Vertex[] {
  return polygon.flatMap((from, index): Vertex[] => {
    const to = polygon[(index + 1) % polygon.length];
    const isKept = side * (from[2] - level) >= 0;
    const share = (level - from[2]) / (to[2] - from[2]);
    const cut: Vertex = [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1]), level];
    return [...(isKept ? [from] : []), ...(isKept === side * (to[2] - level) >= 0 ? [] : [cut])];
  });
}

/** The parts of the cells that lie between two levels, as polygons separated by NaN. */
export function levelBand(x: Float64Array, y: Float64Array, z: Float64Array, low: number, high: number) {
  const rows = x.length;
  const band: { x: number[]; y: number[] } = { x: [], y: [] };
  for (let node = 0; node < z.length - rows; node++) {
    const corners = [node, node + 1, node + rows + 1, node + rows];
    const heights = corners.map((corner) => z[corner]);
    if (node % rows === rows - 1 || !(Math.max(...heights) >= low && Math.min(...heights) <= high)) continue;
    const cell = corners.map((corner): Vertex => [x[corner % rows], y[Math.floor(corner / rows)], z[corner]]);
    const part = cutAt(cutAt(cell, low, 1), high, -1);
    band.x.push(...part.map(([across]) => across), Number.NaN);
    band.y.push(...part.map(([, up]) => up), Number.NaN);
  }
  return band;
}
