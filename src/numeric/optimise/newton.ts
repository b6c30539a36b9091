/** Newton and secant minimisation with backtracking: Dennis and Schnabel (1983), appendix A. */
import { cholesky } from "../linear/cholesky.ts";
import { dense, identity } from "../linear/dense.ts";
import { along, inner, type Point, solveSquare, times, timesSymmetric } from "./problem.ts";

export interface NewtonProblem {
  value(point: Point): number;
  gradient?(point: Point): Point;
  hessian?(point: Point): Float64Array;
  report?(iteration: number, point: Point, value: number, gradient: Point): void;
  typicalSizes: Point;
  typicalValue: number;
  /** How many digits of a value can be trusted. */
  digits: number;
  gradientTolerance: number;
  stepTolerance: number;
  longestStep: number;
  maxSteps: number;
}

const shifted = (point: Point, axis: number, step: number) =>
  point.map((x, i) => (i === axis ? x + step : x));
const magnitudes = (problem: NewtonProblem, point: Point) =>
  point.map((x, i) => Math.max(Math.abs(x), problem.typicalSizes[i]));
const noiseOf = (problem: NewtonProblem) => Math.max(10 ** -problem.digits, Number.EPSILON);

function relativeLength(problem: NewtonProblem, move: Point, point: Point): number {
  return magnitudes(problem, point).reduce(
    (largest, size, i) => Math.max(largest, Math.abs(move[i]) / size),
    0,
  );
}

function gradientAt(problem: NewtonProblem, point: Point, value: number, central: boolean): Point {
  if (problem.gradient) return problem.gradient(point);
  return magnitudes(problem, point).map((size, axis) => {
    const step = (central ? noiseOf(problem) ** (1 / 3) : Math.sqrt(noiseOf(problem))) * size;
    const ahead = problem.value(shifted(point, axis, step));
    return central
      ? (ahead - problem.value(shifted(point, axis, -step))) / (2 * step)
      : (ahead - value) / step;
  });
}

/** Algorithm A5.6.2. GNU R sizes the steps by the signed coordinates. */
export function differencedHessian(problem: NewtonProblem, point: Point, value: number): Float64Array {
  const size = point.length;
  const steps = point.map(
    (x, i) => x + Math.max(x, problem.typicalSizes[i]) * 10 ** (-problem.digits / 3) - x,
  );
  const ahead = steps.map((step, axis) => problem.value(shifted(point, axis, step)));
  const hessian = new Float64Array(size * size);
  for (let i = 0; i < size; i++)
    for (let j = i; j < size; j++) {
      const corner = problem.value(
        i === j ? shifted(point, i, 2 * steps[i]) : shifted(shifted(point, i, steps[i]), j, steps[j]),
      );
      hessian[i * size + j] = hessian[j * size + i] =
        (value - ahead[i] + (corner - ahead[j])) / (steps[i] * steps[j]);
    }
  return hessian;
}

/** Algorithm A6.3.1: backtracks on a quadratic, then on cubics. Undefined if no lower point is found. */
function searchLine(problem: NewtonProblem, start: Point, height: number, gradient: Point, newton: Point) {
  const length = Math.sqrt(newton.reduce((total, x, i) => total + (x / problem.typicalSizes[i]) ** 2, 0));
  const direction =
    length > problem.longestStep ? newton.map((x) => (x * problem.longestStep) / length) : newton;
  const slope = inner(gradient, direction);
  const shortest = problem.stepTolerance / relativeLength(problem, direction, start);
  let former: { step: number; excess: number } | undefined;
  for (let step = 1; ; ) {
    const point = along(start, step, direction);
    const value = problem.value(point);
    if (value <= height + slope * 1e-4 * step)
      return { point, value, longest: step === 1 && length > 0.99 * problem.longestStep };
    if (!(step >= shortest) || step === 0) return undefined;
    const excess = (value - height - step * slope) / (step * step);
    let next = (-step * slope) / (((value - height) / step - slope) * 2);
    if (former) {
      const cubic = (3 * (excess - former.excess)) / (step - former.step);
      const square = (former.excess * step - excess * former.step) / (step - former.step);
      const discriminant = square * square - cubic * slope;
      const root = Math.sign(cubic) * Math.sqrt(discriminant);
      next = Math.min((-square + (discriminant > square * square ? root : -root)) / cubic, step / 2);
    }
    former = value < Number.MAX_VALUE ? { step, excess } : undefined;
    step = former && next >= step / 10 ? next : step / 10;
  }
}

/** Adds to the diagonal until the matrix is positive definite. */
function madeDefinite(hessian: Float64Array, size: number): Float64Array {
  const least =
    Math.sqrt(Number.EPSILON) * (hessian.reduce((most, x) => Math.max(most, Math.abs(x)), 0) || 1);
  for (let shift = 0; shift < Infinity; shift = 2 * shift || least) {
    const candidate = along(hessian, shift, identity(size).values);
    if (typeof cholesky(dense(size, size, candidate)) !== "number") return candidate;
  }
  throw new RangeError("the Hessian is not finite");
}

/** The BFGS update (A9.4.2), which first brings an untouched matrix to scale. Says whether it is still untouched. */
function updateSecant(
  hessian: Float64Array,
  untouched: boolean,
  move: Point,
  before: Point,
  after: Point,
  noise: number,
): boolean {
  const size = move.length;
  const change = along(after, -1, before);
  const curvature = inner(move, change);
  if (curvature < Math.sqrt(Number.EPSILON * inner(move, move) * inner(change, change))) return untouched;
  if (untouched) {
    const scale = curvature / inner(move, timesSymmetric(hessian, move));
    hessian.set(times(scale, hessian));
  }
  const image = timesSymmetric(hessian, move);
  if (
    change.every((x, i) => Math.abs(x - image[i]) < noise * Math.max(Math.abs(before[i]), Math.abs(after[i])))
  )
    return false;
  const predicted = inner(move, image);
  for (let i = 0; i < size; i++)
    for (let j = 0; j < size; j++)
      hessian[i * size + j] += (change[i] * change[j]) / curvature - (image[i] * image[j]) / predicted;
  return false;
}

/** The result's code is the one that `nlm` documents. */
export function newtonMinimum(problem: NewtonProblem, start: Point) {
  const size = start.length;
  let [point, value] = [start, problem.value(start)];
  let gradient = gradientAt(problem, point, value, false);
  let [iterations, longSteps, central, untouched] = [0, 0, false, true];
  const height = () => Math.max(Math.abs(value), Math.abs(problem.typicalValue));
  const isFlat = () =>
    magnitudes(problem, point).every(
      (x, i) => (Math.abs(gradient[i]) * x) / height() <= problem.gradientTolerance,
    );
  const finish = (code: number) => ({ point, value, gradient, code, iterations });
  const secant = identity(size).values.map(
    (x, at) => (x * Math.abs(problem.typicalValue)) / problem.typicalSizes[at % size] ** 2,
  );
  const noise = problem.gradient ? noiseOf(problem) : Math.sqrt(noiseOf(problem));
  if (isFlat()) return finish(1);
  for (;;) {
    problem.report?.(iterations, point, value, gradient);
    iterations++;
    const hessian = problem.hessian ? madeDefinite(problem.hessian(point), size) : secant;
    const search = () =>
      searchLine(problem, point, value, gradient, solveSquare(hessian, times(-1, gradient)));
    let found = search();
    if (!found && !problem.gradient && !central) {
      central = true;
      gradient = gradientAt(problem, point, value, true);
      found = search();
    }
    if (!found) return finish(3);
    const [move, before] = [along(found.point, -1, point), gradient];
    ({ point, value } = found);
    gradient = gradientAt(problem, point, value, central);
    longSteps = found.longest ? longSteps + 1 : 0;
    if (isFlat()) return finish(1);
    if (relativeLength(problem, move, point) <= problem.stepTolerance) return finish(2);
    if (iterations >= problem.maxSteps) return finish(4);
    if (longSteps >= 5) return finish(5);
    untouched = updateSecant(secant, untouched, move, before, gradient, noise);
  }
}
