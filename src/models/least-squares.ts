/** Weighted least squares as linear and generalised linear models both use it. */
import { type Dense, dense } from "../numeric/linear/dense.ts";
import { type LeastSquares, leastSquares } from "../numeric/linear/qr.ts";
import { consecutive, gather, gatherItems } from "../ops/indexing/gather.ts";
import { extentsOf, marginOf } from "../ops/matrices.ts";
import {
  allocateArray,
  allocateDoubles,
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
  /** Undefined for all. */
  readonly cases: Int32Array | undefined;
  readonly roots: Float64Array;
}

/** Cases of weight zero are left out. */
export function weightingOf(weights: Float64Array): Weighting {
  const roots = allocateDoubles(weights.length);
  let count = 0;
  for (let row = 0; row < weights.length; row++)
    if (weights[row] !== 0) roots[count++] = Math.sqrt(weights[row]);
  if (count === weights.length) return { cases: undefined, roots };
  return {
    cases: consecutive(weights.length).filter((row) => weights[row] !== 0),
    roots: roots.slice(0, count),
  };
}

function fittedRows(matrix: Dense, weighting: Weighting | undefined): Dense {
  const { rows, columns, values } = matrix;
  if (weighting?.cases === undefined) return matrix;
  const { cases } = weighting;
  const kept = allocateDoubles(cases.length * columns);
  for (let column = 0, cell = 0; column < columns; column++) {
    for (let row = 0; row < cases.length; row++) kept[cell++] = values[cases[row] + column * rows];
  }
  return dense(cases.length, columns, kept);
}

export interface WeightedProblem {
  readonly design: Dense;
  readonly responses: Dense;
  readonly weighting: Weighting | undefined;
  readonly tolerance: number;
}

/** `residuals`, which are weighted, are filled if given. A `spare` fit gives up its storage. */
export function weightedFit(
  { design, responses, weighting, tolerance }: WeightedProblem,
  { residuals, spare }: { residuals?: Float64Array; spare?: LeastSquares },
  context: Context,
): LeastSquares {
  const [x, y] = [fittedRows(design, weighting), fittedRows(responses, weighting)];
  if (x.values.length > LONG_FIT_CELLS) context.checkpoint();
  const isReused = spare?.effects.rows === y.rows;
  const factors = isReused ? spare.qr.factors.values : allocateDoubles(x.values.length);
  const effects = isReused ? spare.effects.values : allocateDoubles(y.values.length);
  return leastSquares(
    { design: x, responses: y, roots: weighting?.roots, tolerance },
    { factors, effects, residuals },
  );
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
export function fittedRowsOf(design: Value, weighting: Weighting | undefined): Value {
  if (weighting?.cases === undefined) return design;
  const labels = marginOf(design, 0);
  const dimnames = listVector([
    isVector(labels) ? gather(labels, weighting.cases) : NULL,
    marginOf(design, 1),
  ]);
  return withAttributes(design, shapeAttributes([weighting.cases.length, extentsOf(design)[1]], dimnames));
}
