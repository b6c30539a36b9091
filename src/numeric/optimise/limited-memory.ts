/** L-BFGS-B: Byrd, Lu, Nocedal and Zhu (1995), "A limited memory algorithm for bound constrained optimization". */
import { wolfeSearch } from "./line-search.ts";
import { along, inner, type Minimum, type Objective, type Point, solveSquare, times } from "./problem.ts";

export interface Box {
  lower: Point;
  upper: Point;
}

export interface LimitedMemorySettings {
  maxSteps: number;
  memory: number;
  /** In units of the machine's precision. */
  reduction: number;
  projectedGradient: number;
}

interface Correction {
  move: Point;
  change: Point;
}

/** The Hessian in compact form: scale * I - W inverse(middle) W', where W has the given columns. */
interface Model {
  scale: number;
  columns: Point[];
  middle: Float64Array;
}

function compactModel(corrections: Correction[]): Model {
  const count = corrections.length;
  const last = corrections.at(-1);
  const scale = last ? inner(last.change, last.change) / inner(last.move, last.change) : 1;
  const size = 2 * count;
  const middle = new Float64Array(size * size);
  corrections.forEach(({ move, change }, i) => {
    middle[i * size + i] = -inner(move, change);
    corrections.forEach((other, j) => {
      middle[(count + i) * size + count + j] = scale * inner(move, other.move);
      if (i > j) middle[(count + i) * size + j] = middle[j * size + count + i] = inner(move, other.change);
    });
  });
  const columns = [
    ...corrections.map(({ change }) => change),
    ...corrections.map(({ move }) => times(scale, move)),
  ];
  return { scale, columns, middle };
}

const project = (columns: Point[], vector: Point) =>
  Float64Array.from(columns, (column) => inner(column, vector));

/** The first local minimum of the model along the projected gradient, and the variables still free there. */
function cauchyPoint(
  { scale, columns, middle }: Model,
  start: Point,
  gradient: Point,
  { lower, upper }: Box,
) {
  const arrivals = gradient.map((slope, i) => {
    if (lower[i] === upper[i]) return 0;
    if (slope === 0) return start[i] === lower[i] || start[i] === upper[i] ? 0 : Infinity;
    return (start[i] - (slope < 0 ? upper[i] : lower[i])) / slope;
  });
  const free = Array.from(arrivals, (time) => time > 0);
  const direction = gradient.map((slope, i) => (free[i] ? -slope : 0));
  const breaks = [...arrivals.keys()]
    .filter((i) => free[i] && arrivals[i] < Infinity)
    .sort((a, b) => arrivals[a] - arrivals[b]);
  const point = start.slice();
  let heading: Point = project(columns, direction);
  let travelled: Point = new Float64Array(columns.length);
  let length = inner(direction, direction);
  let elapsed = 0;
  for (let passed = 0; length > 0; passed++) {
    const weights = solveSquare(middle, heading);
    const slope = (scale * elapsed - 1) * length - inner(weights, travelled);
    const wait = Math.max(0, -slope / (scale * length - inner(weights, heading)));
    const next = breaks[passed];
    if (passed === breaks.length || wait < arrivals[next] - elapsed)
      return { point: along(point, elapsed + wait, direction), free };
    travelled = along(travelled, arrivals[next] - elapsed, heading);
    elapsed = arrivals[next];
    point[next] = direction[next] > 0 ? upper[next] : lower[next];
    heading = along(
      heading,
      -direction[next],
      Float64Array.from(columns, (column) => column[next]),
    );
    direction[next] = 0;
    length = inner(direction, direction);
    free[next] = false;
  }
  return { point, free };
}

/** How far one can go along a direction, and which variable meets its bound there. */
function room(start: Point, direction: Point, { lower, upper }: Box, most: number) {
  let [step, blocking] = [most, -1];
  direction.forEach((heading, i) => {
    const allowed =
      heading === 0 ? Infinity : Math.max(0, ((heading < 0 ? lower[i] : upper[i]) - start[i]) / heading);
    if (allowed < step) [step, blocking] = [allowed, i];
  });
  return { step, blocking };
}

/** Minimises the model over the free variables by the direct primal method, stopping at the box. */
function modelMinimum(model: Model, start: Point, gradient: Point, box: Box): Point {
  const { scale, columns, middle } = model;
  const { point, free } = cauchyPoint(model, start, gradient, box);
  if (columns.length === 0 || !free.includes(true)) return point;
  const restrict = (vector: Point) => vector.map((x, i) => (free[i] ? x : 0));
  const combine = (base: Point, vectors: Point[], weights: Point) =>
    vectors.reduce((sum, vector, k) => along(sum, weights[k], vector), base);
  const offset = along(point, -1, start);
  const downhill = times(-1, along(gradient, scale, offset));
  const residual = restrict(combine(downhill, columns, solveSquare(middle, project(columns, offset))));
  const reduced = columns.map(restrict);
  const size = columns.length;
  const system = middle.map(
    (entry, at) => entry - inner(reduced[at % size], reduced[Math.floor(at / size)]) / scale,
  );
  const weights = solveSquare(system, project(reduced, residual)).map((x) => x / scale);
  const direction = combine(residual, reduced, weights).map((x) => x / scale);
  const { step, blocking } = room(point, direction, box, 1);
  const target = along(point, step, direction);
  if (blocking >= 0) target[blocking] = (direction[blocking] > 0 ? box.upper : box.lower)[blocking];
  return target;
}

function projectedNorm(point: Point, gradient: Point, { lower, upper }: Box): number {
  return gradient.reduce(
    (largest, slope, i) =>
      Math.max(largest, Math.min(Math.abs(slope), slope < 0 ? upper[i] - point[i] : point[i] - lower[i])),
    0,
  );
}

export function limitedMemoryBFGS(
  objective: Objective,
  start: Point,
  box: Box,
  settings: LimitedMemorySettings,
): Minimum & { iterations: number } {
  const { lower, upper } = box;
  let [count, iterations] = [0, 0];
  if (lower.some((bound, i) => bound > upper[i]))
    return {
      point: start,
      value: 0,
      valueCount: 0,
      gradientCount: 0,
      code: 52,
      message: "ERROR: NO FEASIBLE SOLUTION",
      iterations,
    };
  const visit = (wanted: Point) => {
    const point = wanted.map((x, i) => Math.max(lower[i], Math.min(upper[i], x)));
    count++;
    return { point, value: objective.value(point), gradient: objective.gradient(point) };
  };
  const constrained = lower.some(Number.isFinite) || upper.some(Number.isFinite);
  const boxed = lower.every(Number.isFinite) && upper.every(Number.isFinite);
  let here = visit(start);
  let corrections: Correction[] = [];
  const finish = (code: number, message: string) => ({
    ...here,
    valueCount: count,
    gradientCount: count,
    code,
    message,
    iterations,
  });
  for (let fall = Infinity; ; ) {
    const { point, value, gradient } = here;
    objective.report?.(iterations, value);
    if (iterations > settings.maxSteps) return finish(1, "NEW_X");
    if (projectedNorm(point, gradient, box) <= settings.projectedGradient)
      return finish(0, "CONVERGENCE: NORM OF PROJECTED GRADIENT <= PGTOL");
    if (fall <= settings.reduction * Number.EPSILON)
      return finish(0, "CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH");
    const target = modelMinimum(compactModel(corrections), point, gradient, box);
    const direction = along(target, -1, point);
    const slope = inner(gradient, direction);
    const longest = constrained && iterations === 0 ? 1 : room(point, direction, box, 1e10).step;
    const first =
      iterations === 0 && !boxed ? Math.min(1 / Math.sqrt(inner(direction, direction)), longest) : 1;
    const probe = (step: number) => {
      const there = visit(step === 1 ? target : along(point, step, direction));
      return { ...there, step, slope: inner(there.gradient, direction) };
    };
    const found = slope < 0 ? wolfeSearch(probe, { step: 0, value, slope }, first, longest) : undefined;
    if (!found) {
      if (corrections.length === 0) return finish(52, "ERROR: ABNORMAL_TERMINATION_IN_LNSRCH");
      corrections = [];
      continue;
    }
    here = found;
    iterations++;
    fall = (value - found.value) / Math.max(Math.abs(value), Math.abs(found.value), 1);
    if (found.slope - slope <= -Number.EPSILON * slope) continue;
    corrections.push({
      move: times(found.step, direction),
      change: along(found.gradient, -1, gradient),
    });
    if (corrections.length > settings.memory) corrections.shift();
  }
}
