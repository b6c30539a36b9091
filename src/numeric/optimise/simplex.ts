/** The simplex search of Nelder and Mead (1965), as arranged in Nash (1990), algorithm 19. */
import type { Minimum, Objective, Point, Stopping } from "./problem.ts";

export interface SimplexFactors {
  reflection: number;
  contraction: number;
  expansion: number;
}

interface Vertex {
  point: Point;
  value: number;
}

/** Stands for a value that is not finite. */
const HUGE = 1e35;

function blend(weight: number, first: Point, otherWeight: number, second: Point): Point {
  const blended = new Float64Array(first.length);
  for (let i = 0; i < first.length; i++) blended[i] = weight * first[i] + otherWeight * second[i];
  return blended;
}

function centroidWithout(vertices: Vertex[], excluded: Vertex): Point {
  const centre = new Float64Array(excluded.point.length);
  for (let i = 0; i < centre.length; i++) {
    let total = -excluded.point[i];
    for (let k = 0; k < vertices.length; k++) total += vertices[k].point[i];
    centre[i] = total / centre.length;
  }
  return centre;
}

/** What should replace the worst vertex, or undefined if the simplex must shrink. */
function improve(
  centre: Point,
  best: Vertex,
  worst: Vertex,
  factors: SimplexFactors,
  visit: (point: Point) => Vertex,
) {
  const { reflection, contraction, expansion } = factors;
  const reflected = visit(blend(1 + reflection, centre, -reflection, worst.point));
  if (reflected.value < best.value) {
    const expanded = visit(blend(expansion, reflected.point, 1 - expansion, centre));
    return expanded.value < reflected.value ? expanded : reflected;
  }
  const kept = reflected.value < worst.value ? reflected : worst;
  const contracted = visit(blend(1 - contraction, kept.point, contraction, centre));
  if (contracted.value < kept.value) return contracted;
  return kept === worst ? undefined : kept;
}

export function nelderMead(
  objective: Objective,
  start: Point,
  stopping: Stopping,
  factors: SimplexFactors,
): Minimum {
  const first = { point: start, value: objective.value(start) };
  if (stopping.maxSteps <= 0) return { ...first, valueCount: 0, gradientCount: null, code: 0 };
  if (!Number.isFinite(first.value))
    throw new RangeError("function cannot be evaluated at initial parameters");
  let valueCount = 1;
  const visit = (point: Point): Vertex => {
    const value = objective.value(point);
    valueCount++;
    return { point, value: Number.isFinite(value) ? value : HUGE };
  };
  const tolerance = stopping.relative * (Math.abs(first.value) + stopping.relative);
  const edge = start.reduce((largest, x) => Math.max(largest, 0.1 * Math.abs(x)), 0) || 0.1;
  let vertices = [
    first,
    ...Array.from(start, (_, axis) => visit(start.map((x, i) => (i === axis ? x + edge : x)))),
  ];
  let size = 10 * edge * start.length;
  let best = first;
  let code = 0;
  do {
    let worst = best;
    for (const vertex of vertices) {
      if (vertex.value < best.value) best = vertex;
      if (vertex.value > worst.value) worst = vertex;
    }
    objective.report?.(valueCount, best.value);
    if (worst.value <= best.value + tolerance || best.value <= stopping.absolute) break;
    const replacement = improve(centroidWithout(vertices, worst), best, worst, factors, visit);
    if (replacement) {
      vertices[vertices.indexOf(worst)] = replacement;
      continue;
    }
    const anchor = best.point;
    const shrunk = vertices.map(({ point }) =>
      point.map((x, i) => factors.contraction * (x - anchor[i]) + anchor[i]),
    );
    const newSize = shrunk.reduce(
      (total, point) => point.reduce((sum, x, i) => sum + Math.abs(x - anchor[i]), total),
      0,
    );
    if (newSize >= size) code = 10;
    else if (valueCount <= stopping.maxSteps)
      vertices = vertices.map((vertex, i) => (vertex === best ? best : visit(shrunk[i])));
    size = newSize;
  } while (code === 0 && valueCount <= stopping.maxSteps);
  return { ...best, valueCount, gradientCount: null, code: valueCount > stopping.maxSteps ? 1 : code };
}
