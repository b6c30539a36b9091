/** What the minimisers of several variables share. */
import { dense } from "../linear/dense.ts";
import { decomposeLU, solveLU } from "../linear/lu.ts";

export type Point = Float64Array;

export interface Objective {
  value(point: Point): number;
  gradient(point: Point): Point;
  /** Told of each iteration, for tracing. */
  report?(iteration: number, value: number): void;
}

export interface Stopping {
  maxSteps: number;
  absolute: number;
  relative: number;
}

export interface Minimum {
  point: Point;
  value: number;
  valueCount: number;
  gradientCount: number | null;
  /** As `optim` numbers them: 0 is success, 1 the limit on steps. */
  code: number;
  message?: string;
}

export function inner(left: Point, right: Point): number {
  let total = 0;
  for (let i = 0; i < left.length; i++) total += left[i] * right[i];
  return total;
}

export function along(start: Point, step: number, direction: Point): Point {
  const result = new Float64Array(start.length);
  for (let i = 0; i < start.length; i++) result[i] = start[i] + step * direction[i];
  return result;
}

export function times(factor: number, vector: Point): Point {
  const result = new Float64Array(vector.length);
  for (let i = 0; i < vector.length; i++) result[i] = factor * vector[i];
  return result;
}

export function timesSymmetric(matrix: Float64Array, vector: Point): Point {
  const size = vector.length;
  const image = new Float64Array(size);
  for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) image[i] += matrix[i * size + j] * vector[j];
  return image;
}

export function solveSquare(matrix: Float64Array, target: Point): Point {
  const size = target.length;
  return size === 0 ? target : solveLU(decomposeLU(dense(size, size, matrix)), dense(size, 1, target)).values;
}
