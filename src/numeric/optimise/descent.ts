/** Variable metric and conjugate gradient minimisers: Nash (1990), algorithms 21 and 22. */
import { identity } from "../linear/dense.ts";
import {
  along,
  inner,
  type Minimum,
  type Objective,
  type Point,
  type Stopping,
  times,
  timesSymmetric,
} from "./problem.ts";

const STEP_REDUCTION = 0.2;
const SUFFICIENT_DECREASE = 1e-4;

/** Shortens a step until it lowers the value enough, or no longer moves the point. */
function backtrack(
  objective: Objective,
  start: Point,
  height: number,
  direction: Point,
  slope: number,
  firstStep: number,
) {
  let value = height;
  for (let step = firstStep, count = 0; ; step *= STEP_REDUCTION) {
    const point = along(start, step, direction);
    if (point.every((x, i) => 10 + x === 10 + start[i]) || step === 0)
      return { point, value, step, count, moved: false };
    value = objective.value(point);
    count++;
    if (Number.isFinite(value) && value <= height + slope * step * SUFFICIENT_DECREASE)
      return { point, value, step, count, moved: true };
  }
}

/** The BFGS update of an inverse Hessian. False if the curvature is not positive. */
function updateInverse(inverse: Float64Array, move: Point, change: Point): boolean {
  const curvature = inner(move, change);
  if (!(curvature > 0)) return false;
  const size = move.length;
  const image = timesSymmetric(inverse, change);
  const factor = 1 + inner(image, change) / curvature;
  for (let i = 0; i < size; i++)
    for (let j = 0; j <= i; j++) {
      inverse[i * size + j] +=
        (factor * move[i] * move[j] - image[i] * move[j] - move[i] * image[j]) / curvature;
      inverse[j * size + i] = inverse[i * size + j];
    }
  return true;
}

export function variableMetric(
  objective: Objective,
  start: Point,
  { maxSteps, absolute, relative }: Stopping,
): Minimum {
  const size = start.length;
  const found = { point: start, value: objective.value(start), valueCount: 1, gradientCount: 1, code: 0 };
  if (maxSteps === 0) return found;
  if (!Number.isFinite(found.value)) throw new RangeError("initial value in 'vmmin' is not finite");
  objective.report?.(0, found.value);
  let gradient = objective.gradient(start);
  let inverse = identity(size).values;
  let restartedAt = 1;
  for (let iteration = 1; ; ) {
    if (restartedAt === found.gradientCount) inverse = identity(size).values;
    const direction = times(-1, timesSymmetric(inverse, gradient));
    const slope = inner(direction, gradient);
    let progressed = false;
    if (slope < 0) {
      const { point, value, step, count, moved } = backtrack(
        objective,
        found.point,
        found.value,
        direction,
        slope,
        1,
      );
      found.valueCount += count;
      found.point = point;
      const settled =
        value <= absolute || !(Math.abs(value - found.value) > relative * (Math.abs(found.value) + relative));
      if (settled || moved) found.value = value;
      progressed = moved && !settled;
      if (progressed) {
        const previous = gradient;
        gradient = objective.gradient(point);
        found.gradientCount++;
        iteration++;
        const isCurved = updateInverse(inverse, times(step, direction), along(gradient, -1, previous));
        if (!isCurved) restartedAt = found.gradientCount;
      }
    }
    objective.report?.(iteration, found.value);
    if (iteration >= maxSteps) return { ...found, code: 1 };
    if (!progressed && restartedAt === found.gradientCount) return found;
    if (!progressed || found.gradientCount - restartedAt > 2 * size) restartedAt = found.gradientCount;
  }
}

/** The ratio that mixes in the last direction: Fletcher-Reeves (1), Polak-Ribiere (2) or Beale-Sorenson (3). */
function conjugacy(formula: number, gradient: Point, previous: Point, direction: Point): [number, number] {
  if (formula === 1) return [inner(gradient, gradient), inner(previous, previous)];
  const change = along(gradient, -1, previous);
  return [inner(gradient, change), formula === 2 ? inner(previous, previous) : inner(direction, change)];
}

export function conjugateGradients(
  objective: Objective,
  start: Point,
  stopping: Stopping,
  formula: number,
): Minimum {
  const size = start.length;
  const found = { point: start, value: objective.value(start), valueCount: 1, gradientCount: 0, code: 0 };
  if (stopping.maxSteps <= 0) return { ...found, gradientCount: 1 };
  if (!Number.isFinite(found.value))
    throw new RangeError("Function cannot be evaluated at initial parameters");
  const tolerance = stopping.relative * size * Math.sqrt(stopping.relative);
  let current = start;
  for (;;) {
    let direction: Point = new Float64Array(size);
    let previous = direction;
    let firstStep = 1;
    for (let cycle = 1; cycle <= size; cycle++) {
      if (++found.gradientCount > stopping.maxSteps) return { ...found, code: 1 };
      objective.report?.(found.gradientCount, found.value);
      const gradient = objective.gradient(current);
      // Like GNU R, this reports the point from which the last search began.
      found.point = current;
      const [numerator, denominator] = conjugacy(formula, gradient, previous, direction);
      previous = gradient;
      let moved = false;
      if (numerator > tolerance) {
        direction = along(times(-1, gradient), denominator > 0 ? numerator / denominator : 1, direction);
        const slope = inner(direction, gradient);
        const trial = backtrack(objective, current, found.value, direction, slope, firstStep);
        found.valueCount += trial.count;
        current = trial.point;
        moved = trial.moved;
        if (moved) {
          found.value = trial.value;
          // GNU R fits its parabola after lowering the reference value, which cancels the rise.
          const bend = 2 * (0 - slope * trial.step);
          if (bend > 0) {
            const vertex = along(found.point, -((slope * trial.step * trial.step) / bend), direction);
            const value = objective.value(vertex);
            found.valueCount++;
            if (value < found.value) [current, found.value] = [vertex, value];
          }
          firstStep = Math.min(1, 1.7 * trial.step);
        }
      }
      if (moved) continue;
      if (cycle === 1) return found;
      break;
    }
    if (size === 1 && found.value <= stopping.absolute) return found;
  }
}
