/** Weighted least squares as linear and generalised linear models both use it. */
import { FAST } from "../numeric/linear/arithmetic.ts";
import { allFinite, type Dense, dense } from "../numeric/linear/dense.ts";
import { type LeastSquares, leastSquares } from "../numeric/linear/qr.ts";
import { gather, gatherItems } from "../ops/gather.ts";
import { marginOf } from "../ops/matrices.ts";
import {
  allocateArray,
  allocateDoubles,
  allocateIntegers,
  type CharacterVector,
  type Context,
  characterVector,
  fillNA,
  isVector,
  listVector,
  NULL,
  shapeAttributes,
  type Value,
  withAttributes,
} from "../values/index.ts";

const LONG_FIT_CELLS = 100_000;

/** The rows that enter a fit, and the square roots of their weights. */
export interface Weighting {
  readonly cases: Int32Array;
  readonly roots: Float64Array;
}

/** Cases of weight zero are left out. */
export function weightingOf(weights: Float64Array): Weighting {
  const cases = allocateIntegers(weights.length);
  const roots = allocateDoubles(weights.length);
  let count = 0;
  for (let row = 0; row < weights.length; row++) {
    if (weights[row] === 0) continue;
    cases[count] = row;
    roots[count++] = Math.sqrt(weights[row]);
  }
  return count === weights.length
    ? { cases, roots }
    : { cases: cases.slice(0, count), roots: roots.slice(0, count) };
}

/** A copy for a fit to overwrite, made in `spare` if that has the right size. */
export function weighted(matrix: Dense, weighting: Weighting | undefined, spare?: Float64Array): Dense {
  const { rows, columns, values } = matrix;
  const count = weighting?.cases.length ?? rows;
  const copy = spare?.length === count * columns ? spare : allocateDoubles(count * columns);
  if (weighting === undefined) copy.set(values);
  else {
    const { cases, roots } = weighting;
    for (let column = 0; column < columns; column++) {
      for (let row = 0; row < count; row++)
        copy[row + column * count] = values[cases[row] + column * rows] * roots[row];
    }
  }
  return dense(count, columns, copy);
}

export function checkedFit(
  design: Dense,
  responses: Dense,
  tolerance: number,
  context: Context,
  residuals?: Float64Array,
): LeastSquares {
  if (!allFinite(design.values)) context.fail("NA/NaN/Inf in 'x'");
  if (!allFinite(responses.values)) context.fail("NA/NaN/Inf in 'y'");
  if (design.values.length > LONG_FIT_CELLS) context.checkpoint();
  // Only reweighting does without residuals, and its weights already differ from GNU R's in the last bit.
  return leastSquares(design, responses, tolerance, residuals, residuals ? undefined : FAST);
}

/** The coefficients in the order of the design's columns. Aliased ones are zero, or else NA. */
export function unpivoted({ qr, coefficients }: LeastSquares, aliased: 0 | null): Dense {
  const { rows, columns } = coefficients;
  const values = allocateDoubles(rows * columns);
  if (aliased === null) fillNA(values);
  for (let start = 0; start < values.length; start += rows) {
    for (let position = 0; position < qr.rank; position++)
      values[start + qr.order[position]] = coefficients.values[start + position];
  }
  return dense(rows, columns, values);
}

/** The first effects are named for the estimable columns, and the rest have empty names. */
export function effectLabels({ qr }: LeastSquares, columnLabels: CharacterVector): CharacterVector {
  const labels = allocateArray<string | null>(qr.factors.rows, "");
  for (const [position, label] of gatherItems(columnLabels.data, qr.order.subarray(0, qr.rank), "").entries())
    labels[position] = label;
  return characterVector(labels);
}

/** Stands in for the design, in the shape of the rows that were fitted. */
export function fittedRowsOf(
  design: Value,
  rows: number,
  weighting: Weighting | undefined,
  columns: number,
): Value {
  if (weighting === undefined || weighting.cases.length === rows) return design;
  const labels = marginOf(design, 0);
  const dimnames = listVector([
    isVector(labels) ? gather(labels, weighting.cases) : NULL,
    marginOf(design, 1),
  ]);
  return withAttributes(design, shapeAttributes([weighting.cases.length, columns], dimnames));
}
